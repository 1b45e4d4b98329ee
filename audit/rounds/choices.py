"""What each choice in a finished round was worth, for its page."""

from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Section
from tables.blackjack.cards import Card
from tables.blackjack.round import Round
from tables.errors import Malformed
from tables.wording.money import amount_of, signed
from tables.wording.steps import notation_in_words, place


def section(played: Round) -> Section:
    from tables.odds import calculator, decisions  # not before: the tables go without NumPy

    def named(action: str) -> str:
        own = {
            decisions.NO_INSURANCE: _("No insurance"),
            "insure": _("Insurance"),
            "even-money": _("Even money"),
        }
        return own.get(action) or notation_in_words(action)

    title = _("What each choice was worth")
    try:
        choices = list(decisions.made_in(played, calculator.full_shoe(played.rules)))
    except Malformed:
        return Section(title, (), [[_("This round has a card that a full shoe could not give.")]])
    rows: list[list[Cell]] = []
    for choice in choices:
        bet, values = choice.wager.bet, choice.values
        best_first = sorted(values, key=values.__getitem__, reverse=True)
        each = "; ".join(
            f"{named(action)} {signed(round(values[action] * bet))}" for action in best_first
        )
        cards = _ranks(choice.hand.cards), _ranks(choice.showing)
        rows.append(
            [
                place(choice.hand.seat, choice.wager.spot),
                *cards,
                named(choice.taken),
                each,
                amount_of(round(choice.cost)),
            ]
        )
    columns = _("Seat"), _("Hand"), _("Dealer"), _("Chosen"), _("Expected net"), _("Cost")
    note = _(
        "From a full shoe, less that hand and the dealer's cards. A split hand is valued as the "
        "same cards unsplit. Insurance is valued by what it adds."
    )
    return (
        Section(title, columns, rows, note=note)
        if rows
        else Section(title, (), [[_("Nobody had a choice.")]])
    )


def _ranks(cards: tuple[Card, ...]) -> str:
    return "\u00a0".join(card.rank.replace("T", "10") for card in cards)
