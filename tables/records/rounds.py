"""A round as the trail knows it: rebuilt from its own events and its rule set, and nothing else."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Self

import msgspec

from tables import blackjack
from tables.blackjack import corrections, settlement
from tables.blackjack.cards import FACE_DOWN, Card
from tables.blackjack.felt import Stage
from tables.blackjack.money import format_amount, parse_amount, parse_net
from tables.blackjack.notation import parse_step
from tables.blackjack.round import Round
from tables.blackjack.rules import Rules
from tables.blackjack.settlement import Payout
from tables.blackjack.shoe import Shoe
from tables.blackjack.spots import SPOT_NAME, Bet
from tables.errors import Malformed, Refusal
from tables.frozen import Frozen
from tables.records.envelope import Data, Record, Unreadable
from tables.records.payloads import Amount, decoded

# A bundle is checked from these alone, so the two lists are part of the format.
PLAY_KINDS = frozenset({"card", "action"})
STEP_KINDS = PLAY_KINDS | {"correction", "ruling"}

QUICK_UNDO = "quick-undo"

# What a stored event raises if it was tampered with, or written by a later release. Any other
# error is a fault in Pitbook, and must not be taken for a damaged trail.
UNPLAYABLE = (Unreadable, Refusal, Malformed)

# A table's stakes and results are the same few amounts again and again.
_amount, _net = lru_cache(4096)(parse_amount), lru_cache(4096)(parse_net)


class StoredBet(msgspec.Struct):
    seat: int
    spot: str
    amount: Amount

    def __post_init__(self) -> None:
        if not SPOT_NAME.fullmatch(self.spot):
            raise Unreadable(f"it has a bet on {self.spot!r}, which is unknown here")

    @classmethod
    def of(cls, bet: Bet, decimals: int) -> Self:
        return cls(bet.seat, bet.spot, format_amount(bet.amount, decimals))

    def placed(self, decimals: int) -> Bet:
        return Bet(self.seat, _amount(self.amount, decimals), self.spot)


class StoredPayout(msgspec.Struct):
    """What every line of an event's `paid` and `taken_back` states. Later ones may state more."""

    seat: int
    spot: str
    kind: str
    hand: int | None
    stake: Amount
    outcome: str
    reason: str
    net: Amount
    exact: str
    line: str = ""
    free: Amount | None = None

    @classmethod
    def listed(cls, lines: list[Data] | None) -> list["StoredPayout"]:
        return decoded(lines, list[StoredPayout]) if lines else []

    def paid(self, decimals: int) -> Payout:
        stake, net = _amount(self.stake, decimals), _net(self.net, decimals)
        line = Payout(self.seat, self.spot, self.kind, self.hand, stake, self.reason, net)
        if self.line or self.free:
            return line._replace(line=self.line, free=parse_amount(self.free or 0, decimals))
        return line


class Opening(msgspec.Struct, omit_defaults=True):
    """What a round's first event says. The table adds all but the bets as it admits them."""

    bets: list[StoredBet]
    outside_limits: bool = False
    rules: str = ""  # the rule set's digest
    currency: str = ""
    engine: int = 0

    def placed(self, decimals: int) -> list[Bet]:
        return [bet.placed(decimals) for bet in self.bets]


class Played(msgspec.Struct):
    """All that a replay needs from an event of one of the STEP_KINDS."""

    play: str
    read: bool = False
    alone: str | None = None


class LastEvent(Frozen, frozen=True, gc=False):
    kind: str
    time: str
    device: int | None
    device_time: str | None


class RecordedRound(Frozen, frozen=True):
    """A round with what its events add to it. Threads share one, so never play on its `round`."""

    id: str
    shift: int | None
    dealer: int | None  # who began it
    round: Round
    payouts: tuple[Payout, ...] = ()
    read: frozenset[int] = frozenset()  # the steps that a reader gave
    # What the table has learnt of the hole card. No undo makes it forget.
    peeked: bool = False
    turned: bool = False
    just_changed: bool = False  # the last step was a correction or a ruling
    dropped: int = 0  # the entries that no longer fitted after it
    early: tuple[Payout, ...] = ()  # once the last card is out: those decided before it
    # No undo makes the table forget these either.
    has_had_a_card: bool = False
    undone_alone: bool = False  # the dealer has used the one quick undo of this round
    last: LastEvent | None = None
    # The record as it stood before each correction and ruling, once a card had been out.
    drafts: tuple[Round, ...] = ()

    @classmethod
    def begin(
        cls, record: Record, opening: Opening, rules: Rules, shoe: Shoe | None = None
    ) -> Self:
        if not 1 <= opening.engine <= blackjack.ENGINE_VERSION:
            raise Unreadable(f"it needs engine version {opening.engine}")
        round = Round.begin(rules, opening.placed(rules.decimals), shoe, opening.engine)
        return cls(f"{record.stream}-{record.seq}", record.shift, record.by, round)

    def after(self, record: Record) -> Self:
        played = decoded(record.entry, Played)
        return self.playing(played.play, record.kind not in PLAY_KINDS, played, record)

    def playing(
        self, play: str, is_change: bool, how: Played | None = None, record: Record | None = None
    ) -> Self:
        """Return this round after a step, which need not have an event yet."""
        step = parse_step(play, self.round.rules.decimals)
        corrected = corrections.after(self.round, step)
        round, felt = corrected.round, corrected.round.felt
        is_dealing = felt.stage is Stage.DEAL and isinstance(step, Card)  # which decides nothing
        is_played = felt.stage is Stage.OVER
        was_played = is_played and self.round.felt.stage is Stage.OVER
        shown_at_the_end = is_played and felt.hole not in (None, FACE_DOWN)
        return type(self)(
            self.id,
            self.shift,
            self.dealer,
            round,
            self.payouts if is_dealing else tuple(round.payouts()),
            self.read | {round.steps} if how and how.read else self.read,
            self.peeked or (felt.dealer_blackjack is not None and felt.dealer[0].points in (1, 10)),
            self.turned or len(felt.dealer) > felt.cards_before_players or shown_at_the_end,
            is_change,
            len(corrected.dropped),
            self.early if was_played else self.payouts if is_played else (),
            self.has_had_a_card or bool(felt.cards()),
            self.undone_alone or (how is not None and how.alone == QUICK_UNDO),
            record and LastEvent(record.kind, record.time, record.device, record.device_time),
            (*self.drafts, self.round) if is_change and self.has_had_a_card else self.drafts,
        )

    @property
    def step(self) -> int:
        return self.round.steps

    @property
    def is_open(self) -> bool:
        return not self.round.is_over

    @property
    def has_a_secret(self) -> bool:
        return self.is_open and len(self.round.felt.dealer) < 2

    @property
    def status(self) -> str:
        return "open" if self.is_open else "void" if self.round.is_void else "settled"

    @property
    def hand_win(self) -> int:
        return settlement.hand_win(self.payouts)

    @property
    def adjustments(self) -> int:
        return -sum(payout.net for payout in self.payouts if not payout.by_the_rules)

    def paid_since(self, other: Self) -> list[Data]:
        """Return the payouts that this round has and `other` lacks, as they are stored."""
        if self.payouts == other.payouts:
            return []
        decimals = self.round.rules.decimals
        return [p.as_data(decimals) for p in self.payouts if p not in other.payouts]


def stored_bets(bets: Iterable[Bet], decimals: int) -> list[StoredBet]:
    return [StoredBet.of(bet, decimals) for bet in bets]
