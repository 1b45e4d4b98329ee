"""The errors that the engine raises. Other code raises and catches those of `tables.errors`."""

from tables import errors


class Malformed(errors.Malformed):
    """Text that cannot be read as a card, an amount, an entry or a rule set."""


class Refusal(errors.Refusal):
    """An entry that the rules of the game forbid. It never names a card, which may be hidden."""
