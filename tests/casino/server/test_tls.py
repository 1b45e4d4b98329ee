"""The house's own certificates, the names that it answers to, and where it sends its devices."""

import socket
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from click import ClickException
from click.testing import CliRunner
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client

from casino.backups import dumps
from casino.commands import reader
from casino.home import Home
from casino.server import address, certificates
from casino.server.certificates import Authority
from casino.server.listening import Listening
from tables.models import Device
from tests.forms import soup, submit


@pytest.fixture
def lan(monkeypatch):
    """The machine's addresses, which a test may change. It is called casino, and binds nothing."""
    addresses = ["10.0.0.5"]
    monkeypatch.delenv("PITBOOK_ALLOWED_HOSTS")
    monkeypatch.setattr(address, "addresses_behind", lambda host: list(addresses))
    monkeypatch.setattr(address, "require_free_port", lambda host, port, flag: None)
    monkeypatch.setattr(socket, "gethostname", lambda: "Casino")
    return addresses


@pytest.fixture
def listening(lan, tmp_path):
    def asked(host="0.0.0.0", port=None, http_port=None, tls=None):
        return Listening(Home(tmp_path), host, port, http_port, tls, tls)

    return asked


def shake_hands(authority, certificate, name):
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.load_cert_chain(certificate)
    client = ssl.create_default_context(cafile=authority)
    client.verify_flags |= ssl.VERIFY_X509_STRICT
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    ends = client.wrap_bio(down, up, server_hostname=name), server.wrap_bio(up, down, True)
    for end in ends * 2:
        with suppress(ssl.SSLWantReadError):
            end.do_handshake()
    assert ends[0].getpeercert()


def test_only_loopback_and_a_proxy_go_without_tls(listening, monkeypatch):
    local, lan = listening("localhost").address(), listening().address()
    assert (local.tls, local.port, local.names, local.http_port) == (None, 8000, (), None)
    assert (lan.url, lan.http_port) == ("https://127.0.0.1:8443", 8000)
    assert lan.names == ("10.0.0.5", "casino", "casino.local")
    assert listening(port=9000).address().url == "https://127.0.0.1:9000"
    monkeypatch.setenv("PITBOOK_TLS", "proxy")
    with pytest.raises(ClickException, match="PITBOOK_ALLOWED_HOSTS"):
        listening()
    monkeypatch.setenv("PITBOOK_ALLOWED_HOSTS", "pit.example")
    assert listening().address()[1:4] == (8000, ("pit.example",), None)


def test_a_given_certificate_is_served_under_its_own_names(listening, tmp_path):
    bought = Authority.make(tmp_path / "shop", ["pit.example"]).issue(
        ["pit.example"], datetime.now(UTC)
    )
    served = listening(tls=bought).address()
    assert (served.names[0], served.port, served.authority) == ("pit.example", 8000, None)


def test_the_authority_is_good_for_the_house_and_for_nothing_else(listening):
    served = listening().address()
    for name in (*served.names, "localhost", "127.0.0.1", "::1"):
        shake_hands(served.authority, served.tls[0], name)
    assert {path.stat().st_mode & 0o077 for path in served.authority.parent.glob("*.[kp]*")} == {0}
    for name in ("bank.example", "10.0.0.6", "[fd00::6]", "rival.casino"):
        stolen = Authority(served.authority).issue([name], datetime.now(UTC))
        with pytest.raises(ssl.SSLCertVerificationError, match="subtree violation"):
            shake_hands(served.authority, stolen, name.strip("[]"))


@pytest.mark.parametrize("days", [-301, -500, 30])
def test_a_certificate_that_is_old_or_from_the_future_is_renewed_under_the_same_authority(
    listening, days
):
    asked = listening()
    served = asked.address()
    first = served.tls[0].read_bytes()
    assert (asked.is_outdated(served), asked.address().tls[0].read_bytes()) == (False, first)
    served.tls[0].unlink()
    Authority(served.authority).issue(served.names, datetime.now(UTC) + timedelta(days))
    assert asked.is_outdated(served)
    renewed = asked.address()
    assert not asked.is_outdated(renewed)
    shake_hands(served.authority, renewed.tls[0], "10.0.0.5")


