"""Checking the totals and subtotals of a count room's file."""

from django.utils.translation import gettext as _

from tables.wording.money import stored


class Totals:
    """A total has to be the sum of all rows, or of those since an earlier one.

    It may count the rows that are left out or not, so there are two running sums.
    """

    def __init__(self) -> None:
        self._all = self._ours = self._since_last = 0
        self._all_at_totals, self._ours_at_totals = {0}, {0}
        self._unmatched: list[tuple[int, int, int]] = []

    def add(self, amount: int, *, is_ours: bool) -> None:
        self._all += amount
        self._ours += amount * is_ours
        self._since_last += amount

    def state(self, row: int, total: int | None) -> None:
        """Note a total. None is for a row that ends a group, but has no figure to check."""
        if total is not None and not (
            self._all - total in self._all_at_totals or self._ours - total in self._ours_at_totals
        ):
            self._unmatched.append((row, total, self._since_last or self._all))
        self._all_at_totals.add(self._all)
        self._ours_at_totals.add(self._ours)
        self._since_last = 0

    def wrong(self) -> list[tuple[int, str]]:
        """Return the row and the fault of each wrong total. The grand total may come first."""
        message = _("The total is {total}, but the rows above add up to {added}.")
        return [
            (row, message.format(total=stored(total), added=stored(added)))
            for row, total, added in self._unmatched
            if total not in (self._all, self._ours)
        ]
