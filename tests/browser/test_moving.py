"""A house goes from plain HTTP to its own TLS, and its tablet and readers follow."""

import ssl
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from playwright.sync_api import expect

from casino.server.certificates import Authority
from tables.files.fingerprints import fingerprint
from tests.browser.chromium import CONTEXT, HOST
from tests.browser.tablet import KEPT, LANDSCAPE, Tablet, inspect, sign_in
from tests.casino.servers import nginx_with, running
from tests.pit import Dealing, eventually, nets
from tests.served import ROOT, Served, free_port, needs, pitbook

pytestmark = pytest.mark.slow


def move(page):
    """Gives the page that opens at the new address."""
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Move this tablet").click()
    return opened.value


def test_no_tap_or_card_is_lost_and_no_secret_is_served_in_the_clear(tmp_path, browser):
    needs("nginx")
    old = Served(tmp_path / "home", "--demo", "--demo-tables=2")
    new = Served(old.home, "--demo", "--host=0.0.0.0", f"--http-port={old.port}")
    new.url = new.url.replace("http:", "https:")
    new.http = new.client()
    with browser.new_context(viewport=LANDSCAPE, ignore_https_errors=True, **CONTEXT) as context:
        with old:
            screen = Tablet(
                context.new_page(), old, old.table(0), old.url.replace("127.0.0.1", HOST)
            )
            screen.open().bet({1: "100"})
            screen.play("A")
            screen.settled()
        screen.play("6 undo " * 50 + "6 K deal A 9 Q")  # so many that some are kept in a page
        screen.says("Saved on this tablet: 106")
        with new:
            authority = new.home / "tls/authority-0001.crt"
            trust = ssl.create_default_context(cafile=authority)
            new.http = httpx.Client(base_url=new.url, verify=trust, trust_env=False, timeout=30)
            the_plain_port_only_leads_on(old, new, authority)
            the_tablet_moves(screen, new)
            readers_follow(new, authority, tmp_path)
            the_certificate_is_renewed_while_serving(new, authority)
    assert "Traceback" not in new.log.read_text()


def the_plain_port_only_leads_on(old, new, authority):
    there = f"https://{HOST}:{new.port}"
    refused = old.table(1).send("shoes")
    assert (refused.status_code, there in refused.json()["detail"]) == (401, True)
    assert old.http.get("/admin/login/").headers["Location"] == f"{there}/admin/login/"
    assert fingerprint(authority) in new.log.read_text()
    for http in (old.http, new.http):
        assert http.get("/trust/pitbook.crt").content == authority.read_bytes()
        assert "Strict-Transport-Security" not in http.get("/trust/").raise_for_status().headers
        assert http.get("/table/", headers={"Host": "elsewhere.test"}).status_code == 400


def the_tablet_moves(screen, new):
    page, context = screen.page, screen.page.context
    expect(page.locator("#waiting b")).to_have_text("106")  # it has come to this page by itself
    inspect(page, "leaving")
    page.evaluate("() => { IDBObjectStore.prototype.delete = null }")  # as if cut off at that
    expect(move(page).get_by_label("Pairing code")).to_be_visible()
    page.reload()
    expect(page.locator("#waiting b")).to_have_text("106")
    arrived = move(page)
    expect(page.locator("#moved")).to_be_visible()
    expect(arrived.get_by_text("An admin opens this tablet")).to_be_visible()
    assert screen.kept() is None

    desk = sign_in(context.new_page(), new, "admin", "/admin/tables/device/?q=BJ1")
    desk.locator("#result_list tbody a").first.click()
    desk.get_by_role("button", name="Issue a new pairing code").click()
    desk.locator("#trust summary").click()
    inspect(desk, "pairing-with-trust")
    arrived.goto(desk.locator("a[href*='#pair=']").get_attribute("href"))
    expect(arrived.locator(".prompt")).to_be_visible()
    token = arrived.evaluate(KEPT, "pitbook.pairing")["token"]
    moved = Tablet(arrived, new, Dealing(new.http, token, "BJ1", None), None)
    assert nets(moved.settled()) == {1: "150.00"}
    assert [plays.split()[-3:] for plays in moved.plays()[-2:]] == [[*"A6K"], [*"A9Q"]]
    assert new.table(0).send("shoes").status_code == 401, "the token that was in the clear"


def readers_follow(new, authority, folder):
    table = new.table(1)
    new.equip(table, cards_from="reader", code_map=new.load_code_map("Shoe", "code,card\n1,A\n"))
    token = new.add_reader(table).token
    table.bet({1: 100})
    flags = f"--url={new.url}", "--table=BJ2", f"--token={token}", f"--spool={folder / 'spool'}"
    assert pitbook(new.home, "reader", *flags, f"--ca={authority}", input="1\n").returncode == 0

    site, port = (ROOT / "deploy/nginx-reader.conf").read_text(), free_port()
    for example, ours in {
        "192.168.50.1:8000": f"127.0.0.1:{port}",
        "192.168.50.2": "127.0.0.1",
        "https://pitbook.example:8443": new.url,
        "/etc/pitbook/pitbook.crt": str(authority),
        "TOKEN": token,
        "BJ1": "BJ2",
    }.items():
        site = site.replace(example, ours)
    with running(nginx_with(folder, site), folder / "nginx.log"):
        transport = httpx.HTTPTransport(retries=6)
        with httpx.Client(transport=transport, trust_env=False) as plain:
            url = f"http://127.0.0.1:{port}/api/v1/tables/BJ2/cards/"
            state = plain.post(url, json={"code": "1"}).raise_for_status().json()
    cards = state["round"]["seats"][0]["hands"][0]["cards"] + state["round"]["dealer"]["cards"]
    assert cards == ["A", "A"]


def the_certificate_is_renewed_while_serving(new, authority):
    def served():
        try:
            return ssl.get_server_certificate(("127.0.0.1", new.port), timeout=5)
        except OSError:
            return None

    before, [file] = served(), authority.parent.glob("server-*.pem")
    long_ago = datetime.now(UTC) - timedelta(days=310)
    Authority(authority).issue(["aged.test"], long_ago).replace(file)
    eventually(lambda: served() not in (None, before))
    assert new.http.get("/healthz").status_code == 200
