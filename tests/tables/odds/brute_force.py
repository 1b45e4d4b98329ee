"""Every way that a small shoe can be dealt, through the real engine. It shares nothing with the
calculator: the hole card is really dealt, and split hands are really played one after another."""

from collections import Counter
from dataclasses import replace
from functools import cache

from tables.blackjack import choices, claims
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
        hand = (
            self._begun().felt.hands[0]._replace(split=is_blackjack(*cards[:2]) and len(cards) == 2)
        )
        alone = self._alone(hand.holding(cards, self.rules), matched=False)
        [(round, _), *_] = self._rounds(alone, showing)
        felt = round.felt
        if felt.hands[0].standing is Standing.OPEN and self.rules.has_bonuses:
            claims.look_at(felt, 0)
        if felt.hands[0].standing is not Standing.OPEN:
            return {}
        # A bonus that plays on is paid whatever the hand does next, so it is no part of a value.
        earned = sum(line.net for line in round.payouts()) / self.bet
        return {a.name: self.value(alone, showing, a.name) - earned for a in choices.offered(felt)}

    def _begun(self):
        return Round.begin(self.rules, [Bet(1, self.bet)])

    def _alone(self, hand, matched):
        """The hand as if its seat had no other, and the rules with what it can still earn."""
        cards, rules = hand.cards, self.rules
        if len(cards) > 2 and not hand.doubled:
            cards = (cards[0], *sorted(cards[1:]))
        if matched:
            rules = replace(rules, bonuses=tuple(ln for ln in rules.bonuses if not ln.plays_on))
        return hand._replace(matches=()).holding(cards, rules, tuple(range(len(cards)))), rules

    def _rounds(self, alone, showing):
        """With this hand in turn, for each hole card that there could be, with its weight."""
        (hand, rules), up = alone, showing[0]
        has_peeked = {1: "ace", 10: "ten"}.get(up.points) in rules.peek
        left = self.shoe - Counter([*hand.cards, *showing])
        for hole, weight in ({None: 1} if rules.hole_card == "none" else left).items():
            if not (has_peeked and is_blackjack(up, hole)):
                round = Round.begin(rules, [Bet(1, self.bet)])
                felt, round.deal = round.felt, ()
                felt.dealer, felt.hole, felt.stage = showing, hole, Stage.DECISION
                if has_peeked or up.points not in (1, 10) or len(showing) > 1:
                    felt.dealer_blackjack = False
                felt.hands[0] = hand
                yield round, weight

    def _value(self, alone, showing, action):
        total, rounds = 0, list(self._rounds(alone, showing))
        for round, weight in rounds:
            if round.rules.has_bonuses:
                claims.look_at(round.felt, 0)
            total += weight * self._after(round, Action(action))
        return total / sum(weight for _, weight in rounds)

    def _best(self, felt):
        hand, offered = felt.hands[felt.turn], [action.name for action in choices.offered(felt)]
        if hand.split and "split" in offered:
            return "split"
        if len(offered) == 1:
            return offered[0]
        has_matched = hand.matches not in ((), (hand.look(),)) or felt.rules != self.rules
        alone = self._alone(hand, has_matched)
        offered.sort(key="stand hit double surrender split".index)  # of equals, the first
        return max(offered, key=lambda action: round(self.value(alone, felt.dealer, action), 11))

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
            if hand.standing in (Standing.OPEN, Standing.BONUS) or self.rules.lasting_bonuses
            else (hand.total, hand.standing, hand.wagers, len(hand.cards) == 2)
            for hand in felt.hands
        )
        key = (
            hands,
            felt.rules.bonuses,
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
