"""Rating a patron: each round's stakes, a visit's totals, and those with its estimates."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Count, Max, Min, Q, QuerySet, Sum
from django.utils import timezone

from audit.disputes.public import Case
from audit.models import Dispute, Round, Sitting, Stake, Visit
from audit.patrons.estimates import EstimatedPlay
from audit.rounds.public import replays_of
from audit.shifts.public import bet_edge
from tables.blackjack.felt import Standing
from tables.blackjack.spots import MAIN, is_side
from tables.floor.house.descriptions import PolicyFacts, PolicySaved
from tables.floor.tray.ledger import CASH_OUT
from tables.models import HOUSE_STREAM, Event, Game
from tables.records.rounds import UNPLAYABLE, RecordedRound
from tables.wording.money import amount_of

USUAL_COMP = 30  # percent
FROM_ROUNDS = ("largest_bet", "net")  # the parts of a rating that a counted table does not have
_edge = lru_cache(maxsize=256)(bet_edge)


def rate(rounds: list[Round]) -> set[str]:
    """Work some rounds' stakes out afresh. Return the visits whose totals may have changed."""
    ids, sittings = [round.id for round in rounds], dict(_sittings_in(rounds))
    old, new = Stake.objects.filter(round__in=ids), list[Stake]()
    visits = set(old.values_list("visit", flat=True))
    old.delete()
    disputed = set(Dispute.objects.filter(round__in=ids).values_list("round", flat=True))
    for replay in replays_of(round for round in rounds if sittings[round.id]):
        if dealt := replay.dealt:
            with suppress(*UNPLAYABLE):  # `verify` names the event
                cases = Case.on_rounds([dealt.id]) if dealt.id in disputed else []
                new += list(_stakes(dealt, sittings[dealt.id], cases))
    return visits | {stake.visit_id for stake in Stake.objects.bulk_create(new)}


def _sittings_in(rounds: list[Round]) -> Iterator[tuple[str, list[Sitting]]]:
    """Yield each round's id, and who sat at its seats when it began."""
    for table in {round.table for round in rounds}:
        own = {round.first_seq: round for round in rounds if round.table == table}
        there = Sitting.objects.filter(table=table, first_seq__lte=max(own), end_seq__gt=min(own))
        for seq, round in own.items():
            sat = (each for each in there if each.first_seq <= seq < each.end_seq)
            yield round.id, [each for each in sat if each.seat in round.seats]


def _stakes(dealt: RecordedRound, sittings: list[Sitting], cases: list[Case]) -> Iterator[Stake]:
    """Yield each seated patron's stake in a round.

    Side bets and disputes belong to the main bettor, and a tip bet to the dealer.
    """
    rules = dealt.round.rules
    void = {hand.seat for hand in dealt.round.felt.hands if hand.standing is Standing.VOID}
    for sitting in sittings:
        seat, is_main = sitting.seat, sitting.spot == MAIN
        spots = {sitting.spot, *(rules.sides if is_main else ())}
        bets = {b.spot: b.amount for b in dealt.round.bets if b.seat == seat and b.spot in spots}
        if not bets:
            continue
        counted = bets if dealt.status == "settled" and seat not in void else {}
        lines = [line for line in dealt.payouts if line.seat == seat and line.spot in spots]
        lines = [] if dealt.is_open else lines
        awarded = sum(max(c.owed, c.paid) for c in cases if is_main and c.seat == seat)
        expected = {s: bet * _edge(rules, s if is_side(s) else MAIN) for s, bet in counted.items()}
        yield Stake(
            visit_id=sitting.visit_id,
            round=dealt.id,
            seat=seat,
            spot=sitting.spot,
            first_bet=counted.get(sitting.spot),
            wagered=sum(line.stake for line in lines if line.by_the_rules),
            net=sum(line.net for line in lines) + awarded,
            expected=expected.pop(sitting.spot, 0),
            expected_on_sides=sum(expected.values()),
        )


