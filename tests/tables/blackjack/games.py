"""Random rule sets and random legal play, for property tests."""

from hypothesis import strategies as st

from tables.blackjack.cards import DECK, FACE_DOWN
from tables.blackjack.choices import offered
from tables.blackjack.entries import Action
from tables.blackjack.presets import preset
from tables.blackjack.prompts import next_of
from tables.blackjack.rule_values import CHOICES
from tables.blackjack.rules import Rules
from tables.blackjack.spots import Bet
from tests.house import EVERY_BET

# Rich in aces, tens and pairs, since that is where the rules are.
CARDS = [card for card in DECK for _ in range(4 if card.rank in "A78T" else 1)]


@st.composite
def rule_sets(draw, **fixed):
    data = preset("las-vegas").as_data()
    data |= {name: draw(st.booleans()) for name, value in data.items() if isinstance(value, bool)}
    data |= {name: draw(st.sampled_from(words)) for name, words in CHOICES.items()}
    data |= {
        "decks": draw(st.integers(4, 8)),
        "peek": draw(st.sampled_from([[], ["ace"], ["ten"], ["ace", "ten"]])),
        "blackjack_pays": draw(st.sampled_from(["3:2", "6:5", "7:3", "1:1"])),
        "dealer_wins_ties": draw(st.lists(st.integers(17, 21), max_size=3)),
        "double_on": draw(st.sampled_from(["any", [9, 10, 11], [7, 8, 9, 10, 11], []])),
        "max_hands": draw(st.integers(1, 8)),
        "smallest_chip": draw(st.sampled_from(["0.01", "0.50", "1", "2.50"])),
    }
    data |= draw(st.sampled_from([{}, EVERY_BET])) | fixed
    if data["hole_card"] == "none" or data["surrender"] == "early":
        data["peek"] = []
    data["even_money"] &= data["insurance"] != "none"
    data["split_21_pushes_blackjack"] &= data["dealer_blackjack_takes"] == "all"
    data["second_card_after_insurance"] &= (
        data["hole_card"] == "none" and data["surrender"] != "early"
    )
    data["double_split_ten_ace"] &= data["double_after_split"] and data["double_on"] != []
    return Rules.parse(data, 2)


def random_bets(random, rules):
    seats = random.sample(range(1, 8), random.randint(1, 7))
    return [
        Bet(seat, random.randint(1, 41) * rules.smallest_chip, spot)
        for seat in seats
        for spot in rules.spots
        if spot == "main" or random.random() < 0.5
    ]


def random_entry(random, round):
    """An entry that the round offers."""
    step = next_of(round)
    cards = [c for c in CARDS if c.rank in step.ranks and round.shoe.holds(c, round.rules.decks)]
    if step.suit and (step.expects == "suit" or random.random() < 0.5):
        suited = [card for card in DECK if card.rank == step.suit.rank]
        named = [Action("suit", step.suit.seat, card=card) for card in suited]
        return random.choice([action for action in named if not round.objection(action)])
    if round.felt.side_bets and random.random() < 0.5:
        cards = [card._replace(suit="") for card in cards]
    if step.face_down and random.random() < 0.5:
        return FACE_DOWN
    if step.actions and (not cards or random.random() < 0.7):
        return random.choice(offered(round.felt))
    return random.choice(cards)


def play_out(random, round):
    while not round.is_over:
        round.play(random_entry(random, round))
    return round
