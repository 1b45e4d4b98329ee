"""Reading exclusions from a list of patrons. An import may add or lengthen one, and no more."""

import re
from datetime import date
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.imports import dates
from audit.core.imports.columns import (
    NO,
    NOT_READ,
    YES,
    Column,
    Guess,
    any_word,
    joined,
    phrases,
    plain,
)
from audit.core.imports.importer import Importer
from audit.core.imports.reading import Grid
from audit.core.imports.rows import Row
from tables.errors import Malformed
from tables.files.cells import cleaned, folded
from tables.models import House
from tables.models.patron import Exclusion

_SELF = (
    "self excluded, selfexcluded, self exclusion, self exclude, self barred, self banned, "
    "voluntary exclusion, självavstängd, självavstängning, spelpaus, önkizárt, önkizárás, "
    "önkorlátozás, استبعاد ذاتي, مستبعد ذاتيا, حظر ذاتي"
)
_BARRED = (
    "barred, banned, excluded, exclusion, blacklisted, trespassed, avstängd, avstängning, portad, "
    "spärrad, kitiltott, kitiltva, kizárt, kizárás, محظور, ممنوع, مستبعد, استبعاد"
)
_MEANINGS = {
    **dict.fromkeys(
        phrases(f"{_BARRED}, ban, bar, terminated, 86ed, 86 d"), Exclusion.BARRED.value
    ),
    **dict.fromkeys(phrases(_SELF), Exclusion.SELF.value),
    **dict.fromkeys(
        phrases(
            "active, ok, valid, current, member, new, regular, normal, standard, good, open, "
            "inactive, dormant, expired, lapsed, pending, none, not excluded, not barred, bronze, "
            "silver, gold, platinum, diamond, vip, aktiv, inaktiv, medlem, guld, aktív, inaktív, "
            "tag, نشط, غير نشط, عضو"
        ),
        "",
    ),
}
_MENTION = any_word(f"{_SELF}, {_BARRED}")
_IN_A_HEADING = re.compile(
    r"exclu|barred|banned|blacklist|trespass|block|restrict|suspen|avstang|sparr|spelpaus|kizar|"
    r"kitilt|استبعاد|حظر|محظور|(?<![a-z])(bans?|se|86)(?![a-z])"
)
# Words that may stand beside an exclusion without putting it in doubt.
_QUALIFIER = any_word(
    "permanent, permanently, indefinite, indefinitely, lifetime, for life, life, forever, "
    "until further notice, tills vidare, tillsvidare, határozatlan, végleges, دائم, active, "
    "currently, involuntary, mandatory, state, national, house, casino, management, by, player, "
    "patron, member, list"
)
# What a column that is about exclusions may also say.
_TYPES = {"self": Exclusion.SELF, "voluntary": Exclusion.SELF, "involuntary": Exclusion.BARRED}
_PERHAPS_IN_FORCE = phrases("active, current, valid, new, pending, aktiv, نشط")
_FOR_EVER = phrases(
    "permanent, permanently, indefinite, indefinitely, lifetime, life, never, forever, open, none, "
    "further notice, tills vidare, tillsvidare, vidare, határozatlan, végleges, دائم"
)
# Headings that may be about the exclusion, or about something else, such as the membership.
_VAGUE_FROM = "from, since, start, start date, från, from datum, fr o m, startdatum, kezdete, من"
_VAGUE_UNTIL = (
    "until, to, end, end date, expires, expiry, expiry date, till, t o m, slutdatum, vége, حتى, إلى"
)
_SUBJECTS = "excluded, exclusion, self excluded, self exclusion, barred, banned, ban"
COLUMNS = {
    "status": Column(
        gettext_lazy("Status"),
        "player status, member status, membership status, account status, patron status, "
        "card status, státusz, állapot",
    ),
    "self_excluded": Column(
        Exclusion.SELF.label,
        f"{_SELF}, is self excluded, " + joined("self exclusion, self excluded", "status, flag"),
    ),
    "barred": Column(
        Exclusion.BARRED.label,
        f"{_BARRED}, ban, is excluded, is barred, is banned, type of exclusion, "
        + joined("exclusion, excluded, barred, banned, ban", "status, flag, type"),
    ),
    "excluded_from": Column(
        gettext_lazy("first day of the exclusion"),
        joined(_SUBJECTS, "from, since, on, start, start date, date")
        + ", avstängd från, avstängd fr o m, kizárás kezdete, مستبعد من",
        _VAGUE_FROM,
    ),
    "excluded_until": Column(
        gettext_lazy("last day of the exclusion"),
        joined(
            _SUBJECTS,
            "until, to, till, through, end, ends, end date, expires, expiry, expiry date, "
            "expiration, expiration date",
        )
        + ", avstängd till, avstängd t o m, självavstängd till, kizárás vége, مستبعد حتى",
        _VAGUE_UNTIL,
    ),
}
_SAYING = {"status": None, "self_excluded": Exclusion.SELF.value, "barred": Exclusion.BARRED.value}


