"""How a round's results differ from those that the screen gave before it was corrected.

Only the dealer knows which of them the chips followed, so each is kept until the next deal.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tables.blackjack.settlement import Payout
from tables.records.rounds import RecordedRound

Place = tuple[int, str]  # a seat and a spot


class Difference(NamedTuple):
    before: int  # what the screen had as due to the bettor
    net: int  # what is left to pay out, if the chips followed that


def differences(recorded: RecordedRound) -> dict[Place, list[Difference]]:
    """Return the differences of each bet that has any, the latest first."""
    if not recorded.drafts or any(line.kind == "as-paid" for line in recorded.payouts):
        return {}
    shown = shown_before(recorded)
    places = {(line.seat, line.spot) for lines in (recorded.payouts, *shown) for line in lines}
    found = {place: list(dict.fromkeys(_at(place, shown, recorded))) for place in sorted(places)}
    return {place: each for place, each in found.items() if each}


def shown_before(recorded: RecordedRound) -> list[tuple[Payout, ...]]:
    """Return each set of payouts that stood before a change, once, the latest first."""
    return list(dict.fromkeys(tuple(draft.payouts()) for draft in reversed(recorded.drafts)))


def _at(
    place: Place, shown: Sequence[Sequence[Payout]], recorded: RecordedRound
) -> Iterator[Difference]:
    now = [line for line in recorded.payouts if (line.seat, line.spot) == place]
    done = [line for line in now if line in recorded.early]
    for age, lines in enumerate(shown):
        then = [line for line in lines if (line.seat, line.spot) == place]
        if _mispays(then) < _mispays(now):
            return  # a mispay says what the chips did
        is_changed = any(line not in now for line in then) or (age == 0 and recorded.just_changed)
        if is_changed and (net := sum(line.net for line in now) - sum(line.net for line in then)):
            yield Difference(sum(line.net for line in then if line not in done), net)


def _mispays(lines: Sequence[Payout]) -> int:
    return sum(line.kind == "mispay" for line in lines)
