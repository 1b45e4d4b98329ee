"""What the editor says of a pay table: each line's chance, and what a side bet leaves the house."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, TypedDict

from django.utils.formats import number_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.admin.pay_table_form import Sheet, about_line
from tables.blackjack.pay_tables import Line, best_first
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets import BUILT_IN, SideBet
from tables.odds import side_bets
from tables.wording import pay_lines
from tables.wording.labels import spot_label
from tables.wording.messages import isolated
from tables.wording.money import decimal_mark, percent

_NEVER = gettext_lazy(
    "This line can never pay. Either no cards meet it, or another line always comes first."
)
_LONGEST_FRACTION = 10**7  # the denominator, beyond which the exact figure helps nobody


class Said(TypedDict):
    text: str
    bad: bool


class LineAnswer(TypedDict):
    words: str
    chance: str
    fault: str


class SheetAnswer(TypedDict):
    lines: list[LineAnswer]
    edges: list[Said]


class Edge(NamedTuple):
    spot: str
    edge: Fraction

    @classmethod
    def of(cls, bet: SideBet, rules: Rules) -> "Edge":
        return cls(bet.spot, side_bets.house_edge(_as_dealt(bet), _without_pay_tables(rules)))

    @property
    def favours_player(self) -> bool:
        return self.edge < 0

    def __str__(self) -> str:
        share = isolated(f"{float(self.edge):.2%}".replace(".", decimal_mark()))
        message = _("{bet}: house edge {share} (exactly {fraction}).")
        if self.edge.denominator > _LONGEST_FRACTION:
            message = _("{bet}: house edge {share}.")
        message = message.format(bet=spot_label(self.spot), share=share, fraction=self.edge)
        warning = _("This pay table favours the player.")
        return f"{message} {warning}" if self.favours_player else message


def favouring_the_player(rules: Rules) -> list[Edge]:
    edges = (Edge.of(bet, rules) for bet in rules.sides.values())
    return [edge for edge in edges if edge.favours_player]


def lines_that_never_pay(rules: Rules) -> Iterator[str]:
    """Yield a sentence for each of the house's own lines that no round could be paid by."""
    tables = [(_("Bonuses"), rules.bonuses, _bonus_chances(rules.bonuses, rules))]
    tables += [(spot_label(b.spot), b.lines, _chances(b, rules)) for b in rules.own_side_bets]
    for title, lines, chances in tables:
        for place in range(len(lines)):
            if _never_pays(lines, place, chances):
                yield about_line(title, place + 1, str(_NEVER))


def answer(sheet: Sheet, game: Rules | None) -> SheetAnswer:
    """Return all that is shown beside a sheet. With no valid game, there are no figures."""
    lines, bets = list(sheet.read()), sheet.bets()
    chances: dict[Line, float | None] = {}
    if game and sheet.kind == "bonuses":
        chances |= _bonus_chances([line for line in lines if isinstance(line, Line)], game)
    for bet in bets if game else ():
        chances |= _chances(bet, game) if game else {}
    is_whole = lines and all(isinstance(line, Line) for line in lines)
    edges = [Edge.of(bet, game) for bet in bets] if game and is_whole else []
    return {
        "lines": [_line(lines, place, chances) for place in range(len(lines))],
        "edges": [{"text": str(edge), "bad": edge.favours_player} for edge in edges],
    }


def _line(
    lines: Sequence[Line | str], place: int, chances: Mapping[Line, float | None]
) -> LineAnswer:
    line = lines[place]
    if isinstance(line, str):
        return {"words": "", "chance": "", "fault": line}
    words = isolated(str(capfirst(pay_lines.conditions(line))))
    if _never_pays(lines, place, chances):
        return {"words": words, "chance": "", "fault": str(_NEVER)}
    return {"words": words, "chance": _in_words(chances.get(line)), "fault": ""}


def _never_pays(
    lines: Sequence[Line | str], place: int, chances: Mapping[Line, float | None]
) -> bool:
    line = lines[place]
    # A built-in line stays even where it cannot come up, as a suited pair in one deck.
    is_own = isinstance(line, Line) and not line.built_in
    return is_own and (line in lines[:place] or chances.get(line) == 0)  # type: ignore[arg-type]


def _in_words(chance: float | None) -> str:
    if not chance:
        return "" if chance is None else percent(0)
    once_in = number_format(round(1 / chance, 1), int(chance > 0.01), force_grouping=True)
    return _("{share}, or 1 in {count}").format(share=percent(chance), count=once_in)


def _chances(bet: SideBet, rules: Rules) -> Mapping[Line, float | None]:
    found = side_bets.chances(_as_dealt(bet), _without_pay_tables(rules))
    return {line: float(chance) for line, chance in found.items()}


def _bonus_chances(lines: Sequence[Line], rules: Rules) -> Mapping[Line, float | None]:
    return {}


def _as_dealt(bet: SideBet) -> SideBet:
    is_built_in = any(bet.spot == each.spot for bets in BUILT_IN.values() for each in bets)
    return bet if is_built_in else bet._replace(lines=best_first(bet.lines))


def _without_pay_tables(rules: Rules) -> Rules:
    """Return only what a side bet's odds hang on, so that typing in another table reuses them."""
    return replace(rules, bonuses=(), own_side_bets=())
