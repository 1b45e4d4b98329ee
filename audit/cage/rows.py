"""Sorting a count sheet's rows into drops, totals, other games and remarks."""

import re
from contextlib import suppress
from typing import NamedTuple

from django.utils.translation import gettext as _

from audit.cage import columns, dates, units
from audit.cage.amounts import Amounts, is_amount
from audit.cage.matching import Tables, is_other_game
from audit.cage.totals import Totals
from tables.errors import Malformed, quoted
from tables.files.cells import Uncalculated, folded
from tables.files.spreadsheets import Line
from tables.wording.messages import message_of
from tables.wording.money import stored

_SIGNED = re.compile(
    folded(
        r"\b(by|signed|signatures?|witness|cashier|supervisor|page|av|underskrift|signatur|vittne|"
        r"aláírás|számolta|tanú|(ال)?توقيع|(ال)?شاهد)\b"
    )
)


class Row(NamedTuple):
    line: Line
    table: str
    cash: int
    title: str  # the file's, or the last line above this row that names a day


class Rows:
    def __init__(self, lines: list[Line]) -> None:
        self.drops: list[Row] = []
        self.problems: dict[int, str] = {}  # by row, as are the next two
        self.other_games: dict[int, str] = {}
        self.strange_tables: dict[int, str] = {}
        self.less_markers: set[int] = set()
        self.maybe_not_cash: list[int] = []
        self._tables, self._totals = Tables(), Totals()
        self.passed_over = {line.number: _text(line) for line in lines if self._is_remark(line)}
        counted = [line for line in lines if line.number not in self.passed_over]
        columns.check_headings((counted or lines)[0])
        title, self.heading = lines[0].title, lines[0].headings["amount"]
        self.remarks = " ".join([title, *self.passed_over.values()])
        power = units.power_in(self.heading) or units.power_in(self.remarks, is_title=True)
        self.amounts = Amounts((line.cells["amount"] for line in counted), power)
        for line in lines:
            if line.number in self.passed_over:
                title = _text(line) if dates.days_in(_text(line)) else title
                continue
            try:
                self._take(line, title)
            except Malformed as error:
                self.problems[line.number] = line.says(message_of(error))
        wrong = _("The total is {total}, but the rows above add up to {added}.")
        for line, total, added in [] if self.problems else self._totals.wrong():
            problem = wrong.format(total=stored(total), added=stored(added))
            self.problems[line.number] = line.says(problem)

    def _is_remark(self, line: Line) -> bool:
        """A signature, a page number or the name of a pit: words, with no table and no cash."""
        table, amount = line.cells["table"], line.cells["amount"]
        if self._tables.named(table) or columns.is_total(line):
            return False
        if _SIGNED.search(folded(table or _text(line))):
            return True
        is_a_code = self._tables.resemble(table) and re.fullmatch(r"\w*[ -]?\d{1,3}", table)
        is_a_figure = re.fullmatch(r"\D{0,4}\d[\d\s.,']*\D{0,8}", amount) and not dates.days_in(
            amount
        )
        return not (
            is_a_code or is_a_figure or is_amount(amount) or isinstance(amount, Uncalculated)
        )

    def _take(self, line: Line, title: str) -> None:
        name, cell = line.cells["table"], line.cells["amount"]
        tables = self._tables.named(name)
        if not tables and columns.is_total(line):
            is_blank = not cell or isinstance(cell, Uncalculated)
            self._totals.state(line, None if is_blank else self._amount(line))
        elif is_other_game(line.cells.get("game", "")) or (not tables and is_other_game(name)):
            self._leave_out(line, self.other_games)
        elif not tables and not self._tables.resemble(name):
            self._leave_out(line, self.strange_tables)
        elif len(tables) == 1:
            self._drop(line, tables[0], title)
        elif tables:
            problem = _("{table} may be any of the tables {tables}. Write its code as it is.")
            raise Malformed(problem.format(table=quoted(name), tables=", ".join(tables)))
        elif name or not self._totals.is_sum(self._amount(line)):  # a total may have no label
            line.check()
            raise Malformed(_("There is no table {table} with a shift.").format(table=quoted(name)))
        else:
            self._totals.state(line, None)

    def _amount(self, line: Line) -> int:
        columns.check_row(line)
        return self.amounts.read(line.cells["amount"])

    def _leave_out(self, line: Line, kind: dict[int, str]) -> None:
        kind[line.number] = line.cells["table"]
        with suppress(Malformed):
            self._totals.add(self._amount(line), is_ours=False)

    def _drop(self, line: Line, table: str, title: str) -> None:
        amount = self._amount(line)
        self._totals.add(amount, is_ours=True)
        self.drops.append(Row(line, table, self._cash(line, amount), title))

    def _cash(self, line: Line, amount: int) -> int:
        """A drop takes in the markers, which the tables have recorded already."""
        if columns.says_cash(self.heading):
            return amount
        cash, rest = (self._sum(line, n) for n in (columns.NOTES_AND_COINS, columns.NOT_CASH))
        if rest == 0 or amount == cash:
            return amount
        if cash is not None and rest and amount == cash + rest:
            self.less_markers.add(line.number)
            return cash
        self.maybe_not_cash.append(line.number)
        return amount

    def _sum(self, line: Line, names: str) -> int | None:
        cells = (cell for heading, cell in line.others.items() if columns.among(heading, names))
        try:
            return sum(self.amounts.read(cell) for cell in cells if cell)
        except Malformed:
            return None


def _text(line: Line) -> str:
    return " ".join(filter(None, [*line.cells.values(), *line.others.values(), line.beyond]))