class Span(NamedTuple):
    """An exclusion, in the order of a patron's columns. A day that is None sets no limit."""

    kind: str = ""
    first: date | None = None
    last: date | None = None

    def widened(self, other: "Span", today: date) -> "Span":
        """Return an exclusion that covers every day from today on which either one does."""
        if not (self.kind and other.kind):
            return self if self.kind else other
        if min(self.last or date.max, other.last or date.max) < today:
            return max(self, other, key=lambda span: span.last or date.max)
        has_begun = not self.first or self.first <= today
        first = (
            self.first if has_begun else self.first and other.first and min(self.first, other.first)
        )
        return Span(self.kind, first, self.last and other.last and max(self.last, other.last))


def with_questions(guesses: list[Guess], grid: Grid) -> list[Guess]:
    """Return the guesses, so that no column which speaks of exclusions goes unread in silence."""
    saying = [place for place, guess in enumerate(guesses) if guess.name in _SAYING]
    vague = set(map(plain, f"{_VAGUE_FROM}, {_VAGUE_UNTIL}".split(",")))
    for place, (guess, heading) in enumerate(zip(guesses, grid.headings, strict=True)):
        if guess.name in COLUMNS and plain(heading) in vague:
            guesses[place] = _vague_date(guess, place, saying, grid)
        elif guess.name in (NOT_READ, "description") and _says_more(place, saying, grid):
            guesses[place] = Guess("status", is_sure=False)
    return guesses


def _says_more(place: int, saying: list[int], grid: Grid) -> bool:
    """Return whether a column speaks of an exclusion, or of a day of one, that no other states."""
    cells = grid.cells(place)
    if _IN_A_HEADING.search(folded(grid.headings[place])):
        telling = {cell for cell in cells if folded(cell) not in NO}
    else:
        telling = {cell for cell in cells if _MENTION.search(re.sub("[-_]", " ", folded(cell)))}
    return bool(telling) and any(
        dates.days_in(row[place]) or not _is_excluded(row, saying)
        for _number, row in grid.rows
        if place < len(row) and cleaned(row[place]) in telling
    )


def _vague_date(guess: Guess, place: int, saying: list[int], grid: Grid) -> Guess:
    """Such a date belongs to the exclusions if only the excluded have one.

    One that would end an exclusion that the file still states may be the card's, so it is asked.
    """
    kinds = {
        _is_excluded(row, saying)
        for _number, row in grid.rows
        if place < len(row) and cleaned(row[place])
    }
    if True not in kinds:
        return Guess()
    today = House.current().gaming_day(timezone.now())
    readings = filter(None, map(dates.days_in, grid.cells(place)))
    is_over = guess.name == "excluded_until" and any(max(days) < today for days in readings)
    return guess._replace(is_sure=False not in kinds and not is_over)


