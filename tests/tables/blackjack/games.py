"""Random rule sets and random legal play, for property tests."""

from hypothesis import strategies as st

from tables.blackjack.cards import DECK, FACE_DOWN
from tables.blackjack.choices import offered
from tables.blackjack.entries import Action
from tables.blackjack.presets import preset
from tables.blackjack.prompts import next_of
from tables.blackjack.rule_values import CHOICES
from tables.blackjack.rules import SEATS, Rules
from tables.blackjack.spots import Bet
from tests.house import EVERY_BET

# Rich in aces, tens and pairs, since that is where the rules are.
CARDS = [card for card in DECK for _ in range(4 if card.rank in "A78T" else 1)]
# Each pay table is met often, and between them they have every condition.
BONUSES = [
    [{"name": "four-cards", "cards_from": 4, "pays": 1}],
    preset("spanish-deck").as_data()["bonuses"],
    [
        {"name": "one-colour", "cards_from": 3, "suits": "colour", "pays": "7:3"},
        {"name": "run", "straight": True, "doubled": False, "split": True, "pays": 2},
    ],
    [
        {"name": "suited-pair", "of_a_kind": 2, "suits": "same", "pays": 3, "plays_on": True},
        {"name": "fifteen", "hard_total": [15], "pays": "1:2", "plays_on": True},
        {"name": "21", "total": [21], "pays": 1},
    ],
]
OWN_SIDE_BETS = {
    "twenty": {
        "cards": "seat",
        "lines": [
            {"name": "any", "total": [18, 20], "pays": 4},
            {"name": "red", "total": [18, 20], "suits": "h", "dealer_blackjack": True, "pays": 90},
        ],
    },
    "sevens": {
        "cards": "seat-and-up",
        "lines": [{"name": "7-7-8", "ranks": "7 7 8", "dealer_blackjack": False, "pays": "51:2"}],
    },
    "dealer-busts": {
        "cards": "dealer",
        "lines": [
            {"name": "bust", "bust": True, "pays": 1},
            {"name": "void", "bust": True, "suits": "colour", "pays": 5},
        ],
    },
}
OTHER_GAMES = {
    "removed_ranks": [["T"], ["2", "J"]],
    "double_cards": [3, "any"],
    "must_hit_to": [11, 16],
    "surrender_against": [["T"], ["A", "7", "8"]],
    "free_doubles": [[9, 10, 11, 15]],
    "free_splits": [["A", "7", "8"]],
    "bonuses": BONUSES,
    "own_side_bets": [OWN_SIDE_BETS],
}


@st.composite
def rule_sets(draw, **fixed):
    data = preset("las-vegas").as_data(every_rule=True)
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
    data |= {name: draw(st.sampled_from([data[name], *each])) for name, each in OTHER_GAMES.items()}
    data |= draw(st.sampled_from([{}, EVERY_BET])) | fixed
    return without_contradictions(data)


def without_contradictions(data):
    has_free_stakes = data["free_doubles"] or data["free_splits"]
    data["rescue"] &= not has_free_stakes
    if has_free_stakes or data["rescue"] or data["bonuses"]:
        data["dealer_blackjack_takes"] = "all"
    data["blackjack_always_wins"] &= not data["even_money"]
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
    seats = random.sample(range(1, SEATS + 1), random.randint(1, 7))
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
    if (round.felt.side_bets or round.rules.bonuses) and random.random() < 0.5:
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
