"""The tablet's copy of the rules is held to the engine, step by step."""

import json
import os
import re
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import pytest

from tables.api.basis import STATIC
from tables.blackjack import ENGINE_VERSION, corrections, story
from tables.blackjack.cards import FACE_DOWN, Card
from tables.blackjack.entries import DECISIONS, PROTECTIONS, Correction
from tables.blackjack.felt import Stage
from tables.blackjack.notation import FORMS, format_step, parse_step
from tables.blackjack.presets import preset
from tables.blackjack.prompts import next_of
from tables.blackjack.round import Round
from tables.blackjack.rule_values import CHOICES, PAY_TABLES
from tables.blackjack.rules import RULE_NAMES, Rules
from tables.blackjack.shoe import Shoe
from tables.blackjack.side_bets import USUAL_PAYS
from tables.blackjack.spots import SPOTS
from tables.errors import Malformed, Refusal
from tests.browser.offline.mishaps import any_step, some_bets
from tests.served import ROOT
from tests.tables.blackjack.games import random_entry

pytestmark = pytest.mark.slow

ROUNDS = int(os.environ.get("PITBOOK_ENGINE_ROUNDS", "2000"))
BATCH = 500
PLAY = Path(__file__).with_name("engine.js").read_text(encoding="utf-8")
ODDS = ["3:2", "6:5", "7:3", "1:1", "25:1", "9999:7"]
# Some rounds are dealt mostly from a few cards, which make the rare hands common.
FAVOURITES = [[], [], [], [], ["A", "T", "Kh"], ["A", "Ah", "Qs"], ["7h", "7"], ["8s", "9s", "Ts"]]
PLAIN = preset("las-vegas").as_data()


def random_rules(random):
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
    try:
        return Rules.parse(PLAIN | data, decimals)
    except Malformed:  # some contradict each other
        return random_rules(random)


def told(round, dropped):
    step, felt, decimals = next_of(round), round.felt, round.rules.decimals

    def words(entries):
        return [format_step(entry, decimals) for entry in entries]

    return [
        [step.expects, str(step.prompt), step.seat, step.hand, step.suit and list(step.suit)],
        [words(step.actions), "".join(step.ranks), step.face_down],
        [list(line.as_data(decimals).values()) for line in round.payouts()],
        [[words(hand.cards), hand.total, hand.soft, hand.standing] for hand in felt.hands],
        [words(felt.dealer_shows()), round.is_over, round.steps, words(dropped)],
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


def played(random, rules, met):
    """A round for the tablet to play, and what the engine says after each of its steps."""
    decimals, version = rules.decimals, random.choice([ENGINE_VERSION] * 9 + [1])
    round = Round.begin(rules, some_bets(random, rules), engine=version)
    bets = format_step(Correction("bets", bets=round.bets), decimals)
    steps, message, mess = [], [], random.choice([0, 0.1, 0.3])
    favourites = random.choice(FAVOURITES)
    while not round.is_over or random.random() < 2 * mess:
        word = next_word(random, round, mess, favourites)
        try:
            round, dropped = corrections.after(round, parse_step(word, decimals))
        except Malformed:  # an amount of more than twelve digits
            continue
        except Refusal as refusal:
            if refusal.code == "card-exhausted":  # the tablet keeps no count of the cards
                continue
            message.append([refusal.code, str(refusal)])
            met[refusal.code] += 1
        else:
            message.append(told(round, dropped))
            met[re.split("[:@=]", word)[0]] += 1
        steps.append(word)
    met.update(line.reason for line in round.payouts())
    lines = [[format_step(line.entry, decimals), *line[3:]] for line in story.lines(round)]
    given = {"rules": rules.as_data(), "decimals": decimals, "version": version}
    return given | {"bets": bets, "steps": steps}, [*message, lines]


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
        rule_sets = [random_rules(random) for _ in range(BATCH // 5)]
        rounds = [played(random, rules, met) for rules in rule_sets for _ in range(5)]
        tablets = json.loads(page.evaluate(PLAY, json.dumps([given for given, _ in rounds])))
        for (given, engines), copy in zip(rounds, tablets, strict=True):
            steps += len(given["steps"])
            for number, (own, other) in enumerate(zip(engines, copy, strict=True), 1):
                assert other == own, json.dumps(given | {"steps": given["steps"][:number]})
            for name, value in given["rules"].items():
                values[name].add(str(value))
    print(f"{steps} steps")
    # What the rounds never met, they did not compare.
    assert [name for name in RULE_NAMES if len(values[name]) < 2] == []
    reasons = named_in(r'_Result\("([a-z0-9-]+)"', "settlement")
    lines = {line for pays in USUAL_PAYS.values() for line in pays}
    refusals = named_in(r'Refusal\(\s*"([a-z-]+)"', "choices", "round", "rulings", "corrections")
    unreachable = {"too-long", "no-such-seat", "seat-taken"}  # by any step that is sent here
    unmet = ({*FORMS} | reasons | lines | refusals) - unreachable - set(met)
    assert not unmet, sorted(unmet)


def test_neither_engine_has_a_rule_a_step_or_a_spot_that_the_other_lacks(page):
    known = page.evaluate("""async () => {
        const names = ["rules", "notation", "spots", "side_bets"];
        const loading = names.map((name) => import(`/static/blackjack/${name}.js`));
        const [rules, notation, spots, sides] = await Promise.all(loading);
        return [rules.ENGINE_VERSION, rules.RULE_NAMES, notation.FORMS, spots.SPOTS, sides.LINES];
    }""")
    assert known == [
        ENGINE_VERSION,
        list(RULE_NAMES),
        {name: form.value for name, form in FORMS.items()},
        list(SPOTS),
        {game: list(pays) for game, pays in USUAL_PAYS.items()},
    ]


def test_the_copy_is_laid_out_like_the_engine_and_touches_nothing_outside_itself():
    files = sorted((STATIC / "blackjack").iterdir())
    assert len(files) > 10
    for file in files:
        assert (ROOT / "tables/blackjack" / file.name).with_suffix(".py").exists()
        source = re.sub(r"//.*|/\*.*?\*/", "", file.read_text("utf-8"))
        assert not re.findall(r'from "(?!\./)|\b(?:document|window|Date|random|fetch)\b', source)
