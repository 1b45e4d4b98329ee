"""Importing staff."""

import re
from functools import cache
from typing import Any, cast

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import Cell
from audit.core.imports import dates
from audit.core.imports.columns import (
    NO,
    NOT_READ,
    YES,
    Column,
    Guess,
    in_every_language,
    joined,
    phrases,
    plain,
)
from audit.core.imports.importer import Importer, Item, Outcome
from audit.core.imports.people import NAME_PARTS, better_document, better_name
from audit.core.imports.reading import Grid
from audit.core.imports.rows import Row
from tables.errors import Malformed, quoted
from tables.files.cells import folded, identifier
from tables.floor.house import saving
from tables.models import House, Role, Staff
from tables.models.matching import caseless
from tables.models.staff import AT_VENUES, digits_of
from tables.models.tokens import ImportKind
from tables.trail import writer
from tables.wording.messages import together

_EMPLOYED = phrases(
    "active, employed, current, full time, part time, permanent, temporary, casual, seasonal, "
    "probation, leave, on leave, aktiv, anställd, tjänstledig, föräldraledig, aktív, نشط"
)
_GONE = phrases(
    "terminated, termed, inactive, suspended, left, leaver, resigned, dismissed, fired, retired, "
    "former, disabled, deceased, barred, banned, separated, inaktiv, avslutad, slutat, uppsagd, "
    "avstängd, inaktív, kilépett, megszűnt, felfüggesztett, elbocsátott, غير نشط, موقوف, مفصول, "
    "مستقيل, منتهي, not active, not employed, no longer employed, ex employee, laid off, quit"
)
_SURELY_GONE = phrases("terminated, termed, resigned, dismissed, fired, slutat, uppsagd, kilépett")
_LICENCE = "licence, license, gaming licence, gaming license"
_STORED = Staff.objects.order_by("pk").values_list()
_SHOWN = ("number", "name", "username", "roles", "licence", "licence_until", "is_active")


def _column(name: str, *headings: str) -> Column:
    return Column(cast(Any, Staff._meta.get_field(name)).verbose_name, *headings)


