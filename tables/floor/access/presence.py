"""When each device was last heard from, noted in batches so that no card pays for it."""

import time

from tables.trail import prepared

EVERY = 10  # seconds


class Presence:
    def __init__(self) -> None:
        self._heard: dict[int, float] = {}
        self._in_step: dict[int, float] = {}
        self._written = 0.0

    def note(self, device: int, has_queue: bool = False) -> None:
        """Note that a device was heard from. It is in step unless it is still sending a queue."""
        now = self._heard[device] = time.monotonic()
        if not has_queue:
            self._in_step[device] = now
        if now - self._written < EVERY:
            return
        self._written = now
        heard, self._heard = self._heard.copy(), {}
        in_step, self._in_step = self._in_step, {}
        ago = [now - when for when in heard.values()]
        in_step_ago = [now - in_step[each] if each in in_step else None for each in heard]
        # Skipping a locked row loses one sighting, and never makes a table wait.
        prepared.run(
            """
            UPDATE tables_device SET
                last_seen = greatest(last_seen, now() - ago * interval '1s'),
                last_in_step = greatest(last_in_step, now() - in_step_ago * interval '1s')
            FROM unnest(%s::bigint[], %s::float8[], %s::float8[])
                AS heard (device, ago, in_step_ago)
            WHERE id = device AND id IN (
                SELECT id FROM tables_device WHERE id = ANY(%s::bigint[])
                FOR NO KEY UPDATE SKIP LOCKED)
            RETURNING id""",
            [list(heard), ago, in_step_ago, list(heard)],
        )


note = Presence().note
