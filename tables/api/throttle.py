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

    def spend(self, caller: str) -> None:
        if not settings.THROTTLE:
            return
        now = time.monotonic()
        tokens, since = self._buckets.get(caller, (self.burst, now))
        tokens = min(self.burst, tokens + (now - since) * self.per_second)
        if tokens < 1:
            wait = ceil((1 - tokens) / self.per_second)
            raise Problem(429, "too-fast", "Too many requests. Wait, then send this again.", wait)
        self._buckets[caller] = (tokens - 1, now)


# The burst lets a tablet empty an hour's queue at once.
REQUESTS = Allowance(burst=5000, per_second=50)
