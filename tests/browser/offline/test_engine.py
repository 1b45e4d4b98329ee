"""The tablet's copy of the rules is held to the engine, step by step."""

import json
import os
import re
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import pytest

from tables.api.basis import STATIC
from tables.blackjack import ENGINE_VERSION, corrections, histories, story
from tables.blackjack.cards import FACE_DOWN, Card
from tables.blackjack.entries import DECISIONS, PROTECTIONS, Correction
from tables.blackjack.felt import Stage
from tables.blackjack.line_values import BONUS_PARTS, SIDE_BET_CARDS, SIDE_BET_PARTS
from tables.blackjack.notation import FORMS, format_step, parse_step
from tables.blackjack.presets import preset
from tables.blackjack.prompts import next_of
from tables.blackjack.round import Round
from tables.blackjack.rule_values import CHOICES, PAY_TABLES
from tables.blackjack.rules import RULE_NAMES, SEATS, Rules
from tables.blackjack.settlement import EXTRA_KINDS, PAY_TABLE
from tables.blackjack.shoe import Shoe
from tables.blackjack.side_bets import USUAL_PAYS
from tables.blackjack.spots import SPOTS
from tables.errors import Malformed, Refusal
from tests.browser.offline.mishaps import any_step, some_bets
from tests.served import ROOT
from tests.tables.blackjack.games import BONUSES, OTHER_GAMES, OWN_SIDE_BETS, random_entry

pytestmark = pytest.mark.slow

ROUNDS = int(os.environ.get("PITBOOK_ENGINE_ROUNDS", "2000"))
BATCH = 500
KNOWN = ROOT.parent / "shared/games/rounds.jsonl"
PLAY = Path(__file__).with_name("engine.js").read_text(encoding="utf-8")
ODDS = ["3:2", "6:5", "7:3", "1:1", "25:1", "9999:7"]
# Some rounds are dealt mostly from a few cards, which make the rare hands common.
FAVOURITES = [[], [], [], [], ["A", "T", "Kh"], ["A", "Ah", "Qs"], ["7h", "7"], ["8s", "9s", "Ts"]]
PLAIN = preset("las-vegas").as_data(every_rule=True)
# What a line may ask, each in ways that are often met.
CONDITIONS = {
    "ranks": ["7 7", "7 7 7", "8 9 T", "A T"],
    "of_a_kind": [2, 3],
    "straight": [True, True, False],
    "total": [[19, 20, 21], [12, 13, 14, 15, 16], [22, 23]],
    "hard_total": [[2, 8, 9, 11], [14, 15, 16, 17]],
    "bust": [True, False],
    "suits": ["same", "colour", "h", "s"],
    "cards_from": [3, 4],
    **{flag: [True, False] for flag in ("doubled", "split", "plays_on", "dealer_blackjack")},
}
# A JavaScript object would misplace the first two, and has the third already.
OWN_SPOTS = ["13", "7", "constructor", "bonus"]


def random_lines(random, parts):
    def line(number):
        asked = random.sample([part for part in parts if part in CONDITIONS], random.randint(1, 3))
        conditions = {part: random.choice(CONDITIONS[part]) for part in asked}
        return {"name": f"line {number}", "pays": random.choice(ODDS), **conditions}

    return [line(number) for number in range(random.randint(1, 4))]


def other_game(random):
    """Some of the rules that most houses leave out."""
    own = {
        spot: {
            "cards": random.choice(SIDE_BET_CARDS),
            "lines": random_lines(random, SIDE_BET_PARTS),
        }
        for spot in OWN_SPOTS
    }
    bonuses = [*BONUSES, *(random_lines(random, BONUS_PARTS) for _ in BONUSES)]
    values = OTHER_GAMES | {"bonuses": bonuses, "own_side_bets": [OWN_SIDE_BETS, own]}
    data = {name: random.choice(each) for name, each in values.items() if random.random() < 0.6}
    is_free = "free_doubles" in data or "free_splits" in data
    return data | {"dealer_blackjack_takes": "all", "rescue": not is_free}


