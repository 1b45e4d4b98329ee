"""A house on an operator's own PostgreSQL starts, and starts again."""

import json
import os
import subprocess
from contextlib import suppress

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from casino.database import connecting, programs
from casino.database.cluster import OWNER
from tests.casino.faults import Redis
from tests.casino.servers import as_superuser, database_urls, host_of, new_cluster, running
from tests.pit import eventually, nets
from tests.served import Served, free_port, needs, pitbook

pytestmark = pytest.mark.slow


@pytest.fixture
def own(tmp_path):
    cluster = new_cluster(tmp_path / "database")
    with cluster.running():
        yield cluster


def deals_and_reconciles(served, table):
    assert nets(table.deal("A 6 K")) == {1: "150.00"}
    shift = table.close_shift()
    eventually(lambda: served.caller("manager").get(f"shifts/{shift}/report/").status_code == 200)


def test_it_starts_twice_migrates_and_has_a_second_host_with_roles_that_are_not_superusers(
    own, tmp_path
):
    home, settings = tmp_path / "home", database_urls(own) | {"PITBOOK_SECRET_KEY": "shared"}
    settings["PITBOOK_SEALS"] = str(tmp_path / "seals")
    with Served(home, "--demo", "--demo-tables=1", **settings) as served:
        served.wait_for_its_history()
        deals_and_reconciles(served, served.table(0))
    assert pitbook(home, "migrate", **settings).returncode == 0
    other = tmp_path / "not-there-yet"
    with Served(home, "--demo", **settings) as served, Served(other, **settings) as second:
        (other / "demo.json").symlink_to(home / "demo.json")
        deals_and_reconciles(second, second.unused_table("swedish-casino"))
    assert pitbook(other, "verify", **settings).returncode == 0
    assert "Traceback" not in served.log.read_text() + second.log.read_text()


def test_one_role_for_everything_is_refused_until_the_services_have_their_own(own, tmp_path):
    """The URLs leave the port to libpq's own variables, which the broker has to go by too."""
    home, port = tmp_path / "home", {"PGPORT": host_of(own).split(":")[1]}
    urls = {n: url.replace(host_of(own), "127.0.0.1") for n, url in database_urls(own).items()}
    alone = port | {"DATABASE_URL": urls["PITBOOK_OWNER_DATABASE_URL"]}
    assert pitbook(home, "migrate", **alone).returncode == 0
    queue = "SET ROLE floor_owner", "SELECT pgmq.create('celery')"  # as its services would have
    as_superuser(own, *queue, database="floor")
    for command in (["serve", "--demo"], ["run", "web"]):
        refused = pitbook(home, *command, f"--port={free_port()}", **alone)
        assert (refused.returncode, "could rewrite the trail" in refused.stderr) == (1, True)

    with Served(home, "--demo", "--demo-tables=1", **urls, **port) as served:
        deals_and_reconciles(served, served.table(0))
        as_superuser(own, "ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()")
        assert served.process.wait(60) == 1
    assert "fsync is off" in served.log.read_text()
    for command in (["serve", "--demo", f"--port={free_port()}"], ["run", "worker"], ["migrate"]):
        refused = pitbook(home, *command, **urls, **port)
        assert (refused.returncode, "fsync is off" in refused.stderr) == (1, True)
    assert "keepalives_idle=9" in connecting.conninfo("postgresql://h/d?keepalives_idle=9")


def pgbouncer(folder, cluster, mode):
    port, target = free_port(), host_of(cluster).replace(":", " port=")
    folder.mkdir(mode=0o755)
    (folder / "users").write_text('"floor" "PASSWORD"\n"floor_owner" "ANOTHER"\n')
    (folder / "ini").write_text(
        f"[databases]\nfloor = host={target}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users\n"
        f"pool_mode = {mode}\ndefault_pool_size = 80\n"
    )
    user = {"user": "nobody"} if os.geteuid() == 0 else {}
    return port, running(["pgbouncer", "ini"], folder / "log", cwd=folder, **user)


def answers(url):
    with suppress(psycopg.OperationalError), psycopg.connect(url):
        return True


def test_pgbouncer_works_in_session_mode_and_any_other_is_refused(own, tmp_path):
    needs("pgbouncer")
    urls = database_urls(own)
    for mode in ("transaction", "session"):
        port, pooler = pgbouncer(tmp_path / mode, own, mode)
        pooled = {
            name: url.replace(host_of(own), f"127.0.0.1:{port}") for name, url in urls.items()
        }
        with pooler:
            eventually(lambda pooled=pooled: answers(pooled["DATABASE_URL"]))
            if mode == "transaction":
                assert (
                    "pool_mode = session" in pitbook(tmp_path / "home", "migrate", **pooled).stderr
                )
                continue
            with Served(tmp_path / "home", "--demo", "--demo-tables=1", **pooled) as served:
                deals_and_reconciles(served, served.table(0))


