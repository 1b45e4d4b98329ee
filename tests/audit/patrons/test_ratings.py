from collections import Counter
from datetime import datetime, timedelta
from decimal import Decimal
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from audit.core import indexing
from audit.disputes import steps
from audit.patrons.forms import SeatForm
from tables.blackjack.presets import preset
from tables.edges import store
from tables.floor import states
from tables.models import Patron
from tables.trail.locks import Lock
from tests.audit.books import Books
from tests.audit.downloads import chart_on
from tests.audit.patrons.conftest import Pit
from tests.forms import errors, soup, submit
from tests.house import EVERY_BET, OWN_GAME


def test_a_visit_is_rated_from_its_real_bets(pit):
    pit.seat(1, " p-17 ")
    pit.table.accept("buy-ins", {"amount": "500", "seat": 1})
    pit.lose(1000)
    pit.table.deal("5 9 6 ?? double T T", {1: 3000})
    pit.lose(50, seat=2)
    pit.seat(1, None, chips="5500")
    pit.lose(70)
    names = "rounds", "wagered", "net", "average_bet", "largest_bet", "taken_away", "cash_in_today"
    assert pit.rating(*names) == [
        2,
        "7000.00",
        "5000.00",
        "2000.00",
        "3000.00",
        "5500.00",
        "500.00",
    ]
    pit.table.close_shift()
    [own], [whole] = pit.rating("theoretical_win"), pit.books.figures("theoretical_win")
    assert abs(Decimal(own) - Decimal(whole) * 4000 / 4120) <= Decimal("0.01") < Decimal(own)


def test_an_own_side_bet_is_wagered_and_a_free_stake_or_a_bonus_is_not(pit):
    pit.table = pit.house.ready_table("BJ2", "free-stakes", OWN_GAME)
    pit.seat(1)
    pit.table.deal("6 6 5 ?? double 9 T 2", {1: 100, "1/twenty": 10})
    pit.table.deal("7 6 7 ?? 7 T 2", {1: 100})
    assert pit.rating("wagered", "net") == ["210.00", "390.00"]
    rules = preset("free-stakes", 2, OWN_GAME)
    expected = 200 * store.of(rules) + 10 * (1 - 5 * 5136 / 48516)
    assert pit.rating("theoretical_win") == [f"{expected:.2f}"]


def test_a_visit_keeps_the_edge_and_the_comp_share_under_which_it_began(pit):
    def visit():
        pit.seat(1)
        pit.lose(1000)
        pit.seat(1, None)
        return [Decimal(each) for each in pit.rating("theoretical_win", "comp_allowance")]

    exact, comp = visit()
    pit.policy(rating_edge=Decimal("1.5"), comp_share=20)
    assert pit.rating("theoretical_win", "comp_allowance") == [str(exact), str(comp)]
    assert visit() == [exact + 15, comp + 3]
    pit.policy(rating_edge=Decimal(2))
    pit.policy(comp_share=50)
    assert visit() == [exact + 35, comp + 13]
    pit.policy(rating_edge=None, comp_share=None)
    indexing.forget()
    indexing.catch_up()
    listed = pit.books.supervisor.get("visits/").json()["results"]
    assert sorted(Decimal(each["theoretical_win"]) for each in listed) == [exact, 15, 20]
    assert f"{exact + 35}" in pit.report("ratings")


def test_corrections_voids_and_disputes_flow_through(pit):
    pit.seat(1)
    first = pit.lose(100)
    assert pit.rating("net") == ["-100.00"]
    fix = {"correction": "replace", "position": 3, "entry": "K"}
    pit.table.accept("corrections", fix | pit.house.approval())
    assert pit.rating("net") == ["100.00"]
    pit.lose(40)
    pit.table.accept("rulings", {"ruling": "void"} | pit.house.approval())
    assert pit.rating("rounds", "wagered", "net") == [1, "100.00", "100.00"]
    case = steps.open_dispute(pit.house.staff["supervisor"], first, 1, 25_00, "Short paid")
    steps.settle(case.number, pit.house.staff["supervisor"], 25_00, "Agreed", "BJ1")
    assert pit.rating("net") == ["125.00"]