def random_rules(random, is_other):
    decimals, chip = random.choice([(2, "0.01"), (2, "0.50"), (2, "2.50"), (0, "5"), (3, "0.125")])
    data = {name: random.random() < 0.5 for name, each in PLAIN.items() if isinstance(each, bool)}
    data |= {name: random.choice(words) for name, words in CHOICES.items()}
    data |= {
        name: {line: random.choice(ODDS) for line in USUAL_PAYS[game]}
        for game, name in PAY_TABLES.items()
    }
    data |= {
        "decks": random.randint(5, 8),
        "peek": random.choice([[], [], ["ace"], ["ten"], ["ace", "ten"]]),
        "blackjack_pays": random.choice(ODDS),
        "dealer_wins_ties": random.sample(range(17, 22), random.randint(0, 3)),
        "double_on": random.choice(["any", "any", [9, 10, 11], [7, 8, 9, 10, 11], []]),
        "max_hands": random.choice([1, 2, 3, 4, 8]),
        # With the largest, a payout no longer fits a JavaScript number.
        "smallest_chip": random.choice([chip] * 9 + ["1000000001"]),
        "reshuffle_after": random.choice(["1/4", "2/3", "1/1"]),
        "bettors_per_seat": random.randint(1, 3),
        "side_bets": random.sample(list(PAY_TABLES), random.randint(0, 3)),
    }
    data |= other_game(random) if is_other else {"rescue": False}
    try:
        return Rules.parse(PLAIN | data, decimals)
    except Malformed:  # some contradict each other
        return random_rules(random, is_other)


def told(round, dropped):
    step, felt, decimals = next_of(round), round.felt, round.rules.decimals

    def words(entries):
        return [format_step(entry, decimals) for entry in entries]

    return [
        [step.expects, str(step.prompt), step.seat, step.hand, step.suit and list(step.suit)],
        [words(step.actions), "".join(step.ranks), step.face_down],
        [list(line.as_data(decimals).values()) for line in round.payouts()],
        [[words(hand.cards), hand.total, hand.soft, hand.standing] for hand in felt.hands],
        [words(round.dealer_shows()), round.is_over, round.steps, words(dropped)],
        [round.shoe.dealt, round.shoe.held, Shoe(13 * round.shoe.dealt).is_spent(round.rules)],
    ]


def next_word(random, round, mess, favourites):
    if round.felt.stage is Stage.INSURANCE and random.random() < 2 * mess:
        return any_step(random, round, PROTECTIONS)
    if round.felt.stage is Stage.DECISION and random.random() < mess / 2:
        return any_step(random, round, DECISIONS)
    if round.felt.stage is Stage.DECISION and favourites and random.random() < 0.5:
        return random.choice(["split", "split", "hit"])  # which leads to the rarest hands
    if len(round.bets) == 1 and random.random() < mess / 20:
        return f"bet:{round.bets[0].seat}=0"  # which would leave the round with no bet
    if round.is_over or random.random() < mess:
        return (
            any_step(random, round) if random.random() < 0.85 else random.choice(["??", "A", "5"])
        )
    entry = random_entry(random, round)
    if favourites and isinstance(entry, Card) and entry is not FACE_DOWN and random.random() < 0.8:
        return random.choice(favourites)
    return format_step(entry, round.rules.decimals)


def seeded_words(random):
    """Return a function that gives a round's next step, or None when it has had enough."""
    mess, favourites = random.choice([0, 0.1, 0.3]), random.choice(FAVOURITES)

    def word_for(round):
        goes_on = not round.is_over or random.random() < 2 * mess
        return next_word(random, round, mess, favourites) if goes_on else None

    return word_for


def played(round, word_for, met):
    """A round for the tablet to play, and what the engine says after each of its steps."""
    rules, decimals, steps, message = round.rules, round.rules.decimals, [], []
    given = {
        "rules": rules.as_data(every_rule=True),
        "decimals": decimals,
        "version": round.felt.engine,
        "bets": format_step(Correction("bets", bets=round.bets), decimals),
    }
    while word := word_for(round):
        try:
            corrected = corrections.after(round, parse_step(word, decimals))
            round, dropped = corrected.round, corrected.dropped
        except Malformed:  # an amount of more than twelve digits
            continue
        except Refusal as refusal:
            if refusal.code == "card-exhausted":  # the tablet keeps no count of the cards
                continue
            message.append([refusal.code, str(refusal)])
            met[refusal.code] += 1
        else:
            message.append(told(round, dropped))
            met.update([re.split("[:@=]", word)[0], f"at {round.felt.stage}"])
        steps.append(word)
    for line in round.payouts():
        met.update([line.reason, line.kind, *[f"free {line.outcome}"] * (line.free > 0)])
    lines = [[format_step(line.entry, decimals), *line[3:]] for line in story.lines(round)]
    return given | {"steps": steps}, [*message, lines]


