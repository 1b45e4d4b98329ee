"""Serving the floor and the back office on one port, from processes of their own."""
