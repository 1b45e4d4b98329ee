"""Which actions are allowed now. The same checks enable the dealer's keys and refuse entries."""

from collections.abc import Callable

from tables.blackjack import suits
from tables.blackjack.cards import value_of
from tables.blackjack.entries import DECISIONS, PROTECTIONS, Action
from tables.blackjack.felt import Felt, Stage, Standing, Wager
from tables.blackjack.refusals import Refusal
from tables.blackjack.rules import Rules
from tables.blackjack.spots import BEHIND, BETTORS

_STAGES = dict.fromkeys(DECISIONS, Stage.DECISION) | {
    "insure": Stage.INSURANCE,
    "even-money": Stage.INSURANCE,
    "close-insurance": Stage.INSURANCE,
    "no-blackjack": Stage.PEEK,
    "decline": Stage.DRAW,
}


def objection(felt: Felt, action: Action) -> Refusal | None:
    """Return the refusal of this action, or None if it is allowed."""
    if action.name == "suit":
        return suits.objection(felt, action)
    if felt.stage is not _STAGES[action.name]:
        return out_of_turn(felt)
    check = _CHECKS.get(action.name)
    return check(felt, action) if check else None


def offered(felt: Felt) -> list[Action]:
    """Return every action that is allowed now, each at its full amount."""
    if felt.stage is Stage.INSURANCE:
        asked = [
            Action(name, hand.seat, spot=wager.spot)
            for hand in felt.hands
            for wager in hand.wagers
            for name in PROTECTIONS
        ]
        asked.append(Action("close-insurance"))
    elif felt.stage is Stage.DRAW:
        hand = felt.hands[felt.turn]
        asked = [Action("decline", hand.seat, spot=wager.spot) for wager in hand.wagers[1:]]
    else:
        asked = [Action(name) for name, stage in _STAGES.items() if stage is felt.stage]
    return [action for action in asked if objection(felt, action) is None]


def is_free(felt: Felt, decision: str) -> bool:
    """Return whether the house stakes this decision for the hand in turn, if it is allowed."""
    cards = felt.hands[felt.turn].cards
    if decision == "split":
        return value_of(cards[0]) in felt.rules.free_splits
    points = [card.points for card in cards]
    is_hard_pair = len(points) == 2 and 1 not in points
    return decision == "double" and is_hard_pair and sum(points) in felt.rules.free_doubles


def full_insurance(bet: int, rules: Rules) -> int:
    return bet // (2 * rules.smallest_chip) * rules.smallest_chip


def out_of_turn(felt: Felt) -> Refusal:
    match felt.stage:
        case Stage.OVER | Stage.SUIT if felt.rules.bonuses and suits.wanted(felt):
            return Refusal("suit-needed", "A payout still needs the suit of a card.")
        case Stage.OVER if suits.wanted(felt):
            return Refusal("suit-needed", "A side bet still needs the suit of a card.")
        case Stage.OVER:
            return Refusal("round-over", "The round is over.")
        case Stage.INSURANCE:
            return Refusal("insurance-open", "Insurance is open. Close it first.")
        case Stage.PEEK:
            return Refusal("peek-needed", "Check the hole card for blackjack first.")
        case Stage.DECISION:
            seat = felt.hands[felt.turn].seat
            return Refusal("decision-needed", "Seat {seat} has to decide now.", seat=seat)
        case _:
            return Refusal("card-needed", "A card comes next.")


def not_in_chips(amount: int, rules: Rules) -> Refusal | None:
    if amount > 0 and amount % rules.smallest_chip == 0:
        return None
    return Refusal(
        "not-in-chips",
        "A stake of {amount} cannot be made of chips of {chip}.",
        amount=rules.money(amount),
        chip=rules.money(rules.smallest_chip),
    )


def _wrong_amount(amount: int | None, full: int, for_less: bool, rules: Rules) -> Refusal | None:
    if amount is None or amount == full:
        return None
    if not for_less:
        return Refusal("wrong-amount", "The amount must be {full}.", full=rules.money(full))
    if amount > full:
        return Refusal("wrong-amount", "The amount can be {full} at most.", full=rules.money(full))
    return not_in_chips(amount, rules)


def _hit(felt: Felt, action: Action) -> Refusal | None:
    rules, hand = felt.rules, felt.hands[felt.turn]
    if hand.is_split_ace and not rules.hit_split_aces:
        return Refusal("cannot-hit", "A split ace gets one card only.")
    if hand.total == 21 and not rules.hit_soft_21:
        return Refusal("cannot-hit", "This table allows no hit on 21.")
    if hand.doubled:
        return Refusal("cannot-hit", "A doubled hand gets one card only.")
    return None


def _stand(felt: Felt, action: Action) -> Refusal | None:
    most = felt.rules.must_hit_to
    if felt.hands[felt.turn].total <= most and not _hit(felt, action):
        return Refusal("cannot-stand", "A hand of {total} or less must take a card.", total=most)
    return None