class StaffImporter(Importer):
    kind, roles, leads_to = ImportKind.STAFF, [Role.ADMIN], "admin:tables_staff_changelist"
    lead = gettext_lazy(
        "The file needs a staff number and a name, and may have roles, a licence and a status. "
        "Someone who is known is brought up to date, and someone new with no role is a dealer."
    )
    columns = {
        "number": _column(
            "number",
            "staff no, employee no, emp no, anställningsnummer, anställningsnr, anst nr, "
            "törzsszám, رقم الموظف",
            "payroll no, personnel no, worker no, associate no, badge, badge no, "
            "dolgozói azonosító, الرقم الوظيفي",
            "number, no, nr, id, azonosító",
        ),
        "name": _column("name", "full name, employee name, staff name, teljes név", "employee"),
        **NAME_PARTS,
        "username": _column("username", "user, login"),
        "roles": _column("roles", "role, roll, szerep, الدور", "position, job title, befattning"),
        "licence": _column("licence", joined(_LICENCE, ", no")),
        "licence_until": _column(
            "licence_until",
            joined(
                _LICENCE,
                "until, exp, exp date, expires, expiry, expiry date, expiration, expiration date",
            ),
            "expiry, expires, expiry date, expiration, expiration date, valid until",
        ),
        "status": Column(
            gettext_lazy("Status"), "employment status, employee status, státusz, állapot"
        ),
        "is_active": _column("is_active", "is active, employed, enabled"),
        "has_left": Column(gettext_lazy("Has left"), "inactive, disabled, is terminated, leaver"),
        "last_day": Column(
            gettext_lazy("Last day at work"),
            "termination date, term date, terminated, terminated on, date terminated, "
            "leaving date, date left, last day, slutdatum, kilépés, kilépés dátuma",
            "end date",
        ),
    }
    required = [
        ["number"],
        ["name", "last_name", "status", "is_active", "has_left", "licence_until"],
    ]

    def guess(self, grid: Grid) -> list[Guess]:
        """Return the guesses, so that no column which says who has left goes unread in silence."""
        guesses = super().guess(grid)
        for place, (guess, heading) in enumerate(zip(guesses, grid.headings, strict=True)):
            words = {dates.words_and_dates(cell)[0] for cell in grid.cells(place)}
            if guess.name in (NOT_READ, "last_day") and words and words <= YES | NO:
                is_about_leaving = plain(heading) in map(plain, _GONE)
                guesses[place] = Guess("has_left") if is_about_leaving else guess
            elif guess.name == NOT_READ and words & _SURELY_GONE:
                is_explained = any(each.name == "status" for each in guesses)
                guesses[place] = guess if is_explained else Guess("status", is_sure=False)
        return guesses

    def plan(self, rows: list[Row]) -> None:
        """Plan before taking the house's lock, which fills wait for, and again if staff changed."""
        stood = list(_STORED.all())
        self._plan(rows)
        if transaction.get_connection().in_atomic_block:
            writer.lock_house()
            if list(_STORED.all()) != stood:
                self.items, self.skipped, self.problems = [], {}, []
                self._plan(rows)

    def _plan(self, rows: list[Row]) -> None:
        everyone = list(Staff.objects.all())
        self._by_digits = {digits_of(each.number): each for each in everyone if each.number}
        self._unpadded = {digits.lstrip("0"): each for digits, each in self._by_digits.items()}
        self._usernames = {caseless(each.username): each for each in everyone}
        self._today = House.current().gaming_day(timezone.now())
        dated = (row.get(name) for row in rows for name in ("licence_until", "last_day", "status"))
        self._dates, self.changed = dates.Dates(dated, self.grid, self.questions), list[Staff]()
        seen: dict[str, dict[str, Any]] = {}
        for row in rows:
            if row.is_footer("number"):
                self.skip_remark(row)
                continue
            with self.checking(row.number):
                given = self._given(row)
                if given.get("roles") == [NOT_READ] and not self._known(given):
                    self.skipped[row.number] = _("There is no role {role}.").format(
                        role=quoted(row.get("roles"))
                    )
                elif seen.setdefault(given["number"], given) is given:
                    self._take(row.number, given)
                elif seen[given["number"]] != given:
                    raise Malformed(_("That staff number is also another row's."))
        if self.changed and not any(each.holds(Role.ADMIN) for each in everyone):
            self.problems.append(_("The house needs one active admin. Appoint another first."))

    def _given(self, row: Row) -> dict[str, Any]:
        """Return the columns that a row gives a value for. An empty cell changes nothing."""
        row.check()
        if not row.get("number"):
            raise Malformed(_("It has no staff number."))
        given = {
            "number": identifier(row.get("number")).upper(),
            "name": row.full_name(family_first=self.is_family_name_first),
            "username": str(row.get("username")),
            "roles": self._roles(row.get("roles")),
            "licence": identifier(row.get("licence")),
            "licence_until": row.get("licence_until")
            and self._dates.read(row.get("licence_until")),
        }
        # An import never switches anyone on again, since the house may have had its own reason.
        off = {"is_active": False} if self._has_left(row) else {}
        return {name: value for name, value in given.items() if value} | off

    def _roles(self, cell: str) -> list[str]:
        words = (word.strip() for word in re.split("[,;/+|&\u060c]", cell) if word.strip())
        return sorted({_role_names().get(folded(word)) or self._ask_role(word) for word in words})

    def _ask_role(self, word: str) -> str:
        label = _("Which role is {role}?").format(role=quoted(word))
        choices = {role.value: str(role.label) for role in Role if role != Role.ADMIN}
        choices[NOT_READ] = _("None, so leave it out")
        if role := self.questions.ask(f"role {folded(word)[:60]}", label, choices):
            return role
        raise Malformed(_("There is no role {role}.").format(role=quoted(word)))

    def _has_left(self, row: Row) -> bool:
        status, written = dates.words_and_dates(row.get("status"))
        days = [self._dates.read(cell) for cell in (*written, row.get("last_day")) if cell]
        is_gone = (
            self._means_gone(status, _GONE, _EMPLOYED)
            or self._means_gone(folded(row.get("is_active")), NO | _GONE, YES | _EMPLOYED)
            or self._means_gone(folded(row.get("has_left")), YES | _GONE, NO | _EMPLOYED)
        )
        if is_gone:
            return not any(day > self._today for day in days)  # or they are working their notice
        return bool(row.get("last_day")) and not status and days[-1] < self._today

    def _means_gone(self, words: str, gone: frozenset[str], there: frozenset[str]) -> bool:
        if not words or words in gone or words in there:
            return words in gone
        choices = {"on": _("Still employed"), "off": _("Switch them off")}
        return self.ask_about_status(words, choices) == "off"

    def _take(self, row: int, given: dict[str, Any]) -> None:
        known = self._known(given)
        if roles := [role for role in given.get("roles", ()) if role != NOT_READ]:
            given = given | {"roles": roles}
        else:
            given = {name: value for name, value in given.items() if name != "roles"}
        staff = known or Staff(username=given["number"], roles=[Role.DEALER], licence="")
        for column, better in ("name", better_name), ("licence", better_document):
            if not better(given.get(column, ""), getattr(staff, column)):
                given = {name: value for name, value in given.items() if name != column}
        before, was_admin = _shown(staff) if known else {}, Role.ADMIN in staff.roles
        stands = vars(staff) | {"roles": sorted(staff.roles), "number": known and given["number"]}
        changes = {name: value for name, value in given.items() if value != stands[name]}
        vars(staff).update(changes)
        if was_admin != (Role.ADMIN in staff.roles) or (
            staff.venues and {*staff.roles} - AT_VENUES
        ):
            raise Malformed(_("Change those roles on the person's own page."))
        self._check(staff, changes if known else {*changes, "name", "username"})
        self._by_digits[digits_of(given["number"])] = staff
        after = _shown(staff)
        outcome = (Outcome.CHANGED if changes else Outcome.UNCHANGED) if known else Outcome.ADDED
        was = {name: value for name, value in before.items() if value != after[name]}
        self.items.append(Item(row, outcome, after, was))
        self.changed += [staff] if changes else []

    def _known(self, given: dict[str, Any]) -> Staff | None:
        """Return who has a row's number. Under the same name, its zeros may be lost or added."""
        number = given["number"]
        same = self._by_digits.get(digits := digits_of(number))
        if same and str(same.number).upper() != number:
            message = _("{typed} has the digits of {number}, and only digits are typed at a table.")
            raise Malformed(message.format(typed=quoted(number), number=same.number))
        alike = self._unpadded.get(digits.lstrip("0"))
        if alike and not same and number.isdecimal() and str(alike.number).isdecimal():
            if caseless(alike.name) == caseless(given.get("name", "")):
                return alike
            message = _("{typed} may be staff number {number} with its zeros lost or added.")
            raise Malformed(message.format(typed=quoted(number), number=alike.number))
        return same

    def _check(self, staff: Staff, columns: Any) -> None:
        for name in sorted({*columns} - {"roles", "is_active"}):
            try:
                cast(Any, Staff._meta.get_field(name)).clean(getattr(staff, name), staff)
            except ValidationError as error:
                raise Malformed(f"{self.columns[name].label}: {' '.join(error.messages)}") from None
        holder = self._usernames.setdefault(caseless(staff.username), staff)
        if "username" in columns and holder is not staff:
            raise Malformed(_("Someone already has this username."))

    def save(self) -> None:
        saving.save_all_staff(self.changed, self.by)

    def advice(self) -> str:
        is_needed = self.counts[Outcome.ADDED]
        return _("Give each new person a PIN or a password on their page.") if is_needed else ""


def _shown(staff: Staff) -> dict[str, Cell]:
    values = {name: getattr(staff, name) or "" for name in _SHOWN}
    active = _("Yes") if staff.is_active else _("No")
    return values | {"roles": together(staff.role_names), "is_active": active}


@cache
def _role_names() -> dict[str, str]:
    names = {folded(name): role.value for role in Role for name in in_every_language(role.label)}
    return names | {role.value: role.value for role in Role} | {"croupier": Role.DEALER.value}
