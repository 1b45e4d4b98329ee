"""The shapes of the API's answers, which are also their OpenAPI schema.

A class's docstring is shown in the API's reference.
"""

from typing import Any, Literal, NotRequired, TypedDict


class ChipsAnswer(TypedDict):
    value: str
    count: int


class PayoutAnswer(TypedDict):
    """One decided wager, from the player's side.

    `line` is the house's name for the line of a pay table that paid. `free` is what the house
    staked, beside the player's `stake`.
    """

    seat: int
    spot: str
    kind: str
    hand: int | None
    stake: str
    outcome: Literal["win", "lose", "push", "void"]
    reason: str
    net: str
    exact: str
    line: NotRequired[str]
    free: NotRequired[str]
    early: bool
    chips: list[ChipsAnswer]


class SpotAnswer(TypedDict):
    spot: str
    amount: str


class StakeAnswer(SpotAnswer):
    free: NotRequired[str]


class HandAnswer(TypedDict):
    cards: list[str]
    total: int
    soft: bool
    stake: str
    free: NotRequired[str]
    other_stakes: list[StakeAnswer]
    standing: str


class SeatAnswer(TypedDict):
    seat: int
    bet: str
    insurance: str | None
    other_bets: list[SpotAnswer]
    other_insurance: list[SpotAnswer]
    hands: list[HandAnswer]
    payouts: list[PayoutAnswer]
    net: str | None


class DealerHandAnswer(TypedDict):
    cards: list[str]
    total: int
    soft: bool


class DifferenceAnswer(TypedDict):
    before: str
    net: str
    chips: list[ChipsAnswer]


class ChangeAnswer(DifferenceAnswer):
    """A bet whose result a correction changed.

    `before` is what was last due, and `net` is what is left to pay if the chips followed that.
    `earlier` has the same for any older results.
    """

    seat: int
    spot: str
    earlier: list[DifferenceAnswer]


class RoundAnswer(TypedDict):
    """A round. A finished one stays in the state until the next round or shift begins.

    After a correction, `dropped` counts the entries that no longer fit.
    """

    id: str
    status: str
    step: int
    dealer: DealerHandAnswer
    seats: list[SeatAnswer]
    change: list[ChangeAnswer]
    dropped: int


class LineAnswer(TypedDict):
    position: int
    play: str
    seat: int | None
    hand: int | None
    hit: bool


class PastRoundAnswer(RoundAnswer):
    entries: list[LineAnswer]


class RoundsAnswer(TypedDict):
    rounds: list[PastRoundAnswer]


class ReadingAnswer(TypedDict):
    """One way to read a correction. Its `round` is null if it would give away the hole card."""

    correction: str
    round: PastRoundAnswer | None


class PreviewAnswer(TypedDict):
    readings: list[ReadingAnswer]


class OfferAnswer(TypedDict):
    seat: int | None
    spot: str
    action: str
    amount: str


class SuitAnswer(TypedDict):
    seat: int | None
    rank: str
    hand: int | None
    place: int  # among that hand's cards, or the dealer's, from 0


class NextAnswer(TypedDict):
    """What the table is waiting for.

    Before play, `expects` is `shift`, `recording`, `dealer`, `shoe` or `burn`. In play it is
    `bets`, `card`, `insurance`, `peek`, `decision` or `suit`, or `fate` while a reader's card holds
    the table. A counted table expects `buy-ins`.

    `ranks` lists the ranks that may come, and `offers` prices each insurance and double. `free`
    lists the actions that the house stakes, and with `rescue` a surrender takes a double back.
    `suit` names a card whose suit is wanted. Play may go on meanwhile, unless `expects` is `suit`.
    """

    expects: str
    seat: int | None
    hand: int | None
    actions: list[str]
    free: list[str]
    rescue: bool
    offers: list[OfferAnswer]
    ranks: list[str]
    face_down: bool
    suit: SuitAnswer | None
    shuffle: bool
    prompt: str


class ShiftAnswer(TypedDict):
    id: int


class StaffAnswer(TypedDict):
    id: int
    name: str
    language: str


class SpotLimitsAnswer(TypedDict):
    spot: str
    min_bet: str
    max_bet: str


class LimitsAnswer(TypedDict):
    seats: int
    min_bet: str
    max_bet: str


class ChipAnswer(TypedDict):
    value: str
    colour: str


class EquipmentAnswer(TypedDict):
    """The table's settings. `suited_spots` are those whose payout can depend on a suit."""

    cards_from: str
    offers: list[str]
    removed_ranks: list[str]
    suited_spots: list[str]
    chips: list[ChipAnswer]
    training: bool
    implied_stands: bool
    quick_undo: bool
    lone: bool
    terminal: bool
    cashes_chips: bool
    patrons: bool
    markers: str


class SeatedAnswer(TypedDict):
    """Who is on a seat: their card number, or null for someone who was turned away."""

    seat: int
    spot: str
    patron: str | None


class PositionAnswer(TypedDict):
    shift: int | None
    round: str | None
    step: int


class StrayAnswer(TypedDict):
    """A reader's card that waits for its fate.

    `typed_already` marks one that could be a card that was typed, and `is_new` one that cannot.
    With `follows`, a client that has nothing else to send may deal it without asking the dealer.
    """

    id: int
    readable: bool
    cause: str
    kept: bool
    typed_already: bool
    is_new: bool
    follows: bool


class CallAnswer(TypedDict):
    id: int
    status: str


class ShoeAnswer(TypedDict):
    dealt: int
    held: str | None


class PostedAnswer(TypedDict):
    name: str
    digest: str
    rules: dict[str, Any]
    other_spots: list[SpotLimitsAnswer]


class RoundBasisAnswer(TypedDict):
    rules: dict[str, Any] | None
    engine: int
    entries: list[str]
    first_shoe: ShoeAnswer
    shoe: ShoeAnswer
    on_felt: bool
    early: list[dict[str, Any]]
    shown: list[list[dict[str, Any]]]
    peeked: bool
    turned: bool
    has_had_a_card: bool
    known_cards: int
    known_stakes: list[str]
    undone_alone: bool
    last_card_time: str | None


class BasisAnswer(TypedDict):
    """What the tablet needs to work out play offline.

    It is null where cards are read. Its fields may change in any release.
    """

    copy: str
    decimals: int
    posted: PostedAnswer
    next_posted: PostedAnswer | None
    settings: dict[str, bool]
    dealer_number: str | None
    shoe: ShoeAnswer | None
    cut: bool
    burn_due: bool
    suspended: bool
    round: RoundBasisAnswer | None
    previous_round: RoundBasisAnswer | None


class StateAnswer(TypedDict):
    """A table's state. `waiting_rules` names the rule set of the next shoe, if it is new."""

    table: str
    seq: int
    currency: str
    game: str
    rules: str | None
    waiting_rules: str | None
    limits: LimitsAnswer
    other_spots: list[SpotLimitsAnswer]
    equipment: EquipmentAnswer
    at: PositionAnswer
    strays: list[StrayAnswer]
    call: CallAnswer | None
    shift: ShiftAnswer | None
    dealer: StaffAnswer | None
    seated: list[SeatedAnswer]
    round: RoundAnswer | None
    previous_round: RoundAnswer | None
    next: NextAnswer
    basis: NotRequired[BasisAnswer | None]


class PairedAnswer(TypedDict):
    table: str
    token: str