def add_up(visits: Iterable[str]) -> None:
    for visit in Visit.objects.filter(pk__in=visits):
        stay = visit.sittings.aggregate(
            opened=Min("began"), closed=Max("ended"), there=Count("id", filter=Q(ended=None))
        )
        if stay["opened"] is None:  # a supervisor has since put someone else in its place
            visit.delete()
            continue
        totals = visit.stakes.aggregate(
            rounds=Count("round", distinct=True, filter=Q(first_bet__isnull=False)),
            bets=Count("first_bet"),
            first_bets=Sum("first_bet", default=0),
            largest=Max("first_bet", default=0),
            **{name: Sum(name, default=0) for name in _SUMMED},
        )
        bought = visit.payments.exclude(kind=CASH_OUT).aggregate(buy_ins=Sum("amount", default=0))
        closed = None if stay["there"] else stay["closed"]
        row = Visit.objects.filter(pk=visit.pk)
        row.update(opened=stay["opened"], closed=closed, **totals, **bought)


_SUMMED = ("wagered", "net", "expected", "expected_on_sides")


class Term(NamedTuple):
    flat_edge: Decimal | None  # in percent. None is the exact edge of each table's rules
    comp_percent: int

    @classmethod
    def of(cls, policy: PolicyFacts) -> "Term":
        edge = None if policy.rating_edge is None else Decimal(policy.rating_edge)
        return cls(edge, USUAL_COMP if policy.comp_share is None else policy.comp_share)

    def theoretical_win(self, visit: Visit) -> float:
        flat = self.flat_edge
        main = visit.expected if flat is None else visit.first_bets * float(flat) / 100
        return main + visit.expected_on_sides


class Terms:
    """The edge and the comp share that the house's policy has had, from the house's stream."""

    def __init__(self) -> None:
        saves = Event.objects.filter(stream=HOUSE_STREAM, kind=PolicySaved.kind).order_by("seq")
        self._since = [
            (each.moment, Term.of(PolicySaved.of(each).after)) for each in saves.records()
        ]

    @cached_property
    def has_estimates(self) -> bool:
        """Whether the house has ever had a counted table."""
        return Game.objects.exists()

    def at(self, moment: datetime) -> Term:
        begun = (term for since, term in reversed(self._since) if since <= moment)
        return next(begun, Term(None, USUAL_COMP))


class Rating(NamedTuple):
    """The totals of one visit or of many, each under the terms that held when it began.

    Exact and estimated play are added together, but the net is that of exact play alone.
    """

    minutes: int
    rounds: int
    wagered: Decimal
    average_bet: Decimal
    largest_bet: Decimal
    buy_ins: Decimal
    taken_away: Decimal | None
    net: Decimal
    theoretical_win: Decimal
    comp_allowance: Decimal
    # The parts of the above that are estimated.
    estimated_rounds: int
    estimated_wagered: Decimal
    estimated_theoretical_win: Decimal

    @classmethod
    def of(cls, visits: Iterable[Visit] | QuerySet[Visit], terms: Terms) -> "Rating":
        visits, now = list(visits), timezone.now()

        def total(name: str) -> int:
            return sum(getattr(visit, name) or 0 for visit in visits)

        under: dict[Term, float] = defaultdict(float)
        guesses = [EstimatedPlay.of(visit, now) for visit in visits]
        for visit, guess in zip(visits, guesses, strict=True):
            term = terms.at(visit.opened)
            under[term] += term.theoretical_win(visit) + guess.theoretical_win
        estimated = EstimatedPlay(*map(sum, zip(*guesses, strict=True)))
        bets = total("bets") + estimated.rounds
        comps = sum(round(win) * term.comp_percent for term, win in under.items())
        is_noted = any(visit.taken_away is not None for visit in visits)
        return cls(
            minutes=int(sum(((v.closed or now) - v.opened).total_seconds() for v in visits) // 60),
            rounds=total("rounds") + round(estimated.rounds),
            wagered=amount_of(total("wagered") + round(estimated.wagered)),
            average_bet=amount_of(round((total("first_bets") + estimated.wagered) / (bets or 1))),
            largest_bet=amount_of(max((visit.largest for visit in visits), default=0)),
            buy_ins=amount_of(total("buy_ins")),
            taken_away=amount_of(total("taken_away")) if is_noted else None,
            net=amount_of(total("net")),
            theoretical_win=amount_of(sum(map(round, under.values()))),
            comp_allowance=amount_of(max(0, comps) // 100),
            estimated_rounds=round(estimated.rounds),
            estimated_wagered=amount_of(round(estimated.wagered)),
            estimated_theoretical_win=amount_of(round(estimated.theoretical_win)),
        )