def test_a_bet_behind_is_its_own_patrons_and_side_bets_are_the_seats(house):
    pit = Pit(Books(house, house.add_table(overrides=EVERY_BET)).begin(10_000))
    pit.add()
    pit.add("B-2")
    pit.seat(1)
    pit.seat(1, "B-2", spot="behind-1")
    pit.table.deal("Th 9d 8s ?? stand Tc", {1: 100, "1/behind-1": 20, "1/pairs": 5, "1/tip": 5})
    assert pit.rating("net") + pit.rating("net", card="B-2") == ["-105.00", "-20.00"]


def test_a_supervisor_seats_someone_afterwards_and_can_put_that_right(pit):
    pit.add("P-18")
    pit.lose(10)
    since = timezone.now().isoformat()
    pit.table.accept("buy-ins", {"amount": "300", "seat": 1})
    pit.lose(20)
    body = {"seat": 1, "patron": "P-17", "since": since}
    pit.table.refuse("seats", body, status=403)
    pit.table.accept("seats", body, by=pit.books.supervisor)
    assert pit.rating("net", "cash_in_today") == ["-20.00", "300.00"]
    pit.table.accept("seats", body | {"patron": "P-18"}, by=pit.books.supervisor)
    assert pit.rating("visits", "net", "cash_in_today") == [0, "0.00", "0.00"]
    assert pit.rating("net", "cash_in_today", card="P-18") == ["-20.00", "300.00"]
    long_ago = body | {"since": (timezone.now() - timedelta(hours=23)).isoformat()}
    assert pit.table.refuse("seats", long_ago, by=pit.books.supervisor) == "bad-time"


def test_a_card_that_is_shown_after_the_bet_gets_that_round_and_its_buy_in(pit):
    pit.table.accept("buy-ins", {"amount": "200", "seat": 1})
    pit.table.deal("T 9")
    pit.seat(1)
    pit.table.play("8 ?? stand T")
    assert pit.rating("rounds", "buy_ins") == [1, "200.00"]


def test_seats_outlast_a_new_shoe_and_a_change_of_shift_but_not_a_close(pit):
    pit.seat(1)
    pit.lose(10)
    pit.table.accept("shift/change", by=pit.books.supervisor)
    pit.table.accept("shoes")
    pit.lose(10)
    assert states.at("BJ1", pit.table.state()["seq"]).seated == ((1, "main", 1, False),)
    assert pit.table.state()["seated"] == [{"seat": 1, "spot": "main", "patron": "P-17"}]
    pit.table.close_shift()
    pit.table.open_shift()
    pit.lose(10)
    assert (pit.table.state()["seated"], pit.rating("visits", "rounds")) == ([], [1, 2])


def test_a_guest_is_made_once_and_keeps_their_play_when_merged(pit):
    for _ in range(2):
        answer = pit.table.send("seats", {"seat": 1, "guest": "Red scarf"}, key="g")
    [guest] = [each["patron"] for each in answer.json()["seated"]]
    assert Patron.objects.count() == 2
    pit.lose(30)
    pit.post("supervisor", f"patrons/{guest}/merge/", into="P-17")
    pit.lose(5)
    assert pit.rating("net") == pit.rating("net", card=guest) == ["-35.00"]
    assert pit.post("supervisor", "patrons/P-17/merge/", 409, into=guest)["code"] == "same-patron"
    assert pit.table.refuse("seats", {"seat": 2, "patron": "P-99"}) == "no-such-patron"


def test_adding_a_patron_twice(pit):
    for _ in range(2):
        assert pit.post("supervisor", "patrons/", key="a", card="p-1", name="A")["card"] == "P-1"
    assert pit.post("supervisor", "patrons/", 409, card="P-1", name="B")["code"] == "card-taken"
    pit.post("supervisor", "patrons/", 422, key="a", card="P-2", name="A")
    pit.post("supervisor", "patrons/", 400, card="a/b", name="B")
    pit.post("supervisor", "patrons/P-1/", 403, credit_limit="1000000")


