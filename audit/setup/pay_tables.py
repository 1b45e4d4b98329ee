"""A rule set's side bets and bonuses in sentences."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from tables.blackjack.pay_tables import Line
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets import BUILT_IN
from tables.wording.pay_lines import CARDS, apart, conditions, described, odds


def built_in_bets(rules: Rules) -> Iterator[str]:
    games = {
        "pairs": _("Pairs, on your first two cards: {lines}."),
        "poker": _("Poker hand, with the dealer's up card and an ace high or low: {lines}."),
        "over-under": _(
            "Over or under 13, on your first two cards with an ace as 1: {lines}. 13 loses."
        ),
    }
    for game in rules.side_bets:
        lines = (line for bet in BUILT_IN[game] for line in rules.sides[bet.spot].lines)
        pays = (f"{conditions(line)} ({odds(line)})" for line in lines)
        yield games[game].format(lines=_(", ").join(pays))
    if rules.sides:
        yield _("Only a side bet's best line pays.")


def own_tables(rules: Rules) -> Iterator[tuple[str, list[str]]]:
    """Yield the title and the sentences of each pay table that the house has written."""
    ending = _(
        "A hand that meets one of these lines, and is neither blackjack nor bust, is paid the best "
        "of them at once on all its stakes. It is then over, whatever the dealer gets."
    )
    lasting = _(
        "The first time that a hand meets one of these lines, and is neither blackjack nor bust, "
        "the best of them is paid on the original bet. The hand then plays on."
    )
    for title, how, plays_on in (
        (_("Bonuses"), ending, False),
        (_("Bonuses that play on"), lasting, True),
    ):
        if lines := [line for line in rules.bonuses if line.plays_on == plays_on]:
            yield title, [how, *_sentences(lines)]
    for bet in rules.own_side_bets:
        paid_on = _("It is paid on {cards}.").format(cards=CARDS[bet.cards])
        yield _("Side bet: {bet}").format(bet=apart(bet.spot)), [paid_on, *_sentences(bet.lines)]


def _sentences(lines: Iterable[Line]) -> Iterator[str]:
    for line in lines:
        yield _("{line} pays {odds}.").format(line=described(line), odds=odds(line))
