"""The `basis`: what a tablet needs besides the table's state to forecast its own taps.

It has no face of a card that has left the felt, and none that lies face down.
"""

import hashlib
from collections.abc import Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from time import monotonic

from tables.api import answer_types
from tables.api.answers import other_spots, staff_number, state_answer
from tables.blackjack.cards import FACE_DOWN
from tables.blackjack.hindsight import Known
from tables.blackjack.notation import format_step
from tables.blackjack.rules import Rules
from tables.blackjack.shoe import Shoe
from tables.floor.state import TableState
from tables.records.differences import shown_before
from tables.records.rounds import RecordedRound
from tables.records.rule_sets import PostedRules

STATIC = Path(__file__).parent.parent / "static"
_COPY = ("blackjack", "tablet/forecast")
_SETTINGS = ("burns", "continuous", "approve_corrections", "max_is_for_seat")
_rules_data = lru_cache(maxsize=256)(partial(Rules.as_data, every_rule=True))


@cache
def copy_digest() -> str:
    """Return the digest of the tablet's copy of the rules.

    A tablet that has loaded another copy must not forecast.
    """
    files = sorted(file for folder in _COPY for file in (STATIC / folder).glob("*.js"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def state_for(meta: Mapping[str, str], state: TableState) -> answer_types.StateAnswer:
    """Return the table's state, with the basis if the request's header asks for it."""
    answer = state_answer(state)
    if meta.get("HTTP_PITBOOK_FORECAST") == "1":
        can_forecast = state.posted and not (state.setup.reads or state.strays)
        answer["basis"] = _basis(state) if can_forecast else None
    return answer


def _basis(state: TableState) -> answer_types.BasisAnswer:
    setup, dealer, newest = state.setup, state.dealer, state.setup.posted
    return {
        "copy": copy_digest(),
        "decimals": setup.decimals,
        "posted": _posted(state, state.dealt_by),
        "next_posted": _posted(state, newest) if newest and newest != state.posted else None,
        "settings": {name: getattr(setup, name) for name in _SETTINGS},
        "dealer_number": staff_number(dealer, monotonic() // 60) if dealer else None,
        "shoe": _shoe(state.shoe) if state.shoe else None,
        "cut": state.cut,
        "burn_due": state.burn_due,
        "suspended": state.suspended is not None,
        "round": _round(state, state.current, state.on_felt),
        "previous_round": _round(state, state.previous, state.previous_on_felt),
    }


def _posted(state: TableState, posted: PostedRules) -> answer_types.PostedAnswer:
    return {
        "name": posted.name,
        "digest": posted.digest,
        "rules": _rules_data(posted.rules),
        "other_spots": other_spots(state.setup, posted.rules),
    }


def _shoe(shoe: Shoe) -> answer_types.ShoeAnswer:
    return {"dealt": shoe.dealt, "held": shoe.held}


def _round(
    state: TableState, recorded: RecordedRound | None, on_felt: bool
) -> answer_types.RoundBasisAnswer | None:
    """Return what a tablet needs to go on with a round, or None if it cannot forecast it.

    It cannot if a reader gave any of the cards, or if the server knows the hole card.
    """
    if recorded is None or recorded.read:
        return None
    round, last, decimals = recorded.round, recorded.last, state.setup.decimals
    if recorded.has_a_secret and round.felt.hole not in (None, FACE_DOWN):
        return None
    known = Known.of(recorded.drafts)
    return {
        "rules": None if round.rules == state.dealt_by.rules else _rules_data(round.rules),
        "engine": round.felt.engine,
        "entries": [format_step(entry, decimals) for entry in round.entries],
        "first_shoe": _shoe(round.first_shoe),
        "shoe": _shoe(round.shoe),
        "on_felt": on_felt,
        "early": [line.as_data(decimals) for line in recorded.early],
        "shown": [
            [line.as_data(decimals) for line in each] for each in shown_before(recorded)[::-1]
        ],
        "peeked": recorded.peeked,
        "turned": recorded.turned,
        "has_had_a_card": recorded.has_had_a_card,
        "known_cards": known.cards,
        "known_stakes": sorted(known.stakes),
        "undone_alone": recorded.undone_alone,
        "last_card_time": last.device_time or last.time if last and last.kind == "card" else None,
    }
