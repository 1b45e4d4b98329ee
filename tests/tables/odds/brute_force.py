"""Every way that a small shoe can be dealt, through the real engine. It shares nothing with the
calculator: the hole card is really dealt, and split hands are really played one after another."""

from collections import Counter
from functools import cache

from tables.blackjack import choices
from tables.blackjack.cards import is_blackjack
from tables.blackjack.entries import Action
from tables.blackjack.felt import Stage, Standing
from tables.blackjack.round import Round
from tables.blackjack.spots import Bet


class BruteForce:
    def __init__(self, rules, cards):
        self.rules, self.shoe = rules, Counter(cards)
        self.bet = 2 * rules.blackjack_pays[1] * rules.smallest_chip
        self._known, self.value = {}, cache(self._value)

    def edge(self):
        return -self._played_out(self._begun())

    def values(self, cards, showing):
        [(round, _), *_] = self._rounds(cards, showing)
        if round.felt.hands[0].standing is not Standing.OPEN:
            return {}
        return {a.name: self.value(cards, showing, a.name) for a in choices.offered(round.felt)}

    def _begun(self):
        return Round.begin(self.rules, [Bet(1, self.bet)])

    def _rounds(self, cards, showing):
        """With this hand in turn, for each hole card that there could be, with its weight."""
        up, left = showing[0], self.shoe - Counter([*cards, *showing])
        has_peeked = {1: "ace", 10: "ten"}.get(up.points) in self.rules.peek
        holes = {None: 1} if self.rules.hole_card == "none" else left
        for hole, weight in holes.items():
            if not (has_peeked and is_blackjack(up, hole)):
                round = self._begun()
                felt, round.deal = round.felt, ()
                felt.dealer, felt.hole, felt.stage = showing, hole, Stage.DECISION
                if has_peeked or up.points not in (1, 10) or len(showing) > 1:
                    felt.dealer_blackjack = False
                hand = felt.hands[0]._replace(split=is_blackjack(*cards[:2]) and len(cards) == 2)
                felt.hands[0] = hand.holding(cards, self.rules)
                yield round, weight

    def _value(self, cards, showing, action):
        rounds = list(self._rounds(cards, showing))
        total = sum(weight * self._after(round, Action(action)) for round, weight in rounds)
        return total / sum(weight for _, weight in rounds)

    def _best(self, felt):
        hand, offered = felt.hands[felt.turn], [action.name for action in choices.offered(felt)]
        if hand.split and "split" in offered:
            return "split"
        cards = hand.cards if len(hand.cards) == 2 else tuple(sorted(hand.cards))
        offered.sort(key="stand hit double surrender split".index)  # of equals, the first
        return max(offered, key=lambda action: round(self.value(cards, felt.dealer, action), 11))

    def _after(self, round, entry):
        round = round.copy()
        assert round.out_of_order(entry) is None
        round.carry_out(entry, 0)
        return self._played_out(round)

    def _played_out(self, round):
        felt = round.felt
        if round.is_over:
            return round.nets()[1] / self.bet
        left = self.shoe - Counter(felt.cards())
        hands = tuple(
            hand
            if hand.standing is Standing.OPEN
            else (hand.total, hand.standing, hand.doubled, len(hand.cards) == 2)
            for hand in felt.hands
        )
        key = (
            hands,
            felt.stage,
            felt.turn,
            felt.dealer,
            felt.hole,
            felt.dealer_blackjack,
            round.deal,
            *left.items(),
        )
        if key not in self._known:
            if felt.stage is Stage.DECISION:
                self._known[key] = self._after(round, Action(self._best(felt)))
            elif felt.stage is Stage.INSURANCE:
                self._known[key] = self._after(round, Action("close-insurance"))
            else:
                self._known[key] = (
                    sum(n * self._after(round, card) for card, n in left.items()) / left.total()
                )
        return self._known[key]
