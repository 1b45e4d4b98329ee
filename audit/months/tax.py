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

    @classmethod
    def on(cls, win: int, bands: Sequence[Band], carried_in: int, carries: bool) -> "Tax":
        carried_in *= carries
        taxable = win - carried_in
        return cls(win, carried_in, max(0, -taxable) * carries, [*_slices(taxable, bands)])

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
