"""Free stakes, the Spanish deck, bonuses, twelve seats and the house's own side bets."""

from tests.pit import placing
from tests.releases.freeze.setting_up import add_table, import_rules

FREE = """
name = "our-free-stakes"
preset = "free-stakes"
bettors_per_seat = 2
tip_bets = true
blackjack_pays = "6:5"
must_hit_to = 11
surrender = "late"
surrender_against = ["T", "A"]
bonuses = [
    {name = "Three sevens", pays = 1, ranks = "7 7 7", split = false, plays_on = true},
    {name = "Five cards", pays = 1, cards_from = 5},
]

[own_side_bets.twenty]
cards = "seat"
lines = [
    {name = "Queens", pays = 200, ranks = "Q Q", suits = "h", dealer_blackjack = true},
    {name = "Any 20", pays = "9:2", total = [20]},
]

[own_side_bets.three-cards]
cards = "seat-and-up"
lines = [
    {name = "Three alike", pays = 20, of_a_kind = 3},
    {name = "Straight", pays = 10, straight = true},
    {name = "Low", pays = 5, hard_total = [3, 4, 5, 6]},
]

[own_side_bets.dealer-busts]
cards = "dealer"
lines = [
    {name = "One colour", pays = 3, bust = true, suits = "colour"},
    {name = "Bust", pays = 1, bust = true},
]
"""


def free_stakes(house):
    import_rules(house, FREE)
    limits = {"seats": "12", "side_bet_min": "1", "side_bet_max": "25"}
    add_table(house, "FREE", "our-free-stakes", **limits)
    table = house.tables["FREE"]
    table.begin(**table.counted(10_000))
    table.refused("outside-limits", "rounds", placing({1: 100, "1/twenty": 30}))
    everyone = {12: 100, "12/behind-1": 50, "12/tip": 5}
    table.round("6 6 5 ?? !stand !surrender !double=50 double 9 T 2", everyone)
    table.round("8 7 8 ?? split 3 double 9 9 stand Q", everyone)
    table.round("K 6 9 ?? stand T 6")  # the dealer's 22 pushes
    table.round("J K 6 ?? no-blackjack surrender")
    table.round("7 6 7 ?? 7 J 5", everyone)
    table.round("2 6 3 ?? 2 4 5", {11: 10, "11/three-cards": 5})
    table.round("Qh A Qh ?? close-insurance K", {1: 10, "1/twenty": 1})
    table.round("J Q K ?? no-blackjack stand 9", {1: 10, "1/twenty": "1.50", "1/three-cards": 5})
    table.round("T 6h 5 ?? K Td 9 suit=9h", {1: 10, "1/dealer-busts": 5})
    table.close_shift(**table.counted(9_000))


def spanish_deck(house):
    add_table(house, "SPANISH", "spanish-deck")
    table = house.tables["SPANISH"]
    table.begin()
    table.round("!T 6 9 5 ?? double 2 surrender")  # a rescue
    table.round("2 6 3 ?? 5 double 9 stand K 2")
    table.round("A K Q ??")  # a natural is paid before any peek
    table.round("6s 5 7s ?? 8 suit:1=8s")
    table.round("2 5 3 ?? 4 5 7", {1: "7.50"})
    table.close_shift()
