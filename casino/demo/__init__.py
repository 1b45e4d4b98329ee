"""The demo house, and the players and dealers who keep it busy."""
