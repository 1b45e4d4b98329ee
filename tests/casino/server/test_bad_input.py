"""Seeded fuzzing: whatever comes in, the answer is a refusal and never a crash."""

import io
import json
from contextlib import suppress

import openpyxl
import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from audit.integrity.evidence import bundling, checking
from audit.integrity.seals import sealer
from audit.integrity.seals.folder import Folder
from audit.integrity.seals.proving import BadBundle
from audit.rounds.stored import StoredRound
from casino.wsgi import application
from tables.blackjack.histories import judge
from tables.blackjack.notation import FORMS
from tables.blackjack.presets import preset
from tables.errors import Malformed
from tables.files import rule_files
from tables.models import Role
from tests.audit.books import example
from tests.casino.test_fuzz import ROUNDS
from tests.house import EVERY_BET
from tests.imports import reading

fuzzing = settings(max_examples=2 * ROUNDS, suppress_health_check=list(HealthCheck))
fuzzing_the_api = settings(fuzzing, max_examples=ROUNDS // 5)
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12)
JSON = st.recursive(
    LEAVES, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=6
)
WORDS = [form.example.replace(":3", ":1") for form in FORMS.values()] + [*"A8T5", "8h", "??", "!8"]


@st.composite
def damaged(draw, document):
    """The document, with one value somewhere in it replaced."""
    if not document or not isinstance(document, dict | list) or not draw(st.integers(0, 5)):
        return draw(JSON)
    copy = document.copy()
    place = draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    copy[place] = draw(damaged(copy[place]))
    return copy


@st.composite
def spliced(draw, content):
    start = draw(st.integers(0, len(content)))
    new = draw(st.binary(max_size=6) | st.text(max_size=6).map(str.encode))
    return content[:start] + new + content[start + draw(st.integers(0, 6)) :]


@fuzzing
@given(st.data(), st.lists(st.sampled_from(WORDS), max_size=25))
@pytest.mark.slow
def test_a_hand_history_always_gets_a_verdict(data, words):
    rules = preset("las-vegas", 2, EVERY_BET).as_data()
    history = {"rules": rules, "bets": {"1": 100, "1/pairs": 5}, "play": " ".join(words)}
    for line in (json.dumps(history), json.dumps(data.draw(damaged(history)))):
        for text in (line, data.draw(spliced(line.encode())).decode(errors="replace")):
            verdict = judge(text)
            assert verdict.nets is not None or verdict.error


def test_a_damaged_bundle_is_refused_or_proves_the_same(table):
    stored = StoredRound.find(table.deal("Ah 6d Ks ??")["round"]["id"])
    sealer.seal()
    content, keys = bundling.bundle(stored), Folder.ours().verifiers()

    @fuzzing
    @given(spliced(content) | damaged(json.loads(content)).map(json.dumps).map(str.encode))
    def check(changed):
        with suppress(BadBundle):
            assert checking.examine(changed, keys).round == stored.records

    check()


@pytest.mark.slow
def test_a_damaged_file_is_read_or_refused(house):
    example(house)
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Table", "Cash"])
    book.save(saved)
    rules = rule_files.write("ours", preset("hungarian")).encode()
    samples = [
        (reading("drops"), b"Date;Table;Shift;Cash\n2027-01-31;BJ1;1;1.250,50\n"),
        (reading("drops"), b"Date,Table,Shift,Cash\n31.1.2027,BJ1,day,12\n"),
        (reading("drops"), saved.getvalue()),
        (reading("codes"), b"code,card\n01,As\n02,cut\n"),
        (lambda c: rule_files.read(c, 2), rules),
    ]

    @fuzzing
    @given(st.data())
    def check(data):
        for read, content in samples:
            with suppress(Malformed):
                assert read(data.draw(spliced(content)))

    check()


@pytest.mark.slow
def test_no_request_that_the_schema_suggests_crashes_the_api(house, table, settings):
    settings.THROTTLE = False
    house.hire("everyone", *Role.values)
    table.deal("8h Ad 8s ??")
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", application)
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 30

    for operation in operations:
        cases = st.one_of(*map(operation.as_strategy, schemathesis.GenerationMode))

        @fuzzing_the_api
        @given(cases, st.sampled_from([table.token, house.callers["everyone"].token]))
        def check(case, token):
            if "table" in (case.path_parameters or {}):
                case.path_parameters["table"] = "BJ1"
            case.call_and_validate(headers={"Authorization": f"Bearer {token}"}, checks=checks)

        check()
