"""When each device was last heard from, noted in batches so that no card pays for it."""

import time

from tables.trail import prepared

EVERY = 10  # seconds


class Presence:
    def __init__(self) -> None:
        self._heard: dict[int, float] = {}
        self._written = 0.0

    def note(self, device: int) -> None:
        now = self._heard[device] = time.monotonic()
        if now - self._written < EVERY:
            return
        self._written = now
        heard, self._heard = self._heard.copy(), {}
        # Skipping a locked row loses one sighting, and never makes a table wait.
        prepared.run(
            """
            UPDATE tables_device SET last_seen = greatest(last_seen, now() - ago * interval '1s')
            FROM unnest(%s::bigint[], %s::float8[]) AS heard (device, ago)
            WHERE id = device AND id IN (
                SELECT id FROM tables_device WHERE id = ANY(%s::bigint[])
                FOR NO KEY UPDATE SKIP LOCKED)
            RETURNING id""",
            [list(heard), [now - when for when in heard.values()], list(heard)],
        )


note = Presence().note
