"""A gaming day against the same weekday's usual, and whether the difference is luck."""

from datetime import date, timedelta
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from django.db.models import Sum
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Section, shown
from audit.core.period import Period
from audit.models import Shift, ShiftUse
from audit.protection.public import shortage
from audit.reports import totals
from audit.reports.cells import COMPARED, difference, figure_in, is_counted
from audit.reports.totals import Sums
from audit.shifts.public import headline
from tables.wording.messages import isolated
from tables.wording.money import money, signed

WEEKS = 8
_DEVIATIONS = 1.96  # the normal curve stays within this many in 19 cases of 20
_OF_THE_DROP = ("win", "drop", "held")


class Line(NamedTuple):
    label: str
    figure: Cell
    usual: Cell
    difference: Cell


class Played(NamedTuple):
    """The closed shifts at dealt tables, in minor units."""

    hand_win: float
    theoretical_win: float
    variance: float


class Luck(NamedTuple):
    """The hand win above the usual, how much of that the bets explain, and chance's reach."""

    difference: int
    explained: int
    margin: int

    @classmethod
    def between(cls, day: Played, earlier: list[Played]) -> "Luck":
        """Compare a day with the average of earlier ones, whose own luck widens the margin."""
        won, expected, variance = (sum(each) / len(earlier) for each in zip(*earlier, strict=True))
        margin = _DEVIATIONS * sqrt(day.variance + variance / len(earlier))
        return cls(round(day.hand_win - won), round(day.theoretical_win - expected), round(margin))

    @property
    def is_within(self) -> bool:
        return abs(self.difference - self.explained) <= self.margin


class Comparison:
    def __init__(self, period: Period) -> None:
        self.period = period
        self._days = [period.last - timedelta(weeks=weeks) for weeks in range(WEEKS + 1)]
        self._sums = totals.on_days(period, self._days)
        self.day: Sums = self._sums.get(period.last, {})
        self._earlier = [self._sums[day] for day in self._days[1:] if day in self._sums]

    @cached_property
    def _usual(self) -> Sums:
        """The average day. The drop and the win are from the days that are wholly counted."""
        counted = list(filter(is_counted, self._earlier))
        every, dropped = totals.total(self._earlier), totals.total(counted)
        usual = {name: round(value / len(self._earlier)) for name, value in every.items()}
        usual = {name: value for name, value in usual.items() if name not in _OF_THE_DROP}
        usual |= {n: round(dropped[n] / len(counted)) for n in _OF_THE_DROP if n in dropped}
        return usual | {"dealt": every.get("dealt", 0), "shifts": 1, "counted": len(counted)}

    @cached_property
    def lines(self) -> list[Line]:
        is_mixed = 0 < self.day.get("dealt", 0) < self.day.get("shifts", 0)
        return [
            Line(
                headline(name, is_mixed),
                figure_in(self.day, name),
                figure_in(self._usual, name) if self._earlier else "",
                difference(name, self.day, self._usual) if self._earlier else "",
            )
            for name in COMPARED
        ]

    @property
    def headlines(self) -> list[Line]:
        """The four main figures. Until the count room is done, the hand win stands for the hold."""
        win, drop, hold, theoretical_win, hand_win = self.lines
        is_known = is_counted(self.day) or not self.day.get("dealt")
        return [win, drop, hold if is_known else hand_win, theoretical_win]

    @property
    def caveat(self) -> str:
        if is_counted(self.day):
            return ""
        message = _("The win and the drop are from {counted} of the day's {shifts} shifts.")
        return message.format(counted=self.day.get("counted") or 0, shifts=self.day["shifts"])

    def section(self) -> Section:
        note = _("The usual is the average of the same weekday in {count} of the last 8 weeks.")
        notes = [note.format(count=shown(len(self._earlier)))] * bool(self._earlier)
        columns = _("Figure"), _("This day"), _("Usual"), _("Difference")
        note = " ".join(filter(None, [*notes, self.caveat]))
        return Section(_("Against the usual"), columns, self.lines, note=note, anchor="usual")

    @cached_property
    def _played(self) -> dict[date, Played]:
        timed = ShiftUse.objects.filter(self.period.scope.by(), gaming_day__in=self._days)
        by_day = timed.filter(is_counted=False).values_list("gaming_day")
        variances = dict(by_day.annotate(Sum("variance")))
        return {
            day: Played(sums["closed_hand_win"], sums["theoretical_win"], variances[day])
            for day, sums in self._sums.items()
            if day in variances and sums.get("theoretical_win") is not None
        }

    @cached_property
    def luck(self) -> Luck | None:
        earlier = [self._played[day] for day in self._days[1:] if day in self._played]
        own = self._played.get(self.period.last)
        return Luck.between(own, earlier) if own and earlier else None

    @cached_property
    def verdict(self) -> str:
        """Say whether the day can be luck. Chance is never offered as the cause of a shortage."""
        if not self._earlier:
            verdict = _("There is no earlier day of this weekday to compare with.")
        elif self.luck is None:
            verdict = _("Luck can be reckoned only from closed shifts at dealt tables.")
        elif not self.luck.is_within:
            verdict = _("The difference in the hand win is more than luck usually makes.")
        else:
            verdict = _("The difference in the hand win can be luck.")
        if short := shortage(Shift.objects.filter(self.period.shifts).values("id")):
            missing = _("The counts are {amount} short of the record, and luck cannot cause that.")
            verdict += " " + missing.format(amount=isolated(money(short)))
        return verdict

    def luck_section(self) -> Section:
        notes = [self.verdict]
        if luck := self.luck:
            message = _(
                "At dealt tables, closed shifts won {difference} against the usual. More or less "
                "betting explains {explained}. In 19 cases of 20, luck moves the rest by up to "
                "{margin} either way."
            )
            amounts = signed(luck.difference), signed(luck.explained), money(luck.margin)
            named = dict(zip(Luck._fields, map(isolated, amounts), strict=True))
            notes.append(message.format(**named))
        return Section(_("Is it luck?"), (), [], note=" ".join(notes), anchor="luck")
