"""Seeded steps of every kind, legal or not, for holding the tablet's rules to the server's."""

from tables.blackjack.cards import DECK
from tables.blackjack.entries import ACTIONS
from tables.blackjack.money import format_amount
from tables.blackjack.notation import FORMS
from tables.blackjack.rules import SEATS
from tables.blackjack.spots import MAIN, SPOTS, Bet, format_address

# The weight of each step. Those that end a round are rare, or few would be played out.
_ODDS = dict.fromkeys(FORMS, 2) | {"void": 1, "void-payouts-stand": 1, "as-paid": 1}
_ODDS |= {"undo": 8, "replace": 14, "redeal": 6, "insert": 8, "delete": 6}


def some_bets(random, rules, least=1):
    seats = random.sample(range(1, SEATS + 1), random.choice([1, 1, 1, 2, 2, 3, 4, 7]))
    return [
        Bet(seat, random.choice([least, *range(least, least + 40)]) * rules.smallest_chip, spot)
        for seat in sorted(seats)
        for spot in rules.spots
        if spot == MAIN or random.random() < 0.3
    ]


def any_step(random, round, names=tuple(FORMS)):
    """In the notation. It fits the round often enough to be accepted, and often does not."""
    [name] = random.choices(names, [_ODDS[each] for each in names])
    form, bet = FORMS[name], random.choice(round.bets)
    if random.random() < 0.15:
        bet = Bet(random.randint(1, SEATS), bet.amount, random.choice([*SPOTS, *round.rules.sides]))
    if form.address == "position":
        name += f"@{random.randint(1, len(round.entries) + 1)}"
    elif form.address:
        name += f":{format_address(bet.seat, bet.spot if form.spots else MAIN)}"
    if form.value and not (form.optional and random.random() < 0.4):
        name += f"={_value(random, round, form, bet)}"
    return name


def _value(random, round, form, bet):
    rules, card = round.rules, random.choice(DECK)

    def text(amount):
        return format_amount(amount, rules.decimals)

    if form.value == "card":
        return card if form.example.startswith("suit") or random.random() < 0.5 else card.rank
    if form.value == "entry":
        other = any_step(random, round, (*ACTIONS, "missed", "void-seat", "accept-card"))
        return random.choice([card, card.rank, card.rank, card.rank, "stand", other])
    if form.value == "nets":
        mains = [each for each in round.bets if each.spot == MAIN] + [bet] * (random.random() < 0.1)
        return ",".join(f"{b.seat}:{text(b.amount * random.randint(-2, 2))}" for b in mains)
    if form.value == "bets":
        bets = [*round.bets, *some_bets(random, rules, 10)] if random.random() < 0.3 else round.bets
        amounts = {each.address: each.amount * random.choice([1, 1, 2]) for each in bets}
        return ",".join(f"{address}:{text(amount)}" for address, amount in amounts.items())
    chips = bet.amount // rules.smallest_chip
    return text(random.randint(0, chips + 1) * rules.smallest_chip + (random.random() < 0.1))
