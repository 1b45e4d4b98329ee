"""What was entered, in words. Give it only what `hiding` has passed."""

from datetime import datetime
from itertools import starmap

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import FACE_DOWN, Card
from tables.blackjack.entries import Step
from tables.blackjack.notation import parse_step
from tables.blackjack.refusals import Malformed, Refusal
from tables.blackjack.spots import MAIN, Bet
from tables.models import House
from tables.money import money, text_money
from tables.speech import SPOTS, said
from tables.trail.records import Data

_SUITS = dict(zip("shdc", "♠♥♦♣", strict=True))
LINES = {
    "same-suit": gettext_lazy("a pair of one suit"),
    "same-colour": gettext_lazy("a pair of one colour"),
    "mixed": gettext_lazy("a pair of mixed colours"),
    "suited-trips": gettext_lazy("three of a kind in one suit"),
    "straight-flush": gettext_lazy("a straight flush"),
    "trips": gettext_lazy("three of a kind"),
    "straight": gettext_lazy("a straight"),
    "flush": gettext_lazy("a flush"),
    "over-13": gettext_lazy("more than 13"),
    "under-13": gettext_lazy("less than 13"),
}
_STEPS = {
    "decline": gettext_lazy("Seat {seat} does not follow"),
    "suit": gettext_lazy("The suit, for a side bet: {card}"),
    "hit": gettext_lazy("Hit"),
    "stand": gettext_lazy("Stand"),
    "double": gettext_lazy("Double {amount}"),
    "split": gettext_lazy("Split"),
    "surrender": gettext_lazy("Surrender"),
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
    "insert": gettext_lazy("Insert before entry {position}: {entry}"),
    "delete": gettext_lazy("Delete entry {position}"),
    "bets": gettext_lazy("Change the bets to {nets}"),
    "bet": gettext_lazy("Change the bet on seat {seat} to {amount}"),
}
_FATES = {
    "deal": gettext_lazy("The reader's card is dealt"),
    "keep": gettext_lazy("The reader's card is kept as the next"),
    "burn": gettext_lazy("The reader's card is burned"),
    "accept": gettext_lazy("The reader's card is accepted"),
    "misread": gettext_lazy("The reader gave a card that was not there"),
}
_FIGURES = {
    "opener": gettext_lazy("The opener is {now}, not {was}"),
    "closer": gettext_lazy("The closer is {now}, not {was}"),
    "count": gettext_lazy("The tray holds {now}, not {was}"),
    "drop": gettext_lazy("The cash counted is {now}, not {was}"),
    "entry": gettext_lazy("A buy-in or repayment is {now}, not {was}"),
}
_KINDS = {
    "buy-in": gettext_lazy("Buy-in"),
    "count": gettext_lazy("Count the tray"),
    "shift-change": gettext_lazy("Change the shift"),
    "shift-open": gettext_lazy("Open the shift"),
    "shift-close": gettext_lazy("Close the shift"),
    "shoe": gettext_lazy("New shoe"),
    "cut": gettext_lazy("The cut card is out"),
    "dealer": gettext_lazy("Change of dealer"),
    "suspend": gettext_lazy("Suspend recording"),
    "resume": gettext_lazy("Resume recording"),
    "gap": gettext_lazy("A gap in the record"),
    "stray": gettext_lazy("A reader's card holds the table"),
    "setup": gettext_lazy("Rules, limits or equipment changed"),
}


def describe(kind: str, entry: Data) -> str:
    match kind:
        case "refusal":
            attempt = describe(entry["attempt"], entry)
            return _("Refused: {attempt}. {why}").format(
                attempt=attempt, why=said(Refusal.from_data(entry))
            )
        case "call":
            return _("Approval asked for: {act}").format(
                act=describe(entry["kind"], entry["entry"])
            )
        case "answer":
            return _("Approved") if entry["approved"] else _("Declined")
        case "round":
            bets = "; ".join(
                f"{place(b['seat'], b['spot'])}: {text_money(b['amount'])}" for b in entry["bets"]
            )
            return _("Bets {bets}").format(bets=bets)
        case "amendment" | "shift-open" if "was" in entry:
            was, now = entry["was"], text_money(entry.get("total") or entry["amount"])
            return str(_FIGURES[entry.get("figure", "opener")]).format(
                was=text_money(was) if was else "-", now=now
            )
        case "dispute-payment" if "dispute" in entry:
            paid = _("{amount} paid on dispute {number}")
            return paid.format(amount=text_money(entry["amount"]), number=entry["dispute"])
        case "slip-void":
            return _("Void slip {number}").format(number=entry["number"])
        case "gap" if "began" in entry:
            return _gap(entry)
        case "setup" if "changes" in entry:
            return ", ".join(entry["changes"])
        case "setup" if "rules" in entry:
            low, high = text_money(entry["min_bet"]), text_money(entry["max_bet"])
            return f"{entry['rules']}, {low} \u2013 {high}"
        case "fate":
            card = _written(entry["play"]) if entry.get("play") else ""
            return f"{_FATES[entry['fate']]} {card}".strip()
    if kind in _KINDS or not entry.get("play"):
        return str(_KINDS.get(kind, kind))
    return _written(entry["play"])


def _gap(entry: Data) -> str:
    zone = House.current().zone
    times = [datetime.fromisoformat(entry[name]) for name in ("began", "ended") if entry.get(name)]
    span = " \u2013 ".join(
        f"{time.astimezone(zone):%Y-%m-%d %H:%M}" for time in times if 1 < time.year < 9999
    )
    trays = " → ".join(
        text_money(entry[name]) for name in ("tray_before", "tray_after") if name in entry
    )
    return ", ".join(filter(None, [f"{_KINDS['gap']}: {span}", trays]))


def _written(play: str) -> str:
    try:
        return in_words(parse_step(play, House.current().decimals))
    except Malformed:  # the cut card, or a ruling whose card is hidden
        return play


def place(seat: int | None, spot: str) -> str:
    """A seat's number, with the spot if that is not the main one."""
    return str(seat) if spot == MAIN else f"{seat} ({SPOTS[spot]})"


def in_words(step: Step) -> str:
    if isinstance(step, Card):
        if step is FACE_DOWN:
            return _("a face-down card")
        return step.rank.replace("T", "10") + _SUITS.get(step.suit, "")
    parts = step._asdict()
    inner = parts.get("entry") or parts.get("card") or FACE_DOWN
    amounts = parts.get("nets") or parts.get("bets", ())
    nets = "; ".join(f"{place(b.seat, b.spot)}: {money(b.amount)}" for b in starmap(Bet, amounts))
    parts["seat"] = place(step.seat, parts.get("spot", MAIN))
    amount = "" if step.amount is None else money(step.amount)
    values = {"amount": amount, "nets": nets, "card": in_words(inner), "entry": in_words(inner)}
    return str(_STEPS[step.name]).format(**parts | values).strip()
