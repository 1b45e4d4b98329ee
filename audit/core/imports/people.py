"""Names and documents in a list of people. A poor copy never replaces a good one."""

import re

from django.utils.translation import gettext_lazy

from audit.core.imports.columns import Column, joined
from tables.files.cells import folded
from tables.models.placeholders import is_placeholder

FAMILY_FIRST = "vezetéknév, családnév, családi név"
_WHOSE = ", player, patron, member, customer, guest, employee, staff, legal"
NAME_PARTS = {
    "first_name": Column(
        gettext_lazy("First name"),
        joined(_WHOSE, "first name, given name, given names, forename, forenames")
        + ", first, fname, name first, christian name, förnamn, tilltalsnamn, keresztnév, utónév, "
        "الاسم الأول",
    ),
    "middle_name": Column(gettext_lazy("Middle name"), "middle, middle initial"),
    "last_name": Column(
        gettext_lazy("Last name"),
        joined(_WHOSE, "last name, family name, surname")
        + f", last, lname, name last, efternamn, {FAMILY_FIRST}, اللقب, اسم العائلة, الاسم الأخير",
    ),
}
_ALSO_NAMES = {"Blank", "Na", "Nan", "Nil", "No", "Null"}
_MASKED = re.compile(r"[*•]{2}|xxx[x-]|^9{6,}$", re.IGNORECASE)
_SAVED_AS = ("utf-8", "cp1250", "cp1252", "cp1256", "ascii")


def better_name(given: str, known: str) -> str:
    """Return a file's name for someone, or "" if it is none or a damaged copy of the known one."""
    if given == known:
        return given
    if is_placeholder(given) and (known or given not in _ALSO_NAMES):
        return ""
    if given in known.split():  # the other half was empty
        return ""
    if known.isascii():
        return given
    garbled = {known.encode(each, "replace").decode("cp1252", "replace") for each in _SAVED_AS}
    lost_accents = folded(given) == folded(known) and _accents(given) < _accents(known)
    return "" if given in garbled or lost_accents else given


def better_document(given: str, known: str) -> str:
    """Return a file's document, or "" if it is none or says less than the known one."""
    if given == known or not given:
        return given
    lost_number = any(map(str.isdigit, known)) and not any(map(str.isdigit, given))
    lost_zeros = known.lstrip("0") == given
    is_none = is_placeholder(given) or _MASKED.search(given)
    return "" if is_none or lost_number or lost_zeros else given


def _accents(name: str) -> int:
    return sum(not letter.isascii() for letter in name)
