"""What the tablet forecasts of a whole table is held to what the server then answers."""

import json
import os
from collections import Counter
from datetime import UTC, datetime
from random import Random

import pytest

from tables.blackjack.cards import RANKS, SUITS
from tables.blackjack.presets import preset
from tables.blackjack.round import Round
from tables.blackjack.rules import SEATS
from tables.blackjack.spots import Bet
from tests.browser.conftest import put_under
from tests.browser.offline.mishaps import any_step, some_bets
from tests.house import EVERY_BET
from tests.pit import placing
from tests.releases.freeze.table import request_for
from tests.tables.blackjack.games import BONUSES, OWN_SIDE_BETS

pytestmark = pytest.mark.slow

TAPS = int(os.environ.get("PITBOOK_FORECAST_TAPS", "350"))
OWN = {"own_side_bets": OWN_SIDE_BETS, "side_bets": ["pairs"]}
CHANGES = {
    "free-stakes": OWN | {"bonuses": BONUSES[3], "must_hit_to": 17},
    "spanish-deck": OWN | {"bonuses": BONUSES[2], "surrender_against": ["A", "T"]},
}
ASKING = {"Pitbook-Forecast": "1"}
# The state after each tap, or why it will be refused: from the first state alone, as in an
# outage, and from the state just before it.
FORECAST = """async (given) => {
    const { Forecast } = await import("/static/tablet/forecast/forecast.js");
    const { states, taps, ids } = JSON.parse(given);
    const fresh = () => new Forecast(document.body.dataset.copy, (id) => ids[id] ?? id);
    const told = (each, state, taps) => [each.state(state, taps), each.expectedRefusal?.code];
    const night = fresh();
    return JSON.stringify(taps.map((tap, index) => [
        told(night, states[0], taps.slice(0, index + 1)), told(fresh(), states[index], [tap]),
    ]));
}"""


def next_tap(random, state, rules):
    next, round = state["next"], state["round"]
    reason = {"reason": "Seen"} if random.random() < 0.6 else {}
    if state["equipment"]["lone"] and (next["expects"] == "shift" or random.random() < 0.01):
        ways = ["shift/close", "shift/change", "counts"] if state["shift"] else ["shift/open"]
        return random.choice(ways), {"chips": {"100": 50}, "reason": "Alone"}
    if next["expects"] == "recording" or random.random() < 0.004:
        return f"recording/{'resume' if next['expects'] == 'recording' else 'suspend'}", reason
    if round and random.random() < 0.2:
        named = state["previous_round"] if random.random() < 0.7 else None
        route, body = request_for(any_step(random, _like(named or round, rules)))
        is_mend = route != "actions"
        return route, body | (reason | ({"round": named["id"]} if named else {}) if is_mend else {})
    if next["expects"] == "shoe" or (next["shuffle"] and random.random() < 0.3):
        return "shoes", {}
    if next["expects"] == "bets":
        bets = some_bets(random, rules, least=9)
        return "rounds", placing({b.address: f"{b.amount / 100:.2f}" for b in bets}) | reason
    if next["suit"] and (next["expects"] == "suit" or random.random() < 0.5):
        seat = {"seat": next["suit"]["seat"]} if next["suit"]["seat"] else {}
        card = next["suit"]["rank"] + random.choice(SUITS)
        return "actions", {"action": "suit", "card": card, **seat}
    if next["offers"] and next["expects"] != "decision" and random.random() < 0.5:
        offer = random.choice(next["offers"])
        return "actions", {name: offer[name] for name in ("action", "seat", "spot")}
    plain = [each for each in next["actions"] if each not in ("insure", "even-money", "decline")]
    if plain and (not next["ranks"] or random.random() < 0.6):
        return "actions", {"action": random.choice(plain)}
    card = "??" if next["face_down"] else random.choice(next["ranks"] or RANKS)
    return "cards", {"card": "cut" if random.random() < 0.005 else card}


def _like(answer, rules):
    """A round with the same main bets and as many entries, which is all that `any_step` asks."""
    bets = [Bet(seat["seat"], int(float(seat["bet"]) * 100)) for seat in answer["seats"]]
    round = Round.begin(rules, bets)
    round.entries = (None,) * answer["step"]
    return round


