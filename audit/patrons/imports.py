"""Importing patrons, and their exclusions."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, cast

from django.db import IntegrityError
from django.db.models.expressions import RawSQL
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import Cell
from audit.core.imports.columns import Column, Guess, joined
from audit.core.imports.importer import Importer, Item, Outcome
from audit.core.imports.people import NAME_PARTS, better_document, better_name
from audit.core.imports.reading import Grid
from audit.core.imports.rows import Row
from audit.patrons import imported_exclusions
from audit.patrons.imported_exclusions import ExclusionReader, Span
from tables.errors import Malformed, Refusal, quoted
from tables.files.cells import whole_identifier
from tables.floor import book
from tables.floor.kinds import Sender
from tables.floor.patrons import register
from tables.models import Patron
from tables.models.card_numbers import card_key, card_numbers
from tables.models.patron import ERASED, EXCLUSION, document_key
from tables.models.tokens import ImportKind
from tables.records.envelope import to_json
from tables.trail import prepared

_TEXTS = ("name", "description", "document")
_LONGEST = {name: cast(Any, Patron._meta.get_field(name)).max_length for name in _TEXTS}
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,][0-9]{3})+(\.00?|,00?)?")
_WRITTEN = "name, description, document, document_keys, exclusion, excluded_from, excluded_until"
_RECORDS = """json_to_recordset(%s::json) AS new (id int8, version text, card text, name text,
    description text, document text, document_keys text[], exclusion text, excluded_from date,
    excluded_until date)"""
_NEW = ", ".join(f"new.{name}" for name in _WRITTEN.split(", "))
_INSERT = f"""INSERT INTO tables_patron (card, created, {_WRITTEN})
    SELECT card, now(), {_NEW} FROM {_RECORDS} RETURNING true"""
_UPDATE = f"""UPDATE tables_patron AS old SET ({_WRITTEN}) = ({_NEW}) FROM {_RECORDS}
    WHERE old.id = new.id AND old.xmin::text = new.version RETURNING true"""


@dataclass(slots=True)
class _Entry:
    """A patron's row as the import leaves it. A model takes many times as long to make."""

    card: str
    name: str = ""
    description: str = ""
    document: str = ""
    exclusion: str = ""
    excluded_from: Any = None
    excluded_until: Any = None
    document_keys: Any = ()
    former_cards: Any = ()
    id: int | None = None
    merged_into: int | None = None
    version: str = ""  # PostgreSQL's own, which shows whether the row has changed since


