"""Calling the API as a device or a member of staff would, in-process or over a socket."""

import re
import time


class Caller:
    def __init__(self, http, token):
        self.http, self.token = http, token

    def request(self, method, path, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        return self.http.request(method, f"/api/v1/{path}", headers=headers, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, key=None):
        headers = {"Idempotency-Key": key} if key else {}
        return self.request("POST", path, headers, json={} if body is None else body)

    def upload(self, kind, content, key=None, **query):
        content = content.encode() if isinstance(content, str) else content
        headers = {"Idempotency-Key": key} if key else {}
        query = {"name": "file.csv"} | query
        return self.request("POST", f"imports/{kind}/", headers, content=content, params=query)


def call_for(word):
    """The route and body for one entry of a hand history."""
    parts = re.fullmatch(r"([^:=]+)(?::(\d+))?(?:/([^=]+))?(?:=(.+))?", word)
    name, seat, spot, value = parts.groups()
    if len(name) <= 3 and name != "hit":
        return "cards", {"card": name}
    extras = {
        "seat": seat and int(seat),
        "spot": spot,
        "card" if name == "suit" else "amount": value,
    }
    return "actions", {"action": name} | {k: v for k, v in extras.items() if v is not None}


def placing(bets):
    """The body that places a hand history's bets."""
    places = [(*str(address).partition("/"), str(amount)) for address, amount in bets.items()]
    return {
        "bets": [
            {"seat": int(seat), "amount": amount} | ({"spot": spot} if spot else {})
            for seat, _, spot, amount in places
        ]
    }


class Dealing(Caller):
    """One table's device."""

    def __init__(self, http, token, code, supervisor):
        super().__init__(http, token)
        self.code, self.supervisor = code, supervisor

    def state(self):
        return self.get(f"tables/{self.code}/").json()

    def send(self, route, body=None, key=None, by=None):
        return (by or self).post(f"tables/{self.code}/{route}/", body, key)

    def accept(self, route, body=None, by=None):
        answer = self.send(route, body, by=by)
        assert answer.status_code == 201, answer.text
        return answer.json()

    def refuse(self, route, body=None, by=None, status=409):
        """The code of the refusal."""
        answer = self.send(route, body, by=by)
        assert answer.status_code == status, answer.text
        return answer.json()["code"]

    def open_shift(self, **body):
        return self.accept("shift/open", body, by=self.supervisor)["shift"]["id"]

    def close_shift(self, **body):
        shift = self.state()["shift"]["id"]
        self.accept("shift/close", body, by=self.supervisor)
        return shift

    def bet(self, bets):
        return self.accept("rounds", placing(bets))

    def play(self, play):
        for word in play.split():
            if word.startswith("!"):
                self.refuse(*call_for(word[1:]))
            else:
                self.accept(*call_for(word))
        return self.state()

    def deal(self, play, bets=None):
        self.bet(bets or {1: 100})
        return self.play(play)


def nets(state):
    return {seat["seat"]: seat["net"] for seat in state["round"]["seats"]}


def eventually(check, timeout=60):
    """Return what `check` gives, once that is true. The longer it takes, the less often it asks."""
    began = time.monotonic()
    while not (result := check()):
        waited = time.monotonic() - began
        assert waited < timeout, "It never happened."
        time.sleep(min(0.05 + waited / 8, 0.5))
    return result