def _double(felt: Felt, action: Action) -> Refusal | None:
    rules, hand = felt.rules, felt.hands[felt.turn]
    if hand.doubled:
        return Refusal("cannot-double", "A doubled hand gets one card only.")
    if len(hand.cards) > 2 and rules.double_cards == 2:
        return Refusal("cannot-double", "Only a hand of two cards may double.")
    if rules.double_cards != "any" and len(hand.cards) > rules.double_cards:
        return Refusal(
            "cannot-double", "A hand may double on {most} cards at most.", most=rules.double_cards
        )
    if hand.split and not rules.double_after_split:
        return Refusal("cannot-double", "This table allows no double after a split.")
    if hand.is_split_ace and not rules.hit_split_aces:
        return Refusal("cannot-double", "A split ace gets one card only.")
    if hand.total == 21:
        if not hand.doubles_as_11(rules):
            return Refusal("cannot-double", "This table allows no double on {total}.", total=21)
    elif rules.double_on != "any":
        points = [card.points for card in hand.cards]
        if 1 in points and not rules.double_ace_as_one:
            return Refusal("cannot-double", "This table allows no double with an ace.")
        if sum(points) not in rules.double_on:
            return Refusal(
                "cannot-double", "This table allows no double on {total}.", total=sum(points)
            )
    if action.amount is not None and is_free(felt, "double"):
        return Refusal("wrong-amount", "The house stakes this double, so it takes no amount.")
    return _wrong_amount(action.amount, hand.wagers[0].bet, rules.double_for_less, rules)


def _split(felt: Felt, action: Action) -> Refusal | None:
    rules, hand = felt.rules, felt.hands[felt.turn]
    if len(hand.cards) > 2:
        return Refusal("cannot-split", "Only a hand of two cards may split.")
    first, second = hand.cards
    if first.points != second.points:
        return Refusal("cannot-split", "Only a pair may split.")
    if rules.split_by == "rank" and first.rank != second.rank:
        return Refusal("cannot-split", "This table splits only cards of the same rank.")
    if rules.max_hands == 1:
        return Refusal("cannot-split", "This table allows no split.")
    if len(felt.hands_of(hand.seat)) >= rules.max_hands:
        return Refusal("cannot-split", "A seat may have {most} hands.", most=rules.max_hands)
    if hand.is_split_ace and not rules.resplit_aces:
        return Refusal("cannot-split", "Split aces may not split again.")
    return None


def _surrender(felt: Felt, action: Action) -> Refusal | None:
    hand = felt.hands[felt.turn]
    if hand.doubled:  # it has a decision only where the rules have a rescue
        return None
    if felt.rules.surrender == "none":
        return Refusal("cannot-surrender", "This table has no surrender.")
    if hand.split or len(hand.cards) > 2:
        return Refusal("cannot-surrender", "A seat may surrender only its first two cards.")
    against = felt.rules.surrender_against
    if against != "any" and value_of(felt.dealer[0]) not in against:
        return Refusal("cannot-surrender", "This table has no surrender against that up card.")
    return None


def _decline(felt: Felt, action: Action) -> Refusal | None:
    hand = felt.hands[felt.turn]
    if felt.raised and hand.seat == action.seat and action.spot in BEHIND:
        raised = felt.hands[felt.turn + (felt.raised == "split")].wager(action.spot)
        if raised and (raised.double or felt.raised == "split"):
            if is_free(felt, felt.raised):
                return Refusal("cannot-decline", "The house stakes this, so nobody declines it.")
            return None
    return Refusal(
        "cannot-decline", "Only a bet behind may decline a double or a split, before its card."
    )


def _unprotected(felt: Felt, action: Action) -> Wager | Refusal:
    """Return the bettor's wager, or a refusal if they cannot take insurance or even money."""
    seat, hands = action.seat, felt.hands_of(action.seat)
    if not hands or hands[0].standing is Standing.VOID:
        return Refusal("empty-seat", "Seat {seat} has no bet.", seat=seat)
    wager = hands[0].wager(action.spot)
    if wager is None or action.spot not in BETTORS:
        return Refusal("no-such-bet", "Seat {seat} has no such bettor.", seat=seat)
    if wager.even_money:
        return Refusal("already-chosen", "Seat {seat} has taken even money.", seat=seat)
    if any((bet.seat, bet.spot) == (seat, action.spot) for bet in felt.insurance):
        return Refusal("already-chosen", "Seat {seat} is already insured.", seat=seat)
    return wager


def _insure(felt: Felt, action: Action) -> Refusal | None:
    wager = _unprotected(felt, action)
    if isinstance(wager, Refusal):
        return wager
    full = full_insurance(wager.bet, felt.rules)
    if not full:
        return Refusal("cannot-insure", "A bet of one chip cannot be insured.")
    return _wrong_amount(action.amount, full, felt.rules.insurance == "up-to-half", felt.rules)


def _even_money(felt: Felt, action: Action) -> Refusal | None:
    if not felt.rules.even_money:
        return Refusal("no-even-money", "This table has no even money.")
    wager = _unprotected(felt, action)
    if isinstance(wager, Refusal):
        return wager
    if felt.hands_of(action.seat)[0].standing is not Standing.NATURAL:
        return Refusal("no-even-money", "Seat {seat} has no blackjack.", seat=action.seat)
    return None


_CHECKS: dict[str, Callable[[Felt, Action], Refusal | None]] = {
    "hit": _hit,
    "stand": _stand,
    "double": _double,
    "split": _split,
    "surrender": _surrender,
    "decline": _decline,
    "insure": _insure,
    "even-money": _even_money,
}
