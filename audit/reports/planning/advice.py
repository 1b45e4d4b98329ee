"""Advice for one venue: how many tables to open in each hour of the week, and at what minimum."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Sum
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Document, Rate, Section, shown
from audit.core.period import Period
from audit.models import HourUse, Share, Stint
from audit.protection.public import mistakes_share
from audit.reports.planning import plans, week
from audit.reports.planning.plans import Advice, Assumptions, Outcome, Sample
from audit.shifts.public import Pace
from tables.models import Table, Venue
from tables.wording.messages import isolated
from tables.wording.money import amount_of, money, percent

WEEKS = 13  # older ones say little about next week
_WHOLE_HOUR = 3000  # seconds that tables were open. Less is the edge of the opening hours.
_LATEST_SHIFTS = 100  # enough to measure the players' mistakes by
_SUMMED = (
    *("seconds", "seat_seconds", "player_seconds", "bets", "staked", "theoretical_win"),
    *("bets_under_2", "staked_under_2", "bets_under_3", "staked_under_3"),
)


class Hour(NamedTuple):
    """The tables that had one minimum in an hour of the week. With thin data it has no advice."""

    hour: int
    minimum: int
    weeks: list[Sample]
    advice: Advice | None


class Adviser:
    def __init__(self, period: Period, venue: Venue | None, wage: int | None, staying: int) -> None:
        """Advise on one venue, or on the tables in none, as guests cannot move between venues."""
        dealt = Table.objects.filter(period.scope.by("code"), game=None, training=False)
        self.maximums = dict(dealt.filter(venue=venue).values_list("code", "max_bet"))
        self.period = period._replace(
            first=max(period.first, period.last - timedelta(weeks=WEEKS, days=-1)),
            scope=period.scope.only(list(self.maximums)),
            where=venue.name if venue else "",
        )
        stints = Stint.objects.filter(self.period.shifts)
        latest = stints.order_by("-shift").values_list("shift", flat=True)[:_LATEST_SHIFTS]
        self.mistakes = mistakes_share(Share.objects.filter(shift__in=list(latest)))
        self.share, self.wage = float(venue.share) / 100 if venue else 0, wage
        self.assumed = Assumptions(Pace.of(stints), wage or 0, staying / 100)

    def _samples(self) -> dict[int, dict[int, dict[datetime, Sample]]]:
        """Return the samples by the hour of the week, the minimum and the moment."""
        rows = HourUse.objects.filter(self.period.shifts).values_list(
            "week_hour", "minimum", "start"
        )
        found: dict[int, dict[int, dict[datetime, Sample]]] = defaultdict(lambda: defaultdict(dict))
        for hour, minimum, start, *sums in rows.annotate(*map(Sum, _SUMMED)):
            seconds, seat_seconds, player_seconds, bets, staked, theoretical_win, *under = sums
            win = (theoretical_win + self.mistakes * staked) * (1 - self.share)
            if seconds >= _WHOLE_HOUR:
                used = seconds / 3600, seat_seconds / 3600, player_seconds / 3600
                found[hour][minimum][start] = Sample(*used, bets, staked, win, *under)
        return found

    def hours(self) -> Iterator[Hour]:
        """Yield each hour of the week at each minimum that was in use when it was last open."""
        samples, highest = self._samples(), min(self.maximums.values(), default=0)
        for hour in week.in_order(samples):
            last = max(start for own in samples[hour].values() for start in own)
            used = {low: [*own.values()] for low, own in samples[hour].items() if last in own}
            taken = {low: round(Sample.average(weeks).tables) for low, weeks in used.items()}
            for minimum, weeks in sorted(used.items(), reverse=True):
                most = max(len(self.maximums) - sum(taken.values()), 0) + taken[minimum]
                advice = plans.advise(weeks, minimum, self.assumed, most, highest)
                if advice and advice.is_advised:
                    taken[minimum] = round(advice.plan.tables)
                yield Hour(hour, minimum, weeks, advice)

    def document(self) -> Document:
        hours = [] if self.wage is None else list(self.hours())
        changes = [(each, each.advice) for each in hours if each.advice and each.advice.is_advised]
        gain = _amount(sum(advice.gain.value for _hour, advice in changes))
        has_advice = any(each.advice for each in hours)
        return Document(
            _("Advice"),
            self.period.subtitle,
            f"advice-{self.period.file_name}",
            [
                self._changes(changes, has_advice, gain),
                self._assumptions(),
                *[_arithmetic(changes)] * bool(changes),
                *[_left_alone(hours)] * (len(hours) > len(changes)),
            ],
            [(_("Changes"), len(changes)), (_("Expected gain a week"), gain)] if has_advice else (),
        )

    def _changes(self, changes: list[tuple[Hour, Advice]], has_advice: bool, gain: Cell) -> Section:
        rows: list[list[Cell]] = [
            [
                *_present(each),
                round(advice.plan.tables),
                amount_of(each.minimum * advice.plan.raised) if advice.plan.tables else "",
                *map(_amount, (*advice.gain, advice.gain_if_none_stay)),
            ]
            for each, advice in changes
        ]
        columns = [*_present_columns(), _("Tables to open"), _("At a minimum of")]
        columns += [_("Expected gain"), _("At least"), _("At most"), _("If nobody raises")]
        note = _(
            "Each gain is for one hour, and lies between the two figures beside it in 9 cases of "
            "10 if the assumptions hold. Try a change for four weeks, and look again."
        )
        if self.wage is None:
            note = _("Advice needs the wages. Give them above, or set them in House policy.")
        elif not has_advice:
            note = _(
                "There is too little data for advice. An hour has to have been open in 4 weeks, "
                "and the pace needs 300 rounds with different numbers of players."
            )
        elif not rows:
            note = _("No change is clearly better than what you do now.")
        total = [_("Total"), *[""] * 5, gain, *[""] * 3] if rows else []
        return Section(_("What to change"), columns, rows, total, note)

    def _assumptions(self) -> Section:
        pace = self.assumed.pace
        sentences = [
            _(
                "If the minimum is doubled, {staying} of those who bet under it raise their bets, "
                "and the rest leave. If it is tripled, {far} of those do, and {near} of those who "
                "now bet two to three times the minimum. This is a guess, which you can change "
                "above. No lower minimum is advised, since nobody knows who stays away."
            ),
            _(
                "A round takes {fixed} seconds, and {each} more for each player. That is fitted to "
                "{rounds} of your own rounds."
            ),
            _(
                "Guests come at random, as many as in the weeks shown, and stay as long whatever "
                "the pace. They spread evenly over the tables that have their minimum, and leave "
                "if all those are full. Nobody comes or stays away because of the plan itself."
            ),
            _(
                "The win is the theoretical win, plus {mistakes} of the bets for the players' "
                "mistakes as measured here, less the host's {share}. An open table costs {wage} an "
                "hour, and can be staffed by the hour. Tax, rent and the bar are left out."
            ),
            _(
                "A change is advised only if its whole range is a gain, and it is worth 3 percent "
                "of the hour's win and wages together."
            ),
        ]
        if not self.mistakes:
            sentences.append(
                _("No mistakes by players have been measured here yet, so the win may be too low.")
            )
        values = {
            "staying": _percent(self.assumed.staying),
            "far": _percent(self.assumed.staying_far),
            "near": _percent(self.assumed.staying_near),
            "fixed": shown(_rate(pace.fixed)),
            "each": shown(_rate(pace.each)),
            "rounds": shown(pace.rounds),
            "mistakes": percent(self.mistakes),
            "share": _percent(self.share),
            "wage": "?" if self.wage is None else money(self.wage),
        }
        rows = [[isolated(sentence.format(**values))] for sentence in sentences]
        return Section(_("What is assumed"), (), rows)


def _amount(minor: float) -> Cell:
    return amount_of(round(minor))


def _rate(value: float) -> Cell:
    return Rate(round(Decimal(value), 1))


def _percent(share: float) -> str:
    return shown(Rate(round(Decimal(100 * share), 1), percent=True))


def _present_columns() -> list[str]:
    return [_("Hour"), _("Weeks"), _("Tables now"), _("Minimum now")]


def _present(each: Hour) -> list[Cell]:
    tables = _rate(Sample.average(each.weeks).tables)
    return [week.name_of(each.hour), len(each.weeks), tables, amount_of(each.minimum)]


def _arithmetic(changes: list[tuple[Hour, Advice]]) -> Section:
    def line(hour: int, label: str, own: Outcome) -> list[Cell]:
        staked = own.bets * own.average_bet
        pace = _rate(own.bets / own.players) if own.players else ""
        kept = percent(own.win / staked) if staked else ""
        figures = _rate(own.players), pace, _amount(own.average_bet), kept
        return [week.name_of(hour), label, *figures, *map(_amount, (own.win, own.wages, own.left))]

    rows = [
        line(each.hour, label, outcome)
        for each, advice in changes
        for label, outcome in ((_("Now"), advice.now), (_("Advised"), advice.then))
    ]
    columns = [_("Hour"), _("Plan"), _("Players"), _("Rounds an hour"), _("Average bet")]
    columns += [_("The house keeps"), _("Expected win"), _("Wages"), _("Left over")]
    note = _(
        "Players × rounds an hour × average bet × what the house keeps is the expected win. The "
        "gain is the difference in what is left over after wages."
    )
    return Section(_("The arithmetic"), columns, rows, note=note)


def _left_alone(hours: list[Hour]) -> Section:
    def why(advice: Advice | None) -> str:
        if advice is None:
            return _("Too little data")
        return (
            _("A change might gain, but it is not sure") if advice.is_worthwhile else _("Keep it")
        )

    rows = [
        [*_present(each), why(each.advice)]
        for each in hours
        if not (each.advice and each.advice.is_advised)
    ]
    return Section(_("Hours to leave as they are"), [*_present_columns(), _("Why")], rows)