def _is_excluded(row: list[str], saying: list[int]) -> bool:
    """Return whether a row's status may mean that. If it is unknown, a person will be asked."""
    statuses = (dates.words_and_dates(cleaned(row[at]))[0] for at in saying if at < len(row))
    return any(words and words not in NO and _MEANINGS.get(words) != "" for words in statuses)


class ExclusionReader:
    def __init__(self, importer: Importer, rows: list[Row]) -> None:
        self.importer, self.today = importer, House.current().gaming_day(timezone.now())
        cells = (row.get(name) for name in COLUMNS if name in importer.positions for row in rows)
        self.dates = dates.Dates(cells, importer.grid, importer.questions)
        heading = folded(importer.heading("excluded_until") + importer.heading("excluded_from"))
        is_self = "self" in heading or "sjalv" in heading
        self.usual_kind = (Exclusion.SELF if is_self else Exclusion.BARRED).value

    def read(self, row: Row) -> Span:
        span = Span()
        for name, kind_of_yes in _SAYING.items():
            if cell := row.get(name):
                span = span.widened(self._span_in(cell, kind_of_yes), self.today)
        first, last = row.get("excluded_from"), row.get("excluded_until")
        if not (first or last):
            return span
        is_for_ever = folded(last) in _FOR_EVER
        span = span._replace(
            first=self._day(first) or span.first,
            last=None if is_for_ever else self._day(last) or span.last,
        )
        if span.first and span.last and span.last < span.first:
            raise Malformed(_("The exclusion ends before it begins."))
        # Its days alone make an exclusion, unless the status may mean that it is over.
        is_stated = any(row.get(name) for name in _SAYING)
        is_open = span.first or (is_for_ever and folded(last) not in ("none", "never"))
        is_to_come = span.last >= self.today if span.last else is_open and not is_stated
        if span.kind or is_to_come or (span.first and span.first > self.today):
            return span._replace(kind=span.kind or self.usual_kind)
        if span.first and not (span.last or row.get("self_excluded") or row.get("barred")):
            # Active may be about the account, beside an exclusion that has begun and has no end.
            heading = self.importer.heading("excluded_from")
            if kind := self._ask(folded(f"{row.get('status')} + {heading}")):
                return span._replace(kind=kind)
        return Span()

    def _span_in(self, cell: str, kind_of_yes: str | None) -> Span:
        """Read a cell such as `Yes`, `Barred` or `Self-excluded until 2030-12-31`."""
        words, written = dates.words_and_dates(cell)
        if kind_of_yes and (
            words in YES or words in _FOR_EVER - {"none", "never"} or (written and not words)
        ):
            kind = kind_of_yes
        elif not words or (kind_of_yes and words in NO):
            kind = ""
        elif kind_of_yes and words in _TYPES:
            kind = _TYPES[words].value
        elif kind_of_yes and words in _PERHAPS_IN_FORCE:
            kind = self._ask(words)
        elif words in _MEANINGS:
            kind = _MEANINGS[words]
        else:
            kind = _MEANINGS.get(" ".join(_QUALIFIER.sub("", words).split())) or self._ask(words)
        if not (kind and written):
            return Span(kind)
        days = sorted(map(self.dates.read, written))
        if len(days) > 1:
            return Span(kind, days[0], days[-1])
        is_last = dates.UNTIL.search(folded(cell)) or (
            days[0] > self.today and not dates.FROM.search(folded(cell))
        )
        return Span(kind, None, days[0]) if is_last else Span(kind, days[0], None)

    def _ask(self, words: str) -> str:
        choices = {"none": _("Not excluded"), **{kind.value: str(kind.label) for kind in Exclusion}}
        answer = self.importer.ask_about_status(words, choices)
        return "" if answer == "none" else answer

    def _day(self, cell: str) -> date | None:
        """Return None for no day, and for those that databases write in place of none."""
        is_blank = not cell.strip("0-/.: ")
        day = None if is_blank else self.dates.read(cell)
        return day if day and 1970 < day.year < 3000 else None
