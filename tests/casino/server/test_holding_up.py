"""Nothing in the back office holds up a card or a seal."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tables.trail.locks import Lock
from tests.pit import Caller, eventually, nets
from tests.served import Served

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    home = tmp_path_factory.mktemp("held") / "home"
    with Served(home, "--demo", "--demo-tables=1", PITBOOK_JOB_SECONDS="2") as served:
        yield served


@pytest.fixture
def other_host(served):
    with psycopg.connect(served.keys["database_url"]) as connection:
        yield connection
        connection.rollback()


def waiting_for_locks(connection):
    return connection.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]


def test_cards_go_on_while_fills_and_pages_wait_for_a_host_that_holds_the_house(served, other_host):
    table, token = served.unused_table("swedish-casino"), served.member("supervisor")["token"]
    path, fill = f"tables/{table.code}/slips/", {"type": "fill", "chips": {"100": 1}}
    other_host.execute("SELECT pg_advisory_xact_lock(%s)", [Lock.HOUSE.value])
    with ThreadPoolExecutor(24) as pool:
        fills = [pool.submit(Caller(served.client(), token).post, path, fill) for _ in range(12)]
        sign_ins = [pool.submit(served.office, "manager") for _ in range(12)]
        eventually(lambda: waiting_for_locks(other_host) >= 8)
        assert nets(table.deal("A 6 K")) == {1: "150.00"}
        assert not any(each.done() for each in sign_ins)
        assert {each.result().json()["code"] for each in fills} == {"busy"}
        other_host.rollback()
    assert Caller(served.http, token).post(path, fill).status_code == 201


def test_sealing_and_the_cages_page_go_on_while_the_search_is_locked(served, other_host):
    other_host.execute("SELECT pg_advisory_xact_lock(%s)", [Lock.INDEX.value])
    table, checkpoint = served.unused_table("swedish-casino"), served.home / "seals/checkpoint"
    for _ in range(3):
        before = eventually(lambda: checkpoint.exists() and checkpoint.read_text())
        table.deal("A 6 K")
        eventually(lambda before=before: checkpoint.read_text() != before)
    assert served.office("cashier").get("/cage/").status_code == 200
    assert waiting_for_locks(other_host) == 0


def test_healthz_is_503_for_as_long_as_no_card_can_be_written(served):
    with psycopg.connect(served.keys["database_url"], autocommit=True) as owner:
        # A limit of nothing on its files is a full disk, to the probe.
        for setting in ("default_transaction_read_only = on", "temp_file_limit = 0"):
            owner.execute("SET default_transaction_read_only = off")
            owner.execute(f"ALTER SYSTEM SET {setting}")
            owner.execute("SELECT pg_reload_conf()")
            eventually(lambda: served.http.get("/healthz").status_code == 503)
            owner.execute(f"ALTER SYSTEM RESET {setting.split()[0]}")
            owner.execute("SELECT pg_reload_conf()")
            eventually(lambda: served.http.get("/healthz").status_code == 200)


def test_the_front_passes_on_what_the_client_sent_and_no_more(served):
    client = served.client()
    assert client.get("/admin/login/", headers={"Pitbook-Client": "https x"}).status_code == 200
    assert client.get("/admin/login/", headers={"X-Name": "Åsa".encode()}).status_code == 200
    assert client.head("/admin/login/").content == b""
    assert client.get("/%C3%A5%20%3F/?a=%ff").status_code == 404
    assert client.post("/admin/login/", content=iter([b"a=b"])).status_code == 403
    table = served.unused_table("las-vegas")
    assert (
        table.request("POST", f"tables/{table.code}/cards/", content=iter([b"{}"])).status_code
        == 411
    )
    assert (
        table.request("GET", f"tables/{table.code}/", {"X-Name": "Åsa".encode()}).status_code == 200
    )


def test_another_sites_cookie_in_any_alphabet_signs_nobody_out(served):
    cookies = "; ".join(
        f"{name}={value}" for name, value in served.office("manager").cookies.items()
    )
    header = {"Cookie": f"city=Malmö; {cookies}; b=é".encode()}
    assert served.client().get("/reports/", headers=header).status_code == 200


def test_requests_that_wait_for_a_change_hold_no_thread_and_get_it_when_it_comes(served):
    table = served.unused_table("swedish-casino")
    path = f"tables/{table.code}/"

    def wait(etag, seconds, token=table.token):
        headers = {"If-None-Match": etag, "Prefer": f"wait={seconds}"}
        return Caller(served.client(), token).get(path, headers=headers)

    etag = table.get(path).headers["ETag"]
    with ThreadPoolExecutor(13) as pool:
        held = [pool.submit(wait, etag, 10) for _ in range(12)]
        stranger = pool.submit(wait, etag, 10, "pbd_unknown")
        unchanged = wait(etag, 1)
        assert (unchanged.status_code, unchanged.elapsed.total_seconds() >= 1) == (304, True)
        assert not any(each.done() for each in held)
        seq = table.bet({1: 100})["seq"]
        assert {each.result().json()["seq"] for each in held} == {seq}
        assert max(each.result().elapsed.total_seconds() for each in held) < 10
        assert stranger.result().status_code == 401
    assert wait(etag, 10).elapsed.total_seconds() < 10
