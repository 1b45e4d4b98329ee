"""Each payout in a sentence, from the rules that the round was dealt under."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack import claims
from tables.blackjack.cards import count
from tables.blackjack.claims import Claim
from tables.blackjack.money import format_exact
from tables.blackjack.pay_tables import NO_LINE, PayTable
from tables.blackjack.round import Round
from tables.blackjack.settlement import ADJUSTMENTS, PAY_TABLE, Payout
from tables.blackjack.spots import Bet, is_side
from tables.wording.money import decimal_mark, money, signed
from tables.wording.pay_lines import described, odds
from tables.wording.steps import in_words, place

_INSURANCE = {
    "dealer-blackjack": gettext_lazy(
        "Insurance {stake} pays 2:1, because the dealer had blackjack"
    ),
    "no-dealer-blackjack": gettext_lazy(
        "Insurance {stake} loses, because the dealer had no blackjack"
    ),
    "void": gettext_lazy("Insurance {stake} goes back, because a supervisor voided it"),
}
_BETS = {
    "blackjack": gettext_lazy("Bet {stake} pays {odds}, because the hand is a blackjack"),
    "both-blackjack": gettext_lazy("Bet {stake} pushes, because the dealer had blackjack too"),
    "even-money": gettext_lazy("Bet {stake} pays 1:1, because the player took even money"),
    "triple-seven": gettext_lazy("Bet {stake} pays 1:1, because 7-7-7 wins at once"),
    "surrender": gettext_lazy("Half of bet {stake} goes back, because the player surrendered"),
    "rescue": gettext_lazy(
        "Bet {stake} loses all but its double, because the player surrendered after doubling"
    ),
    "dealer-22": gettext_lazy("Bet {stake} pushes, because the dealer made 22"),
    "bust": gettext_lazy("Bet {stake} loses, because the hand went bust with {total}"),
    "dealer-blackjack": gettext_lazy("Bet {stake} loses, because the dealer had blackjack"),
    "original-bet-only": gettext_lazy(
        "Bet {stake} is not all lost, because a dealer's blackjack takes one original bet here"
    ),
    "split-21": gettext_lazy(
        "Bet {stake} pushes, because 21 after a split ties with blackjack here"
    ),
    "dealer-bust": gettext_lazy("Bet {stake} pays 1:1, because the dealer went bust with {dealer}"),
    "higher": gettext_lazy("Bet {stake} pays 1:1, because {total} beats the dealer's {dealer}"),
    "lower": gettext_lazy("Bet {stake} loses, because the dealer's {dealer} beats {total}"),
    "tie": gettext_lazy("Bet {stake} pushes, because both had {total}"),
    "dealer-wins-tie": gettext_lazy(
        "Bet {stake} loses, because the dealer wins a tie at {total} here"
    ),
    "void": gettext_lazy("Bet {stake} goes back, because a supervisor voided it"),
    "as-paid": gettext_lazy("A supervisor closed the round as it was paid"),
    "mispay": gettext_lazy("The dealer paid the wrong amount, which was not put right"),
    "mispay-put-right": gettext_lazy("The dealer paid the wrong amount, which was put right"),
}


def _cards(claim: Claim, lines: PayTable) -> str:
    """Return a claim's cards, with their total if one of these lines asks about it."""
    cards, words = claim.shown.cards, " ".join(map(in_words, claim.shown.cards))
    if any(line.hard_total for line in lines):
        return f"{words} ({sum(card.points for card in cards)})"
    asks = any(line.total or line.bust is not None for line in lines)
    return f"{words} ({claim.shown.total})" if asks else words


def _stake(payout: Payout) -> str:
    if not payout.free:
        return money(payout.stake)
    if not payout.stake:
        return _("{free}, a free stake,").format(free=money(payout.free))
    message = _("{stake}, with a free stake of {free},")
    return message.format(stake=money(payout.stake), free=money(payout.free))


