"""The web server: its address and TLS, the tables' own threads, and the back office's."""
