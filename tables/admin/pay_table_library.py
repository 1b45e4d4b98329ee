"""The common side bets and bonuses, which a manager may start a pay table from.

Each is written as in a rule file. Its lines' names are put into the manager's language when it is
chosen, and are the house's own text from then on.
"""

from typing import Any

from django.utils.translation import gettext as _

from tables.blackjack.presets import PRESETS
from tables.wording.labels import line_name

Entry = dict[str, Any]


def _line(name: str, pays: int | str, **conditions: object) -> Entry:
    return {"name": name, "pays": pays, **conditions}


def _suited(name: str, pays: int, **conditions: object) -> Entry:
    return _line(_("Suited {line}").format(line=name), pays, suits="same", **conditions)


def _cards(count: int, pays: int, **conditions: object) -> Entry:
    return _line(_("{count} cards").format(count=count), pays, cards_from=count, **conditions)


def side_bets() -> dict[str, Entry]:
    """Return each side bet by the name of its spot, with a title to choose it by."""
    queens = {"ranks": "Q Q", "suits": "h"}
    return {
        "twenty": {
            "title": _("20 in the first two cards"),
            "cards": "seat",
            "lines": [
                _line(_("Queens of hearts and blackjack"), 1000, **queens, dealer_blackjack=True),
                _line(_("Queens of hearts"), 125, **queens),
                _line(_("Matched 20"), 19, total=[20], of_a_kind=2, suits="same"),
                _suited("20", 9, total=[20]),
                _line("20", 4, total=[20]),
            ],
        },
        "three-card-total": {
            "title": _("19 to 21 with the up card"),
            "cards": "seat-and-up",
            "lines": [
                _suited("7-7-7", 200, ranks="7 7 7"),
                _suited("6-7-8", 100, ranks="6 7 8"),
                _line("7-7-7", 50, ranks="7 7 7"),
                _line("6-7-8", 30, ranks="6 7 8"),
                _suited("21", 15, total=[21]),
                _line("21", 3, total=[21]),
                _line("19-20", 2, total=[19, 20]),
            ],
        },
        "one-suit": {
            "title": _("Two cards of one suit"),
            "cards": "seat",
            "lines": [_suited("K-Q", 25, ranks="Q K"), _line(_("One suit"), "5:2", suits="same")],
        },
        "any-pair": {
            "title": _("Any pair"),
            "cards": "seat",
            "lines": [_line(_("Any pair"), 11, of_a_kind=2)],
        },
        "flat-poker": {
            "title": _("Any poker hand at 9:1"),
            "cards": "seat-and-up",
            "lines": [
                _line(_("Three of a kind"), 9, of_a_kind=3),
                _line(_("Straight"), 9, straight=True),
                _line(_("One suit"), 9, suits="same"),
            ],
        },
        "thirteen": {
            "title": _("Exactly 13"),
            "cards": "seat",
            "lines": [_line("13", 10, hard_total=[13])],
        },
        "dealer-busts": {
            "title": _("The dealer busts"),
            "cards": "dealer",
            "lines": [
                _cards(count, pays, bust=True)
                for count, pays in ((8, 250), (7, 50), (6, 12), (5, 4), (3, 2))
            ],
        },
        "dealer-22": {
            "title": _("The dealer makes 22"),
            "cards": "dealer",
            "lines": [_line("22", 11, total=[22])],
        },
    }


def bonuses() -> list[Entry]:
    """Return each group of bonus lines, with a title to choose it by."""
    sevens = _line(_("Three sevens"), 1, ranks="7 7 7", split=False, plays_on=True)
    spanish: Any = PRESETS["spanish-deck"]["bonuses"]
    charlie = _("Charlie: {count} cards win at once")
    return [
        {"title": _("Three sevens, and the hand plays on (Dutch)"), "lines": [sevens]},
        *({"title": charlie.format(count=n), "lines": [_cards(n, 1)]} for n in (5, 6, 7)),
        {"title": _("Every 21 wins at once"), "lines": [_line("21", 1, total=[21])]},
        {
            "title": _("7-7-7 and suited 6-7-8"),
            "lines": [_line("7-7-7", 3, ranks="7 7 7"), _suited("6-7-8", 2, ranks="6 7 8")],
        },
        {
            "title": _("The bonuses of the Spanish deck"),
            "lines": [line | {"name": line_name(line["name"])} for line in spanish],
        },
    ]