def test_a_broker_that_vanishes_is_one_line_in_the_log_and_stops_no_card(tmp_path):
    needs("redis-server")
    with (
        Redis(tmp_path) as redis,
        Served(
            tmp_path / "home", "--demo", "--demo-tables=1", CELERY_BROKER_URL=redis.url
        ) as served,
    ):
        eventually(lambda: (tmp_path / "home/seals/checkpoint").exists())
        redis.__exit__()
        assert nets(served.table(0).deal("A 6 K")) == {1: "150.00"}
        shift = served.table(0).close_shift()
        eventually(lambda: "audit.reconcile waits" in served.log.read_text())
        eventually(lambda: "celery.beat" in served.log.read_text())
        redis.__enter__()
        eventually(
            lambda: served.caller("manager").get(f"shifts/{shift}/report/").status_code == 200
        )
    assert "Traceback" not in served.log.read_text()


def test_a_dump_from_postgresql_17_restores_on_15(tmp_path):
    clusters = {}
    for version in (17, 15):
        with pytest.MonkeyPatch.context() as patch:
            folder = programs.find(version)
            patch.setattr(programs, "find", lambda major, folder=folder: folder)
            clusters[version] = new_cluster(tmp_path / str(version))
            clusters[version]._create()
    with clusters[17].running(), clusters[15].running():
        new, old = (database_urls(cluster) for cluster in clusters.values())
        assert as_superuser(clusters[15], "SHOW server_version")[0][0].startswith("15.")
        with Served(tmp_path / "home", "--demo", "--demo-tables=1", **new):
            made = pitbook(tmp_path / "home", "backup", tmp_path / "backups", **new)
        backup = tmp_path / made.stdout.strip()
        assert json.loads((backup / "manifest.json").read_text())["postgresql"] == 17
        restored = pitbook(tmp_path / "again", "restore", backup, **old)
        assert "and verified" in restored.stdout, restored.stderr


@pytest.mark.parametrize(
    ("key", "version", "message"),
    [
        ("rsa:2048", 1, "version 1 certificate"),
        ("ec -pkeyopt ec_paramgen_curve:P-521", 3, "cannot be served"),
        ("ec -pkeyopt ec_paramgen_curve:P-384", 3, None),
        ("ed25519", 3, None),
        ("rsa:3072", 3, None),
    ],
)
def test_a_certificate_is_served_or_refused_in_a_sentence(tmp_path, key, version, message):
    needs("openssl")
    request = f"openssl req -newkey {key} -nodes -subj /CN=pitbook -keyout key"
    subprocess.run(f"{request} -out csr", shell=True, cwd=tmp_path, check=True, capture_output=True)
    sign = "openssl req -x509 -in csr" if version == 3 else "openssl x509 -req -in csr"
    subprocess.run(
        f"{sign} -key key -out crt", shell=True, cwd=tmp_path, check=True, capture_output=True
    )
    flags = "--demo", "--demo-tables=1", f"--tls-cert={tmp_path}/crt", f"--tls-key={tmp_path}/key"
    if message:
        assert (
            message in pitbook(tmp_path / "home", "serve", f"--port={free_port()}", *flags).stderr
        )
        return
    with Served(tmp_path / "home", *flags, PITBOOK_HSTS_DAYS="2") as served:
        assert "max-age=172800" in served.http.get("/table/").headers["Strict-Transport-Security"]


def test_with_only_a_superusers_url_the_services_get_a_role_of_their_own(own, tmp_path):
    as_superuser(own, "CREATE DATABASE alone")
    url = own.url(OWNER, "alone")
    for more in ({}, {"PITBOOK_NO_FORKS": "1"}):
        with Served(
            tmp_path / "home", "--demo", "--demo-tables=1", DATABASE_URL=url, **more
        ) as served:
            assert served.table(0).accept("shoes")
            given = {each.environ().get("DATABASE_URL", "") for each in served.children()}
    assert {conninfo_to_dict(each)["user"] for each in given} == {"alone_services"}
    assert not any(conninfo_to_dict(url)["password"] in each for each in given)
    assert pitbook(tmp_path / "home", "verify", DATABASE_URL=url).returncode == 0
