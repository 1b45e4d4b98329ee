"""Which cards a side bet or a bonus is paid on, and what its pay table makes of them."""

from tables.blackjack import pay_tables
from tables.blackjack.cards import Card, count
from tables.blackjack.felt import Felt, Hand, Look, Stage, Standing
from tables.blackjack.pay_tables import NO_LINE, Reading, Shown
from tables.blackjack.spots import Bet
from tables.frozen import Frozen

# A card on the felt: its seat, or None for the dealer, and its number among that one's cards.
CardId = tuple[int | None, int]


class Claim(Frozen, frozen=True, gc=False):
    ids: tuple[CardId, ...]
    shown: Shown
    reading: Reading


def side_bet(felt: Felt, bet: Bet) -> Claim | None:
    """Return a side bet's claim, or None until its cards are all out."""
    if not (paid_on := cards_for(felt, bet.seat, bet.spot)):
        return None
    cards = tuple(paid_on.values())
    shown = Shown(cards, count(cards)[0], dealer_blackjack=felt.dealer_blackjack)
    return Claim(tuple(paid_on), shown, pay_tables.read(felt.rules.sides[bet.spot].lines, shown))


def cards_for(felt: Felt, seat: int, spot: str) -> dict[CardId, Card]:
    """Return the cards that decide a side bet. There are none until all are out."""
    which = felt.rules.sides[spot].cards
    if felt.stage is Stage.DEAL or (which == "dealer" and felt.stage is not Stage.OVER):
        return {}
    if which == "dealer":
        return {(None, number): card for number, card in enumerate(felt.dealer)}
    own: dict[CardId, Card] = dict(zip(((seat, 0), (seat, 1)), felt.cards_of(seat), strict=False))
    return {(None, 0): felt.dealer[0], **own} if which == "seat-and-up" else own


def ending_bonus(felt: Felt, hand: Hand) -> Claim:
    """Return what the bonuses that end a hand make of it as it is now."""
    return _bonus(felt, hand.seat, hand.look(), felt.rules.ending_bonuses)


def lasting_bonus(felt: Felt, hand: Hand) -> Claim | None:
    """Return the hand's first match with a bonus that lets it play on, if it has one."""
    claims = (_bonus(felt, hand.seat, look, felt.rules.lasting_bonuses) for look in hand.matches)
    return next((claim for claim in claims if claim.reading.line is not NO_LINE), None)


def look_at(felt: Felt, index: int) -> bool:
    """Give a hand the bonuses that it has earned. Return False if a suit decides whether it ends.

    Looking again at the same cards changes nothing.
    """
    hand, rules = felt.hands[index], felt.rules
    shown = Shown(hand.cards, hand.total, hand.doubled, hand.split)
    lasting = rules.lasting_bonuses
    may_match = lasting and pay_tables.read(lasting, shown).line is not NO_LINE
    if may_match and hand.look() not in hand.matches:
        hand = felt.hands[index] = hand._replace(matches=(*hand.matches, hand.look()))
    lines = pay_tables.read(rules.ending_bonuses, shown).lines
    if lines[-1] is not NO_LINE:
        felt.hands[index] = hand._replace(standing=Standing.BONUS)
    return lines[-1] is not NO_LINE or len(lines) == 1


def _bonus(felt: Felt, seat: int, look: Look, table: pay_tables.PayTable) -> Claim:
    own = felt.cards_of(seat)
    shown = Shown(tuple(own[n] for n in look.numbers), look.total, look.doubled, look.split)
    return Claim(tuple((seat, n) for n in look.numbers), shown, pay_tables.read(table, shown))
