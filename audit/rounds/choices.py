"""What each choice in a finished round was worth, for its page."""

from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Section
from tables.blackjack.cards import Card
from tables.blackjack.round import Round
from tables.errors import Malformed
from tables.wording.money import amount_of, signed
from tables.wording.pay_lines import rank
from tables.wording.steps import in_words, notation_in_words, place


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
    suits_count = any(line.suits for line in played.rules.bonuses)
    for choice in choices:
        bet, values = choice.wager.bet, choice.values
        best_first = sorted(values, key=values.__getitem__, reverse=True)
        each = "; ".join(
            f"{named(action)} {signed(round(values[action] * bet))}" for action in best_first
        )
        cards = _cards(choice.hand.cards, suits_count), _cards(choice.showing, False)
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
        "From a full shoe, less that hand and the dealer's cards. A split hand is valued as if it "
        "were alone on its seat. Insurance is valued by what it adds."
    )
    return (
        Section(title, columns, rows, note=note)
        if rows
        else Section(title, (), [[_("Nobody had a choice.")]])
    )


def _cards(cards: tuple[Card, ...], with_suits: bool) -> str:
    return "\u00a0".join(in_words(card) if with_suits else rank(card.rank) for card in cards)
