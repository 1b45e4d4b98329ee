"""Importing the count room's file."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.cage import amounts, columns, matching, repeats
from audit.cage.totals import Totals
from audit.core.documents.document import Cell, shown
from audit.core.imports import dates
from audit.core.imports.columns import NOT_READ, TOTAL, Guess, any_word
from audit.core.imports.importer import Importer, Item, Outcome
from audit.core.imports.reading import Grid
from audit.core.imports.rows import Row
from audit.models import Shift
from tables.errors import Malformed, quoted
from tables.files.cells import BrokenFormula, Number, cleaned, folded
from tables.floor.kinds import Sender
from tables.floor.tray.cash import DropCounted, enter_drops
from tables.models import House, Role
from tables.models.tokens import ImportKind
from tables.wording.money import amount_of, from_stored, stored

_PLACE = ("table", "day", "shift")
_COINS = any_word("coin, coins, change, mynt, érme, érmék, عملات")
_NOT_CASH = any_word(
    "marker, markers, voucher, vouchers, ticket, tickets, tito, chips, cashless, fill, fills, "
    "credit, credits, marker slip, coupon, coupons, kupong, zseton, utalvány"
)


@dataclass
class _Box:
    """One drop box. It has several rows if the file counts each denomination apart."""

    row: int
    table: str
    days: frozenset[date]
    shift: str
    cash: int = 0
    denominations: set[int | str] = field(default_factory=set)


class DropImporter(Importer):
    kind, roles, leads_to = ImportKind.DROPS, [Role.CASHIER], "cage"
    lead = gettext_lazy(
        "The file needs the table and the cash, and may have the date or the shift. "
        "It has one row for each box, or one for each denomination in a box."
    )
    columns = columns.COLUMNS
    required = [["table"], ["cash", "pieces"], ["cash", "denomination"]]

    def guess(self, grid: Grid) -> list[Guess]:
        return columns.guess(grid)

    def needed(self) -> Sequence[Sequence[str]]:
        return [["table"]] if self._is_across else self.required

    @property
    def _is_across(self) -> bool:
        """Whether the cash has to be added up from a column for each denomination."""
        is_stated = self.positions.keys() & {"cash", "denomination"}
        return not is_stated and bool(columns.denominations(self.grid))

    def labels(self) -> dict[str, str]:
        return {name: self.columns[name].label for name in ("table", "day", "shift", "cash")}

    def totals(self) -> dict[str, Cell]:
        return {"cash": amount_of(sum(box.cash for box, _shifts in self._new))}

    def plan(self, rows: list[Row]) -> None:
        self._tables, self._new = matching.Tables(), list[tuple[_Box, list[Shift]]]()
        rows = self._added_across(rows) if self._is_across else rows
        self._remarks = {row.number: row.text for row in rows if self._is_remark(row)}
        for row in (row for row in rows if row.number in self._remarks):
            self.skip_remark(row)
        rows = [row for row in rows if row.number not in self._remarks]
        figures = (row.get(name) for row in rows for name in ("cash", "denomination"))
        has_commas = self.grid.sheet.has_commas
        self._amounts = amounts.Amounts(figures, self.questions, has_commas=has_commas)
        self._power = self._unit(rows)
        self._check_coins()
        self._dates = dates.Dates((row.get("day") for row in rows), self.grid, self.questions)
        boxes = self._boxes(rows)
        self._match(boxes)
        digest = repeats.digest_of_rows((box.table, box.cash) for box in boxes)
        self.subject, firsts = f"file-{digest}", [(s[0].pk, box.cash) for box, s in self._new]
        if any(cash for _shift, cash in firsts):
            self.repeats += repeats.of_file(digest) or repeats.of_drops(firsts)

    def _check_coins(self) -> None:
        """Warn of a column of coins that is not read, unless the cash column is the total."""
        is_total = "cash" in self.positions and TOTAL.search(folded(self.heading("cash")))
        for place, heading in enumerate(self.grid.headings):
            is_unread = place not in self.positions.values() and _COINS.fullmatch(folded(heading))
            if is_unread and not is_total and any(c.strip("0.,-") for c in self.grid.cells(place)):
                message = _("The column {heading} would not be added to the cash.")
                self.warnings.append(message.format(heading=quoted(heading)))

    def _added_across(self, rows: list[Row]) -> list[Row]:
        """Return the rows, each with the cash that its denominations come to."""
        values = columns.denominations(self.grid)
        figures: dict[int, dict[int, int]] = defaultdict(dict)  # by row and column
        for row in rows:
            cells = {at: cleaned(cell) for at, cell in enumerate(row.written) if at in values}
            with self.checking(row.number):
                for at, cell in cells.items():
                    if cell.strip("-"):
                        figures[row.number][at] = _number_of_notes(cell)
        # 40 under 50 cannot be an amount.
        are_notes = any(0 < n < values[at] for row in figures.values() for at, n in row.items())
        choices = {"notes": self.columns["pieces"].label, "cash": self.columns["cash"].label}
        label, usual = _("What stands under each denomination?"), "notes" if are_notes else ""
        if self.questions.ask("across", label, choices, default=usual) == "cash":
            values = dict.fromkeys(values, Decimal(1))
        by_number = {row.number: row for row in rows}
        for number, row_figures in figures.items():
            cash = sum(values[at] * figure for at, figure in row_figures.items())
            by_number[number].cells["cash"] = Number(f"{cash:f}")
        return rows

    def _is_remark(self, row: Row) -> bool:
        """Return whether it has neither one of our tables nor a figure, like a signature."""
        cell = row.get("cash") or row.get("pieces")
        is_figure = re.fullmatch(
            r"\D{0,4}\d[\d\s.,'\u066b\u066c]*\D{0,8}", cell
        ) and not dates.days_in(f" {cell}")
        is_figure = is_figure or amounts.is_amount(cell) or isinstance(cell, BrokenFormula)
        return not (is_figure or self._tables.named(row.get("table")))

    def _unit(self, rows: list[Row]) -> int:
        """Return the power of ten that the amounts are counted in, and check their currency."""
        heading, currency = self.heading("cash"), House.current().currency
        for sign in amounts.foreign_currencies(heading)[:1]:
            self.problems.append(_other_currency(sign))
        title = " ".join([self.grid.title, *self._remarks.values()])
        cells = (row.get("cash") for row in rows)
        formats = " ".join({cell.number_format for cell in cells if isinstance(cell, Number)})
        signs = re.sub(r"\[\$([^]-]*)[^]]*\]|\[[^]]*\]|[_*].|\\", r"\1", formats)
        message = _("The file shows its amounts in {currency}, but they would be booked in {ours}.")
        for sign in dict.fromkeys(amounts.foreign_currencies(f"{title} {signs}")):
            self.warnings.append(message.format(currency=sign, ours=currency))
        bracketed = re.findall(r"[^\W_]+|[^\s()[\]]", "".join(re.findall(r"[(\[].*", heading)))
        words = [w for w in bracketed if w not in ("in", "i") and not amounts.is_our_currency(w)]
        if not (words := words + amounts.UNIT.findall(folded(f"{heading} {title}"))):
            return 0
        label = _("The file says {words}. What does an amount of 1 stand for?")
        label = label.format(words=quoted(" ".join(dict.fromkeys(words))))
        units = {"0": "1", "3": "1000", "6": "1000000", "-2": "0.01"}
        choices = {power: f"{unit} {currency}" for power, unit in units.items()}
        return int(self.questions.ask(f"unit {sorted({*words})}", label, choices) or 0)

    def _boxes(self, rows: list[Row]) -> list[_Box]:
        boxes: dict[object, _Box] = {}
        totals, above = Totals(), dict[str, str]()
        for row in rows:
            if row.get("denomination"):  # a table's name may stand only in the first of its rows
                blank = {name: above.get(name, "") for name in _PLACE if not row.get(name)}
                is_new_table = row.get("table") not in ("", above.get("table"))
                row = row._replace(cells=row.cells | ({} if is_new_table else blank))
            with self.checking(row.number):
                if self._is_total(row, above):
                    self.skip_remark(row)
                    is_blank = not row.get("cash") or isinstance(row.get("cash"), BrokenFormula)
                    totals.state(row.number, None if is_blank else self._stated(row))
                    continue
                above = row.cells
                if row.get("denomination") and not (row.get("cash") or row.get("pieces")):
                    self.skipped[row.number] = _("No notes are counted in it.")
                elif table := self._table(row):
                    totals.add(self._add(row, table, boxes), is_ours=True)
                elif amounts.is_amount(row.get("cash")):
                    totals.add(self._stated(row), is_ours=False)
        for number, problem in [] if self.problems else totals.wrong():
            with self.checking(number):
                raise Malformed(problem)
        return list(boxes.values())

    def _is_total(self, row: Row, above: dict[str, str]) -> bool:
        if self._tables.named(row.get("table")):
            is_same_box = all(row.get(name) == above.get(name, "") for name in _PLACE)
            if is_same_box and above.get("denomination") and not row.get("denomination"):
                return True
            return bool(TOTAL.search(folded(f"{row.get('denomination')} {row.get('shift')}")))
        return not row.get("table") or bool(TOTAL.search(folded(row.get("table"))))

    def _table(self, row: Row) -> str | None:
        """Return the code of a row's table, or None if the row is left out."""
        if table := self._tables.named(name := row.get("table")):
            return table
        label = _("The house has no table {table}. Which one is meant?").format(table=quoted(name))
        choices = {NOT_READ: _("None, so leave it out")} | {c: c for c in self._tables.codes}
        suggestion = "" if self._tables.resemble(name) else NOT_READ
        table = self.questions.ask(
            f"table {folded(name)[:60]}", label, choices, suggestion=suggestion
        )
        if table in ("", NOT_READ):
            why = _("The house has no table {table}.").format(table=quoted(name))
            if not table:
                raise Malformed(why)
            self.skipped[row.number] = why
        return None if table == NOT_READ else table

    def _add(self, row: Row, table: str, boxes: dict[object, _Box]) -> int:
        """Add a row's cash to its box, and return that cash."""
        for cell in map(cleaned, row.written):
            if _NOT_CASH.fullmatch(folded(cell)):
                message = _("{cell} is not cash. Leave it out, since the table has recorded it.")
                raise Malformed(message.format(cell=quoted(cell)))
        denomination, cash = self._counted(row)
        cell = row.get("day")
        days = matching.gaming_days(cell, self._dates.read(cell)) if cell else frozenset()
        key = (table, days, row.get("shift")) if denomination else row.number
        box = boxes.setdefault(key, _Box(row.number, table, days, row.get("shift")))
        if denomination in box.denominations:
            raise Malformed(_("This box has that denomination in an earlier row too."))
        box.denominations.add(denomination)
        box.cash += cash
        return cash

    def _stated(self, row: Row, expected: int | None = None) -> int:
        self._check(row)
        amount = None if expected is None else amount_of(expected)
        return self._amounts.read(row.get("cash"), self._power, amount)

    def _check(self, row: Row) -> None:
        if row.get("currency") and not amounts.is_our_currency(row.get("currency")):
            raise Malformed(_other_currency(row.get("currency")))
        after = self.positions["cash"] + 1 if "cash" in self.positions else len(row.written)
        if self.grid.sheet.has_commas and after not in self.positions.values():
            amounts.check_not_cut(row.get("cash"), "".join(row.written[after : after + 1]))
        row.check()

    def _counted(self, row: Row) -> tuple[int | str, int]:
        """Return a row's denomination, if it has one, and its cash. The two have to agree."""
        cell, pieces = row.get("denomination"), row.get("pieces")
        if not cell or _COINS.fullmatch(folded(cell)):
            return folded(cell), self._stated(row)
        value, count = self._amounts.read(cell), _number_of_notes(pieces or "0")
        if pieces and not row.get("cash"):
            self._check(row)
            return value, from_stored(stored(value * count))  # which refuses one too large
        cash = self._stated(row, value * count if pieces else None)
        if not value or (cash != value * count if pieces else cash % value):
            message = _("{amount} is not what these notes of {value} come to.")
            raise Malformed(message.format(amount=stored(cash), value=stored(value)))
        return value, cash

    def _match(self, boxes: list[_Box]) -> None:
        ids = {id for box in boxes for id in matching.shift_ids(box.shift)}
        days = {day for box in boxes for day in box.days}
        shifts = matching.Shifts({box.table for box in boxes}, days, ids)
        taken: dict[int, int] = {}  # the row of each shift
        for box in boxes:
            values: dict[str, Cell] = {"table": box.table, "cash": amount_of(box.cash)}
            found: list[Shift] = []
            with self.checking(box.row):
                found = shifts.of(box.table, box.days, box.shift, box.cash)
            if not found:
                self.items.append(Item(box.row, Outcome.REFUSED, values))
                continue
            is_new = found[0].pk not in shifts.counted
            with self.checking(box.row):
                for shift in found if is_new else ():
                    if taken.setdefault(shift.pk, box.row) != box.row:
                        message = _("Row {row} already has the drop of shift {shift}.")
                        raise Malformed(message.format(row=taken[shift.pk], shift=shift.pk))
                values["day"] = found[-1].gaming_day
                values["shift"] = ", ".join(str(shift.pk) for shift in found)
                outcome = Outcome.ADDED if is_new else Outcome.UNCHANGED
                self.items.append(Item(box.row, outcome, values))
                self._new += [(box, found)] if is_new else []
        self._check_days()

    def _check_days(self) -> None:
        """Warn if a row has no day or shift, and the title or a remark names another one."""
        message = _(
            "The file says {days}, but {table} would get its drop for the gaming day {day}."
        )
        stated = [dates.days_in(text) for text in (self.grid.title, *self._remarks.values())]
        stated.append({day for box, _shifts in self._new for day in box.days})
        unplaced = {s[-1].gaming_day: b.table for b, s in self._new if not (b.days or b.shift)}
        for day, table in unplaced.items():
            for days in [days for days in stated if days and day not in days][:1]:
                written = ", ".join(map(shown, sorted(days)[:5]))
                self.warnings.append(message.format(days=written, table=table, day=shown(day)))

    def save(self) -> None:
        drops = defaultdict(list)
        for box, shifts in self._new:
            drops[box.table].append(DropCounted([shift.pk for shift in shifts], stored(box.cash)))
        enter_drops(drops, Sender(self.by.pk))


def _number_of_notes(cell: str) -> int:
    count = re.sub(r"[.,]00?$|[ ,.](?=\d{3}\b)", "", cell)
    if not (count.isdecimal() and len(count) < 10):
        raise Malformed(_("{cell} is not a number of notes.").format(cell=quoted(cell)))
    return int(count)


def _other_currency(sign: str) -> str:
    message = _("The amounts are in {currency}, which is not the house's currency.")
    return message.format(currency=sign[:20])
