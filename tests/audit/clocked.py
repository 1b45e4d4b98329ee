"""Shifts whose every act happens at a time that the test chooses."""

from datetime import timedelta

from django.utils import timezone

from tables.floor.house import saving
from tables.models import Policy


class Clock:
    def __init__(self, house, monkeypatch):
        self.house, self.now = house, timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: self.now)

    def set(self, days, hour):
        """Go to an hour on the clock of a gaming day that is so many days ahead."""
        house = self.house.row
        self.day = house.gaming_day(self.now) + timedelta(days=days)
        self.now = house.start_of(self.day) + timedelta(hours=(hour - house.day_starts.hour) % 24)

    def wait(self, minutes):
        self.now += timedelta(minutes=minutes)

    def deal(self, table, bets, minutes=1):
        """Deal a round that the house wins at every seat, and that takes so long."""
        table.bet(bets)
        self.wait(minutes)
        seats = len(bets)
        table.play(
            " ".join(["T"] * seats + ["9"] + ["8"] * seats + ["??"] + ["stand"] * seats + ["T"])
        )


def set_wage(amount):
    policy = Policy.objects.get()
    policy.wage = amount
    saving.save_policy(policy, None)


def sections(house, path, who="manager", **asked):
    answer = house.callers[who].get(f"reports/{path}/", params={"format": "json", **asked})
    assert answer.status_code == 200, answer.text
    return answer.json()["sections"]
