"""Ratings by estimate, beside those from real bets."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from audit.core import indexing
from audit.patrons import cash
from tables.floor.house import saving
from tables.floor.house.descriptions import GameSaved
from tables.models import Game, Patron
from tests.audit.counted import change_kind
from tests.forms import soup, submit


@pytest.fixture
def later(monkeypatch, house):
    """Stops the clock early in a gaming day, and gives a function that moves it on by minutes."""
    now = [house.row.start_of(house.row.gaming_day(timezone.now()) + timedelta(days=1))]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def later(minutes):
        now[0] += timedelta(minutes=minutes)

    return later


@pytest.fixture
def seated(house, later, roulette):
    roulette.supervisor.post("patrons/", {"card": "P-17", "name": "A regular"})
    roulette.table.accept("seats", {"seat": 3, "patron": "P-17"})
    return roulette


def rate(books, bet, **more):
    books.table.accept("ratings", {"seat": 3, "average_bet": bet, **more}, by=books.supervisor)


def rating(books, *names):
    found = books.supervisor.get("patrons/P-17/").json()
    return [found[name] for name in names]


def test_the_first_bet_holds_from_the_start_and_a_change_from_then_on(seated, later):
    later(20)
    rate(seated, "100")
    later(40)
    rate(seated, "200")
    later(120)
    # 35 rounds at 100 and 70 at 200 are 17,500, of which 2.7% is 472.50, and 30% of that 141.75.
    names = "rounds", "wagered", "average_bet", "theoretical_win", "comp_allowance"
    expected = [105, "17500.00", "166.67", "472.50", "141.75"]
    assert rating(seated, *names) == expected
    seated.table.accept("seats", {"seat": 3, "patron": None})
    later(60)
    indexing.forget()
    assert rating(seated, *names) == expected


def test_a_slip_is_replaced_at_once_and_a_whole_visit_on_request(seated, later):
    later(60)
    rate(seated, "2500")
    later(0.5)
    rate(seated, "25")
    later(59.5)
    assert rating(seated, "wagered") == ["1750.00"]
    rate(seated, "10", whole_visit=True)
    assert rating(seated, "wagered") == ["700.00"]


def test_a_change_to_the_game_holds_only_for_later_ratings(seated, later):
    rate(seated, "100")
    later(60)
    saving.save_row(GameSaved, Game(name="Roulette", edge=Decimal(5), rounds_an_hour=20), None)
    assert rating(seated, "theoretical_win") == ["94.50"]
    rate(seated, "100")
    later(60)
    assert rating(seated, "rounds", "theoretical_win") == [55, "194.50"]


def test_a_visit_keeps_its_rating_through_a_move_and_a_change_of_shift(seated, later):
    rate(seated, "100")
    later(30)
    seated.table.accept("seats", {"seat": 5, "from_seat": 3})
    seated.count("shift/change", 20_000)
    later(30)
    seated.count("shift/close", 20_000)
    later(30)
    assert rating(seated, "visits", "rounds") == [1, 35]


def test_exact_and_estimated_play_add_up_and_stay_told_apart(seated, later, table, office):
    rate(seated, "100")
    later(60)
    seated.table.accept("seats", {"seat": 3, "patron": None})
    later(1)
    table.accept("seats", {"seat": 1, "patron": "P-17"})
    table.deal("T 9 8 ?? stand T", {1: 1000})
    later(1)
    seated.table.accept("seats", {"seat": 4, "patron": "P-17"})
    names = "rounds", "estimated_rounds", "wagered", "estimated_wagered", "net"
    assert rating(seated, *names) == [36, 35, "4500.00", "3500.00", "-1000.00"]
    whole, estimated = map(Decimal, rating(seated, "theoretical_win", "estimated_theoretical_win"))
    assert estimated == Decimal("94.50") < whole
    visits = seated.supervisor.get("visits/").json()["results"]
    assert {(each["game"], each["estimated"], each["net"]) for each in visits} == {
        ("Roulette", True, None),
        ("Blackjack", False, "-1000.00"),
    }
    page = soup(office("supervisor").get(f"/patrons/{Patron.objects.get().pk}/"))
    rows = [[cell.text for cell in row.select("td")] for row in page.select("tbody tr")]
    assert [row[-1] for row in rows] == ["not rated", "real bets", "an estimate"]
    assert "not applicable" in rows[2]
    report = seated.supervisor.get("patron-reports/ratings/?format=json").json()["sections"]
    games = {row["game"]: row["of_that_win_estimated"] for row in report["by_game"]["rows"]}
    assert games == {"Blackjack": "0.00", "Roulette": "94.50"}


def test_only_a_supervisor_rates_and_only_a_named_patron_at_a_counted_table(seated, table, house):
    body, supervisor = {"seat": 3, "average_bet": "25"}, seated.supervisor
    assert seated.table.refuse("ratings", body, status=403) == "forbidden"
    seated.table.accept("ratings", body | {"supervisor": house.credentials("supervisor")})
    assert seated.table.refuse("ratings", body | {"seat": 4}, by=supervisor) == "empty-seat"
    table.accept("seats", {"seat": 3, "patron": "P-17"})
    assert table.refuse("ratings", body, by=supervisor) == "rated-exactly"


@pytest.mark.parametrize(("bet", "is_little"), [(None, False), ("5", True), ("100", False)])
def test_little_play_goes_by_the_estimate_if_there_is_one(seated, later, bet, is_little):
    seated.table.accept("buy-ins", {"amount": "3000", "seat": 3})
    if bet:
        rate(seated, bet)
    later(60)
    seated.table.accept("seats", {"seat": 3, "patron": None})
    indexing.catch_up()
    assert cash.today(Patron.objects.get()).has_little_play() == is_little


def visits(books, *names):
    indexing.catch_up()
    found = books.supervisor.get("visits/").json()["results"]
    return [[each[name] for name in names] for each in sorted(found, key=lambda v: v["opened"])]


def test_what_a_counted_table_does_not_know_of_a_patron_is_null(seated):
    assert rating(seated, "net", "largest_bet", "unrated_visits") == [None, None, 1]
    assert visits(seated, "rounds", "wagered", "net", "theoretical_win") == [[None] * 4]


def test_a_visit_is_written_up_after_it_has_ended_and_after_the_close(seated, later, office):
    later(60)
    seated.table.accept("seats", {"seat": 3, "guest": "Red hat"})
    [[first], _second] = visits(seated, "visit")
    page = "/section/AR1/rating/"
    offered = soup(office("supervisor").get(page)).select("[name=visit] option")[1:]
    assert [(each["value"], "not rated" in each.text) for each in offered] == [(first, True)]
    submit(office("supervisor"), page, visit=first, average_bet="1000")
    assert visits(seated, "theoretical_win") == [["945.00"], [None]]
    later(5)
    seated.count("shift/close", 20_000)
    report = seated.report()["digest"]
    change_kind("AR1")
    seated.table.accept("ratings", {"visit": first, "average_bet": "100"}, by=seated.supervisor)
    assert visits(seated, "theoretical_win") == [["94.50"], [None]]
    indexing.forget()
    assert visits(seated, "theoretical_win") == [["94.50"], [None]]
    assert seated.report()["digest"] == report


def test_only_a_recent_visit_to_this_counted_table_is_written_up(seated, later, table):
    later(1)
    table.accept("seats", {"seat": 3, "patron": "P-17"})
    [[counted], [dealt]] = visits(seated, "visit")

    def refusal(at, status=409, **body):
        return at.refuse(
            "ratings", {"average_bet": "25", **body}, by=seated.supervisor, status=status
        )

    assert refusal(table, visit=dealt) == "rated-exactly"
    assert {refusal(seated.table, visit=id) for id in ("AR1-1", "AR1-999")} == {"no-such-visit"}
    for body in ({}, {"visit": dealt}, {"visit": "AR1"}, {"visit": counted, "seat": 3}):
        assert refusal(seated.table, 400, **body) == "malformed"
    later(48 * 60)
    assert refusal(seated.table, visit=counted) == "no-such-visit"
