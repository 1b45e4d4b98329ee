from datetime import date
from math import sqrt
from random import Random

import pytest
from django.core import mail
from django.urls import reverse

from audit.core.period import Period
from audit.months.calendar import Month
from audit.reports import mailing
from audit.reports.usual import Luck, Played
from audit.shifts.tasks import sweep
from tables.floor.house import saving
from tables.models import Policy
from tests.audit.clocked import sections
from tests.forms import soup


@pytest.fixture
def three_weeks(house, clock):
    """On one weekday, a patron loses 100, then 300, then 1,000. It is the morning after."""
    table = house.add_table()
    house.callers["supervisor"].post("patrons/", {"card": "P-17", "name": "Ada Quill"})
    for bet in (100, 300, 1000):
        clock.set(7, 20)
        table.open_shift()
        table.accept("dealer/sign-in", house.credentials("dealer"))
        table.accept("shoes")
        table.accept("seats", {"seat": 1, "patron": "P-17"})
        clock.deal(table, {1: bet})
        table.close_shift()
    day = clock.day
    clock.set(1, 9)
    sweep()
    return day


def test_it_opens_on_the_last_finished_day_against_that_weekdays_usual(house, three_weeks, office):
    found = sections(house, "morning")
    rows = {row.pop("figure"): row for row in found["against_the_usual"]["rows"]}
    assert rows["Hand win"] == {"this_day": "1000.00", "usual": "200.00", "difference": "800.00"}
    assert rows["Win"] == dict.fromkeys(("this_day", "usual", "difference"))
    assert "can be luck" in found["is_it_luck"]["note"]
    loser = {"patron": "P-17 Ada Quill", "net": "-1000.00", "tables": "BJ1"}
    assert found["biggest_winners_and_losers"]["rows"] == [loser]
    page = office("manager").get("/reports/")
    assert {str(three_weeks), "Ada", "200.00"} <= set(soup(page).text.split())
    assert "Ada" not in house.add_system().get("reports/morning/?format=json").text


def test_the_mail_does_not_say_who_a_patron_is(three_weeks, clock):
    policy = Policy.objects.get()
    policy.mail_to = "pit@example.com"
    saving.save_policy(policy, None)
    mailing.send(clock.now)
    body = mail.outbox[-1].body
    assert "A patron: -1,000.00" in body
    assert "Hand win: 1,000.00 (Usual: 200.00; Difference: 800.00)" in body
    assert not any(each in body for each in ("Ada", "P-17"))


def test_a_period_has_rows_by_day_and_stands_beside_the_one_before(house, three_weeks, office):
    found = sections(house, "pit", first=three_weeks - date.resolution * 7, last=three_weeks)
    assert [row["hand_win"] for row in found["by_day"]["rows"]] == ["300.00", "1000.00"]
    figures = {"this_period": "1300.00", "the_one_before": "100.00", "difference": "1200.00"}
    assert {"figure": "Hand win", **figures} in found["beside_the_period_before"]["rows"]
    for path in ("/reports/pit/", "/reports/floor/", "/reports/dealers/", "/luck/", "/files/"):
        page = soup(office("manager").get(f"{path}?table=BJ1"))
        link = page.find("a", string="Yesterday")["href"]
        assert set(link[1:].split("&")) == {
            f"first={three_weeks}",
            f"last={three_weeks}",
            "table=BJ1",
        }


def test_the_months_before_and_after_are_one_tap_away(house, office):
    manager, now = office("manager"), Month.current()
    assert not soup(manager.get(reverse("month"))).find("a", string="Next")
    page = soup(manager.get(reverse("month", query={"month": str(now.later(-14))})))
    links = {link.text: link["href"] for link in page.select(".shortcuts a")}
    away = {"Previous": -15, "Last month": -1, "Next": -13}
    assert links == {label: f"?month={now.later(months)}" for label, months in away.items()}
    assert page.select_one("[name=month] [selected]")["value"] == str(now.later(-14))


def test_what_needs_attention_names_its_day_and_is_never_from_a_later_one(house, clock):
    clock.set(1, 20)
    table, first = house.ready_table(), clock.day
    table.close_shift()
    clock.set(1, 20)
    table.open_shift()
    second = clock.day
    clock.set(1, 20)
    sweep()
    for day, listed in ((first, [first]), (second, [first, second])):
        rows = sections(house, "pit", first=day)["needs_attention"]["rows"]
        assert [row["gaming_day"] for row in rows] == list(map(str, listed))


@pytest.mark.parametrize(
    ("days", "before"),
    [
        ("2028-03-01 2028-03-31", "2028-02-01 2028-02-29"),
        ("2027-01-01 2027-03-31", "2026-10-01 2026-12-31"),
        ("2027-01-04 2027-01-10", "2026-12-28 2027-01-03"),
        ("2027-03-01 2027-03-01", "2027-02-28 2027-02-28"),
    ],
)
def test_whole_months_move_by_months(days, before):
    period, earlier = (Period(*map(date.fromisoformat, each.split())) for each in (days, before))
    assert (period.moved(-1), earlier.moved(1)) == (earlier, period)


def test_honest_days_are_called_luck_19_times_in_20_even_against_a_single_earlier_day():
    random = Random(1)

    def day():
        bets = random.choices((5, 10, 25, 200), k=random.randint(20, 120))
        lucks = [bet * random.gauss(0, sqrt(1.3)) for bet in bets]
        expected = 0.01 * sum(bets)
        return Played(expected + sum(lucks), expected, sum(luck**2 for luck in lucks))

    assert 0.93 < sum(Luck.between(day(), [day()]).is_within for _ in range(1000)) / 1000 < 0.98