def test_devices_have_to_trust_again_only_when_the_house_has_really_moved(listening, lan):
    asked = listening()
    first = asked.address()
    for addresses in (["10.8.0.1", "10.0.0.5"], []):  # a VPN comes up; the cable is pulled
        lan[:] = addresses
        assert (asked.is_outdated(first), asked.address().authority) == (False, first.authority)
    lan[:] = ["10.0.0.9"]
    assert asked.is_outdated(first)
    moved = asked.address()
    assert moved.authority != first.authority
    shake_hands(moved.authority, moved.tls[0], "10.0.0.9")
    lan[:] = ["10.0.0.5"]
    assert asked.address() == first


def test_a_house_that_goes_by_a_name_may_change_its_address(listening, lan, monkeypatch):
    monkeypatch.setenv("PITBOOK_ALLOWED_HOSTS", "pit.example")
    first = listening().address()
    lan[:] = ["10.0.0.9"]
    assert (first.names, listening().address()) == (("pit.example",), first)


def test_a_dump_keeps_the_authority_for_a_restored_house(listening, house, settings, tmp_path):
    settings.HOME, restored = tmp_path, Home(tmp_path / "restored")
    served = listening().address()
    restored.create()
    certificates.copy_authorities(dumps.make(tmp_path / "dumps", {}), restored.path)
    again = Listening(restored, "0.0.0.0", None, None, None, None).address()
    shake_hands(served.authority, again.tls[0], "10.0.0.5")


def test_an_upgrade_that_would_strand_the_tablets_is_refused(listening, table):
    Device.objects.update(last_seen=datetime.now(UTC))
    listening(port=8000).require_port_for_old_tablets()
    migrated = MigrationRecorder.Migration.objects.latest("applied").applied
    Device.objects.update(last_seen=migrated - timedelta(minutes=5))
    with pytest.raises(ClickException, match="--http-port"):
        listening(port=8000).require_port_for_old_tablets()
    listening().require_port_for_old_tablets()
    listening(port=9443, http_port=9000).require_port_for_old_tablets()


def test_the_pairing_link_is_one_that_a_tablet_can_reach(house, table, settings):
    admin = Client(headers={"Host": "localhost:8443"})
    admin.force_login(house.staff["admin"])

    def pairing_page(name):
        return soup(submit(admin, "/admin/tables/device/add/", table="BJ1", name=name))

    settings.NAME_FOR_DEVICES = None
    assert "No tablet can reach" in (page := pairing_page("One")).text
    assert not page.select("#content img")
    settings.NAME_FOR_DEVICES, settings.TLS_PORT = "10.0.0.5", 8443
    link = pairing_page("Other").select_one("#content a:has(img)")["href"]
    assert link.startswith("https://10.0.0.5:8443/table/#pair=")


def test_the_bridge_sends_nothing_over_a_network_in_the_clear():
    flags = ["--url=http://pit.test:8000", "--table=BJ1", "--token=secret"]
    refused = CliRunner().invoke(reader.reader, flags)
    assert (refused.exit_code, "Use https://" in refused.output) == (2, True)


def test_cards_that_wait_for_the_plain_address_go_to_the_tls_one(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))

    def spool(url, table):
        route = f"/api/v1/tables/{table}/"
        return reader._usual_spool(url + route, f"http://{httpx.URL(url).host}", route)

    (plain := spool("http://pit.test:9000", "BJ1")).mkdir(parents=True)
    assert spool("https://pit.test:8443", "BJ1") == plain != spool("https://pit.test:8443", "BJ2")
    (plain / "000000000001.json").write_text("{}")
    with pytest.raises(ClickException, match=f"another address wait in {plain}"):
        spool("https://another.test:8443", "BJ1")
    assert spool("https://pit.test:8443", "BJ1") == plain
