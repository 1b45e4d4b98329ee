"""Beginning a round, and what all of its steps share."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from msgspec.structs import replace

from tables import blackjack
from tables.blackjack.hindsight import adds_stake
from tables.blackjack.round import Round
from tables.blackjack.shoe import Shoe
from tables.blackjack.spots import BETTORS, Bet
from tables.errors import Refusal
from tables.floor import clocks, preconditions
from tables.floor.kinds import Consequence, Sender, TablePayload
from tables.floor.play.shoes import ShoeStarted
from tables.floor.snapshots import carry_if_due
from tables.floor.state import TableState
from tables.records.envelope import Record, Unreadable
from tables.records.rounds import Opening, RecordedRound, StoredBet, stored_bets
from tables.wording.money import text_money
from tables.wording.steps import notation_in_words, place


class RoundBegun(Opening, TablePayload):
    """The bets that begin a round. Its base `Opening` has all that a replay needs."""

    kind = "round"
    is_dealing = True
    joins_open_round = True

    excluded: list[int] = []  # the patrons who were turned away, and are dealt to all the same
    confirms_hits: bool = False  # its tablet will say whether a reader's card is a hit

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        preconditions.ready(state)
        preconditions.not_held(state, sender)
        preconditions.between_rounds(state)
        if state.burn_due:
            raise Refusal("burn-needed", "Burn a card first.")
        bets, then = self.placed(state.setup.decimals), clocks.as_it_happened(state, sender)
        for bet in bets:
            at_the_table(then, bet)
        outside = [bet for bet in bets if outside_limits(then, bet, bets)]
        if outside and not sender.approver:
            # A tablet that was away cannot have heard of new limits, and its cards are long dealt.
            # One that sends a reason has heard of them.
            known = then if sender.reason else clocks.as_last_heard(state, sender)
            for bet in outside:
                if outside_limits(known, bet, bets) and (no := outside_limits(then, bet, bets)):
                    raise no
        # A continuous shuffler has no next shoe for new rules to wait for.
        if state.setup.continuous and state.dealt_by.data != then.setup.rule_set:
            shoe = ShoeStarted(burn=False).as_it_began(state, sender)
            return [shoe, *self.check(shoe.shuffled(state), sender)]
        pinned = replace(
            self,
            outside_limits=bool(outside),
            rules=state.dealt_by.digest,
            currency=state.setup.currency,
            engine=blackjack.ENGINE_VERSION,
            excluded=_excluded(state, bets),
        )
        waived = LimitsWaived(stored_bets(outside, state.setup.decimals))
        is_unapproved = sender.alone or (outside and not sender.approver)
        return [*([waived] if is_unapproved else []), *carry_if_due(state), pinned]

    def effect(self, state: TableState, record: Record) -> TableState:
        shoe = state.shoe
        if shoe and state.setup.continuous:
            shoe, state = Shoe(held=shoe.held), state._replace(tags=())
        current = RecordedRound.begin(record, self, state.dealt_by.rules, shoe)
        return state._replace(
            current=current,
            shoe=current.round.shoe,
            on_felt=True,
            rounds=state.rounds + 1,
            call=None,
            previous=state.current,
            previous_on_felt=state.on_felt and not state.setup.continuous,
            began_midway=state.began_midway and state.current is None,
            moved_on=record.time,
            confirms_hits=self.confirms_hits,
        )

    def sentence(self) -> str:
        return _("Bets {bets}").format(bets=_in_words(self.bets))

    def exception(self, record: Record) -> str | None:
        return "excluded" if self.excluded else "ruling" if record.approver else None


class LimitsWaived(Consequence):
    """Bets outside the limits that no supervisor approved.

    It is a separate event so that the review queue need not read every round.
    """

    kind = "limits-waived"

    bets: list[StoredBet]

    def effect(self, state: TableState, record: Record) -> TableState:
        return state

    def sentence(self) -> str:
        return _("Bets outside the limits are accepted: {bets}").format(bets=_in_words(self.bets))

    def exception(self, record: Record) -> str:
        return "ruling"

    def worth_alone(self, state: TableState) -> int:
        return sum(bet.placed(state.setup.decimals).amount for bet in self.bets)


def _in_words(bets: Sequence[StoredBet]) -> str:
    return "; ".join(f"{place(bet.seat, bet.spot)}: {text_money(bet.amount)}" for bet in bets)


def _excluded(state: TableState, bets: Sequence[Bet]) -> list[int]:
    flagged = (each for each in state.seated if each.excluded)
    return [s.patron for s in flagged if any((b.seat, b.spot) == (s.seat, s.spot) for b in bets)]


class RoundPayload(TablePayload):
    """A card, an action, a correction or a ruling. The engine plays it, from its notation."""

    is_dealing = True

    def effect(self, state: TableState, record: Record) -> TableState:
        before, shoe = state.current, state.shoe
        if before is None:
            raise Unreadable("it belongs to no round")
        after = before.after(record)
        if shoe and state.on_felt:
            shoe = shoe.following(before.round.shoe, after.round.shoe)
        if after.payouts != before.payouts:
            state = state._replace(
                hand_win=state.hand_win + after.hand_win - before.hand_win,
                adjustments=state.adjustments + after.adjustments - before.adjustments,
            )
        if after.has_had_a_card and not before.has_had_a_card:
            state = state._replace(previous=None, began_midway=False)
        moved_on = state.moved_on if after.step in after.read else record.time
        return state._replace(current=after, shoe=shoe, call=None, moved_on=moved_on)

    def completed(self, record: Record, before: TableState, after: TableState) -> Record:
        old, new = before.current, after.current
        if old is None or new is None:
            return record
        return record._replace(
            subject=new.id,
            step=new.step,
            status=None if new.is_open else new.status,
            paid=new.paid_since(old) or None,
            taken_back=old.paid_since(new) or None,
        )


class ActionTaken(RoundPayload):
    kind = "action"
    handles_chips = True

    play: str
    seat: int | None = None  # with a decision, the seat that its sender believes to be in turn
    implied: bool = False  # a stand that the table took for granted, and nobody tapped

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        preconditions.ready(state)
        if not state.hole_card_is_due:  # which no card that waits can be
            preconditions.not_held(state, sender)
        felt = open_round(state).felt
        if self.seat not in (None, felt.hands[felt.turn].seat):
            raise Refusal("wrong-seat", "It is not seat {seat}'s turn.", seat=self.seat)
        if state.current and _is_with_hindsight(self.play, state.current):
            # It goes in as a correction, which wants a supervisor and is listed and weighed.
            play = f"insert@{len(state.current.round.entries) + 1}={self.play}"
            return TablePayload.parse("correction", {"play": play}).check(state, sender)
        return [self]

    def sentence(self) -> str:
        return _("Stand, by the next card") if self.implied else notation_in_words(self.play)


def _is_with_hindsight(play: str, recorded: RecordedRound) -> bool:
    """Return whether this action adds a stake before a card that was entered and then undone."""
    if not recorded.drafts:
        return False
    after = recorded.playing(play, is_change=False)
    return adds_stake(recorded.drafts, recorded.round, after.round)


def open_round(state: TableState) -> Round:
    if state.open_round is None:
        raise Refusal("no-round", "No round is open. Place the bets first.")
    return state.open_round.round


def at_the_table(state: TableState, bet: Bet) -> None:
    if bet.seat > state.setup.seats:
        raise Refusal("no-such-seat", "This table has {seats} seats.", seats=state.setup.seats)


def outside_limits(state: TableState, bet: Bet, bets: Sequence[Bet]) -> Refusal | None:
    rules, (seat, amount, spot) = state.dealt_by.rules, bet
    low, high = state.setup.limits(spot, rules)
    values = {"seat": seat, "amount": rules.money(amount), "high": rules.money(high)}
    if spot in rules.spots and not low <= amount <= high:
        return Refusal(
            "outside-limits",
            "Seat {seat} bets {amount} ({spot}), but the limits are {low} to {high}.",
            spot=spot,
            low=rules.money(low),
            **values,
        )
    total = sum(each.amount for each in bets if each.seat == seat and each.spot in BETTORS)
    if spot in BETTORS and state.setup.max_is_for_seat and total > high:
        return Refusal(
            "outside-limits",
            "The bets on seat {seat} come to {amount}, but a seat's maximum is {high}.",
            **values | {"amount": rules.money(total)},
        )
    return None
