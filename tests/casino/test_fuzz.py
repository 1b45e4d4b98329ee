"""Every parser of ours, on seeded mutations of good input. Each has to accept or refuse.

Its work is bounded in the processor's own time, which a busy machine does not add to. The bound is
far above what any input needs, and far below what a square or an exponential would take.
"""

import os
import random
import resource
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from audit.core.imports import dates
from audit.integrity.evidence import checking
from audit.integrity.seals.notes import BadSeal, Checkpoint, Signer, Verifier
from audit.integrity.seals.proving import BadBundle
from audit.setup import card_names
from casino.reader.codes import codes_in
from tables.api import headers
from tables.blackjack import histories, notation
from tables.blackjack.cards import parse_card
from tables.blackjack.documents import parse_object
from tables.blackjack.money import parse_amount
from tables.blackjack.presets import preset
from tables.errors import Malformed
from tables.files import rule_files
from tables.models.card_numbers import card_numbers
from tables.wording import messages, money
from tests.imports import reading
from tests.served import ROOT

ROUNDS = int(os.environ.get("PITBOOK_FUZZ", "30"))
SECONDS = 4
PIECES = [
    *"0123456789 ,.;:-/\"'()[]{}=\\\t\n\r\0e+%٣é€",
    "100231 ",
    "1.",
    "1,",
    " 000",
    "a.",
    "\\ud800",
    "NaN",
    "9" * 30,
]
SIGNER = Signer("pitbook/test", bytes(32))
DROP = (
    "Count room 26 Dec 2026 (thousands)\nDate;Table;Shift;Cash (EUR);Markers;Note\n"
    '2026-12-26 07:00;BJ1;1;7.600,50;0;"a note"\n;Total;;7 600,50;;\nSigned by;;;100231 100232.;;\n'
)
PARSERS = {
    "card": (parse_card, "Th"),
    "card's name": (card_names.card_named, "Queen of hearts"),
    "amount": (lambda text: parse_amount(text, 2), "100.50"),
    "typed amount": (money.parse_typed, "€ 1,250.50"),
    "step": (lambda text: notation.parse_step(text, 2), "insure:3/behind-1=20"),
    "correction": (lambda text: notation.parse_step(text, 2), "replace@3=8h"),
    "JSON": (parse_object, '{"bets": [{"seat": 1, "amount": 1.5e2}], "a": "\\u00e5"}'),
    "history": (
        lambda text: histories.judge(text, 2),
        (ROOT / "docs/sample.jsonl").read_text().split("\n")[0],
    ),
    "rules": (
        lambda text: rule_files.read(text.encode(), 2),
        rule_files.write("x", preset("las-vegas")),
    ),
    "code map": (
        reading("codes"),
        'code,card,suit\n0113,King,hearts\n="07",8,s\n',
    ),
    "drop": (reading("drops"), DROP),
    "patrons": (reading("patrons"), "Card,Name,Status,Until\n0047,A B,Barred,12/31/2030\n"),
    "staff": (reading("staff"), "Employee ID,Name,Roles,Status\nE20,A B,Dealer,Left 2020-01-02\n"),
    "swipe": (card_numbers, "%B900123045^TEST/TEN^2912?;900123045=2912?"),
    "day": (dates.time_in, "Sat 26th Dec 2026 1:30 am"),
    "title": (dates.days_in, "From 25/12/2026 to 2026-12-26"),
    "Arabic figures": (
        lambda text: messages._LEFT_TO_RIGHT.sub("", text),
        "1,250.00 → 7 -5% 3 / 4",
    ),
    "reader": (lambda text: list(codes_in([text.encode()])), "\x02]C10113\x03\r\n"),
    "key": (Verifier.parse, str(SIGNER.verifier)),
    "checkpoint": (
        lambda text: Checkpoint.open(text, [SIGNER.verifier]),
        SIGNER.sign(str(Checkpoint("pitbook/test/epoch-1", 5, bytes(32)))),
    ),
    "bundle": (
        lambda text: checking.examine(text.encode(), [SIGNER.verifier]),
        '{"format": 2, "checkpoint": "", "segments": [{"index": 0}]}',
    ),
    "ETag": (lambda text: headers.seen({"HTTP_PITBOOK_SEEN": text}), '"42-0123456789ab-en"'),
}


class TooMuchWork(BaseException):
    pass


@contextmanager
def bounded():
    def stop(*_):
        raise TooMuchWork

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def mutated(text, chance):
    """Repeating a piece is what shows up a regular expression that backtracks."""
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(text) + 1)
        own = text[start : start + chance.randint(1, 12)]
        piece = chance.choice([own, chance.choice(PIECES), "".join(chance.sample(PIECES, 2))])
        length = chance.choice([0, len(piece), len(piece), 60, 2000, 50_000])
        text = text[:start] + (piece * length)[:length] + text[start + chance.randint(0, 2) :]
    return text


@pytest.mark.parametrize("name", PARSERS)
def test_a_parser_accepts_or_refuses_within_its_bound(table, name):
    parse, good = PARSERS[name]
    for seed in range(ROUNDS):
        text = mutated(good, random.Random(f"{name} {seed}"))
        try:
            with bounded(), suppress(Malformed, BadSeal, BadBundle):
                parse(text)
        except (Exception, TooMuchWork) as error:
            raise AssertionError(f"Seed {seed}: {len(text)} characters, {text[:300]!r}") from error


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "drop",
            "table,cash\nBJ1,5\nCounted," + " ".join(map(str, range(100231, 100260))) + ".",
            None,
        ),
        ("drop", "table,cash" + "," * 5000 + "\n" + "BJ1,5\n" * 2000, "1024 columns at most"),
        ("rules", "a." * 31_999 + "a=1", "nested too deeply"),
        ("rules", "a=" + ("[{" + "a." * 90 + "a=[\n") * 60 + "]}]" * 60, "nested too deeply"),
        ("JSON", '{"taps": [' + "{}," * 340_000 + "{}]}", "more than 200,000 commas"),
    ],
    ids=["staff numbers", "empty headings", "dotted key", "dotted keys in arrays", "empty taps"],
)
def test_inputs_that_once_took_minutes_or_gigabytes(table, name, text, message):
    with bounded(), pytest.raises(Malformed, match=message) if message else suppress(Malformed):
        PARSERS[name][0](text)


def test_a_bundle_of_63_mb_of_nothing_is_refused_within_a_gigabyte(tmp_path):
    (tmp_path / "bundle").write_text('{"segments": [' + "{}," * 21_000_000 + "{}]}")
    command = [
        sys.executable,
        "-m",
        "casino",
        "verify",
        tmp_path / "bundle",
        f"--key={SIGNER.verifier}",
    ]
    done = subprocess.run(
        command,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
    )
    assert (done.returncode, done.stderr) == (1, "")
    assert "more than 200,000 commas" in done.stdout
