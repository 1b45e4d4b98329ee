"""The order of play after the deal: each function moves the felt on until it needs an entry."""

from tables.blackjack import choices, settlement, suits
from tables.blackjack.cards import FACE_DOWN, Card, count, is_blackjack
from tables.blackjack.entries import Action
from tables.blackjack.felt import Felt, Stage, Standing
from tables.blackjack.spots import BEHIND, MAIN, TIP, Bet

_PEEK_NAMES = {1: "ace", 10: "ten"}


def after_deal(felt: Felt) -> None:
    up, betting = felt.dealer[0], {bet.seat for bet in felt.side_bets}
    felt.first_cards = tuple((h.seat, h.cards) for h in felt.hands if h.seat in betting)
    if up.points not in _PEEK_NAMES:
        felt.dealer_blackjack = False
    if up.rank == "A" and felt.rules.insurance != "none":
        felt.stage = Stage.INSURANCE
    else:
        _peek(felt)


def act(felt: Felt, action: Action) -> None:
    """Carry out an action that `choices` allows."""
    match action.name:
        case "hit":
            felt.stage = Stage.DRAW
        case "stand":
            _close(felt, Standing.STOOD)
        case "surrender":
            _close(felt, Standing.SURRENDERED)
        case "double":
            _double(felt, action.amount)
        case "split":
            _split(felt)
        case "decline":
            _decline(felt, action.spot)
        case "suit" if action.card:
            suits.name(felt, action.seat, action.card)
        case "insure" | "even-money":
            _protect(felt, action)
        case "close-insurance":
            _peek(felt)
        case "no-blackjack":
            felt.dealer_blackjack = False
            next_hand(felt)


def give(felt: Felt, index: int, card: Card) -> None:
    hand = felt.hands[index]
    felt.hands[index] = hand.holding((*hand.cards, card), felt.rules)


def next_hand(felt: Felt) -> None:
    hands, felt.raised = felt.hands, None
    for index, hand in enumerate(hands):
        if hand.standing is not Standing.OPEN:
            continue
        felt.turn, felt.stage = index, Stage.DECISION
        if not hand.split:
            return
        owed = range(index, len(hands) if felt.rules.split_deal == "at-once" else index + 1)
        for place in owed:
            if len(hands[place].cards) == 1 and hands[place].standing is Standing.OPEN:
                felt.turn, felt.stage = place, Stage.DRAW
                return
        if len(choices.offered(felt)) > 1:
            return
        hands[index] = hand._replace(standing=Standing.STOOD)
    _dealers_turn(felt)


def dealer_takes(felt: Felt, card: Card) -> None:
    """Turn up the dealer's second card, or draw a later one."""
    felt.hole = None
    felt.dealer += (card,)
    if len(felt.dealer) == 2:
        felt.dealer_blackjack = is_blackjack(felt.dealer[0], card)
    if len(felt.dealer) <= felt.cards_before_players and not felt.dealer_blackjack:
        next_hand(felt)
    else:
        _draw_or_stand(felt)


def _draw_or_stand(felt: Felt) -> None:
    total, soft = count(felt.dealer)
    draws = total < 17 or (total == 17 and soft and felt.rules.dealer_hits_soft_17)
    felt.stage = Stage.DEALER if draws and _any_stood(felt) else Stage.OVER


def _close(felt: Felt, standing: Standing) -> None:
    felt.hands[felt.turn] = felt.hands[felt.turn]._replace(standing=standing)
    next_hand(felt)


def _double(felt: Felt, amount: int | None) -> None:
    """Double the hand in turn. Bets behind follow in full until they decline. A tip does not."""
    hand = felt.hands[felt.turn]
    added = {w.spot: w.bet for w in hand.wagers if w.spot in BEHIND}
    added[MAIN] = amount or hand.wagers[0].bet
    wagers = tuple(wager._replace(double=added.get(wager.spot, 0)) for wager in hand.wagers)
    felt.hands[felt.turn] = hand._replace(wagers=wagers, doubled=True).holding(
        hand.cards, felt.rules
    )
    felt.stage, felt.raised = Stage.DRAW, "double"


def _split(felt: Felt) -> None:
    hand = felt.hands[felt.turn]._replace(split=True)
    first, second = (hand.holding((card,), felt.rules) for card in hand.cards)
    felt.hands[felt.turn : felt.turn + 1] = first, second.changing(TIP, None)
    felt.stage, felt.raised = Stage.DRAW, "split"


def _decline(felt: Felt, spot: str) -> None:
    index = felt.turn + (felt.raised == "split")
    wager = felt.hands[index].wager(spot)
    kept = wager._replace(double=0) if wager and felt.raised == "double" else None
    felt.hands[index] = felt.hands[index].changing(spot, kept)


def _protect(felt: Felt, action: Action) -> None:
    index, hand = next((i, h) for i, h in enumerate(felt.hands) if h.seat == action.seat)
    wager = next(wager for wager in hand.wagers if wager.spot == action.spot)
    if action.name == "insure":
        stake = action.amount or choices.full_insurance(wager.bet, felt.rules)
        felt.insurance += (Bet(hand.seat, stake, wager.spot),)
    else:
        felt.hands[index] = hand.changing(wager.spot, wager._replace(even_money=True))


def _peek(felt: Felt) -> None:
    up, hole = felt.dealer[0], felt.hole
    peeks = _PEEK_NAMES.get(up.points) in felt.rules.peek
    if felt.cards_before_players > 1 and not settlement.all_decided(felt):
        felt.stage = Stage.DEALER
    elif hole is None or not peeks or settlement.all_decided(felt):
        next_hand(felt)
    elif hole is FACE_DOWN:
        felt.stage = Stage.PEEK
    elif is_blackjack(up, hole):
        dealer_takes(felt, hole)
    else:
        felt.dealer_blackjack = False
        next_hand(felt)


def _dealers_turn(felt: Felt) -> None:
    if not _any_stood(felt) and settlement.all_decided(felt):
        felt.stage = Stage.OVER
    elif len(felt.dealer) > 1:
        _draw_or_stand(felt)
    elif felt.hole is None:
        felt.stage = Stage.DEALER
    elif felt.hole is FACE_DOWN:
        felt.stage = Stage.REVEAL
    else:
        dealer_takes(felt, felt.hole)


def _any_stood(felt: Felt) -> bool:
    return any(hand.standing is Standing.STOOD for hand in felt.hands)
