"""The list of patrons as a file, in and out."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Document, Section
from audit.patrons.events import PatronsImported
from tables.errors import Malformed
from tables.files import spreadsheets
from tables.files.spreadsheets import Layout, Line
from tables.floor import book
from tables.floor.kinds import Sender
from tables.floor.patrons import register
from tables.models import House, Patron
from tables.models.patron import DETAILS, ERASED, card_number
from tables.trail import writer

_ALSO = {
    "card": ("card no", "card id", "member number", "member", "patron"),
    "name": ("full name", "patron name"),
    "description": (),
    "document": ("id document", "passport"),
}


def listed() -> list[Patron]:
    return list(Patron.objects.filter(merged_into=None).exclude(card__startswith=ERASED))


def document() -> Document:
    rows: list[list[Cell]] = [[getattr(each, name) for name in DETAILS] for each in listed()]
    section = Section(_("Patrons"), [_heading(name) for name in DETAILS], rows)
    return Document(_("Patrons"), House.current().name, "patrons", [section])


def _heading(name: str) -> str:
    return str(capfirst(Patron._meta.get_field(name).verbose_name))  # type: ignore[union-attr]


def _layout() -> Layout:
    columns = {name: [name, *_ALSO[name]] for name in DETAILS}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for name in DETAILS:
                columns[name].append(_heading(name))
    return Layout(columns, ["card", "name"])


def load(content: bytes, by: int | None) -> tuple[PatronsImported, list[str]]:
    """All of it or none. An empty cell changes nothing. It also gives the unread headings."""
    lines = spreadsheets.read(content, _layout())
    with transaction.atomic():
        writer.lock_house()
        cards = [card_number(line.cells["card"]) for line in lines]
        known = Patron.objects.in_bulk(cards, field_name="card")
        kept = {card for each in Patron.excluded_who_had(cards) for card in each.former_cards}
        taken: dict[str, Patron] = {}
        changed = {}
        for line, card in zip(lines, cards, strict=True):
            patron = known.get(card) or Patron(card=card)
            try:
                if card in kept and not patron.pk:
                    raise Malformed(_("Another patron has that card number."))
                if _fill(patron, line, is_repeat=card in taken) and patron.pk:
                    changed[card] = patron
            except Malformed as error:
                raise Malformed(line.says(error)) from None
            except ValidationError as error:
                raise Malformed(line.says(" ".join(error.messages))) from None
            known[card] = taken[card] = patron
        added = Patron.objects.bulk_create(each for each in taken.values() if each.pk is None)
        columns = [*DETAILS, "document_keys"]
        Patron.objects.bulk_create(
            changed.values(), update_conflicts=True, update_fields=columns, unique_fields=["id"]
        )
        imported = PatronsImported(len(added), len(changed))
        book.enter_at_house(imported, Sender(by))
    return imported, sorted({heading for line in lines for heading in line.others if heading})


def _fill(patron: Patron, line: Line, is_repeat: bool) -> bool:
    """Whether that changed anything."""
    line.check()
    if not patron.card or (patron.pk is None and "E+" in patron.card):  # Excel's 1.2E+11
        raise Malformed(_("It has no whole card number."))
    register.checked_card(patron.card, patron.card if patron.pk else "")
    given = {name: " ".join(cell.split()) for name, cell in line.cells.items() if name != "card"}
    new = {name: text for name, text in given.items() if text and text != getattr(patron, name)}
    if new and (is_repeat or patron.merged_into_id):
        raise Malformed(_("That card number is also another row's, or a merged patron's."))
    for name, text in new.items():
        column = Patron._meta.get_field(name).formfield()  # type: ignore[union-attr]
        setattr(patron, name, column.clean(text) if column else text)
    patron.index_document()
    return bool(new)
