"""Importing staff from CSV or XLSX."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.cage import dates
from audit.cage.columns import TOTAL
from tables.errors import Malformed, quoted
from tables.files import spreadsheets
from tables.files.cells import MAX_BYTES, folded
from tables.files.spreadsheets import Layout, Line
from tables.floor.house import saving
from tables.models import Role, Staff
from tables.models.staff import AT_VENUES
from tables.pages.base import for_roles, render, staff_of
from tables.trail import writer
from tables.wording.messages import message_of

MOST_ROWS = 2000
_ALSO = {
    "name": ("full name", "employee"),
    "number": ("number", "staff no", "employee number", "employee no"),
    "username": ("user", "login"),
    "roles": ("role", "position"),
    "licence": ("license", "license number", "licence no", "license no"),
    "licence_until": (
        "expiry",
        "expires",
        "expiry date",
        "licence expiry",
        "license expiry",
        "licence expires",
        "license expires",
        "valid until",
    ),
}


class StaffFileForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("File"))


@for_roles(Role.ADMIN)
def page(request: HttpRequest) -> HttpResponse:
    form = (
        StaffFileForm(request.POST, request.FILES) if request.method == "POST" else StaffFileForm()
    )
    if form.is_valid():
        try:
            done, unread = load(form.cleaned_data["file"].read(MAX_BYTES + 1), staff_of(request))
        except Malformed as error:
            form.add_error(None, message_of(error))
        else:
            told = _("Staff added: {added}. Changed: {changed}.")
            messages.success(request, told.format(added=done["added"], changed=done["changed"]))
            if done["added"]:
                messages.info(request, _("Give each new person a PIN or a password on their page."))
            if unread:
                left = _("These columns were not read: {headings}")
                messages.warning(request, left.format(headings=", ".join(unread)[:500]))
            return redirect("admin:tables_staff_changelist")
    lead = _(
        "The file is CSV or XLSX, with the headings Name and Staff number, and perhaps Username, "
        "Roles, Licence number and Licensed until. A staff number that is known has its details "
        "brought up to date. Someone new with no role is a dealer."
    )
    title = _("Import staff")
    return render(request, "form", title=title, lead=lead, form=form, button=title)


def load(content: bytes, by: Staff) -> tuple[Counter[str], list[str]]:
    """All of it or none. An empty cell changes nothing. It also gives the unread headings."""
    columns, roles = _names()
    lines = spreadsheets.read(content, Layout(columns, ["name", "number"]))
    lines = [line for line in lines if not TOTAL.fullmatch(folded(line.cells["name"]).strip(": "))]
    if len(lines) > MOST_ROWS:
        raise Malformed(_("The file may have 2,000 people at most."))
    done, seen = Counter[str](), dict[str, dict[str, Any]]()
    with transaction.atomic():
        writer.lock_house()
        for line in lines:
            try:
                given = _given(line, roles)
                if seen.setdefault(given["number"], given) != given:
                    raise Malformed(_("That staff number is also another row's."))
                done[_save(given, by)] += 1
            except Malformed as error:
                raise Malformed(line.says(message_of(error))) from None
            except ValidationError as error:
                raise Malformed(line.says(" ".join(_by_column(error)))) from None
    return done, sorted({heading for line in lines for heading in line.others if heading})


def _names() -> tuple[dict[str, list[str]], dict[str, str]]:
    """The headings of each column and the names of the roles, in every language."""
    columns = {name: [name, *also] for name, also in _ALSO.items()}
    roles = {"croupier": Role.DEALER.value} | {role.value: role.value for role in Role}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            roles |= {folded(str(role.label)): role.value for role in Role}
            for name in columns:
                columns[name].append(_heading(name))
    return columns, roles


def _heading(name: str) -> str:
    return str(cast(Any, Staff._meta.get_field(name)).verbose_name)


def _by_column(error: ValidationError) -> Iterator[str]:
    for name, causes in error.message_dict.items():
        yield from (f"{capfirst(_heading(name))}: {c}" if name in _ALSO else c for c in causes)


def _given(line: Line, roles: dict[str, str]) -> dict[str, Any]:
    line.check()
    given: dict[str, Any] = {
        name: " ".join(cell.split()) for name, cell in line.cells.items() if cell.strip()
    }
    if "number" not in given:
        raise Malformed(_("It has no staff number."))
    if "licence_until" in given:
        if not re.search(r"\d{4}|\d+\D+\d+\D+\d+|\d+\D+\d+$", given["licence_until"]):
            raise Malformed(
                _("{cell} is not a date. Write it like 2027-01-31.").format(
                    cell=quoted(given["licence_until"])
                )
            )
        given["licence_until"] = dates.day(given["licence_until"])
    if "roles" in given:
        words = [word.strip() for word in re.split("[,;/+\u060c]", given["roles"]) if word.strip()]
        for word in (word for word in words if folded(word) not in roles):
            raise Malformed(_("There is no role {role}.").format(role=quoted(word)))
        given["roles"] = sorted({roles[folded(word)] for word in words})
    return given


def _save(given: dict[str, Any], by: Staff) -> str:
    """Gives what became of the row."""
    number = given["number"]
    # A spreadsheet drops the zeros that a number begins with.
    alike = Staff.objects.filter(number__regex=f"^0*{re.escape(number.lstrip('0'))}$")
    known = alike.filter(number=number).first()
    if known is None and (other := alike.first()):
        message = _("{typed} may be staff number {number} with its zeros lost or added.")
        raise Malformed(message.format(typed=quoted(number), number=other.number))
    staff = known or Staff(username=number, roles=[Role.DEALER])
    stands = {name: getattr(staff, name) for name in given} | {"roles": sorted(staff.roles)}
    if known and stands | given == stands:
        return "same"
    was_admin = staff.holds(Role.ADMIN)
    vars(staff).update(given)
    if was_admin != staff.holds(Role.ADMIN) or (staff.venues and set(staff.roles) - AT_VENUES):
        raise Malformed(_("Change those roles on the person's own page."))
    staff.full_clean(exclude=["password"])
    saving.save_staff(staff, by)
    return "changed" if known else "added"
