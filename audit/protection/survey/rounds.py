"""A hand history, boiled down to what a survey asks of it."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from unicodedata import normalize

from audit.protection.survey.expectation import expected_main_nets, expected_nets
from audit.protection.survey.game import Game, game_for
from audit.protection.survey.subjects import Who
from tables.blackjack import histories
from tables.blackjack.cards import FACE_DOWN, Card
from tables.blackjack.corrections import puts_card
from tables.blackjack.entries import Correction, Ruling, Step
from tables.blackjack.felt import Felt, Standing
from tables.blackjack.round import Round
from tables.blackjack.spots import BEHIND, BETTORS, MAIN, TIP
from tables.errors import Malformed
from tables.odds.decisions import Choice, made_at, made_in

LONGEST_NAME = 200
_MIX_THE_SHOE = ("reshuffle", "shoe-changed")

History = dict[str, Any]
Steps = list[tuple[Round, Step, Round]]  # each with the round before and after it


@dataclass(slots=True)
class Stake:
    """All that one bettor had in a round, in minor units and from their side."""

    bets: dict[int, int] = field(default_factory=dict)  # first bets that were played out, by seat
    side_bets: dict[str, int] = field(default_factory=dict)  # the same, by spot
    wagered: int = 0
    main: int = 0  # the net of those, with insurance
    side: int = 0
    adjustments: int = 0
    play: float = 0  # what their choices were worth, against the best
    corrections: float = 0  # what changes to the record added to their expectation
    choices: list[Choice] = field(default_factory=list)  # those that they made themselves


@dataclass(slots=True)
class SurveyedRound:
    id: str
    table: str
    shoe: str
    cards: str | None
    shift: str | None
    dealer: str | None
    uncounted: str | None  # why the shoe's cards cannot be counted, if this round shows a reason
    felt: Felt  # as the round ended
    game: Game
    stakes: dict[Who, Stake]
    sitters: dict[int, Who]  # the main bettor on each seat
    gains: dict[int, float]  # what corrections and rulings added to each seat's expectation
    bets: dict[int, int]  # all the first bets on each seat, void ones too
    seen: list[Card]  # none in a round that a ruling closed, whose record may well be wrong
    hole: int | None  # the hole card's place among those
    has_hole_card: bool
    dealer_blackjack: bool | None

    @classmethod
    def of(cls, history: History, decimals: int) -> "SurveyedRound":
        """Play a hand history. Raise Malformed, Refusal or Unplayable if it cannot be played."""
        turns: histories.Turns = []
        round = histories.play(history, decimals, turns)
        table, shoe = table_and_shoe(history)
        felt, game, shift = round.felt, game_for(round.rules), _name(history, "shift")
        bettors = _bettors(history, round, table, shift)
        choices = made_in(round, game) if round.was_corrected else made_at(turns, game)
        seen = [card for card in felt.cards() if card is not FACE_DOWN and round.closing is None]
        has_hole_card = round.rules.hole_card != "none"
        hole = sum(len(hand.cards) for hand in felt.hands) + 1
        mixed = any(isinstance(e, Ruling) and e.name in _MIX_THE_SHOE for e in round.entries)
        bets: dict[int, int] = defaultdict(int)
        for bet in round.bets:
            bets[bet.seat] += bet.amount * (bet.spot in BETTORS)
        is_changed = round.was_corrected or Ruling in map(type, round.entries)
        steps = list(histories.steps(history, round)) if is_changed else []
        return cls(
            id=_name(history, "id") or "",
            table=table,
            shoe=shoe,
            cards=_name(history, "cards"),
            shift=shift,
            dealer=_name(history, "dealer"),
            uncounted=_name(history, "uncounted") or ("reshuffle" if mixed else None),
            felt=felt,
            game=game,
            stakes=_stakes(round, bettors, choices, _corrections(steps, game)),
            sitters={seat: who for (seat, spot), who in bettors.items() if spot == MAIN},
            gains=_gains(steps, game),
            bets=bets,
            seen=seen,
            hole=hole if has_hole_card and hole < len(seen) else None,
            has_hole_card=has_hole_card,
            dealer_blackjack=felt.dealer_blackjack,
        )


def table_and_shoe(history: History) -> tuple[str, str]:
    table, shoe = _name(history, "table"), _name(history, "shoe")
    if table is None or shoe is None:
        raise Malformed("A survey needs the 'table' and the 'shoe' of each round.")
    return table, shoe


def _name(history: History, part: str) -> str | None:
    return _checked(history.get(part), part)


def _checked(name: object, part: str) -> str | None:
    if name is None:
        return None
    if type(name) not in (str, int):
        raise Malformed(f"A name in '{part}' must be text or a whole number.")
    if len(text := str(name)) > LONGEST_NAME:
        raise Malformed(f"A name in '{part}' may have {LONGEST_NAME} characters at most.")
    return normalize("NFC", text).strip() or None


def _bettors(
    history: History, round: Round, table: str, shift: str | None
) -> dict[tuple[int, str], Who]:
    """Return who placed each bet. A side bet or a tip with no name is the main bettor's."""
    is_named = history.get("patrons") is not None
    named = histories.by_spot(history, "patrons", round.rules) if is_named else {}
    bettors = {}
    for seat, _, spot in round.bets:  # a seat's main bet comes first
        if patron := _checked(named.get((seat, spot)), "patrons"):
            bettors[seat, spot] = Who(patron)
        elif spot == MAIN:
            bettors[seat, spot] = Who(table=table, seat=seat, shift=shift)
        else:
            bettors[seat, spot] = Who() if spot in BEHIND else bettors[seat, MAIN]
    return bettors


