"""The order of play after the deal: each function moves the felt on until it needs an entry."""

from tables.blackjack import choices, claims, settlement, suits
from tables.blackjack.cards import FACE_DOWN, Card, count, is_blackjack
from tables.blackjack.entries import Action
from tables.blackjack.felt import IN_PLAY, Felt, Stage, Standing, Wager
from tables.blackjack.spots import MAIN, TIP, Bet

_PEEK_NAMES = {1: "ace", 10: "ten"}
_ONLY_STAND = [Action("stand")]


def after_deal(felt: Felt) -> None:
    up = felt.dealer[0]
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
            is_rescue = felt.hands[felt.turn].doubled
            _close(felt, Standing.RESCUED if is_rescue else Standing.SURRENDERED)
        case "double":
            _double(felt, action.amount)
        case "split":
            _split(felt)
        case "decline":
            _decline(felt, action.spot)
        case "suit" if action.card:
            suits.name(felt, action.seat, action.card)
            _after_suit(felt)
        case "insure" | "even-money":
            _protect(felt, action)
        case "close-insurance":
            _peek(felt)
        case "no-blackjack":
            felt.dealer_blackjack = False
            next_hand(felt)


def give(felt: Felt, index: int, card: Card) -> None:
    hand = felt.hands[index]
    number = len(felt.cards_of(hand.seat) if hand.split else hand.cards)
    felt.hands[index] = hand.holding((*hand.cards, card), felt.rules, (*hand.numbers, number))


def next_hand(felt: Felt) -> None:
    felt.raised = None
    # A hand that stood by itself, at 21 or after a double, may still have earned a bonus.
    live = IN_PLAY if felt.rules.has_bonuses else (Standing.OPEN,)
    for index, hand in enumerate(felt.hands):
        if hand.standing in live and _takes_its_turn(felt, index):
            return
    _dealers_turn(felt)


def _takes_its_turn(felt: Felt, index: int) -> bool:
    """Wait for the entry that a hand needs. Return False if it needs none."""
    hands, is_split = felt.hands, felt.hands[index].split
    if is_split and hands[index].standing is Standing.OPEN:
        for place in range(index, len(hands) if felt.rules.split_deal == "at-once" else index + 1):
            if len(hands[place].cards) == 1 and hands[place].standing is Standing.OPEN:
                felt.turn, felt.stage = place, Stage.DRAW
                return True
    if felt.rules.has_bonuses and not claims.look_at(felt, index):
        felt.turn, felt.stage = index, Stage.SUIT
        return True
    if hands[index].standing is not Standing.OPEN:
        return False
    felt.turn, felt.stage = index, Stage.DECISION
    if is_split and choices.offered(felt) == _ONLY_STAND:
        hands[index] = hands[index]._replace(standing=Standing.STOOD)
        return False
    return True


def _after_suit(felt: Felt) -> None:
    """Move on if play was waiting for the suit, or for a card that no longer matters."""
    if felt.stage is Stage.SUIT:
        next_hand(felt)
    elif felt.stage in (Stage.PEEK, Stage.REVEAL, Stage.DEALER) and settlement.all_decided(felt):
        felt.stage = Stage.OVER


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
    felt.stage = Stage.DEALER if draws and _dealer_plays(felt) else Stage.OVER


def _close(felt: Felt, standing: Standing) -> None:
    felt.hands[felt.turn] = felt.hands[felt.turn]._replace(standing=standing)
    next_hand(felt)


def _double(felt: Felt, amount: int | None) -> None:
    """Double the hand in turn. Bets behind follow in full until they decline. A tip does not."""
    hand, is_free = felt.hands[felt.turn], choices.is_free(felt, "double")

    def doubled(wager: Wager) -> Wager:
        added = 0 if wager.spot == TIP else (amount if wager.spot == MAIN else None) or wager.bet
        return wager._replace(double=added, free=wager.free + added * is_free)

    hand = hand._replace(wagers=tuple(map(doubled, hand.wagers)), doubled_on=len(hand.cards))
    felt.hands[felt.turn] = hand.holding(hand.cards, felt.rules, hand.numbers)
    felt.stage, felt.raised = Stage.DRAW, "double"


def _split(felt: Felt) -> None:
    """Split the hand in turn. The new hand has no tip, and no bonus that the pair has earned."""
    hand, is_free = felt.hands[felt.turn]._replace(split=True), choices.is_free(felt, "split")
    wagers = tuple(w._replace(free=w.bet * is_free) for w in hand.wagers if w.spot != TIP)
    new = hand._replace(wagers=wagers, matches=())
    felt.hands[felt.turn : felt.turn + 1] = (
        hand.holding(hand.cards[:1], felt.rules, hand.numbers[:1]),
        new.holding(hand.cards[1:], felt.rules, hand.numbers[1:]),
    )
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
    felt.stage = Stage.PEEK  # the deal and insurance are over, which may decide a payout
    peeks = _PEEK_NAMES.get(up.points) in felt.rules.peek
    if felt.cards_before_players > 1 and not settlement.all_decided(felt):
        felt.stage = Stage.DEALER
    elif hole is None or not peeks or settlement.all_decided(felt):
        next_hand(felt)
    elif hole is FACE_DOWN:
        return  # only the dealer can look at it
    elif is_blackjack(up, hole):
        dealer_takes(felt, hole)
    else:
        felt.dealer_blackjack = False
        next_hand(felt)


def _dealers_turn(felt: Felt) -> None:
    if not _dealer_plays(felt) and settlement.all_decided(felt):
        felt.stage = Stage.OVER
    elif len(felt.dealer) > 1:
        _draw_or_stand(felt)
    elif felt.hole is None:
        felt.stage = Stage.DEALER
    elif felt.hole is FACE_DOWN:
        felt.stage = Stage.REVEAL
    else:
        dealer_takes(felt, felt.hole)


def _dealer_plays(felt: Felt) -> bool:
    """Return whether a hand or a side bet hangs on the dealer's finished hand."""
    return Standing.STOOD in [hand.standing for hand in felt.hands] or any(
        felt.rules.sides[bet.spot].cards == "dealer" and not felt.is_void(bet.seat)
        for bet in felt.side_bets
    )
