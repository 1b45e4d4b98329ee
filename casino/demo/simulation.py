"""Dealing at one demo table over HTTP, as a well-behaved device would."""

import threading
import time
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple
from uuid import uuid4

import httpx
from click import ClickException

from casino.demo import keys
from casino.demo.keys import DemoKeys, TableKeys
from casino.demo.players import Call, Players, State

TIMEOUT = 30  # seconds without an answer before giving up
MAX_REFUSALS = 50  # in a row


class Plan(NamedTuple):
    seed: int
    pace: float
    rounds: int | None
    shift_rounds: int | None
    stop: threading.Event


@dataclass
class Tally:
    rounds: int = 0
    entries: int = 0
    hand_win: Decimal = Decimal(0)

    def __str__(self) -> str:
        return f"rounds {self.rounds}, entries {self.entries}, hand win {self.hand_win}"


class Simulation:
    def __init__(self, demo: DemoKeys, table: TableKeys, plan: Plan) -> None:
        self.demo, self.table, self.plan = demo, table, plan
        self.players = Players(f"{plan.seed} {table['table']}")
        self.tally = Tally()
        self.http = httpx.Client(
            base_url=f"{demo['url']}/api/v1/tables/{table['table']}/",
            trust_env=False,
            verify=False,  # our own demo
        )

    def run(self) -> Tally:
        with self.http:
            state: State = self._send("GET", "", self.table["token"]).json()
            while self.tally.rounds != self.plan.rounds and not self.plan.stop.is_set():
                state = self._round(state)
                if self.plan.shift_rounds and self.tally.rounds % self.plan.shift_rounds == 0:
                    self._post(Call("shift/close", {}))
                    state = self._post(Call("shift/open", {})).json()
        return self.tally

    def _round(self, state: State) -> State:
        """Deal until a round ends, beginning with any that is open."""
        refusals = 0
        while refusals < MAX_REFUSALS:
            call = self._next_call(state)
            answer = self._post(call)
            state = answer.json()
            refusals = 0 if answer.is_success else refusals + 1
            self.tally.entries += answer.is_success
            played = answer.is_success and call.route in ("cards", "actions")
            if played and state["round"]["status"] != "open":
                self.tally.rounds += 1
                self.tally.hand_win -= sum(Decimal(s["net"]) for s in state["round"]["seats"])
                return state
            self.plan.stop.wait(self.plan.pace)
        raise ClickException(f"{self.table['table']} keeps refusing: {state['detail']}")

    def _next_call(self, state: State) -> Call:
        match state["next"]["expects"]:
            case "shift":
                return Call("shift/open", {})
            case "dealer":
                dealer = keys.member(self.demo, "dealer")
                return Call("dealer/sign-in", {"number": dealer["number"], "pin": dealer["pin"]})
        return self.players.next_call(state)

    def _post(self, call: Call) -> httpx.Response:
        boss = call.route.startswith("shift/")
        token = keys.member(self.demo, "supervisor")["token"] if boss else self.table["token"]
        return self._send("POST", f"{call.route}/", token, call.body)

    def _send(self, method: str, path: str, token: str, body: object = None) -> httpx.Response:
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(uuid4())}
        deadline = time.monotonic() + TIMEOUT
        while time.monotonic() < deadline:
            try:
                answer = self.http.request(method, path, json=body, headers=headers)
            except httpx.TransportError:
                if self.plan.stop.wait(0.5):
                    break
                continue
            if answer.status_code in (200, 201, 409):
                return answer
            if answer.status_code not in (429, 503):
                raise ClickException(
                    f"{self.demo['url']} is not this demo: it answered {answer.status_code}."
                )
            time.sleep(0.5)
        raise ClickException(f"Nothing answers at {self.demo['url']}. Is the demo running?")
