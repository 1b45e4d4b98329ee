"""The rules of the game, in pure Python: no framework, no clock, no chance."""

# New rounds are dealt under this version, and record it. A fix that changes any result raises it,
# and applies only where `Felt.engine` is that high, so that older rounds replay as they were paid.
#   2: replacing a card keeps each later card on its own hand.
ENGINE_VERSION = 2
