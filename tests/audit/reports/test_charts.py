from datetime import UTC, date, datetime, timedelta

from django.utils import timezone

from audit.core import indexing
from audit.core.period import Period
from audit.models import Round
from audit.reports.charts import running_win
from tables.models import House


def test_a_days_running_win_has_each_round_in_the_quarter_that_it_began_in(house, monkeypatch):
    def at(hour, minute):
        monkeypatch.setattr(timezone, "now", lambda: datetime(2031, 3, 1, hour, minute, tzinfo=UTC))

    at(19, 0)
    table = house.ready_table()
    at(19, 14)
    table.deal("T 9 8 ??", {1: 100})
    indexing.catch_up()
    at(19, 16)
    table.play("stand T")
    at(19, 50)
    table.deal("T 9 8 ?? stand T", {1: 10})
    indexing.catch_up()
    king = {"correction": "replace", "position": 3, "entry": "K"}
    table.accept("corrections", king | house.approval())
    indexing.catch_up()

    chart = running_win(Period(date(2031, 3, 1), date(2031, 3, 1)), has_cards=True)
    assert [stop.label for stop in chart.stops] == ["20:00", "20:15", "20:30", "20:45", "21:00"]
    assert [won for _, won in chart.series[0].points] == [0, 10_000, 10_000, 10_000, 9000]


def test_the_links_find_rounds_of_a_shift_that_outlasts_its_gaming_day(house, office, monkeypatch):
    next_day = House.current().start_of(date(2031, 3, 2))
    monkeypatch.setattr(timezone, "now", lambda: next_day - timedelta(minutes=30))
    table = house.ready_table()
    monkeypatch.setattr(timezone, "now", lambda: next_day + timedelta(minutes=20))
    table.deal("T 9 8 ?? stand T", {1: 100})
    indexing.catch_up()

    chart = running_win(Period(date(2031, 3, 1), date(2031, 3, 1)), has_cards=True)
    assert Round.objects.get().id in office("manager").get(chart.stops[-1].url).text