def _side_bet(payout: Payout, round: Round) -> str:
    claim = claims.side_bet(round.felt, Bet(payout.seat, payout.stake, payout.spot))
    line = claim and claim.reading.line
    if payout.reason == "void" or not (claim and line):
        return _sentence(payout._replace(hand=1, reason="void"), round)
    values = {"stake": _stake(payout), "cards": _cards(claim, round.rules.sides[payout.spot].lines)}
    if line is NO_LINE:
        return _("Side bet {stake} loses, because {cards} make nothing that pays").format(**values)
    return _("Side bet {stake} pays {odds}, because {cards} make {line}").format(
        odds=odds(line), line=described(line), **values
    )


def _bonus(payout: Payout, round: Round) -> str:
    felt = round.felt
    hand = felt.hands_of(payout.seat)[(payout.hand or 1) - 1]
    if _plays_on(payout):
        claim, wager = claims.lasting_bonus(felt, hand), hand.wager(payout.spot)
        message = _("A bonus pays {odds} on bet {stake}, because {cards} make {line}")
        stake = money(wager.bet if wager else 0)
    else:
        claim, stake = claims.ending_bonus(felt, hand), _stake(payout)
        message = _("Bet {stake} pays {odds} at once, because {cards} make {line}")
    line = claim and claim.reading.line
    if payout.reason == "void" or not (claim and line):
        return _("The bonus is not paid, because a supervisor voided the hand")
    cards = _cards(claim, (line,))
    return message.format(stake=stake, odds=odds(line), cards=cards, line=described(line))


def _plays_on(payout: Payout) -> bool:
    """Return whether a payout is a bonus beside its hand's result. A void changes its kind."""
    return payout.hand is not None and not payout.stake + payout.free


def _sentence(payout: Payout, round: Round) -> str:
    felt = round.felt
    hand = felt.hands_of(payout.seat)[(payout.hand or 1) - 1]
    is_insurance = payout.hand is None and payout.reason in _INSURANCE
    return str((_INSURANCE if is_insurance else _BETS)[payout.reason]).format(
        stake=_stake(payout),
        odds="{}:{}".format(*round.rules.blackjack_pays),
        total=hand.total,
        dealer=count(felt.dealer)[0],
    )


def explain_payout(payout: Payout, round: Round) -> str:
    if is_side(payout.spot):
        sentence = _side_bet(payout, round)
    elif payout.reason == PAY_TABLE or _plays_on(payout):
        sentence = _bonus(payout, round)
    else:
        sentence = _sentence(payout, round)
    if payout.exact is not None:
        exact = format_exact(payout.exact, round.rules.decimals).replace(".", decimal_mark())
        rounded = _("{sentence} ({exact}, rounded to chips of {chip})")
        sentence = rounded.format(
            sentence=sentence, exact=exact, chip=money(round.rules.smallest_chip)
        )
    if payout.kind == "paid-before-void":
        sentence = _("{sentence}, and that stands though the round is void").format(
            sentence=sentence
        )
    return f"{sentence}: {signed(payout.net)}"


def whose(payout: Payout, round: Round) -> str:
    seat = place(payout.seat, payout.spot)
    if payout.hand and len(round.felt.hands_of(payout.seat)) > 1:
        return _("Seat {seat}, hand {hand}").format(seat=seat, hand=payout.hand)
    return _("Seat {seat}").format(seat=seat)


def explain_payouts(round: Round) -> list[tuple[str, str]]:
    """Return whose each payout is and why, with a total for each seat that has several."""
    lines = []
    for seat in sorted({payout.seat for payout in round.payouts()}):
        own = [payout for payout in round.payouts() if payout.seat == seat]
        lines += [(whose(payout, round), explain_payout(payout, round)) for payout in own]
        if round.is_over and len(own) > 1:
            lines.append((_("Seat {seat} in all").format(seat=seat), signed(round.nets()[seat])))
    return lines


def departures(round: Round) -> list[str]:
    """Return a sentence for each seat that a ruling left with other money than the rules give."""
    message = _("By a ruling, seat {seat} netted {net}, which is not what the rules alone give.")
    seats = {line.seat for line in round.payouts() if line.kind in ADJUSTMENTS and line.net}
    return [message.format(seat=seat, net=signed(round.nets()[seat])) for seat in sorted(seats)]
