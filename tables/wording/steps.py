"""A round's cards, actions, corrections and rulings in words."""

from itertools import starmap

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import asdict

from tables.blackjack import story
from tables.blackjack.cards import FACE_DOWN, Card
from tables.blackjack.entries import Step
from tables.blackjack.notation import parse_step
from tables.blackjack.spots import MAIN, Bet
from tables.errors import Malformed
from tables.models import House
from tables.wording.labels import HAPPENINGS, spot_label
from tables.wording.money import money

_SUITS = dict(zip("shdc", "♠♥♦♣", strict=True))
_STEPS = {
    "decline": gettext_lazy("Seat {seat} does not follow"),
    "suit": gettext_lazy("The suit, for a side bet: {card}"),
    "hit": gettext_lazy("Hit"),
    "stand": gettext_lazy("Stand"),
    "double": gettext_lazy("Double {amount}"),
    "split": HAPPENINGS["split"],
    "surrender": HAPPENINGS["surrender"],
    "insure": gettext_lazy("Seat {seat} insures {amount}"),
    "even-money": gettext_lazy("Seat {seat} takes even money"),
    "close-insurance": gettext_lazy("Insurance closed"),
    "no-blackjack": gettext_lazy("No blackjack"),
    "burn": gettext_lazy("Burn {card}"),
    "hold": gettext_lazy("Hold {card} as the next card"),
    "missed": gettext_lazy("A card of the deal was missed"),
    "void-seat": gettext_lazy("Void seat {seat}"),
    "reshuffle": gettext_lazy("Reshuffle the discards"),
    "shoe-changed": gettext_lazy("The shoe was changed"),
    "accept-card": gettext_lazy("Accept {card} on the record"),
    "accept-bet": gettext_lazy("Accept a bet of {amount} on seat {seat}"),
    "as-paid": gettext_lazy("Close the round as paid: {nets}"),
    "void": gettext_lazy("Void the round"),
    "void-payouts-stand": gettext_lazy("Void the round; payouts already made stand"),
    "mispay": gettext_lazy("Mispay: seat {seat} really got {amount}"),
    "mispay-put-right": gettext_lazy("Mispay, put right: seat {seat} first got {amount}"),
    "undo": gettext_lazy("Undo the last entry"),
    "replace": gettext_lazy("Replace entry {position} with: {entry}"),
    "redeal": gettext_lazy("Replace entry {position} with {entry}, and let later cards move"),
    "insert": gettext_lazy("Insert before entry {position}: {entry}"),
    "delete": gettext_lazy("Delete entry {position}"),
    "bets": gettext_lazy("Change the bets to {nets}"),
    "bet": gettext_lazy("Change the bet on seat {seat} to {amount}"),
}


def notation_in_words(play: str) -> str:
    try:
        return in_words(parse_step(play, House.current().decimals))
    except Malformed:  # the cut card, or a ruling whose card is hidden
        return play


def place(seat: int | None, spot: str) -> str:
    """Return a seat's number, with the spot if that is not the main one."""
    return str(seat) if spot == MAIN else f"{seat} ({spot_label(spot)})"


def in_words(step: Step) -> str:
    if isinstance(step, Card):
        if step is FACE_DOWN:
            return _("a face-down card")
        return step.rank.replace("T", "10") + _SUITS.get(step.suit, "")
    parts = asdict(step)
    inner = parts.get("entry") or parts.get("card") or FACE_DOWN
    amounts = parts.get("nets") or parts.get("bets", ())
    nets = "; ".join(f"{place(b.seat, b.spot)}: {money(b.amount)}" for b in starmap(Bet, amounts))
    parts["seat"] = place(step.seat, parts.get("spot", MAIN))
    amount = "" if step.amount is None else money(step.amount)
    values = {"amount": amount, "nets": nets, "card": in_words(inner), "entry": in_words(inner)}
    return str(_STEPS[step.name]).format(**parts | values).strip()


def owner(line: story.Line) -> str:
    if line.seat is None:
        return _("Hole card") if line.is_hole else _("Dealer")
    if line.hand and line.hand > 1:
        return _("Seat {seat}, hand {hand}").format(seat=line.seat, hand=line.hand)
    return _("Seat {seat}").format(seat=line.seat)