def seeded(random, rules, met):
    version = random.choice([ENGINE_VERSION] * 9 + [1])
    round = Round.begin(rules, some_bets(random, rules), engine=version)
    return played(round, seeded_words(random), met)


def replayed(history):
    finished, words = histories.play(history), iter(history["play"].replace("!", "").split())
    return played(finished.afresh(finished.bets), lambda _round: next(words, None), Counter())


def hold_the_copy_to(rounds, page):
    tablets = json.loads(page.evaluate(PLAY, json.dumps([given for given, _ in rounds])))
    for (given, engines), copy in zip(rounds, tablets, strict=True):
        for number, (own, other) in enumerate(zip(engines, copy, strict=True), 1):
            assert other == own, json.dumps(given | {"steps": given["steps"][:number]})


def named_in(pattern, *modules):
    sources = (ROOT / f"tables/blackjack/{name}.py" for name in modules)
    return {name for each in sources for name in re.findall(pattern, each.read_text("utf-8"))}


@pytest.fixture
def page(demo, new_page):
    page = new_page()
    page.goto(f"{demo.url}/table/")
    return page


def test_both_engines_say_the_same_after_every_step_of_seeded_rounds(page):
    random, met, values, steps = Random("engines"), Counter(), defaultdict(set), 0
    for _batch in range(ROUNDS // BATCH):
        rule_sets = [random_rules(random, number % 2) for number in range(BATCH // 5)]
        rounds = [seeded(random, rules, met) for rules in rule_sets for _ in range(5)]
        hold_the_copy_to(rounds, page)
        for given, _ in rounds:
            steps += len(given["steps"])
            for name, value in given["rules"].items():
                values[name].add(str(value))
    print(f"{steps} steps")
    # What the rounds never met, they did not compare.
    assert [name for name in RULE_NAMES if len(values[name]) < 2] == []
    reasons = named_in(r'_Result\("([a-z0-9-]+)"', "settlement")
    lines = {line for pays in USUAL_PAYS.values() for line in pays}
    refusals = named_in(r'Refusal\(\s*"([a-z-]+)"', "choices", "round", "rulings", "corrections")
    unreachable = {"too-long", "no-such-seat", "seat-taken"}  # by any step that is sent here
    others = {*EXTRA_KINDS, PAY_TABLE, "triple-seven", "card-removed", "free win", "free lose"}
    others |= {f"at {stage}" for stage in Stage}
    assert set(CONDITIONS) == {*BONUS_PARTS, *SIDE_BET_PARTS} - {"name", "pays"}
    unmet = ({*FORMS} | others | reasons | lines | refusals) - unreachable - set(met)
    assert not unmet, sorted(unmet)


@pytest.mark.skipif(not KNOWN.exists(), reason="The known rounds are not at hand.")
def test_both_engines_say_the_same_after_every_step_of_the_known_rounds(page):
    lines = KNOWN.read_text("utf-8").splitlines()
    hold_the_copy_to([replayed(histories.parsed(line)) for line in lines], page)


def test_neither_engine_has_a_rule_a_step_or_a_spot_that_the_other_lacks(page):
    known = page.evaluate("""async () => {
        const names = ["rules", "notation", "spots", "side_bets"];
        const loading = names.map((name) => import(`/static/blackjack/${name}.js`));
        const [rules, notation, spots, sides] = await Promise.all(loading);
        const { ENGINE_VERSION, SEATS, RULE_NAMES } = rules;
        const games = Object.keys(sides.BUILT_IN);
        return [ENGINE_VERSION, SEATS, RULE_NAMES, notation.FORMS, spots.SPOTS, games];
    }""")
    assert known == [
        ENGINE_VERSION,
        SEATS,
        list(RULE_NAMES),
        {name: form.value for name, form in FORMS.items()},
        list(SPOTS),
        list(USUAL_PAYS),
    ]


def test_the_copy_is_laid_out_like_the_engine_and_touches_nothing_outside_itself():
    files = sorted((STATIC / "blackjack").iterdir())
    assert len(files) > 10
    for file in files:
        assert (ROOT / "tables/blackjack" / file.name).with_suffix(".py").exists()
        source = re.sub(r"//.*|/\*.*?\*/", "", file.read_text("utf-8"))
        assert not re.findall(r'from "(?!\./)|\b(?:document|window|Date|random|fetch)\b', source)
