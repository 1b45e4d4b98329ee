"""Play with no mistakes in it: each preset's own rules, the extra bets, and ordinary rounds."""

from random import Random

from tests.pit import placing
from tests.releases.freeze.setting_up import row_page
from tests.releases.freeze.table import CARDS


def ordinary_rounds(table, count):
    """Deal from six shuffled decks, and choose at random among what the table offers."""
    random, shoe = Random(table.code), CARDS * 6
    random.shuffle(shoe)
    for _ in range(count):
        seats = random.sample(range(1, 6), random.randint(2, 4))
        state = table.bet({seat: random.choice([5, 10, 25, 50, 100]) for seat in seats})
        hole = None
        while state["round"]["status"] == "open":
            if state["next"]["face_down"]:
                hole, word = shoe.pop(), "??"
            else:
                word = _next_word(state, hole, shoe, random)
            state = table.play(word)


def _next_word(state, hole, shoe, random):
    next, dealer = state["next"], state["round"]["dealer"]["cards"]
    if next["expects"] == "insurance":
        return "close-insurance"
    if next["expects"] == "peek":
        return hole if hole[0] in next["ranks"] else "no-blackjack"
    if next["expects"] == "decision":
        [seat] = [each for each in state["round"]["seats"] if each["seat"] == next["seat"]]
        total = seat["hands"][next["hand"] - 1]["total"]
        sensible = {"split", "stand" if total > random.randint(11, 16) else "hit"}
        sensible |= {"double"} if total in (9, 10, 11) else set()
        return random.choice(sorted(sensible & set(next["actions"])) or ["stand"])
    turns_the_hole_card = next["seat"] is None and len(dealer) == 2 and "??" in dealer
    return hole if turns_the_hole_card else shoe.pop()


def las_vegas(table):
    ordinary_rounds(table, 11)
    table.round("A 6 K ??", {1: "7.50"})  # 11.25 is rounded down
    table.round("J A 9 ?? !5 !insure:1=60 !even-money:1 insure:1=20 !insure:1 close-insurance K")
    table.round("A A Q ?? even-money:1 close-insurance")
    table.round("Q A 8 ?? insure:1 close-insurance !5 no-blackjack stand 7")
    table.round("J Q 6 ?? no-blackjack surrender", {1: "7.50"})  # and so is the refund of 3.75
    table.round("6 6 5 ?? !split !double=150 !double=0.25 double=40 9 J Q")
    table.round("8 6 8 ?? split 8 split 3 double K J stand 9 stand Q 2")
    table.round("A 4 A ?? split 9 K J 7")
    table.round("A K Q ?? A")
    table.round("K 6 9 ?? stand A 3 !4")  # the dealer draws on soft 17

    table.keyed("bets", "rounds", placing({2: 50}))
    table.keyed("card", "cards", {"card": "7"})
    table.play("!?? 5 7 ??")
    table.keyed("refused-action", "actions", {"action": "insure", "seat": 2}, status=409)
    table.refused("wrong-seat", "actions", {"action": "hit", "seat": 3})
    sent = {"at": table.state()["at"], "device_time": "2025-03-01T20:15:00+01:00"}
    table.keyed("hit", "actions", {"action": "hit", "seat": 2, **sent})
    table.refused("stale", "cards", {"card": "K", **sent})
    table.play("K")


def continuous_shuffler(house, table):
    """Its rules change in the middle of the shift, and there is no next shoe to wait for."""
    table.begin(**table.counted(10_000))
    ordinary_rounds(table, 2)
    table.round("7 5 7 7")
    table.round("5 T 6 double 9 A")
    table.round("T 5 2 !double !surrender stand T 9")
    rules = {"blackjack_pays": "6:5", "rounding": "up", "surrender": "early", "decks": "1"}
    rules["dealer_blackjack_takes"] = "original"
    house.submit("manager", row_page(house, "ruleset", "swedish-casino"), **rules)
    table.round("Ah !Ah 5 K", {1: 7})  # 8.40 is rounded up
    table.round("T A 6 !insure:1=20 close-insurance surrender")
    table.round("8 T 8 split 3 T double 9 stand A")
    table.close_shift()


def burning_table(table):
    table.begin(**table.counted(10_000))
    table.refused("burn-needed", "rounds", placing({1: 10}))
    table.play("??")
    ordinary_rounds(table, 2)
    table.deal("T 8 9 !undo +undo 8")  # here a supervisor approves every correction
    table.sign_in("relief-dealer")
    table.play("?? stand T 4")  # the dealer wins the tie, and then burns a 4
    table.accept("recording/suspend", table.approved("The tablet is being changed"))
    table.close_shift(**table.counted(10_000))


def new_rules_and_limits(house, table):
    """New limits hold at once. New rules wait for the next shoe."""
    table.begin()
    ordinary_rounds(table, 2)
    house.submit("manager", row_page(house, "ruleset", "hungarian"), split_21_pushes_blackjack=None)
    table.change("supervisor", min_bet="10", max_bet="1000")
    table.refused("outside-limits", "rounds", placing({1: 5}))
    table.round("A ?? A T split K 9 stand A")
    table.accept("shoes")
    table.round("A ?? A T split K 9 stand A")
    house.submit("manager", row_page(house, "ruleset", "hungarian"), decks="8")
    table.change_shift()  # which ends the shoe, since rules are waiting
    table.accept("shoes")


def extra_bets(table):
    table.begin(**table.counted(10_000))
    table.refused("outside-limits", "rounds", placing({1: 100, "1/pairs": 30}))
    table.refused("outside-limits", "rounds", placing({1: 300, "1/behind-1": 300}))
    table.refused("no-main-bet", "rounds", placing({"1/tip": 5}))
    behind = {1: 100, "1/behind-1": 50, "1/behind-2": 20, "1/tip": 2}
    table.round(
        "8 6 8 ?? !suit:1=9h suit:1=8h suit:1=8d split decline:1/behind-1 T stand 9 stand T A",
        behind | {"1/pairs": 10},
    )
    table.round("6 6 5 ?? double=10 !decline:1 decline:1/behind-2 9 T T", behind)
    table.round(
        "A A K ?? !insure:1/tip even-money:1/behind-2 insure:1/behind-1=10 close-insurance K",
        behind,
    )
    table.round(
        "K 9 5 ?? stand J suit=9h suit:1=Ks", {1: 10, "1/poker": 5, "1/over-13": 5, "1/under-13": 5}
    )
    # Between them, these two rounds hit every line of the pay tables that is still missing.
    sides = {1: 10, "1/pairs": 5, "1/poker": 5, 2: 10, "2/pairs": 5, "2/poker": 5}
    sides |= {3: 10, "3/poker": 5, "3/under-13": 5}
    table.round("7h 7s 5h 7h 7h 7d 6h ?? stand stand stand Kc", sides)
    table.round("2c 9s 3d 4s 3c Js 3h ?? stand stand stand Qd 5c", sides)
    table.round(
        "Qh 9c Qs ?? +bet:1/pairs=5 +bet:1/tip=0 ^accept-bet:1/over-13=100 stand Jd",
        {1: 10, "1/tip": 1},
    )
    table.close_shift(**table.counted(9_000))


def training(house, table):
    table.open_shift()
    table.sign_in("trainee")
    table.accept("shoes")
    table.round("T 9 8 ?? stand T")
    table.refused("training", "slips", {"type": "fill", "chips": {"100": 1}}, by=table.supervisor)
    # Someone who is switched off leaves the table at which they are dealing.
    house.submit("admin", row_page(house, "staff", "Trainee"), is_active=None)
    house.staff["trainee"]["active"] = False
    table.close_shift()
