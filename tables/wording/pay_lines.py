"""Pay tables in words, for the editor, the rules card, a round's page and the house's log."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from django.utils.translation import get_language_bidi, gettext_lazy
from django.utils.translation import gettext as _

from tables.blackjack.pay_tables import Line
from tables.blackjack.rules import Rules
from tables.wording.labels import LINES, line_name, spot_label

# The cards that a side bet is paid on.
CARDS = {
    "seat": gettext_lazy("the seat's first two cards"),
    "seat-and-up": gettext_lazy("the seat's first two cards and the dealer's up card"),
    "dealer": gettext_lazy("the dealer's finished hand"),
}
# The conditions that are a choice, with the words for each answer.
CHOSEN: dict[str, dict[Any, Any]] = {
    "straight": {
        True: gettext_lazy("ranks in a row with an ace high or low"),
        False: gettext_lazy("ranks not in a row"),
    },
    "bust": {True: gettext_lazy("over 21"), False: gettext_lazy("21 or less")},
    "suits": {
        "same": gettext_lazy("all in one suit"),
        "colour": gettext_lazy("all in one colour"),
        "s": gettext_lazy("all spades"),
        "h": gettext_lazy("all hearts"),
        "d": gettext_lazy("all diamonds"),
        "c": gettext_lazy("all clubs"),
    },
    "doubled": {True: gettext_lazy("after a double"), False: gettext_lazy("not doubled")},
    "split": {True: gettext_lazy("after a split"), False: gettext_lazy("not split")},
    "dealer_blackjack": {
        True: gettext_lazy("the dealer has blackjack"),
        False: gettext_lazy("the dealer has no blackjack"),
    },
}


def conditions(line: Line) -> str:
    """Return what a line asks for, such as "the cards 6-7-8, all spades"."""
    if line.built_in:
        return str(LINES[line.name])
    return _(", ").join(_conditions(line)) or _("any cards")


def _conditions(line: Line) -> Iterator[str]:
    if line.ranks:
        yield _("the cards {ranks}").format(ranks="-".join(map(rank, line.ranks.split())))
    if line.total:
        yield _("a total of {totals}").format(totals=_either(line.total))
    if line.hard_total:
        yield _("a total of {totals} with aces as 1").format(totals=_either(line.hard_total))
    if line.cards_from:
        yield _("{count} cards or more").format(count=line.cards_from)
    if line.of_a_kind:
        yield _("at least {count} of one rank").format(count=line.of_a_kind)
    for part, answers in CHOSEN.items():
        if words := answers.get(getattr(line, part)):
            yield str(words)


def _either(totals: Sequence[int]) -> str:
    """Return totals as "4 or 19-21"."""
    parts: list[str] = []
    for _gap, pairs in groupby(enumerate(totals), lambda pair: pair[1] - pair[0]):
        run = [str(total) for _place, total in pairs]
        parts += [f"{run[0]}\u2013{run[-1]}"] if len(run) > 2 else run
    *first, last = parts
    return _("{some} or {last}").format(some=_(", ").join(first), last=last) if first else last


def rank(letter: str) -> str:
    return letter.replace("T", "10")


def odds(line: Line) -> str:
    return "{}:{}".format(*line.pays)


def described(line: Line) -> str:
    """Return a line's conditions, after the house's name for it if it has one."""
    words = conditions(line)
    return words if line.built_in else f"{apart(line_name(line.name))} ({words})"


def apart(name: str) -> str:
    """Return a house's own name so that it keeps its order among right-to-left words."""
    return f"\u2068{name}\u2069" if get_language_bidi() else name


def every_line(rules: Rules) -> dict[str, str]:
    """Return what each line on offer pays, under its table's name and its own words."""
    tables = [
        (_("Bonus"), [line for line in rules.bonuses if not line.plays_on]),
        (_("Bonus that plays on"), [line for line in rules.bonuses if line.plays_on]),
        *(
            (f"{apart(spot_label(bet.spot))} ({CARDS[bet.cards]})", list(bet.lines))
            for bet in rules.sides.values()
        ),
    ]
    return {f"{name}: {described(line)}": odds(line) for name, lines in tables for line in lines}
