"""The editor's pay tables: the bonuses, the built-in side bets and the house's own.

The page's script keeps them all in one hidden field, as a list of sheets. A sheet's lines are
written as in a rule file, and are read by the same code.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.admin import pay_table_library
from tables.blackjack import line_values
from tables.blackjack.documents import parse_object
from tables.blackjack.line_values import BONUS_PARTS, MOST_LINES, MOST_SIDE_BETS, SIDE_BET_PARTS
from tables.blackjack.pay_tables import Line
from tables.blackjack.rule_values import PAY_TABLES, hyphenated
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets import BUILT_IN, USUAL_PAYS, SideBet
from tables.errors import Malformed, Phrase, quoted
from tables.wording import pay_lines
from tables.wording.labels import SPOTS, spot_label
from tables.wording.messages import message_of

GAMES = {
    "pairs": SPOTS["pairs"],
    "poker": SPOTS["poker"],
    "over-under": gettext_lazy("Over or under 13"),
}
PARTS = {
    "name": gettext_lazy("Name"),
    "pays": gettext_lazy("Pays"),
    "ranks": gettext_lazy("Exactly these ranks"),
    "total": gettext_lazy("Total"),
    "hard_total": gettext_lazy("Total with aces as 1"),
    "cards_from": gettext_lazy("Fewest cards"),
    "of_a_kind": gettext_lazy("Cards of one rank"),
    "suits": gettext_lazy("Suits"),
    "straight": gettext_lazy("Straight"),
    "bust": gettext_lazy("Bust"),
    "doubled": gettext_lazy("Double"),
    "split": gettext_lazy("Split"),
    "dealer_blackjack": gettext_lazy("Dealer"),
    "plays_on": gettext_lazy("Once it is paid"),
}
_EXAMPLES = {"ranks": "6 7 8", "total": "19, 20", "hard_total": "13"}


class Sheet(msgspec.Struct):
    """One pay table as it is typed. Its `kind` is bonuses, own, or a built-in bet's game."""

    kind: Literal["bonuses", "own", "pairs", "poker", "over-under"]
    lines: Annotated[list[dict[str, Any]], msgspec.Meta(max_length=MOST_LINES)]
    spot: str = ""
    cards: Literal["seat", "seat-and-up", "dealer"] = "seat"

    @property
    def title(self) -> str:
        if self.kind == "own":
            return spot_label(hyphenated(self.spot)) or _("Side bet")
        return _("Bonuses") if self.kind == "bonuses" else str(GAMES[self.kind])

    def read(self) -> Iterator[Line | str]:
        """Yield each line, or else a sentence on what is wrong with it."""
        fixed = [line for bet in BUILT_IN.get(self.kind, ()) for line in bet.lines]
        parts = BONUS_PARTS if self.kind == "bonuses" else SIDE_BET_PARTS
        for place, written in enumerate(self.lines):
            try:
                line = line_values.read_line(written, parts)
            except Malformed as error:
                yield _with_its_label(error)
            else:
                yield fixed[place]._replace(pays=line.pays) if place < len(fixed) else line

    def bets(self) -> list[SideBet]:
        """Return the side bets that this sheet makes, with those of its lines that can be read."""
        lines = [line for line in self.read() if isinstance(line, Line)]
        if self.kind == "own":
            return [SideBet(hyphenated(self.spot), self.cards, tuple(lines))]
        pays = tuple((line.name, line.pays) for line in lines)
        is_whole = [name for name, _odds in pays] == [*USUAL_PAYS.get(self.kind, ())]
        return [bet.paying(pays) for bet in BUILT_IN.get(self.kind, ())] if is_whole else []


class _Sheets(msgspec.Struct):
    sheets: Annotated[list[Sheet], msgspec.Meta(max_length=1 + len(GAMES) + MOST_SIDE_BETS)]


def _with_its_label(error: Malformed) -> str:
    phrase = error.args[0]
    if label := PARTS.get(phrase.values.get("part")):
        phrase = Phrase(phrase.template, **phrase.values | {"part": label})
    return message_of(phrase)


def written(rules: Rules) -> str:
    """Return a rule set's pay tables as the hidden field holds them."""
    data: dict[str, Any] = rules.as_data(every_rule=True)
    sheets = [
        {"kind": game, "lines": [{"name": n, "pays": pays} for n, pays in data[rule].items()]}
        for game, rule in PAY_TABLES.items()
    ]
    sheets += [{"kind": "own", "spot": spot, **bet} for spot, bet in data["own_side_bets"].items()]
    sheets.append({"kind": "bonuses", "lines": data["bonuses"]})
    return msgspec.json.encode({"sheets": sheets}).decode()


def sheets_in(text: str) -> list[Sheet]:
    try:
        return msgspec.convert(parse_object(text), _Sheets).sheets
    except (Malformed, msgspec.ValidationError):
        raise forms.ValidationError(
            _("The pay tables could not be read. Open this page again.")
        ) from None


def as_rules(sheets: list[Sheet]) -> dict[str, Any]:
    """Return the rules that the sheets make up. Raise ValidationError for any wrong lines."""
    if wrong := [
        about_line(sheet.title, number, line)
        for sheet in sheets
        for number, line in enumerate(sheet.read(), 1)
        if isinstance(line, str)
    ]:
        raise forms.ValidationError(wrong)
    rules: dict[str, Any] = {"own_side_bets": {}}
    for sheet in sheets:
        if sheet.kind == "bonuses":
            rules["bonuses"] = sheet.lines
        elif sheet.kind != "own":
            rules[PAY_TABLES[sheet.kind]] = {str(ln["name"]): ln["pays"] for ln in sheet.lines}
        elif (spot := hyphenated(sheet.spot)) in rules["own_side_bets"]:
            twice = Phrase("{name} is given twice.", name=quoted(spot))
            raise forms.ValidationError(message_of(twice))
        else:
            rules["own_side_bets"][spot] = {"cards": sheet.cards, "lines": sheet.lines}
    return rules


def about_line(table: str, number: int, cause: str) -> str:
    return _("Line {number} of {table}: {cause}").format(number=number, table=table, cause=cause)


def for_the_page() -> dict[str, object]:
    """Return what the page builds its sheets from: the fields of a line, and the library."""
    choices = {
        part: [("", "-"), *((str(answer).lower(), words) for answer, words in answers.items())]
        for part, answers in pay_lines.CHOSEN.items()
    }
    choices["plays_on"] = [("", _("the hand is over")), ("true", _("the hand plays on"))]
    only = {part: "bonuses" for part in BONUS_PARTS if part not in SIDE_BET_PARTS}
    only |= {part: "own" for part in SIDE_BET_PARTS if part not in BONUS_PARTS}
    return {
        "conditions": [
            (part, label, choices.get(part), _EXAMPLES.get(part, ""), only.get(part, ""))
            for part, label in PARTS.items()
            if part not in ("name", "pays")
        ],
        "cards": pay_lines.CARDS,
        "games": GAMES,
        "most_lines": MOST_LINES,
        "most_side_bets": MOST_SIDE_BETS,
        "library": {"own": pay_table_library.side_bets(), "bonuses": pay_table_library.bonuses()},
    }
