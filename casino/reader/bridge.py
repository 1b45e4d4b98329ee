"""Passing a reader's codes to the API. Each is on disk before it is sent, and is sent in order."""

import json
import threading
import time
from collections import deque
from datetime import UTC, datetime, timedelta
from pathlib import Path
from secrets import token_urlsafe

import click
import httpx

from tables.files.atomic import write_whole

RETRY_PAUSE = 0.25
KEPT = 500  # confirmed cards
TIMEOUT = 120  # seconds that a lost card waits for the tablet's own entries
LOOK_EVERY = 2  # seconds
_SETTLED = (201, 409)  # either way, the card is in the trail


class Spool:
    """A file for each card that the server has yet to confirm, named by its place in line."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.arrived = threading.Event()
        self._kept = folder / "confirmed"
        self._kept.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._last = max((int(path.stem) for path in self.waiting() + self.confirmed()), default=0)

    def waiting(self) -> list[Path]:
        return sorted(self.folder.glob("[0-9]*.json"))

    def add(self, code: str, is_repeat: bool = False) -> None:
        self._last += 1
        card = {"code": code, "key": token_urlsafe(9), "time": datetime.now(UTC).isoformat()}
        content = json.dumps(card | ({"repeat": True} if is_repeat else {}))
        write_whole(self.folder / f"{self._last:012}.json", content)
        self.arrived.set()

    def confirm(self, path: Path, place: str, seen: str) -> None:
        """Take a card out of the line. It is kept, in case a standby takes over without it."""
        card = json.loads(path.read_bytes()) | {"place": place, "seen": seen}
        write_whole(self._kept / path.name, json.dumps(card))
        path.unlink()
        for old in self.confirmed()[:-KEPT]:
            old.unlink()

    def confirmed(self) -> list[Path]:
        return sorted(self._kept.glob("[0-9]*.json"))

    def put_back(self, path: Path) -> None:
        path.replace(self.folder / path.name)


class Sender:
    def __init__(self, http: httpx.Client, spool: Spool) -> None:
        self.http, self.spool = http, spool
        self._trouble: str | None = None
        last = [json.loads(path.read_bytes()) for path in spool.confirmed()[-1:]]
        self._seen: str = last[0]["seen"] if last else ""  # the server's last ETag
        self._moved = self._looked = time.monotonic()  # when a card last went, or trouble ended
        # The least that the server's clock can be ahead of ours, by each of its last answers.
        self._leads = deque[timedelta](maxlen=5)

    def run(self, reading: threading.Thread) -> None:
        """Send until the reader has ended and the spool is empty."""
        while True:
            self.spool.arrived.clear()
            more_to_come = reading.is_alive()
            while waiting := self.spool.waiting():
                if not self._send(waiting[0]):
                    time.sleep(RETRY_PAUSE)
            if not more_to_come:
                return
            if not self.spool.arrived.wait(RETRY_PAUSE):
                self._look_for_loss()

    def _send(self, path: Path) -> bool:
        card = json.loads(path.read_bytes())
        headers = {"Idempotency-Key": card["key"]}
        if "place" in card:  # it was lost. For the place 0 0 it is refused, and so is on record.
            is_overdue = time.monotonic() - self._moved > TIMEOUT
            headers["Pitbook-Place"] = "0 0" if is_overdue else card["place"]
        else:
            read = datetime.fromisoformat(card["time"])
            headers["Pitbook-Waited"] = f"{(datetime.now(UTC) - read).total_seconds():.0f}"
            if self._leads:  # this holds however long the request is then on its way
                headers["Pitbook-Read-After"] = (read + max(self._leads)).isoformat()
        body = {"code": card["code"], "device_time": card["time"]}
        body |= {"repeat": True} if card.get("repeat") else {}
        answer = self._ask("POST", "cards/", body, headers)
        if answer is None or answer.status_code not in _SETTLED:
            return False
        if server_time := answer.headers.get("Pitbook-Time"):
            self._leads.append(datetime.fromisoformat(server_time) - datetime.now(UTC))
        # Never the code: it may be a hole card's.
        problem = _problem(answer)
        self._say(f"A card was not dealt: {problem['detail']}" if problem else None)
        self._seen = answer.headers.get("ETag", self._seen)
        if problem.get("code") in (None, "card-held"):
            self._moved = time.monotonic()
            self.spool.confirm(path, answer.headers.get("Pitbook-Place", "0 0"), self._seen)
        else:
            path.unlink()
        return True

    def _look_for_loss(self) -> None:
        """Ask whether the server has lost a card, since the next one may be waiting for it."""
        now = time.monotonic()
        if self._seen and now - self._moved < TIMEOUT and now - self._looked > LOOK_EVERY:
            self._looked = now
            if self._ask("GET", "losses/") is not None:
                self._say(None)

    def _report_loss(self) -> None:
        kept = {json.loads(path.read_bytes())["key"]: path for path in self.spool.confirmed()}
        answer = self._ask("POST", "losses/", {"keys": list(kept)})
        if answer is not None and answer.status_code == 201:
            lost = answer.json()["lost"]
            self._say(f"The server has lost entries. Cards that are sent again: {len(lost)}.")
            for key in reversed(lost):
                self.spool.put_back(kept[key])
            self._seen, self._moved = answer.headers["ETag"], time.monotonic()

    def _ask(
        self, method: str, route: str, body: object = None, headers: dict[str, str] | None = None
    ) -> httpx.Response | None:
        """Send a request. Return None if the server decided nothing."""
        seen = {"Pitbook-Seen": self._seen} if self._seen else {}
        try:
            answer = self.http.request(method, route, json=body, headers=seen | (headers or {}))
        except httpx.TransportError as error:
            self._say(_about(error))
            self._moved = time.monotonic()
            return None
        problem = _problem(answer)
        if problem.get("code") == "server-behind":
            self._report_loss()
        elif answer.status_code in (*_SETTLED, 204):
            return answer
        elif answer.status_code != 425:
            detail = problem.get("detail", answer.reason_phrase)
            self._say(f"The server said {answer.status_code}: {detail} Cards are kept.")
            self._moved = time.monotonic()
        return None

    def _say(self, trouble: str | None) -> None:
        if trouble != self._trouble:
            click.echo(trouble or "Cards are getting through.", err=True)
        self._trouble = trouble


def _problem(answer: httpx.Response) -> dict[str, str]:
    is_problem = answer.headers.get("Content-Type") == "application/problem+json"
    return dict(answer.json()) if is_problem else {}


def _about(error: httpx.TransportError) -> str:
    if "CERTIFICATE_VERIFY_FAILED" not in str(error):
        return f"No answer from the server ({error}). Cards are kept until it is back."
    return (
        f"The server's certificate is not trusted ({error}). Cards are kept. Copy the file "
        "that the server names when it starts to this machine, and give it as --ca."
    )
