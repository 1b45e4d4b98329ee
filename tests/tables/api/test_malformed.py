from django.db import connection

JSON = {"Content-Type": "application/json"}

BODIES = [
    ("cards", b"{", "not JSON"),
    ("cards", b"[]", "Expected a JSON object"),
    ("cards", b"\xff\xfe{}", "not UTF-8"),
    ("cards", b"{}", "card"),
    ("cards", b'{"card": "1x"}', "'1x' is not a card"),
    ("cards", b'{"card": null}', "may not be null"),
    ("cards", b'{"card": ["8h"]}', "not a card"),
    ("cards", b'{"card": "\\ud800"}', "half a character"),
    ("cards", b'{"card": "8h", "card": "9h"}', "given twice"),
    ("cards", b'{"crad": "8h"}', "Did you mean 'card'?"),
    ("cards", b'{"card": "8h", "at": 3}', "at"),
    ("cards", b'{"card": "8h", "at": {"round": "\\u0000", "step": 0}}', "at.round"),
    ("cards", b'{"card": "8h", "device_time": "noon"}', "with its zone"),
    ("cards", b'{"card": "8h", "device_time": "0001-01-01T00:00+10:00"}', "with its zone"),
    ("cards", b'{"card": ' + b"[" * 4000 + b"]" * 4000 + b"}", "nested"),
    ("actions", b'{"action": "fold"}', "not one of"),
    ("actions", b'{"action": "insure"}', "needs a seat"),
    ("actions", b'{"action": "stand", "amount": "5"}', "takes no amount"),
    ("actions", b'{"action": "insure", "seat": 0}', "seat"),
    ("actions", b'{"action": "insure", "seat": true}', "seat"),
    ("actions", b'{"action": "double", "amount": "-5"}', "negative"),
    ("rounds", b'{"bets": []}', "bets"),
    ("rounds", b'{"bets": {"1": "5"}}', "bets"),
    ("rounds", b'{"bets": [{"seat": 1, "amount": "1,000"}]}', "not an amount"),
    ("rounds", b'{"bets": [{"seat": 1, "amount": 1e400}]}', "not an amount"),
    ("rounds", b'{"bets": [{"seat": 1, "amount": "5.001"}]}', "more decimals"),
    ("rounds", b'{"bets": [{"seat": 1, "amount": 5}, {"seat": 1, "amount": 5}]}', "twice"),
]


def test_a_malformed_body_gets_400_with_its_cause_and_changes_nothing(table):
    before = table.bet({1: 100})
    for route, body, message in BODIES:
        answer = table.request("POST", f"tables/BJ1/{route}/", JSON, content=body)
        assert answer.status_code == 400, body
        assert answer.headers["Content-Type"] == "application/problem+json"
        assert message in answer.json()["detail"], body
    assert table.state() == before


def test_every_other_kind_of_wrong_request_gets_a_problem_of_its_own(table):
    url = "tables/BJ1/cards/"
    answers = {
        "too-large": table.request("POST", url, JSON, content=b" " * 20_000),
        "not-json": table.request("POST", url, data={"card": "8h"}),
        "method-not-allowed": table.request("DELETE", url),
        "not-found": table.supervisor.get("tables/BJ9/"),
        "malformed": table.send("cards", {"card": "8h"}, key="k" * 201),
    }
    assert {code: answer.json()["code"] for code, answer in answers.items()} == {
        code: code for code in answers
    }
    assert [answer.status_code for answer in answers.values()] == [413, 415, 405, 404, 400]
    assert "ends with a slash" in table.post("tables/BJ1/cards").json()["detail"]


def test_a_lost_connection_gets_503_and_the_next_call_works(superuser, table):
    superuser.execute(
        "SELECT pg_terminate_backend(%s, 5000)", [connection.connection.info.backend_pid]
    )
    assert table.refuse("shoes", status=503) == "database-away"
    table.accept("shoes")


def test_the_docs_page_needs_no_other_host(house):
    page = house.http.get("/api/docs/").text
    assert "swagger-ui" in page
    assert "//" not in page.replace("://pit.test", "")
    schema = house.http.get("/api/v1/schema/").json()
    paths, state = schema["paths"], schema["components"]["schemas"]["State"]
    assert "`waiting_rules` names" in state["description"]
    assert "`expects` is `shift`" in state["properties"]["next"]["description"]
    assert "description" not in paths["/api/v1/tables/{table}/cards/"]["post"]
    advice = {each["name"]: each for each in paths["/api/v1/reports/advice/"]["get"]["parameters"]}
    assert advice["staying"]["description"] == "Percent who would raise their bets"
