"""The routes for a dealer's page, and for the tests of payouts at a training table."""

from rest_framework import serializers

from audit.core.api import ReportApiView
from audit.rounds.public import explain_payouts
from audit.staff.events import QUESTIONS, PayoutsAnswered, PayoutsAsked
from audit.staff.index import seconds_until
from audit.staff.views import DealerView
from tables.api.base import Serving
from tables.api.fields import IdField, NetField, ShortListField
from tables.api.posting import TablePostView, documented
from tables.api.requests import TablePost
from tables.blackjack.felt import Standing
from tables.blackjack.round import Round
from tables.floor import book
from tables.floor.kinds import TablePayload
from tables.models import Event
from tables.records.envelope import Data, moment_of
from tables.wording.money import stored


def _on_the_felt(round: Round) -> Data:
    """Return what a dealer would see, and nothing of what it pays."""
    felt = round.felt
    hands = [
        {
            "cards": [*map(str, hand.cards)],
            "bet": stored(wager.bet),
            "double": stored(wager.double) if wager.double else None,
            "free": stored(wager.free) if wager.free else None,
            "even_money": wager.even_money,
            "surrendered": hand.standing in (Standing.SURRENDERED, Standing.RESCUED),
        }
        for hand in felt.hands
        for wager in hand.wagers
    ]
    has_split_a_bonus = len(felt.hands) > 1 and felt.rules.lasting_bonuses
    first_cards = felt.cards_of(1)[:2] if felt.side_bets or has_split_a_bonus else ()
    return {
        "dealer": [*map(str, round.dealer_shows())],
        "hands": hands,
        "insurance": stored(felt.insurance[0].amount) if felt.insurance else None,
        "side_bets": {bet.spot: stored(bet.amount) for bet in felt.side_bets},
        "first_cards": [*map(str, first_cards)],
    }


class NewTest(TablePost):
    timed = serializers.BooleanField(default=False, help_text="If not, one question for practice.")


@documented("begin_payout_test", "Ask for payouts. The answer also has `test` and `questions`.")
class TestView(TablePostView):
    serving = Serving.OFFICE  # it deals many rounds, which no card should wait behind
    serializer_class = NewTest

    def payload(self, data: Data) -> TablePayload:
        return PayoutsAsked(data["timed"])

    def more(self, outcome: book.Outcome) -> Data:
        questions = [*map(_on_the_felt, PayoutsAsked.of(outcome.record).rounds())]
        return {"test": outcome.record.seq, "questions": questions}


class Answers(TablePost):
    test = IdField()
    answers = ShortListField(
        child=NetField(), min_length=1, max_length=QUESTIONS, help_text="Each is the player's net."
    )


@documented("answer_payout_test", "Have payouts marked. The answer also has `marks` and `seconds`.")
class AnswersView(TablePostView):
    serving = Serving.OFFICE
    serializer_class = Answers

    def payload(self, data: Data) -> TablePayload:
        return PayoutsAnswered(data["test"], [*map(stored, data["answers"])])

    def more(self, outcome: book.Outcome) -> Data:
        record, answered = outcome.record, PayoutsAnswered.of(outcome.record)
        asked = Event.objects.get(stream=record.stream, seq=answered.test).record
        questions = PayoutsAsked.of(asked).questions
        marks = [
            {"right": is_right, "net": each.net, "why": [why for _, why in explain_payouts(played)]}
            for is_right, each, played in zip(
                answered.marks(questions), questions, PayoutsAsked.of(asked).rounds(), strict=True
            )
        ]
        return {"marks": marks, "seconds": round(seconds_until(record, moment_of(asked.time)), 1)}


class DealerApiView(ReportApiView):
    """Download a dealer's page"""

    reports, operation = [DealerView], "get_dealer_report"
