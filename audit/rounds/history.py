"""A round's events as a hand history, corrections and all."""

from collections.abc import Iterable

from tables.blackjack.spots import format_address
from tables.records.envelope import Data, Record
from tables.records.payloads import decoded
from tables.records.rounds import STEP_KINDS, Opening, Played


def as_history(first: Record, records: Iterable[Record], rules: Data) -> Data:
    opening = decoded(first.entry, Opening)
    steps = (decoded(record.entry, Played) for record in records if record.kind in STEP_KINDS)
    return {
        "id": first.subject,
        "bets": {format_address(bet.seat, bet.spot): bet.amount for bet in opening.bets},
        "play": " ".join(step.play for step in steps),
        "rules": rules,
        "engine": opening.engine,
    }
