"""Cards by where they came from. One that a reader gave has left the shoe, so it is never lost."""

from tables.blackjack.cards import FACE_DOWN, parse_card
from tables.blackjack.felt import Stage
from tables.blackjack.refusals import Phrase, Refusal
from tables.floor.acts import Act, Origin
from tables.floor.policy import needs, play
from tables.floor.state import TableState
from tables.models.code_map import CUT
from tables.trail.records import Data

FATES = ("deal", "keep", "accept", "burn", "misread")
MAX_STRAYS = 100
LATE = 30  # seconds


def card(state: TableState, act: Act, origin: Origin) -> list[Act]:
    if act.entry["play"] == CUT:
        needs.open_shift(state)
        return [Act("cut", {name: value for name, value in act.entry.items() if name != "play"})]
    if not act.entry.get("read"):
        if state.strays:
            raise needs.held()
        return [play.card(state, act.entry | {"typed": True} if state.setup.reads else act.entry)]
    try:
        return [_read(state, act.entry, origin)]
    except Refusal as refusal:
        if state.shift is None or state.suspended or len(state.strays) >= MAX_STRAYS:
            raise
        return [Act("stray", act.entry | {"cause": refusal.code})]


def _read(state: TableState, entry: Data, origin: Origin) -> Act:
    if state.strays:
        raise needs.held()
    if entry["play"] is None:
        raise Refusal("unreadable", "The reader's code is not in the table's code map.")
    act = play.card(state, entry)
    if dealt := state.open_round:
        round, stage = dealt.round, dealt.round.felt.stage
        if stage in (Stage.PEEK, Stage.REVEAL) and round.hole_mark not in dealt.read:
            raise Refusal("hole-card-first", "The hole card has to be entered first.")
        # While it waited, the dealer's decisions may have been waiting too, on the tablet.
        if stage is Stage.DECISION and origin.waited > LATE:
            raise Refusal("late", "The card came too late to be taken for a hit.")
        if refusal := round.objection(parse_card(entry["play"])):
            raise refusal
    return act


def fate(state: TableState, act: Act, origin: Origin) -> list[Act]:
    """Say what became of the oldest stray card."""
    stray = state.strays[0] if state.strays else None
    if stray is None or act.entry.get("stray", stray.seq) != stray.seq:
        raise Refusal("no-stray", "No such card from the reader is waiting.")
    said = {"stray": stray.seq, "fate": act.entry["fate"]}
    given = act.entry.get("play")
    if said["fate"] in ("accept", "burn", "misread") or (given and stray.play):
        needs.approval(origin, Phrase("A supervisor has to approve a change to a reader's card."))
    source = {"typed": True} if given else {"read": True}
    entry: Data = {"play": given or stray.play, "raw": stray.raw, **source}
    match said["fate"]:
        case "deal" | "accept" if entry["play"] is None:
            raise Refusal("unreadable", "The card could not be read. Say which it is.")
        case "deal":
            return [Act("fate", said), play.card(state, entry)]
        case "accept":
            dealt = play.card(state, entry)
            if dealt.kind != "card" or entry["play"] == str(FACE_DOWN):
                return [Act("fate", said), dealt]
            return [
                Act("fate", said),
                Act("ruling", entry | {"play": f"accept-card={entry['play']}"}),
            ]
        case "keep":
            return [Act("fate", said)]
    return [Act("fate", said | entry)]
