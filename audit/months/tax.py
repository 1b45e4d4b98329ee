"""Gaming tax, from marginal bands."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal

from msgspec import Struct

Band = tuple[str, int | None]  # a percentage, and the amount up to which it holds


class Slice(Struct):
    percent: str
    amount: int
    tax: int


class Tax(Struct):
    win: int
    carried_in: int  # earlier months' losses
    carried_out: int
    slices: list[Slice]
    not_set_off: int = 0  # losses that do not lower the tax
    overtaxed: int = 0  # win that was taxed and then corrected away. It is always carried out.

    @classmethod
    def on(
        cls,
        win: int,
        bands: Sequence[Band],
        carried_in: int,
        carries: bool,
        corrections: Sequence[tuple[int, int]] = (),
    ) -> "Tax":
        """Return the tax on a month's own win. A correction is a closed month's old and new win."""
        booked = counted = win + sum(now - was for was, now in corrections)
        if not carries:
            counted = max(0, win) + sum(max(0, now) - max(0, was) for was, now in corrections)
        taxable = counted - carried_in
        short, slices = max(0, -taxable), [*_slices(taxable, bands)]
        return cls(booked, carried_in, short, slices, counted - booked, 0 if carries else short)

    @property
    def due(self) -> int:
        return sum(each.tax for each in self.slices)


def _slices(taxable: int, bands: Sequence[Band]) -> Iterator[Slice]:
    below = 0
    for percent, limit in bands:
        amount = max(0, min(taxable, limit or taxable) - below)
        tax = (amount * Decimal(percent) / 100).quantize(Decimal(1), ROUND_HALF_UP)
        yield Slice(percent, amount, int(tax))
        below = limit or 0