class PatronImporter(Importer):
    kind, roles, leads_to = ImportKind.PATRONS, register.MERGERS, "admin:tables_patron_changelist"
    lead = gettext_lazy(
        "The file needs a card number and a name, and may have a document, a status and the days "
        "of an exclusion. A known card is brought up to date, and an empty cell changes nothing."
    )
    columns = {
        "card": Column(
            gettext_lazy("card number"),
            joined(", player, member, membership, loyalty, club, rewards", "card, card no")
            + ", kort, kortnr, kártya, البطاقة",
            joined("player, member, membership, patron, guest, customer, loyalty, club", "no")
            + ", rewards no, account no, acct no, medlemsnummer, medlemsnr, kundnummer, kundnr, "
            "spelar id, tagszám, tagsági szám, játékos azonosító, رقم العضوية, "
            "رقم العضو, رقم اللاعب",
            "member, patron, account, id, number, azonosító",
        ),
        "name": Column(
            gettext_lazy("Name"),
            "full name, patron name, player name, member name, customer name, teljes név, "
            "الاسم الكامل",
        ),
        **NAME_PARTS,
        "description": Column(gettext_lazy("description"), ""),
        "document": Column(
            gettext_lazy("identity document"),
            joined("document, id document, identity document, id doc, identification", ", no")
            + ", dokument, okmány, legitimation",
            "passport, passport no, national id, government id, govt id, id number, personnummer, "
            "okmányszám, رقم الهوية, جواز السفر",
            joined("driver, drivers, driving", "licence, license, licence no, license no"),
        ),
        **imported_exclusions.COLUMNS,
    }
    required = [["card"], ["name", "first_name", "last_name", *imported_exclusions.COLUMNS]]
    max_rows = 200_000

    def guess(self, grid: Grid) -> list[Guess]:
        return imported_exclusions.with_questions(super().guess(grid), grid)

    def may_reassign(self, column: str) -> bool:
        may_exclude = self.by.holds(*register.EDITORS["exclusion"])
        return may_exclude or column not in imported_exclusions.COLUMNS

    def labels(self) -> dict[str, str]:
        names = ["card", "name", *(name for name in _TEXTS[1:] if name in self.positions)]
        labels = {name: self.columns[name].label for name in names}
        if self.positions.keys() & imported_exclusions.COLUMNS:
            days = {name: self.columns[name].label for name in EXCLUSION[1:]}
            labels |= {"exclusion": _("exclusion").capitalize()} | days
        return labels

    def plan(self, rows: list[Row]) -> None:
        self._read_register()
        self._exclusions, self._changed = ExclusionReader(self, rows), dict[str, _Entry]()
        self._excluded: dict[int | None, _Entry] = {}
        self._kinds = {kind: str(label) for kind, label in Patron.exclusion.field.choices or ()}
        self._first_rows: dict[str, tuple[int, dict[str, str]]] = {}
        family_first = self.is_family_name_first
        for count, row in enumerate(rows):
            name = row.full_name(family_first=family_first)
            is_count = not (name and row.get("card")) and row.text == str(count)
            if (is_count or row.is_footer("card")) and row.get("card") not in self._by_card:
                self.skip_remark(row)
                continue
            with self.checking(row.number):
                row.check()
                self._take(row, name)
        self._index_documents()

    def _read_register(self) -> None:
        rows = Patron.objects.annotate(version=RawSQL("xmin::text", ())).order_by()
        rows = rows.exclude(card__startswith=ERASED)
        entries = [_Entry(*row) for row in rows.values_list(*_Entry.__match_args__)]
        self._by_id = {entry.id: entry for entry in entries}
        self._by_card = {entry.card: entry for entry in entries}
        self._by_key = defaultdict[str, list[_Entry]](list)
        for entry in entries:
            self._by_key[card_key(entry.card)].append(entry)
        former = [card for entry in entries for card in entry.former_cards]
        excluded = Patron.excluded_who_had(former).values_list("former_cards", flat=True)
        self._kept_cards = {card_key(card) for cards in excluded for card in cards}

    def _take(self, row: Row, name: str) -> None:
        entry = self._entry_of(row.get("card"))
        details = self._details(row, name, entry)
        first_row, earlier = self._first_rows.setdefault(entry.card, (row.number, details))
        if any(earlier.get(column, text) != text for column, text in details.items()):
            raise Malformed(
                _("Row {row} has the same card, and other details.").format(row=first_row)
            )
        before: dict[str, Cell] = {}
        for column, text in details.items() if not entry.merged_into else ():
            if text != getattr(entry, column):
                before[column] = getattr(entry, column)
                setattr(entry, column, text)
                self._changed[entry.card] = entry
        person = self._by_id[entry.merged_into] if entry.merged_into else entry
        before |= self._exclude(person, self._exclusions.read(row))
        is_new = entry.id is None and first_row == row.number
        if is_new:
            self._changed[entry.card] = entry
        values: dict[str, Cell] = {
            "card": entry.card,
            **{column: details.get(column, "") for column in _TEXTS},
            **self._shown(person),
        }
        if entry.merged_into and not before:
            self.skipped[row.number] = _("It is merged into {card}.").format(card=person.card)
        elif first_row != row.number and not before:
            self.skipped[row.number] = _("It repeats row {row}.").format(row=first_row)
        elif is_new:
            self.items.append(Item(row.number, Outcome.ADDED, values))
        else:
            outcome = Outcome.CHANGED if before else Outcome.UNCHANGED
            self.items.append(Item(row.number, outcome, values, before))

    def _entry_of(self, cell: str) -> _Entry:
        """Return the patron with this card, whatever a spreadsheet did to it, or else a new one."""
        if cell in self._by_card and type(cell) is str:
            return self._by_card[cell]
        if not (typed := whole_identifier(cell)):
            raise Malformed(_("It has no whole card number."))
        if grouped := _GROUPED.fullmatch(typed):
            digits = re.sub("[.,]", "", typed.removesuffix(grouped[2] or ""))
            typed = digits if "," in typed or digits in self._by_key else typed
        card = next(iter(card_numbers(typed)), "")
        alike = [self._by_card[card]] if card in self._by_card else self._by_key[card_key(card)]
        if len({each.merged_into or each.id for each in alike}) > 1:
            message = _("{cell} may be any of the cards {cards}. Merge them, or write it in full.")
            cards = ", ".join(each.card for each in alike)
            raise Malformed(message.format(cell=quoted(cell), cards=cards))
        if not alike:
            if card_key(card) in self._kept_cards:
                raise Malformed(_("Another patron has that card number."))
            alike.append(_Entry(register.checked_card(typed)))
        return alike[0]

    def _details(self, row: Row, name: str, known: _Entry) -> dict[str, str]:
        """Return the texts that a row gives. An empty cell changes nothing."""
        name = better_name(name, known.name)
        document = better_document(whole_identifier(row.get("document")), known.document)
        if name.isdecimal():
            raise Malformed(_("The name is only a number. If it is a total, remove the row."))
        texts = name, row.get("description"), document
        details = {column: str(text) for column, text in zip(_TEXTS, texts, strict=True) if text}
        for column, text in details.items():
            if len(text) > _LONGEST[column]:
                message = _("{what} may have {count} characters at most.")
                raise Malformed(
                    message.format(what=self.columns[column].label, count=_LONGEST[column])
                )
        return details

    def _exclude(self, person: _Entry, span: Span) -> dict[str, Cell]:
        """Give someone what this exclusion adds to their own. Return what that changed."""
        own = Span(person.exclusion, person.excluded_from, person.excluded_until)
        if not span.kind or (widened := own.widened(span, self._exclusions.today)) == own:
            return {}
        if not self.may_reassign("status"):
            raise Malformed(_("Only a manager or a compliance officer may import an exclusion."))
        before = self._shown(person)
        person.exclusion, person.excluded_from, person.excluded_until = widened
        self._changed[person.card] = self._excluded[person.id] = person
        return {name: was for name, was in before.items() if was != self._shown(person)[name]}

    def _shown(self, person: _Entry) -> dict[str, Cell]:
        return {
            "exclusion": self._kinds.get(person.exclusion, ""),
            "excluded_from": person.excluded_from or "",
            "excluded_until": person.excluded_until or "",
        }

    def _index_documents(self) -> None:
        """Do what `Patron.index_document` does, for all the changed rows at once."""
        excluded = {key for e in self._by_id.values() if e.exclusion for key in e.document_keys}
        losing = []
        for entry in self._changed.values():
            keys = {document_key(entry.document, entry.name)} - {""} if entry.document else set()
            losing += [(entry, entry.document_keys)] if set(entry.document_keys) - keys else []
            entry.document_keys = sorted(keys)
        ids = [entry.id for entry, _keys in losing if entry.id]
        held = Patron.exclusions_of(ids, timezone.now(), or_to_come=True) if ids else {}
        for entry, keys in losing:
            if entry.exclusion or entry.id in held or excluded.intersection(keys):
                entry.document_keys = sorted({*entry.document_keys, *keys})

    def save(self) -> None:
        """Write the patrons, unless one has changed since.

        The house is not locked, because fills would have to wait.
        """
        changed = [entry for entry in self._changed.values() if entry.id]
        added = [entry for entry in self._changed.values() if not entry.id]
        try:
            prepared.run(_INSERT, [to_json(added).decode()])
            is_stale = len(prepared.run(_UPDATE, [to_json(changed).decode()])) < len(changed)
        except IntegrityError:
            is_stale = True
        if is_stale:
            raise Refusal(
                "stale", "Someone changed a patron while the file was read. Send it again."
            )
        # Undoing a merge gives both patrons a later exclusion, which it learns of by this event.
        for id in {entry.merged_into for entry in self._by_id.values()} & self._excluded.keys():
            if id:
                saved = register.PatronSaved(id, list(EXCLUSION))
                book.enter_at_house(saved, Sender(self.by.pk), register.subject(id))