def _stakes(
    round: Round,
    bettors: dict[tuple[int, str], Who],
    choices: Iterable[Choice],
    corrections: dict[tuple[int, str], float],
) -> dict[Who, Stake]:
    stakes = {who: Stake() for who in bettors.values()}
    is_played = round.closing is None
    played = {h.seat for h in round.felt.hands if is_played and h.standing is not Standing.VOID}
    for seat, amount, spot in round.bets:
        if seat in played and spot in BETTORS:
            stake = stakes[bettors[seat, spot]]
            stake.bets[seat] = stake.bets.get(seat, 0) + amount
            stake.wagered += amount
        elif seat in played and spot != TIP:
            own = stakes[bettors[seat, spot]].side_bets
            own[spot] = own.get(spot, 0) + amount
    for (seat, spot), gain in corrections.items():
        if seat in played and (seat, spot) in bettors:
            stakes[bettors[seat, spot]].corrections += gain
    for line in round.payouts():
        stake = stakes[bettors[line.seat, line.spot]]
        if not line.by_the_rules:
            stake.adjustments += line.net
        elif line.spot in BETTORS:
            stake.main += line.net
        else:
            stake.side += line.net
    with suppress(Malformed):  # a ruling let in a card that no shoe holds
        for choice in choices:
            if choice.hand.seat in played:
                stake = stakes[bettors[choice.hand.seat, choice.wager.spot]]
                stake.play -= choice.cost
                if choice.wager.spot == MAIN:
                    stake.choices.append(choice)
    return stakes


def _corrections(steps: Steps, game: Game) -> dict[tuple[int, str], float]:
    """Return what corrections added to each bettor's expectation in the main game.

    A card that is undone and typed again is a replaced card. So a change is valued only once the
    record has as many cards as it had before, or the round has ended.
    """
    gains: dict[tuple[int, str], float] = defaultdict(float)
    draft = None
    for before, step, after in steps:
        if draft is None and isinstance(step, Correction | Ruling):
            draft = before
        is_made_up = draft and after.closing is None and _cards(after) >= _cards(draft)
        if draft and (is_made_up or after is steps[-1][2]):
            with suppress(Malformed):  # a ruling let in a card that no shoe holds
                old, new = expected_main_nets(draft, game), expected_main_nets(after, game)
                for bettor in old | new:
                    gains[bettor] += new.get(bettor, 0) - old.get(bettor, 0)
            draft = None
    return gains


def _cards(round: Round) -> int:
    return sum(map(puts_card, round.entries))


def _gains(steps: Steps, game: Game) -> dict[int, float]:
    gains: dict[int, float] = defaultdict(float)
    for before, step, after in steps:
        if not isinstance(step, Correction | Ruling):
            continue
        with suppress(Malformed):
            old, new = expected_nets(before, game), expected_nets(after, game)
            for seat in old | new:
                gains[seat] += new.get(seat, 0) - old.get(seat, 0)
    return gains