def test_however_people_move_each_gets_the_rounds_of_their_seats_even_after_a_rebuild(pit):
    random, cards, on, lost = Random(16), ["P-17", "A", "B"], {}, Counter()
    for card in cards[1:]:
        pit.add(card)
    for _ in range(60):
        seat, other, stays = random.randint(1, 3), random.randint(1, 3), random.random() < 0.5
        match random.choice(["seat", "move", "deal", "deal", "follow"]):
            case "seat":
                on[seat] = random.choice([*cards, None])
                pit.seat(seat, on[seat])
            case "move" if on.get(other):
                pit.table.accept("seats", {"seat": seat, "from_seat": other, "stays": stays})
                on[seat] = on[other] if stays else on.pop(other)
            case "deal":
                pit.table.accept("shoes")
                pit.lose(bet := random.randint(5, 99), seat)
                lost[on.get(seat)] += bet
            case "follow":
                indexing.catch_up()
    followed = [pit.rating("net", "visits", "rounds", card=card) for card in cards]
    assert [Decimal(each[0]) for each in followed] == [-lost[card] for card in cards]
    assert all(lost[card] for card in cards)
    indexing.forget()
    indexing.catch_up()
    assert [pit.rating("net", "visits", "rounds", card=card) for card in cards] == followed


def test_the_pages_show_a_patron_and_find_their_rounds(pit, office):
    supervisor = office("supervisor")
    pit.lose(10)
    seats = "/patrons/table/BJ1/"
    assert errors(submit(supervisor, seats, seat=1, patron="nobody"))
    assert submit(supervisor, seats, seat=1, patron="P-17").status_code == 302
    round = pit.lose(25)
    assert "-25.00" in soup(supervisor.get(seats)).select_one("#live").text
    assert "-25.00" in supervisor.get("/patrons/1/").text
    assert "As the edge would have it" in chart_on(supervisor, "/patrons/1/")
    found = soup(supervisor.get("/admin/audit/round/?patron=p-17")).select("tbody tr")
    assert [round in row.text for row in found] == [True]
    page = office("auditor").get(f"/admin/audit/round/{round}/change/")
    assert "P-17" in soup(page).select_one("#patrons").text
    assert "Quillfeather" in pit.report("ratings")
    assert "Quillfeather" not in pit.report("ratings", "auditor") + page.text


def test_seating_afterwards_never_reaches_past_a_close(pit):
    since = timezone.now().isoformat()
    pit.seat(1)
    pit.lose(10)
    pit.table.close_shift()
    pit.table.open_shift()
    pit.table.accept("seats", {"seat": 1, "patron": None, "since": since}, by=pit.books.supervisor)
    assert pit.rating("net") == ["-10.00"]


def test_a_wrong_scan_gives_the_buy_in_up_and_a_round_in_play_keeps_its_patron(pit):
    pit.add("WRONG")
    pit.table.accept("buy-ins", {"amount": "1500", "seat": 1})
    pit.seat(1, "WRONG")
    pit.seat(1)
    pit.table.deal("T 9")
    pit.seat(1, None)
    pit.seat(1, "WRONG")
    pit.table.play("8 ?? stand T")
    assert pit.rating("buy_ins", "rounds") == ["1500.00", 1]
    assert pit.rating("buy_ins", "rounds", card="WRONG") == ["0.00", 0]


def test_seating_does_not_wait_for_the_houses_lock(pit, superuser):
    with superuser.transaction():
        superuser.execute("SELECT pg_advisory_xact_lock(%s)", [Lock.HOUSE.value])
        connection.cursor().execute("SET lock_timeout = '200ms'")
        pit.seat(1)
        assert len(pit.table.accept("seats", {"seat": 2, "guest": "A hat"})["seated"]) == 2
        assert pit.books.supervisor.post("patrons/", {"card": "X"}).status_code == 503


@pytest.mark.parametrize(
    ("now", "typed", "minutes"),
    [("01:10", "02:05", 5), ("00:10", "02:05", 5), ("01:10", "02:50", 20), ("01:10", "23:10", 240)],
)
def test_since_is_the_last_time_the_clock_showed_it(house, monkeypatch, now, typed, minutes):
    moment = datetime.fromisoformat(f"2026-10-25T{now}Z")  # at 01:00, 03:00 became 02:00
    monkeypatch.setattr(timezone, "now", lambda: moment)
    form = SeatForm({"seat": 1, "spot": "main", "since": typed}, seats=7)
    assert form.is_valid()
    assert moment - form.cleaned_data["since"] == timedelta(minutes=minutes)
