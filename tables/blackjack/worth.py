"""How much money the corrections and rulings of a round moved.

A dealer who changes the record to match what they paid leaves the tray even, so the change itself
has to be valued. A draft is the record as it stood before a correction or a ruling. Each bettor's
result is compared with every draft, so no number of small steps can hide a large one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from tables.blackjack import story
from tables.blackjack.cards import FACE_DOWN
from tables.blackjack.entries import Action, Entry
from tables.blackjack.felt import Standing
from tables.blackjack.round import Round
from tables.blackjack.settlement import Payout
from tables.blackjack.spots import MAIN, is_side

Bettor = tuple[int, str]  # a seat and a spot
Story = list[story.Line]


def worth(drafts: Iterable[Round], final: Round) -> dict[int, int]:
    """Return, for each seat, how far its bettors' money moved, whichever side that favoured."""
    by_seat = Counter[int]()
    for draft in drafts:
        moved = Counter[int]()
        for (seat, _), amount in _moved(draft, final):
            moved[seat] += amount
        by_seat |= moved  # this keeps the larger
    return dict(sorted(by_seat.items()))


def _moved(draft: Round, final: Round) -> Iterator[tuple[Bettor, int]]:
    was, paid, undecided = _nets(draft.payouts()), _nets(final.payouts()), _undecided(draft)
    by_the_rules = _nets(line for line in final.payouts() if line.by_the_rules)
    old_bets, new_bets = (
        Counter({(bet.seat, bet.spot): bet.amount for bet in round.bets})
        for round in (draft, final)
    )
    if any(line.kind == "as-paid" for line in (*draft.payouts(), *final.payouts())):
        # Such a ruling gives one net for a whole seat.
        was, paid, undecided, old_bets, new_bets = map(
            _by_seat, (was, paid, undecided, old_bets, new_bets)
        )
    stories = list(story.lines(draft)), list(story.lines(final))
    for bettor in old_bets | new_bets:
        old, new, at_stake = old_bets[bettor], new_bets[bettor], undecided[bettor]
        if not at_stake:
            moved = abs(paid[bettor] - was[bettor])
        elif new and _was_played_on(bettor, final, *stories):
            moved = abs(paid[bettor] - by_the_rules[bettor] * old // new)
        else:  # nobody can say how the draft would have ended, so it may have lost
            moved = max(abs(paid[bettor] - was[bettor] + at_stake), at_stake)
        yield bettor, max(moved, abs(new - old))


def _nets(payouts: Iterable[Payout]) -> Counter[Bettor]:
    nets = Counter[Bettor]()
    for line in payouts:
        nets[line.seat, line.spot] += line.net
    return nets


def _by_seat(amounts: Counter[Bettor]) -> Counter[Bettor]:
    joined = Counter[Bettor]()
    for (seat, _), amount in amounts.items():
        joined[seat, MAIN] += amount
    return joined


def _undecided(round: Round) -> Counter[Bettor]:
    """Return the stakes, free ones included, that still hang on a card."""
    felt, stakes = round.felt, Counter[Bettor]()
    if round.closing is not None:
        return stakes
    for hand in felt.hands:
        stakes.update({(hand.seat, wager.spot): wager.riding for wager in hand.wagers})
    for bet in (*felt.insurance, *felt.side_bets):
        stakes[bet.seat, bet.spot] += bet.amount
    for line in round.payouts():
        stakes[line.seat, line.spot] -= line.stake + line.free
    return stakes


def _was_played_on(bettor: Bettor, final: Round, old: Story, new: Story) -> bool:
    """Return whether the final round keeps the draft's cards and choices for this bettor.

    The dealer's cards count as every bettor's. A card that was seen and then went to another hand
    has changed both hands.
    """
    seat, spot = bettor
    hands = final.felt.hands_of(seat)
    if final.closing is not None or hands[0].standing is Standing.VOID:
        return False
    has_pay_table = is_side(spot) or bool(final.rules.bonuses)
    is_exact = has_pay_table or len(hands) > 1  # or else a king is as good as a queen
    if {seat, None} & _with_other_cards(old, new, is_exact):
        return False
    choices = _choices(old, seat, has_pay_table)
    return _choices(new, seat, has_pay_table)[: len(choices)] == choices


def _with_other_cards(old: Story, new: Story, is_exact: bool) -> set[int | None]:
    """Return the seats that lost or gained one of the draft's cards. None is the dealer."""
    was, now = (_places(lines) for lines in (old, new))
    seats = {now[mark][1] for mark in was.keys() & now.keys() if was[mark] != now[mark]}
    old_cards = _cards(old, is_exact)
    for before, after in zip_longest(old_cards, _cards(new, is_exact)[: len(old_cards)]):
        if before != after:
            seats |= {before[0], (after or before)[0]}
    return seats


def _places(lines: Story) -> dict[int, tuple[int, int | None]]:
    """Return each card's number in the round and its seat, by the step that brought it."""
    cards = (line for line in lines if line.card)
    return {line.mark: (number, line.seat) for number, line in enumerate(cards)}


def _cards(lines: Story, is_exact: bool) -> list[tuple[int | None, object]]:
    """Return each card's seat and face, in the order in which they were dealt."""
    faces: list[tuple[int | None, object]] = []
    for line in lines:
        if line.is_hole and line.card is not FACE_DOWN:
            # A worth that depended on its face would let a guess at it be tested.
            faces.append((None, ("hole", line.mark)))
        elif line.card:
            faces.append((line.seat, line.card if is_exact else line.card.points))
    return faces


def _choices(lines: Story, seat: int, with_suits: bool) -> list[Entry | None]:
    """Return the seat's actions and the table's, with None where a card came between them."""
    idle = ("hit",) if with_suits else ("hit", "suit")  # a hit shows in its card
    return [
        None if line.card else line.entry
        for line in lines
        if line.seat in (seat, None)
        if line.card or (isinstance(line.entry, Action) and line.entry.name not in idle)
    ]
