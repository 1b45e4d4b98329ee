"""What people call each code of the trail and each figure of a report. Each is named once."""

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from tables.blackjack.pay_tables import Line
from tables.blackjack.spots import SIDES

# Templates translate one of these codes as it stands, so each is its own message.
CODES = {
    "open": _("open"),
    "settled": _("settled"),
    "void": _("void"),
    "upheld": _("upheld"),
    "rejected": _("rejected"),
    "waiting": _("waiting"),
    "confirmed": _("confirmed"),
    "win": _("win"),
    "lose": _("lose"),
    "push": _("push"),
    "natural": _("natural"),
    "bust": _("bust"),
    "surrendered": _("surrendered"),
    "rescued": _("rescued"),
    "bonus": _("bonus"),
    "cash": _("cash"),
    "marker": _("marker"),
    "voucher": _("voucher"),
    "cashless": _("cashless"),
    "fill": _("fill"),
    "credit": _("credit"),
    "repayment": _("repayment"),
    "cash-repayment": _("repayment in cash"),
    "cash-out": _("chips cashed"),
    "dispute": _("dispute"),
    "accepted": _("accepted"),
    "queried": _("queried"),
    "explained": _("explained"),
}
DISPUTE_STATUSES = {code: capfirst(CODES[code]) for code in ("open", "upheld", "rejected")} | {
    "settled": _("Settled on the spot, to be audited")
}

SPOTS = {
    "main": _("Main bet"),
    "behind-1": _("Behind 1"),
    "behind-2": _("Behind 2"),
    "tip": _("Tip bet"),
    "pairs": _("Pairs"),
    "poker": _("Poker hand"),
    "over-13": _("Over 13"),
    "under-13": _("Under 13"),
}
# The lines of the side bets' pay tables.
LINES = {
    "same-suit": _("a pair of one suit"),
    "same-colour": _("a pair of one colour"),
    "mixed": _("a pair of mixed colours"),
    "suited-trips": _("three of a kind in one suit"),
    "straight-flush": _("a straight flush"),
    "trips": _("three of a kind"),
    "straight": _("a straight"),
    "flush": _("a flush"),
    "over-13": _("more than 13"),
    "under-13": _("less than 13"),
}
_BUILT_IN_LINES = {**LINES, "triple-seven": "7-7-7"}
_PRESET_LINES = {
    **{f"{count}-card-21": (_("21 in {count} cards"), count) for count in "567"},
    **{f"suited-{ranks}": (_("Suited {line}"), ranks) for ranks in ("6-7-8", "7-7-7")},
    **{f"spades-{ranks}": (_("{line} in spades"), ranks) for ranks in ("6-7-8", "7-7-7")},
}

# What an event's `exception` may give, in the order that the reports list them.
EXCEPTIONS = {
    "correction": _("Correction"),
    "void": _("Void"),
    "mispay": _("Mispay"),
    "disagreement": _("The tablet showed other money"),
    "ruling": _("Ruling"),
    "refusal": _("Refusal"),
    "typed": _("Typed card"),
    "reader": _("Reader's card"),
    "recount": _("Recount"),
    "amendment": _("Amendment"),
    "slip-void": _("Void slip"),
    "dispute-payment": _("Dispute payment"),
    "gap": _("Gap"),
    "loss": _("Lost entries"),
    "excluded": _("Excluded patron"),
    "incident": _("Incident"),
    "outside": _("Hours or licence"),
    "sign-in": _("Sign-in"),
    "setup": _("Rules or limits"),
}
OUTSIDE = {
    "hours": _("Outside the venue's opening hours"),
    "licence": _("Outside the dates of the venue's licence"),
}
# What a round can be found by.
HAPPENINGS = {
    "close-insurance": _("Insurance was offered"),
    "insure": _("Insurance was taken"),
    "even-money": _("Even money"),
    "split": _("Split"),
    "double": _("Double"),
    "surrender": _("Surrender"),
    "behind": _("Bet behind"),
    "tip": SPOTS["tip"],
    "side-bet": _("Side bet"),
    **{code: EXCEPTIONS[code] for code in ("correction", "ruling", "void", "refusal")},
}
# What a report adds up bets, buy-ins and adjustments under.
TOTALS = {
    "main": _("Main bets"),
    "insurance": _("Insurance"),
    "even-money": HAPPENINGS["even-money"],
    "behind": _("Bets behind"),
    "tip": _("Tip bets"),
    **{spot: SPOTS[spot] for spot in SIDES},
    "side-bet": _("The house's own side bets"),
    "bonus": _("Bonuses"),
    "cash": _("Cash"),
    "marker": _("Markers"),
    "voucher": _("Vouchers"),
    "cashless": _("Cashless payments"),
    "as-paid": _("Rounds closed as paid"),
    "paid-before-void": _("Payouts that stand after a void"),
    "mispay": _("Mispays"),
    "dispute": _("Dispute payments"),
}
# What a payout is for, where that is not the bet itself.
PAYOUT_KINDS = {
    **{kind: TOTALS[kind] for kind in ("insurance", "even-money")},
    "bonus": _("Bonus"),
    "as-paid": _("Closed as paid"),
    "paid-before-void": _("Stands after the void"),
    "mispay": EXCEPTIONS["mispay"],
}
FIGURES = {
    "rounds": _("Rounds"),
    "hands": _("Hands"),
    "wagered": _("Wagered"),
    "first_bets": _("First bets"),
    "hand_win": _("Hand win"),
    "theoretical_win": _("Theoretical win"),
    "opener": _("Opener"),
    "opener_variance": _("Opener variance"),
    "fills": _("Fills"),
    "repayments": _("of which markers repaid"),
    "credits": _("Credits"),
    "buy_ins": _("Buy-ins"),
    "adjustments": _("Adjustments"),
    "expected_closer": _("Expected closer"),
    "closer": _("Closer"),
    "tray_variance": _("Tray variance"),
    "cash": _("Cash counted"),
    "cash_repayments": _("Markers repaid in cash"),
    "gross_buy_ins": _("Gross buy-ins"),
    "cashed": _("Chips cashed at the table"),
    "cash_float": _("Cash float"),
    "terminal": _("The card terminal's total"),
    "terminal_variance": _("Terminal variance"),
    "gross_drop": _("Gross drop"),
    "drop": _("Drop"),
    "win": _("Win"),
    "estimated_win": _("Estimated win"),
    "hold": _("Hold"),
    "drop_variance": _("Drop variance"),
    "net_variance": _("Net variance"),
    "worth": _("Worth"),
    "unreviewed": _("Acts to review"),
}


def word(code: str) -> str:
    return str(CODES.get(code, code))


def label(code: str) -> str:
    """Return a code's word with a capital, to begin a cell or a sentence."""
    return str(capfirst(word(code)))


def spot_label(spot: str) -> str:
    """Return what people call a spot. A house's own side bet goes by the name that it was given."""
    return str(SPOTS.get(spot, spot))


def line_name(name: str) -> str:
    """Return what people call a line. Only the names in Pitbook's own presets are translated."""
    message, cards = _PRESET_LINES.get(name, (None, ""))
    return str(message).format(line=cards, count=cards) if message else name


def line_label(line: Line) -> str:
    return str(_BUILT_IN_LINES[line.name]) if line.built_in else line_name(line.name)


def figures(*names: str) -> list[str]:
    return [str(FIGURES[name]) for name in names]


def of_shifts(figure: object, shifts: str) -> str:
    """Return the name of a figure that several shifts share."""
    return _("{figure}, shifts {shifts}").format(figure=figure, shifts=shifts)