def foreseeable(state):
    """Without what only the server can number."""
    left_out = ("seq", "basis", "type", "title", "status", "code", "detail", "tray")
    kept = {name: value for name, value in state.items() if name not in left_out}
    return kept | {"shift": bool(state["shift"]), "at": state["at"] | {"shift": None}}


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("classic-peek", {"lone": "on", "burns": "on", "implied_stands": "on"}),
        ("hungarian", {"lone": "on", "continuous": "on", "max_is_for_seat": "on", "max_bet": "40"}),
        ("swedish-casino", {"quick_undo": "on"}),
        ("las-vegas", {"lone": "on", "approve_corrections": "on"}),
        ("free-stakes", {"lone": "on", "implied_stands": "on", "side_bet_max": "20"}),
        ("spanish-deck", {"lone": "on", "burns": "on", "seats": SEATS - 1}),
    ],
)
def test_the_forecast_is_the_servers_answer_after_every_tap(demo, new_page, name, settings):
    held_to_the_server(demo, new_page, name, settings, next_tap)


def test_the_forecast_knows_a_stake_on_a_known_card(demo, new_page):
    lone = {"lone": "on"}
    states = held_to_the_server(demo, new_page, "classic-peek", lone, with_hindsight, 2 * TAPS)
    assert sum(state.get("code") == "reason-needed" for state in states) > 10


def with_hindsight(random, state, rules):
    """Play in which cards are often taken back, and stakes often added."""
    next, chance = state["next"], random.random()
    stakes = [each for each in next["actions"] if each in ("double", "split")]
    reason = {"reason": "Seen"} if random.random() < 0.3 else {}
    round = state["basis"]["round"] or {}
    entries = round.get("entries", [])
    is_in_play = next["expects"] != "bets" and {"hit", "double", "split"} & set(entries[-2:])
    if is_in_play and chance > 0.55:
        return "undo", {"reason": "Seen"}
    if stakes and chance < (0.55 if round.get("known_cards") else 0.15):
        return "actions", {"action": random.choice(stakes), **reason}
    if "hit" in next["actions"] and chance < 0.6:
        return "actions", {"action": "hit"}
    if next["expects"] == "decision" and chance > 0.8:
        entry = random.choice(["double", "split", "stand", "insure:1"])
        position = max(1, len(entries) - random.randint(0, 2))
        fix = {"correction": random.choice(["insert", "replace"]), "position": position}
        return "corrections", fix | {"entry": entry, **reason}
    while True:
        route, body = next_tap(random, state, rules)
        # Each undo keeps the payouts before it, so a full table's states would grow too large.
        if route in ("cards", "actions", "shoes") or (route == "rounds" and len(body["bets"]) < 9):
            return route, body


def held_to_the_server(demo, new_page, name, settings, next_tap, count=TAPS):
    """Make taps, compare the forecast of each with the server's answer, and give those answers."""
    own = EVERY_BET | CHANGES.get(name, {})
    random, table, rules = Random(name), demo.unused_table("las-vegas"), preset(name, 2, own)
    put_under(demo, table, name, own)
    demo.equip(table, **{"seats": SEATS} | settings)
    path = f"tables/{table.code}/"
    states, taps, ids = [table.get(path, headers=ASKING).json()], [], {}
    while len(taps) < count:
        route, body = next_tap(random, states[-1], rules)
        time = datetime.now(UTC).isoformat()
        answer = table.request("POST", f"{path}{route}/", ASKING, json=body | {"device_time": time})
        if answer.status_code == 400 or answer.json().get("code") == "card-exhausted":
            continue
        assert answer.status_code in (201, 409), answer.text
        tap = {"route": route, "body": body, "time": time, "key": str(len(taps))}
        taps.append(tap | {"extra": {"reason": body.get("reason")}, "opens": f"~{len(taps)}"})
        states.append(answer.json())
        if route == "rounds" and answer.status_code == 201:
            ids[taps[-1]["opens"]] = states[-1]["round"]["id"]

    page = new_page()
    page.goto(f"{demo.url}/table/")
    forecasts = page.evaluate(FORECAST, json.dumps({"states": states, "taps": taps, "ids": ids}))
    compared = Counter()
    for tap, state, both in zip(taps, states[1:], json.loads(forecasts), strict=False):
        for source, (forecast, refusal) in zip(("first", "last"), both, strict=True):
            if forecast:  # there is none from a state that hides a hole card
                assert (refusal, foreseeable(forecast)) == (
                    state.get("code"),
                    foreseeable(state),
                ), tap
                compared[source] += 1
    assert compared["first"] == count
    assert compared["last"] > 0.8 * count
    assert len(ids) > 10
    return states
