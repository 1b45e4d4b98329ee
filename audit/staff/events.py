"""A test of payouts, in a training table's stream. The server deals it, times it and marks it."""

from random import Random
from typing import Self

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from audit.staff import questions
from tables.blackjack.money import format_amount, parse_amount
from tables.blackjack.notation import format_step, parse_entry
from tables.blackjack.round import Round
from tables.blackjack.rules import Rules
from tables.blackjack.spots import Bet
from tables.errors import Refusal
from tables.floor import preconditions
from tables.floor.kinds import Sender, TablePayload
from tables.floor.state import TableState
from tables.models import Event, House
from tables.records.envelope import Data, Record
from tables.records.rule_sets import PostedRules
from tables.wording.money import net_from_stored

QUESTIONS = 20  # in a timed test. Practice has one at a time.


class Question(Struct):
    """One seat's round, as a hand history has it."""

    bets: dict[str, str]  # by spot
    play: str
    net: str

    @classmethod
    def of(cls, round: Round) -> Self:
        decimals = round.rules.decimals
        bets = {bet.spot: format_amount(bet.amount, decimals) for bet in round.bets}
        play = " ".join(format_step(entry, decimals) for entry in round.entries)
        return cls(bets, play, format_amount(round.nets()[1], decimals))

    def played(self, rules: Rules) -> Round:
        bets = [Bet(1, parse_amount(bet, rules.decimals), spot) for spot, bet in self.bets.items()]
        round = Round.begin(rules, bets)
        for word in self.play.split():
            round.play(parse_entry(word, rules.decimals))
        return round


class _AtTrainingTable(TablePayload):
    is_dealing = True

    def effect(self, state: TableState, record: Record) -> TableState:
        return state

    def require_trainee(self, state: TableState) -> None:
        if not state.setup.training:
            raise Refusal("not-training", "Payouts are practised only at a training table.")
        if state.dealer is None:
            raise preconditions.no_dealer()


class PayoutsAsked(_AtTrainingTable):
    kind = "payouts-asked"

    timed: bool
    rule_set: Data = {}
    questions: list[Question] = []

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        self.require_trainee(state)
        posted, count = state.dealt_by, QUESTIONS if self.timed else 1
        rounds = questions.deal(posted.rules, state.setup, count, Random())
        return [replace(self, rule_set=posted.data, questions=[*map(Question.of, rounds)])]

    @property
    def posted(self) -> PostedRules:
        return PostedRules.parse(self.rule_set, House.current().decimals)

    def rounds(self) -> list[Round]:
        rules = self.posted.rules
        return [question.played(rules) for question in self.questions]

    def sentence(self) -> str:
        return _("A timed test of payouts began") if self.timed else _("A payout was asked for")


class PayoutsAnswered(_AtTrainingTable):
    kind = "payouts-answered"

    test: int  # the seq of the event that asked
    answers: list[str]
    right: int = 0

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        """Allow one set of answers, to the latest test, from the dealer who was asked."""
        self.require_trainee(state)
        kinds = PayoutsAsked.kind, self.kind
        since = Event.objects.filter(stream=state.table, seq__gte=self.test, kind__in=kinds)
        found = list(since.order_by("seq")[:2].records())
        if [(r.seq, r.kind, r.by) for r in found] != [(self.test, PayoutsAsked.kind, state.dealer)]:
            raise Refusal("test-over", "That test is over, or is not yours. Begin another.")
        asked = PayoutsAsked.of(found[0]).questions
        if len(self.answers) != len(asked):
            raise Refusal("answers-needed", "Give one answer to each question.")
        return [replace(self, right=sum(self.marks(asked)))]

    def marks(self, asked: list[Question]) -> list[bool]:
        pairs = zip(self.answers, asked, strict=True)
        return [net_from_stored(given) == net_from_stored(each.net) for given, each in pairs]

    def sentence(self) -> str:
        message = _("{right} of {asked} payouts were right")
        return message.format(right=self.right, asked=len(self.answers))
