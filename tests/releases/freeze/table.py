"""One table, played in the notation of hand histories.

In "T 9 !undo +undo ^void", each word is one request from the tablet. A word with ! before it must
be refused, one with + has a supervisor's PIN, and one with ^ is sent with a supervisor's token.
"""

import re
from decimal import Decimal

from tests.pit import Dealing, call_for, placing

CORRECTIONS = ("replace", "redeal", "insert", "delete", "bet", "bets")
RULINGS = (
    *("burn", "hold", "missed", "void-seat", "reshuffle", "shoe-changed", "accept-card"),
    *("accept-bet", "as-paid", "void", "void-payouts-stand", "mispay", "mispay-put-right"),
)
CARDS = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
CODES = {card: f"{number:03}" for number, card in enumerate([*CARDS, "cut"], 1)}
_WORD = re.compile(r"([^:@=]+)(?::(\d+)(?:/([^=]+))?|@(\d+))?(?:=(.+))?")


def request_for(word):
    """The route and the body for a card, an action, a correction or a ruling."""
    name, seat, spot, position, value = _WORD.fullmatch(word).groups()
    if name == "undo":
        return "undo", {}
    if name not in (*CORRECTIONS, *RULINGS):
        return call_for(word)
    parts = {"seat": seat and int(seat), "spot": spot, "position": position and int(position)}
    if name == "bets":
        parts |= placing(dict(bet.split(":") for bet in value.split(",")))
    elif name == "as-paid":
        pairs = (pair.split(":") for pair in value.split(","))
        parts["nets"] = [{"seat": int(each), "net": net} for each, net in pairs]
    else:
        parts["entry" if position else "amount" if seat else "card"] = value
    kind = "correction" if name in CORRECTIONS else "ruling"
    return f"{kind}s", {kind: name} | {part: given for part, given in parts.items() if given}


def chips(total):
    hundreds, rest = divmod(Decimal(total), 100)
    return {"100": int(hundreds), "1": int(rest), "0.50": int(rest % 1 * 2)}


class Table(Dealing):
    def __init__(self, house, code, token):
        super().__init__(house.http, token, code, house.caller("supervisor"))
        self.house, self.cashier = house, house.caller("cashier")
        self.reader = None
        self.witness = {"witness": house.credentials("dealer")}

    def approved(self, reason="Seen on the felt"):
        return {"approval": self.house.credentials("supervisor"), "reason": reason}

    def counted(self, total):
        return {"chips": chips(total), **self.witness}

    def refused(self, code, route, body=None, by=None):
        refusal = self.refuse(route, body, by)
        assert refusal == code, (route, refusal)

    def keyed(self, key, route, body=None, by=None, status=201):
        """Send a request with an idempotency key, and keep it so that it can be sent again."""
        answer = self.send(route, body, key, by)
        assert answer.status_code == status, answer.text
        outcome = {"status": status, "code": answer.json().get("code")}
        outcome["Pitbook-Event"] = answer.headers.get("Pitbook-Event")
        self.house.repeatable.append(self.written(route, body, by) | {"key": key} | outcome)
        return answer.json()

    def written(self, route, body=None, by=None):
        """A request in the form that the expected data holds."""
        path = f"/api/v1/tables/{self.code}/{route}/"
        return {"token": (by or self).token, "path": path, "body": body or {}}

    def sign_in(self, dealer="dealer"):
        self.accept("dealer/sign-in", self.house.credentials(dealer))

    def begin(self, **count):
        """Open a shift with a dealer and a fresh shoe, and give its id."""
        shift = self.open_shift(**count)
        self.sign_in()
        self.accept("shoes")
        return shift

    def change_shift(self, **count):
        return self.accept("shift/change", count, by=self.supervisor)["shift"]["id"]

    def play(self, play):
        for word in play.split():
            route, body = request_for(word.lstrip("!+^"))
            if "+" in word[:2]:
                body |= self.approved()
            if "^" in word[:2]:
                body |= {"reason": "Ruled by the pit"}
            send = self.refuse if word.startswith("!") else self.accept
            send(route, body, by=self.supervisor if "^" in word[:2] else None)
        return self.state()

    def round(self, play, bets=None):
        """Deal a whole round, and give its id."""
        round = self.deal(play, bets)["round"]
        assert round["status"] != "open", play
        return round["id"]

    def read(self, cards, status=201):
        """Pass cards over the reader. A word that is no card is sent as the code itself."""
        for card in cards.split():
            answer = self.send("cards", {"code": CODES.get(card, card)}, by=self.reader)
            assert answer.status_code == status, answer.text

    def stray(self, cards):
        self.read(cards, status=409)

    def call(self, route, body, **reason):
        """Ask the pit to approve a request, and give the call's id."""
        return self.accept(route, body | {"approval": {"ask": True}, **reason})["call"]["id"]

    def by_call(self, route, body):
        """Ask for approval, get it, and use it."""
        call = self.call(route, body)
        answer = {"call": call, "approved": True, "reason": "Agreed at the table"}
        self.accept("answers", answer, by=self.supervisor)
        self.accept(route, body | {"approval": {"call": call}})

    def change(self, username, **fields):
        self.house.submit(username, f"/admin/tables/table/{self.code}/change/", **fields)
