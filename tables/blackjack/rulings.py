"""What a ruling does to the money: voids, a round closed as paid, and mispays."""

from collections.abc import Sequence

from tables.blackjack import settlement, suits, turns
from tables.blackjack.entries import Ruling
from tables.blackjack.felt import A_HANDS_TURN, Felt, Stage, Standing
from tables.blackjack.refusals import Refusal
from tables.blackjack.settlement import Payout
from tables.blackjack.spots import MAIN

CLOSINGS = ("void", "void-payouts-stand", "as-paid")
MISPAYS = ("mispay", "mispay-put-right")


def objection(felt: Felt, ruling: Ruling, closed: bool) -> Refusal | None:
    if ruling.seat is not None and not felt.hands_of(ruling.seat):
        return Refusal("empty-seat", "Seat {seat} has no bet.", seat=ruling.seat)
    if closed and ruling.name in (*CLOSINGS, "void-seat"):
        return Refusal("already-ruled", "A ruling has closed this round. Undo it first.")
    if ruling.name == "void-seat" and felt.is_void(ruling.seat):
        return Refusal("already-ruled", "Seat {seat} is already void.", seat=ruling.seat)
    if ruling.name in MISPAYS and (felt.stage is not Stage.OVER or suits.wanted(felt)):
        return Refusal("round-open", "Record a mispay once the round is over.")
    seats = sorted({hand.seat for hand in felt.hands})
    if ruling.name == "as-paid" and [seat for seat, _ in ruling.nets] != seats:
        return Refusal("wrong-seats", "Give one net for each seat that has a bet.")
    return None


def void_seat(felt: Felt, seat: int | None) -> None:
    """Take a seat out of play, and move on if the round was waiting because of it."""
    was_in_turn = felt.hands[felt.turn].seat == seat
    felt.hands[:] = [
        hand._replace(standing=Standing.VOID) if hand.seat == seat else hand for hand in felt.hands
    ]
    if felt.stage in A_HANDS_TURN and was_in_turn:
        turns.next_hand(felt)
    elif felt.stage is not Stage.DEAL and settlement.all_decided(felt):
        felt.stage = Stage.OVER


def close(felt: Felt, ruling: Ruling) -> tuple[Payout, ...]:
    """End the round by a ruling, and return the payouts that the ruling leaves."""
    made = settlement.decided(felt)
    felt.stage, felt.is_ruled = Stage.OVER, True
    if ruling.name == "as-paid":
        return tuple(_as_paid(felt, seat, net) for seat, net in ruling.nets)
    felt.hands[:] = [hand._replace(standing=Standing.VOID) for hand in felt.hands]
    standing = {
        line.wager: line._replace(kind="paid-before-void")
        for line in made
        if ruling.name == "void-payouts-stand" and line.reason != "void"
    }
    return tuple(standing.get(line.wager, line) for line in settlement.decided(felt))


def mispay_lines(due: Sequence[Payout], mispays: Sequence[Ruling]) -> list[Payout]:
    """Return a line for how far each mispaid seat was over or short. Its last ruling counts."""
    lines = []
    for seat, ruling in {ruling.seat or 0: ruling for ruling in mispays}.items():
        over = (ruling.amount or 0) - sum(line.net for line in due if line.seat == seat)
        net = over if ruling.name == "mispay" else 0
        lines.append(Payout(seat, MAIN, "mispay", None, 0, ruling.name, net))
    return lines


def _as_paid(felt: Felt, seat: int, net: int) -> Payout:
    stake = sum(wager.stake for hand in felt.hands_of(seat) for wager in hand.wagers)
    stake += sum(bet.amount for bet in (*felt.insurance, *felt.side_bets) if bet.seat == seat)
    return Payout(seat, MAIN, "as-paid", None, stake, "as-paid", net)
