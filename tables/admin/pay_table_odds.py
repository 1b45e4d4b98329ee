"""What the editor says of a pay table: each line's chance, and what a side bet leaves the house."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, TypedDict

from django.utils.formats import number_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.admin.pay_table_form import Sheet, about_line
from tables.blackjack.pay_tables import Line, PayTable, best_first
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets import SideBet
from tables.errors import Malformed
from tables.odds import side_bets
from tables.wording import pay_lines
from tables.wording.labels import spot_label
from tables.wording.messages import isolated
from tables.wording.money import decimal_mark, percent

_NEVER = gettext_lazy(
    "This line can never pay. Either no cards meet it, or another line always comes first."
)
_LONGEST_FRACTION = 10**7  # the denominator, beyond which the exact figure helps nobody


class EdgeAnswer(TypedDict):
    text: str
    bad: bool


class LineAnswer(TypedDict):
    words: str
    chance: str
    fault: str


class SheetAnswer(TypedDict):
    lines: list[LineAnswer]
    edges: list[EdgeAnswer]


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
    tables = [(_("Bonuses"), _unpaid_bonuses(rules))]
    tables += [(spot_label(b.spot), _unpaid(_chances(b, rules))) for b in rules.own_side_bets]
    for title, unpaid in tables:
        for number in sorted(int(line.name) for line in unpaid):
            yield about_line(title, number, str(_NEVER))


def answer(sheet: Sheet, game: Rules | None) -> SheetAnswer:
    """Return all that is shown beside a sheet. With no valid game, there are no figures."""
    read = list(sheet.read())
    lines = [line for line in read if isinstance(line, Line)]
    figures = _figures(sheet, lines, game) if game else {}
    numbered = iter(_numbered(lines))
    answers = [
        LineAnswer(words="", chance="", fault=line)
        if isinstance(line, str)
        else _line(line, figures.get(next(numbered), ""))
        for line in read
    ]
    edges = [Edge.of(bet, game) for bet in sheet.bets()] if game and lines and lines == read else []
    return {"lines": answers, "edges": [{"text": str(e), "bad": e.favours_player} for e in edges]}


def _line(line: Line, chance: str | None) -> LineAnswer:
    words = isolated(str(capfirst(pay_lines.conditions(line))))
    return {"words": words, "chance": chance or "", "fault": str(_NEVER) if chance is None else ""}


def _figures(sheet: Sheet, lines: list[Line], game: Rules) -> Mapping[Line, str | None]:
    """Return each numbered line's chance in words, or None if it can never pay."""
    if sheet.kind != "bonuses":
        chances = {ln: n for bet in sheet.bets() for ln, n in _chances(bet, game).items()}
        unpaid = _unpaid(chances)
        return {line: None if line in unpaid else _in_words(n) for line, n in chances.items()}
    with suppress(Malformed):  # other rules may forbid bonuses, which saving will explain
        written = {"bonuses": [line.as_data() for line in _numbered(lines)]}
        return _bonus_figures(Rules.parse(game.as_data() | written, game.decimals))
    return {}


def _bonus_figures(rules: Rules) -> dict[Line, str | None]:
    from tables.odds import bonuses  # late, so that dealing never loads NumPy

    unpaid = _unpaid_bonuses(rules)
    return {
        line: None if line in unpaid else _in_words(chance)
        for line, chance in bonuses.chances(rules).items()
    }


def _unpaid_bonuses(rules: Rules) -> list[Line]:
    """Return the numbered lines that no way of playing reaches, however unwise."""
    if not rules.bonuses:
        return []
    from tables.odds import bonuses

    return bonuses.never_paid(replace(rules, bonuses=_numbered(rules.bonuses)))


def _unpaid(chances: Mapping[Line, float]) -> list[Line]:
    # A built-in line stays even where it cannot come up, as a suited pair in one deck.
    return [line for line, chance in chances.items() if not (chance or line.built_in)]


def _in_words(chance: float) -> str:
    if not chance:
        return percent(0)
    once_in = number_format(round(1 / chance, 1), int(chance > 0.01), force_grouping=True)
    return _("{share}, or 1 in {count}").format(share=percent(chance), count=once_in)


def _chances(bet: SideBet, rules: Rules) -> dict[Line, float]:
    found = side_bets.chances(_as_dealt(bet), _without_pay_tables(rules))
    return {line: float(chance) for line, chance in found.items()}


def _numbered(lines: Iterable[Line]) -> PayTable:
    """Return the house's own lines with numbers for names.

    Two lines that are alike then stay apart, and typing a name reuses the odds.
    """
    return tuple(ln if ln.built_in else ln._replace(name=str(n)) for n, ln in enumerate(lines, 1))


def _as_dealt(bet: SideBet) -> SideBet:
    is_built_in = any(line.built_in for line in bet.lines)
    return bet if is_built_in else bet._replace(lines=best_first(_numbered(bet.lines)))


def _without_pay_tables(rules: Rules) -> Rules:
    """Return only what a side bet's odds hang on, so that typing in another table reuses them."""
    return replace(rules, bonuses=(), own_side_bets=())
