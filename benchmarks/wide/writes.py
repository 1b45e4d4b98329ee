"""The calls that write, in an order in which each is accepted. They are all made twice over.

A name in braces is a sample of the house's, or something from an earlier answer.
"""

from typing import Any, NamedTuple


class Write(NamedTuple):
    role: str
    path: str
    body: Any = {}  # bytes are a file, and a page's are its form's fields


def _table(role: str, route: str, table: str = "{table}", **body: Any) -> Write:
    return Write(role, f"/api/v1/tables/{table}/{route}/", body)


def _api(role: str, route: str, **body: Any) -> Write:
    return Write(role, f"/api/v1/{route}/", body)


_WHY = {"reason": "To be timed"}
_NOTE = {"note": "To be timed"}
_BETS = [{"seat": 1, "amount": "100"}]
_CHIPS = {"100": 200}
_WITNESS = {"number": "{dealer_number}", "pin": "{dealer_pin}"}
_FIX: dict[str, Any] = {"correction": "replace", "position": 3, "entry": "9"}
_AMENDED = {"figure": "drop", "amount": "45"}
_ROUND = [
    {"route": "rounds", "key": "{turn}", "body": {"bets": _BETS}},
    *({"route": "cards", "key": "{turn}" + card, "body": {"card": card}} for card in "A6K"),
]

WRITES = [
    _table("tablet", "dealer/sign-out"),
    _table("tablet", "dealer/sign-in", **_WITNESS),
    _table("supervisor", "shift/close"),
    _table("supervisor", "shift/open", chips=_CHIPS, witness=_WITNESS),
    _api("supervisor", "patrons", card="N-{turn}", name="New member"),
    _api("manager", "patrons/N-{turn}", credit_limit="5000", document="Passport {turn}"),
    _table("tablet", "seats", seat=1, patron="N-{turn}"),
    _table("tablet", "buy-ins", amount="100"),
    _api("supervisor", "patrons/N-{turn}/buy-ins", buy_ins=["{table}-{event}"]),
    _table("supervisor", "markers", amount="500", seat=1),
    _table("supervisor", "repayments", amount="100", marker="{marker}"),
    _api("supervisor", "markers/{marker}", step="pass"),
    _table("tablet", "shoes"),
    _table("tablet", "rounds", bets=_BETS),
    *(_table("tablet", "cards", card=card) for card in "T98"),
    _table("supervisor", "undo", **_WHY),
    _table("tablet", "cards", card="T"),
    _table("supervisor", "corrections/preview", **_FIX),
    _table("supervisor", "corrections", **_FIX, **_WHY),
    _table("tablet", "actions", action="stand"),
    _table("tablet", "cards", card="8"),
    _table("tablet", "disagreements", round="{last_round}", shown=[{"seat": 1, "net": "50"}]),
    _table("supervisor", "disputes", round="{last_round}", seat=1, amount="50", claim="Underpaid"),
    _table("tablet", "backlog", at="{at}", entries=_ROUND),
    _table("tablet", "rulings", ruling="void", approval={"ask": True}),
    _table("supervisor", "answers", call="{event}", approved=False),
    _table("tablet", "rulings", ruling="void", approval={"ask": True}),
    Write("supervisor", "/pit/{table}/answer/", {"call": "{event}"}),
    _table("supervisor", "rulings", ruling="void", **_WHY),
    _table("supervisor", "seats", "AR1", seat=1, patron="M-3{turn}"),
    _table("supervisor", "ratings", "AR1", seat=1, average_bet="50"),
    _table("tablet", "cash-outs", amount="50"),
    _table("tablet", "help"),
    _table("tablet", "incidents", incident="disturbance"),
    _table("supervisor", "slips", type="fill", chips={"100": 1}),
    _table("cashier", "slips/{slip}/confirm"),
    _table("supervisor", "slips", type="fill", chips={"100": 1}),
    _table("supervisor", "slips/{slip}/void", witness=_WITNESS, **_WHY),
    _table("supervisor", "counts", chips=_CHIPS, witness=_WITNESS),
    _table("supervisor", "recording/suspend", **_WHY),
    _table("supervisor", "recording/resume", **_WHY),
    _table("supervisor", "gaps", began="{began}", ended="{now}", **_WHY),
    _table("tablet", "dealer/sign-out"),
    _table("tablet", "dealer/sign-in", number="{dealer_number}", offline=True),
    _table("auditor", "reviews", shift="{open_shift}", event="{event}", step="accepted"),
    _table("supervisor", "shift/change", chips=_CHIPS, witness=_WITNESS),
    _table("supervisor", "shift/change", chips=_CHIPS, witness=_WITNESS),
    _table("cashier", "drops", shifts=["{earlier_shift}", "{last_shift}"], cash="100"),
    _table(
        "cashier",
        "drops/split",
        boxes=[
            {"shifts": ["{earlier_shift}"], "cash": "60"},
            {"shifts": ["{last_shift}"], "cash": "40"},
        ],
        witness=_WITNESS,
        **_WHY,
    ),
    _table("cashier", "amendments", shift="{last_shift}", **_AMENDED, witness=_WITNESS, **_WHY),
    _table("reader", "cards", "RD1", card="8h"),
    _table("supervisor", "strays", "RD1", fate="burn", **_WHY),
    _table("tablet", "payout-tests", "SCHOOL"),
    _table("tablet", "payout-tests/answers", "SCHOOL", test="{event}", answers=["10"]),
    _api("cashier", "patrons/N-{turn}/cash", direction="out", amount="100"),
    _api("supervisor", "patrons/N-{turn}/notes", **_NOTE),
    _api("supervisor", "patrons/N-{turn}/watch", watched=True, instruction="Flat bet only"),
    _api("manager", "patrons/M-1{turn}/merge", into="M-2{turn}", confirmed=True),
    _api("manager", "patrons/M-1{turn}/unmerge"),
    _api("supervisor", "patrons", card="E-{turn}", name="Soon erased"),
    _api("manager", "patrons/E-{turn}/erase"),
    _api("compliance", "cash-cases/{case}/close", reference="R-1"),
    _api("supervisor", "inbox/{item}/acknowledge"),
    _api("supervisor", "inbox/{item}/assign", owner="{supervisor}"),
    _api("supervisor", "inbox/{item}/notes", **_NOTE),
    _api("surveillance", "findings/{finding}/pass", **_NOTE),
    _api("surveillance", "findings/{finding}/close", **_NOTE),
    _api("manager", "limits", tables="{tables}", max_bet="400{turn}", confirmed=True),
    Write("manager", "/api/v1/imports/patrons/", b"{patrons_file}"),
    Write("admin", "/api/v1/imports/staff/", b"{staff_file}"),
    _api("nobody", "pairing", code="{pairing}"),
    Write("admin", "/admin/tables/device/{spare}/pair/"),
    Write("supervisor", "/pit/{table}/spare/"),
    _table("tablet", "losses", keys=["lost"]),
    Write("supervisor", "/pit/breaks/{break}/"),
    Write("manager", "/admin/tables/chip/add/", {"value": "7{turn}", "colour": "#336699"}),
    Write("auditor", "/reports/sign/", {"first": "{yesterday}", "last": "{yesterday}"}),
    Write("auditor", "/files/", {"first": "{yesterday}", "last": "{yesterday}"}),
    _api("auditor", "months/{empty_month}/close", leave_earlier=True),
]
