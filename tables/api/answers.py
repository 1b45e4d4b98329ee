"""A table's state as the API gives it."""

from functools import lru_cache
from time import monotonic
from typing import cast

from tables.api import answer_types, patron_answers
from tables.api.round_answers import round_answer
from tables.blackjack import choices
from tables.blackjack.entries import PROTECTIONS, SEATED_ACTIONS, Action
from tables.blackjack.felt import Felt
from tables.blackjack.money import format_amount
from tables.blackjack.prompts import Next, next_of
from tables.blackjack.rules import Rules
from tables.blackjack.spots import MAIN
from tables.errors import Phrase
from tables.floor import preconditions
from tables.floor.cards import dealing
from tables.floor.play import owed
from tables.floor.play.shoes import waiting_rules
from tables.floor.setup import Setup
from tables.floor.state import TableState
from tables.models import Staff
from tables.models.game import BLACKJACK
from tables.models.staff import digits_of
from tables.wording.messages import message_of

_RAISES = ("double", "split")


def state_answer(state: TableState) -> answer_types.StateAnswer:
    setup, posted, waiting = state.setup, state.posted, waiting_rules(state)
    return {
        "table": state.table,
        "seq": state.head.seq,
        "currency": setup.currency,
        "game": setup.game or BLACKJACK,
        "rules": posted.name if posted else None,
        "waiting_rules": waiting.name if waiting else None,
        "limits": {"seats": setup.seats, "min_bet": setup.min_bet, "max_bet": setup.max_bet},
        "other_spots": other_spots(setup, posted.rules) if posted else [],
        "equipment": {
            "cards_from": setup.cards_from,
            "offers": _offers_in_the_rules(posted.rules) if posted else [],
            "removed_ranks": list(posted.rules.removed_ranks) if posted else [],
            "suited_spots": _suited_spots(posted.rules) if posted else [],
            "chips": setup.data["chips"],
            "training": setup.training,
            "implied_stands": setup.implied_stands,
            "quick_undo": setup.quick_undo,
            "lone": setup.lone,
            "terminal": setup.terminal,
            "cashes_chips": setup.cashes_chips,
            "patrons": patron_answers.has_patrons(state),
            "markers": patron_answers.markers(state),
        },
        "at": cast(answer_types.PositionAnswer, state.position),
        "strays": _strays(state) if state.strays else [],
        "call": {"id": state.call.seq, "status": state.call.status} if state.call else None,
        "shift": {"id": state.shift} if state.shift else None,
        "dealer": _staff(state.dealer, monotonic() // 60) if state.dealer else None,
        "seated": patron_answers.seated(state),
        "round": round_answer(state.current, setup.chips) if state.current else None,
        "previous_round": round_answer(state.previous, setup.chips) if state.previous else None,
        "next": _next(state),
    }


def _strays(state: TableState) -> list[answer_types.StrayAnswer]:
    typed, first = len(owed.typed_already(state)), state.strays[0]
    return [
        {
            "id": stray.seq,
            "readable": stray.play is not None,
            "cause": stray.cause,
            "kept": stray.kept,
            "typed_already": place < typed,
            "is_new": stray is first and dealing.is_new(state),
            "follows": stray is first and dealing.follows(state),
        }
        for place, stray in enumerate(state.strays)
    ]


@lru_cache(maxsize=4096)
def _staff(staff: int, minute: float) -> answer_types.StaffAnswer:
    """Return a dealer's name and language. The `minute` only makes the cache expire."""
    name, language = Staff.objects.filter(pk=staff).values_list("name", "language")[0]
    return {"id": staff, "name": name, "language": language}


@lru_cache(maxsize=4096)
def staff_number(staff: int, minute: float) -> str | None:
    number = Staff.objects.values_list("number", flat=True).get(pk=staff)
    return number and digits_of(number)


def forget_names() -> None:
    _staff.cache_clear()
    staff_number.cache_clear()
    patron_answers.forget()


def other_spots(setup: Setup, rules: Rules) -> list[answer_types.SpotLimitsAnswer]:
    return [_limits(setup, spot, rules) for spot in rules.spots[1:]]


def _limits(setup: Setup, spot: str, rules: Rules) -> answer_types.SpotLimitsAnswer:
    low, high = (format_amount(amount, setup.decimals) for amount in setup.limits(spot, rules))
    return {"spot": spot, "min_bet": low, "max_bet": high}


def _next(state: TableState) -> answer_types.NextAnswer:
    step, offers, free, rescue = what_is_next(state), [], [], False
    actions = list(dict.fromkeys(action.name for action in step.actions))
    if state.open_round and actions:
        felt = state.open_round.round.felt
        free = [name for name in _RAISES if name in actions and choices.is_free(felt, name)]
        priced = (action for action in step.actions if action.name not in free)
        offers = [offer for action in priced if (offer := _offer(felt, action))]
        rescue = "surrender" in actions and felt.hands[felt.turn].doubled
    return {
        "expects": step.expects,
        "seat": step.seat,
        "hand": step.hand,
        "actions": actions,
        "free": free,
        "rescue": rescue,
        "offers": offers,
        "ranks": list(step.ranks),
        "face_down": step.face_down,
        "suit": cast(answer_types.SuitAnswer, step.suit._asdict()) if step.suit else None,
        "shuffle": _shuffle_is_due(state),
        "prompt": message_of(step.prompt),
    }


def _offers_in_the_rules(rules: Rules) -> list[str]:
    return ["insure"] * (rules.insurance != "none") + ["even-money"] * rules.even_money


def _suited_spots(rules: Rules) -> list[str]:
    """Return the spots whose pay tables name suits. The bonuses count as the main bet's."""
    tables = {MAIN: rules.bonuses} | {spot: bet.lines for spot, bet in rules.sides.items()}
    return [spot for spot, lines in tables.items() if any(line.suits for line in lines)]


def what_is_next(state: TableState) -> Next:
    if lack := preconditions.missing(state):
        return Next(lack.code.removeprefix("no-"), lack.phrase)
    if state.posted is None:
        return Next("buy-ins", Phrase("Enter each buy-in"))
    if state.open_round and state.hole_card_is_due:  # it comes before any card that waits
        return next_of(state.open_round.round)
    if state.is_held and not dealing.follows(state):
        asked = Next("fate", Phrase("What became of the reader's card?"))
        turn = next_of(state.open_round.round) if state.open_round else asked
        return asked._replace(seat=turn.seat, hand=turn.hand)
    if state.burn_due and not state.open_round:
        step = Next("burn", Phrase("Burn a card"), ranks=state.posted.rules.ranks, face_down=True)
    elif state.current and (state.on_felt or state.open_round):
        step = next_of(state.current.round)
    else:
        step = Next("bets", Phrase("Place the bets"))
    # A card that was kept back is the next one, so no other is wanted.
    return step._replace(ranks=(), face_down=False) if state.strays else step


def _shuffle_is_due(state: TableState) -> bool:
    if state.shoe is None or state.setup.continuous:
        return False
    return state.cut or state.shoe.is_spent(state.dealt_by.rules)


def _offer(felt: Felt, action: Action) -> answer_types.OfferAnswer | None:
    """Return the seat, spot and amount that an action is about, or None if it has no amount."""
    if action.name not in (*SEATED_ACTIONS, "double"):
        return None
    hand = felt.hands_of(action.seat)[0] if action.name in PROTECTIONS else felt.hands[felt.turn]
    amount = next(wager.bet for wager in hand.wagers if wager.spot == action.spot)
    if action.name == "insure":
        amount = choices.full_insurance(amount, felt.rules)
    return {
        "seat": hand.seat,
        "spot": action.spot,
        "action": action.name,
        "amount": format_amount(amount, felt.rules.decimals),
    }
