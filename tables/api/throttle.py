"""Rate limits, far above any dealer's pace. Each web process keeps its own count."""

import time
from math import ceil

from django.conf import settings

from tables.api.problems import Problem


class Allowance:
    """A token bucket for each caller. A race between threads costs one token at most."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst = burst
        self.per_second = per_second
        self._buckets: dict[str, tuple[float, float]] = {}

    def _left(self, caller: str, now: float) -> float:
        tokens, since = self._buckets.get(caller, (self.burst, now))
        return min(self.burst, tokens + (now - since) * self.per_second)

    def wait(self, caller: str, cost: int = 1) -> int:
        """Return the seconds until this caller's bucket holds `cost` tokens."""
        lacking = cost - self._left(caller, time.monotonic())
        return ceil(lacking / self.per_second) if lacking > 0 and settings.THROTTLE else 0

    def charge(self, caller: str, cost: int = 1) -> None:
        now = time.monotonic()
        self._buckets[caller] = max(0, self._left(caller, now) - cost), now

    def spend(self, caller: str, cost: int = 1) -> None:
        if wait := self.wait(caller, cost):
            raise Problem(429, "too-fast", "Too many requests. Wait, then send this again.", wait)
        self.charge(caller, cost)


# The burst lets a tablet empty an hour's queue at once.
REQUESTS = Allowance(burst=5000, per_second=50)
REFUSALS = Allowance(burst=300, per_second=0.2)
PINS = Allowance(burst=60, per_second=0.5)  # checking one is slow on purpose
LONG_BODIES = Allowance(burst=8 * 2**20, per_second=1024)  # bytes, of bodies above the usual limit
