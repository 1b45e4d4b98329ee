"""Importing a code map."""

import re
from collections.abc import Sequence
from pathlib import PureWindowsPath

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.imports.columns import Column
from audit.core.imports.importer import Importer, Item, Outcome
from audit.core.imports.reading import Grid
from audit.core.imports.rows import Row
from audit.setup.card_names import card_named, read_card
from tables.errors import Malformed, quoted
from tables.files.cells import cleaned, whole_identifier
from tables.floor.house import saving
from tables.models import CodeMap, Role
from tables.models.code_map import code_key
from tables.models.tokens import ImportKind

_ORDERS = (("code", "card"), ("card", "code"), ("code", "card", "suit"), ("card", "suit", "code"))
# What a spreadsheet makes of a code that it takes for an amount or a date.
_REWRITTEN = re.compile(
    r"[1-9][0-9]{0,2}([, ][0-9]{3})+(\.0+)?|[0-9]{4}-[0-9]{2}-[0-9]{2}( 00:00:00)?"
)


class CodeMapImporter(Importer):
    kind, roles, leads_to = ImportKind.CODES, [Role.ADMIN], "admin:tables_codemap_changelist"
    lead = gettext_lazy(
        "The file needs the columns Code and Card. A card is written like 8h, or cut. "
        "It replaces all the codes of a map, or makes a new map with the file's name."
    )
    columns = {
        "code": Column(
            gettext_lazy("Code"),
            "barcode",
            "uid, rfid, epc, tag, tag id, code no, card code, reader code, streckkod, kortkod, "
            "vonalkód, رمز, الباركود",
            "card id, id",
        ),
        "card": Column(
            gettext_lazy("Card"),
            "kort, الورقة",
            "rank, card name, face, valör, lap, kártya, ورقة, الرتبة",
            "value, värde, érték, القيمة",
        ),
        "suit": Column(gettext_lazy("Suit"), "suits, svit, färg, szín, الشكل, النوع"),
    }
    required = [["code"], ["card"]]
    max_rows = 100_000

    def guess_without_headings(self, grid: Grid) -> Sequence[str]:
        """Return the order in which the rows name the most ranks and suits."""

        def named(order: Sequence[str], row: list[str]) -> int:
            cells = dict(zip(order, map(cleaned, row), strict=False))
            return len(card_named(cells.get("card", ""), cells.get("suit", "")) or "")

        rows = [row for _number, row in grid.rows[:200]]
        # One row alone is more likely to be headings that we do not know.
        fitting = [order for order in _ORDERS if len(rows) > 1 and named(order, rows[0])]
        return max(fitting, key=lambda order: sum(named(order, row) for row in rows), default=())

    def plan(self, rows: list[Row]) -> None:
        self.code_map = code_map = self._chosen_map()
        old, code_map.codes = code_map.codes, {}
        for row in rows:
            with self.checking(row.number):
                row.check()
                code, card = _code(row.get("code")), read_card(row.get("card"), row.get("suit"))
                if (key := code_key(code)) not in code_map.codes:
                    code_map.codes[key] = card
                    self.items.append(_item(row.number, code, card, old.get(key)))
                elif code_map.codes[key] != card:
                    message = _("The code {code} already means {card}.")
                    raise Malformed(message.format(code=quoted(code), card=code_map.codes[key]))
        if self.items and not self.problems:
            self.other_changes = len(old.keys() - code_map.codes.keys())
        if self.other_changes:
            message = _("Codes that are not in the file, and would be removed: {count}.")
            self.notes.append(message.format(count=self.other_changes))
        self._ask_whether_unique()

    def _chosen_map(self) -> CodeMap:
        name = " ".join(PureWindowsPath(self.file_name).stem.split())[:60]
        if not (name and name.isprintable()):
            raise Malformed(_("Give the file a name, which the code map is called after."))
        known = {each.name: each for each in CodeMap.objects.all()}
        choices = {name: _("A new map, {name}").format(name=name)} | {each: each for each in known}
        label = capfirst(str(CodeMap._meta.verbose_name))
        name = self.questions.ask("map", label, choices, default=name, remember=False)
        return known.get(name) or CodeMap(name=name)

    def _ask_whether_unique(self) -> None:
        label, was = capfirst(_("each physical card has its own code")), self.code_map.unique_codes
        choices = {"0": _("No"), "1": _("Yes")}
        answer = self.questions.ask("unique", label, choices, default=f"{was:d}", remember=False)
        self.code_map.unique_codes = answer == "1"
        if self.code_map.pk and self.code_map.unique_codes != was:
            self.other_changes += 1
        if self.code_map.unique_codes and (not was or self.other_changes):
            self.warnings += self.code_map.warnings()

    def save(self) -> None:
        saving.save_code_map(self.code_map, self.by)


def _code(cell: str) -> str:
    if _REWRITTEN.fullmatch(cell):
        message = _("A spreadsheet has rewritten {code}. Format the column as text.")
        raise Malformed(message.format(code=quoted(cell)))
    if not cell or not cell.isprintable():
        raise Malformed(_("The code is empty, or has a character that cannot be printed."))
    return whole_identifier(cell)


def _item(row: int, code: str, card: str, was: str | None) -> Item:
    if was in (None, card):
        return Item(row, Outcome.UNCHANGED if was else Outcome.ADDED, {"code": code, "card": card})
    return Item(row, Outcome.CHANGED, {"code": code, "card": card}, {"card": was})
