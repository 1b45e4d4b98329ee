import base64
import hashlib
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import CONTEXT, FLAGS, HOST
from tests.browser.tablet import Tablet, sign_in
from tests.pit import nets
from tests.served import Served, needs

pytestmark = pytest.mark.slow


def lose_the_answer(route):
    route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"))
    route.abort()


def test_an_outage_of_several_rounds_with_a_mistap_loses_and_doubles_nothing(tablet):
    screen = tablet("swedish-casino").outdate()
    screen.bet({1: "100"})
    screen.play("T 9")
    screen.settled()
    # The next card reaches the server, but its answer is lost, and so is all that follows.
    screen.page.route("**/api/**", lambda route: route.abort())
    screen.page.route("**/cards/", lose_the_answer, times=1)
    screen.play("T")
    screen.says("No connection")
    assert screen.table.state()["round"]["step"] == 3
    screen.play("stand 8   deal A 5 K   deal 9 7 9 surrender 5 undo undo stand double Q")
    screen.says("No connection")
    expect(screen.page.locator(".tag")).to_have_count(0)
    screen.page.reload()
    screen.play("deal T A 8 insure:1 close-insurance stand K")
    screen.says("Saved on this tablet: 26")
    screen.inspect("outage")

    screen.page.unroute("**/api/**")
    screen.says("Refused: Double")
    screen.inspect("refused")
    screen.press("Leave it out")
    assert nets(screen.settled()) == {1: "0.00"}
    assert screen.plays() == [
        "T 9 T stand 8",
        "A 5 K",
        "9 7 9 stand Q",
        "T A 8 insure:1 close-insurance stand K",
    ]


def test_a_spare_resumes_the_round_and_the_old_queue_is_filed_as_a_gap(demo, tablet, new_page):
    old = tablet("swedish-restaurant")
    old.bet({1: "100"})
    old.play("T 9")
    old.settled()
    old.page.context.set_offline(True)
    old.play("A ?? deal 5")

    pit = sign_in(new_page(), demo, "supervisor", "/pit/")
    pit.locator(f"#table-{old.table.code}").get_by_text("Pair a spare tablet").click()
    spare = Tablet(new_page(), demo, old.table, old.url)
    spare.page.goto(f"{spare.url}/table/")
    spare.page.get_by_label("Pairing code").fill(pit.locator("#code").inner_text().lower())
    spare.inspect("pairing")
    spare.press("Pair")
    spare.play("A ?? deal 7")
    before = spare.settled()["round"]

    old.page.context.set_offline(False)
    old.says("The table has moved on")
    expect(old.page.locator(".ways button")).to_have_text(["File as a gap"])
    old.press("File as a gap")
    old.approve()
    assert old.settled()["round"] == before
    assert old.plays() == ["T 9 A ??", "7"]


def trusted_certificate(tmp_path):
    """Flags for `serve`, and for a browser that trusts that certificate and no other."""
    needs("openssl")
    certificate, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    subprocess.run(["openssl", "genrsa", "-traditional", "-out", key, "2048"], check=True)
    make = ["openssl", "req", "-x509", "-key", key, "-subj", f"/CN={HOST}", "-out", certificate]
    subprocess.run(make, check=True)
    public = subprocess.check_output(["openssl", "pkey", "-in", key, "-pubout", "-outform", "der"])
    pin = base64.b64encode(hashlib.sha256(public).digest()).decode()
    trusting = [*FLAGS, f"--ignore-certificate-errors-spki-list={pin}"]
    return [f"--tls-cert={certificate}", f"--tls-key={key}"], trusting


@pytest.fixture
def tls(tmp_path, browser, launch):
    flags, trusting = trusted_certificate(tmp_path)
    with browser.browser_type.launch_persistent_context(
        tmp_path / "profile", **launch | {"args": trusting}, **CONTEXT
    ) as context:
        yield flags, context.new_page()


def test_over_tls_the_screen_installs_and_reloads_with_the_server_down(tmp_path, tls):
    flags, page = tls
    served = Served(tmp_path / "home", "--demo", "--demo-tables=1", *flags)
    with served:
        screen = Tablet(page, served, served.table(0), served.url.replace("127.0.0.1", HOST))
        page.add_init_script("StorageManager.prototype.persist = async () => (window.asked = true)")
        screen.open().page.evaluate("navigator.serviceWorker.ready")
        assert page.evaluate("window.asked") is True
        devtools = screen.page.context.new_cdp_session(screen.page)
        obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert obstacles == []
        screen.bet({1: "100"})
        screen.play("A")
        screen.settled()
    screen.play("6")
    screen.page.reload()
    screen.play("K")
    screen.says("Saved on this tablet: 2")
    with served:
        assert nets(screen.settled()) == {1: "150.00"}
