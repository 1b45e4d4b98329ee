"""Holding a file's totals and subtotals to its rows."""

from tables.files.spreadsheets import Line


class Totals:
    """A total holds if it is the sum of all the rows, or of those since an earlier total.

    It may count the other games' tables or leave them out, so there are two running sums.
    """

    def __init__(self) -> None:
        self._all = self._ours = self._since_last = 0
        self._all_at_totals, self._ours_at_totals = {0}, {0}
        self._unmatched: list[tuple[Line, int, int]] = []

    def add(self, amount: int, *, is_ours: bool) -> None:
        self._all += amount
        self._ours += amount * is_ours
        self._since_last += amount

    def is_sum(self, total: int) -> bool:
        return (
            self._all - total in self._all_at_totals or self._ours - total in self._ours_at_totals
        )

    def state(self, line: Line, total: int | None) -> None:
        """None is for a row that ends a group, but has no figure to check."""
        if total is not None and not self.is_sum(total):
            self._unmatched.append((line, total, self._since_last or self._all))
        self._all_at_totals.add(self._all)
        self._ours_at_totals.add(self._ours)
        self._since_last = 0

    def wrong(self) -> list[tuple[Line, int, int]]:
        """Each with what it says and what it should. The grand total may come before its rows."""
        return [each for each in self._unmatched if each[1] not in (self._all, self._ours)]
