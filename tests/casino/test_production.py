"""The set-up of docs/production.md, on loopback."""

import json
import re
import ssl
import subprocess
from contextlib import ExitStack, suppress

import httpx
import psycopg
import pytest

from casino.database.cluster import Cluster
from casino.demo.players import Players
from casino.home import Home
from tests.casino.commands.test_serve import set_up_in_the_admin
from tests.casino.faults import Redis
from tests.casino.servers import database_urls, nginx_with, running
from tests.forms import option, soup, submit
from tests.pit import Caller, Dealing, eventually, nets
from tests.served import PITBOOK, ROOT, environment, free_port, needs, pitbook

pytestmark = pytest.mark.slow


def nginx(folder, port, servers):
    site = (ROOT / "deploy/nginx.conf").read_text().replace("/etc/pitbook", str(folder))
    for old, new in zip(
        ("listen 443", ":8001", ":8002"),
        (f"listen 127.0.0.1:{port}", *(f":{p}" for p in servers)),
        strict=True,
    ):
        site = site.replace(old, new)
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=pitbook"]
    request += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "tls.key", "-out", "tls.crt"]
    subprocess.run(request, cwd=folder, check=True, capture_output=True)
    return nginx_with(folder, site)


def is_up(http, url):
    with suppress(httpx.TransportError):
        return http.get(url).status_code == 200


def paired_table(http, code, supervisor):
    """The manual's last step: add a table, pair its tablet by the code, and open it."""
    rules = option(http.get("/admin/tables/table/add/"), "rules", "ours v1")
    submit(http, "/admin/tables/table/add/", code=code, rules=rules, min_bet="5", max_bet="500")
    page = submit(http, "/admin/tables/device/add/", table=code, name="Tablet")
    paired = http.post("/api/v1/pairing/", json={"code": soup(page).select_one("#code").text})
    table = Dealing(http, paired.json()["token"], code, supervisor)
    table.open_shift()
    table.accept("dealer/sign-in", {"number": "7", "pin": "4321"})
    table.accept("shoes")
    return table


def test_two_servers_behind_nginx_share_one_table(tmp_path):
    needs("nginx", "redis-server", "openssl")
    home, port, servers = tmp_path / "home", free_port(), [free_port(), free_port()]
    (tmp_path / "database").mkdir()
    cluster = Cluster(Home(tmp_path / "database"))
    with cluster.running(), Redis(tmp_path) as redis, ExitStack() as stack:
        settings = dict(re.findall(r"(?m)^(\w+)=(.*)", (ROOT / "deploy/pitbook.env").read_text()))
        settings |= database_urls(cluster) | {
            "CELERY_BROKER_URL": redis.url,
            "PITBOOK_WEB_WORKERS": "1",
        }
        settings |= {"PITBOOK_HOME": str(home), "PITBOOK_BACKUPS": str(tmp_path / "backups")}
        house = ["--name=Casino", "--currency=EUR", "--time-zone=UTC", "--admin=boss"]
        as_runtime = settings | {"PITBOOK_OWNER_DATABASE_URL": ""}
        assert "Set PITBOOK_OWNER_DATABASE_URL" in pitbook(home, "init", **as_runtime).stderr
        elsewhere = settings | {"DATABASE_URL": settings["DATABASE_URL"] + "2"}
        assert "different databases" in pitbook(home, "init", **elsewhere).stderr
        assert (
            pitbook(home, "init", *house, "--password=a long password", **settings).returncode == 0
        )
        assert pitbook(home, "migrate", **settings).returncode == 0
        del settings["PITBOOK_OWNER_DATABASE_URL"]
        checked = pitbook(home, "check", "--deploy", **settings)
        assert "no issues" in checked.stdout, checked.stderr

        services = [["web", f"--port={each}"] for each in servers] + [
            ["worker"],
            ["worker"],
            ["beat"],
        ]
        for number, service in enumerate(services):
            command, log = [*PITBOOK, "run", *service], tmp_path / f"service-{number}.log"
            stack.enter_context(running(command, log, env=environment(home, **settings)))
        stack.enter_context(running(nginx(tmp_path, port, servers), tmp_path / "nginx.log"))
        url = f"https://127.0.0.1:{port}"
        trust = ssl.create_default_context(cafile=tmp_path / "tls.crt")
        http = httpx.Client(
            base_url=url, verify=trust, trust_env=False, headers={"Origin": url}, timeout=30
        )
        for each in servers:
            eventually(lambda each=each: is_up(http, f"http://127.0.0.1:{each}/healthz"))

        device, own = set_up_in_the_admin(http)
        staff = Caller(http, own)
        table, players = Dealing(http, device, "T1", staff), Players("production")
        table.open_shift()
        state = table.accept("dealer/sign-in", {"number": "7", "pin": "4321"})
        while state["seq"] < 120 or state["round"]["status"] == "open":
            state = table.accept(*players.next_call(state))
        table.refuse("cards", {"card": "8"})
        table.close_shift()

        def metrics(server):
            text = staff.http.get(
                f"http://127.0.0.1:{server}/metrics", headers={"Authorization": f"Bearer {own}"}
            ).text
            return {name: float(v) for name, v in re.findall(r"(?m)^pitbook_(\S+) (\S+)", text)}

        counts = [metrics(each)["entry_seconds_count"] for each in servers]
        assert min(counts) > 50, "nginx gives the servers an entry each in turn"
        assert sum(metrics(each).get('refusals_total{code="no-round"}', 0) for each in servers) == 1
        eventually(lambda: "T1, shift" in http.get("/admin/audit/report/").text)
        eventually(lambda: metrics(servers[0])["seal_age_seconds"] < 60)
        assert metrics(servers[1])["unreconciled_shifts"] == 0
        assert "default-src 'self'" in http.get("/admin/").headers["Content-Security-Policy"]
        assert http.get("/table/", headers={"Host": "elsewhere"}).status_code == 400
        eventually(lambda: list(tmp_path.glob("backups/pitbook-*/manifest.json")))
        for code in ("T2", "T3", "T4", "T5", "T6"):
            assert nets(paired_table(http, code, staff).deal("Ah 6d Ks ??")) == {1: "200.00"}
        assert pitbook(home, "verify", "--replay", **settings).returncode == 0
        with (
            psycopg.connect(settings["DATABASE_URL"]) as runtime,
            pytest.raises(psycopg.errors.InsufficientPrivilege),
        ):
            runtime.execute("ALTER TABLE tables_event DISABLE TRIGGER ALL")
    lines = [
        line for log in tmp_path.glob("service-*.log") for line in log.read_text().splitlines()
    ]
    assert any("elsewhere" in entry["message"] for entry in map(json.loads, lines))
