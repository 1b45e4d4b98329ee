"""The list of patrons as a file."""

from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Document, Section
from audit.patrons.imports import PatronImporter
from tables.models import House, Patron
from tables.models.patron import DETAILS, ERASED


def document() -> Document:
    listed = Patron.objects.filter(merged_into=None).exclude(card__startswith=ERASED)
    rows: list[list[Cell]] = [list(row) for row in listed.values_list(*DETAILS)]
    headings = [PatronImporter.columns[name].label for name in DETAILS]
    section = Section(_("Patrons"), headings, rows)
    return Document(_("Patrons"), House.current().name, "patrons", [section])
