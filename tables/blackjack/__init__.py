"""The rules of the game, in pure Python: no framework, no clock, no chance."""

# Every round records this. A fix that changes any result needs a new number, and rounds dealt
# under the old one must keep their old behaviour.
ENGINE_VERSION = 1
