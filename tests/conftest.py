"""Each test that needs a database gets one of its own, and uses it as the services' role."""

import gc
import itertools
import shutil
from collections import Counter
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest
from django.db import connection, connections
from django.test import Client
from hypothesis import settings as hypothesis_settings

from casino.database import schema
from casino.database.cluster import NAME, OWNER, RUNTIME, Cluster
from casino.home import Home
from casino.processes.services import IN_MEMORY
from casino.processes.stack import call_with_room
from tables.api import answers, throttle
from tables.floor import states
from tables.models import House
from tests.house import ExampleHouse
from tests.served import SHARED, Served, quicken_sign_in

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

ALERTING_JOBS = "inbox", "patrons"
IS_AFTER_THE_DEMO = pytest.StashKey[bool]()
_running_demo = ExitStack()
_numbers = itertools.count()
_finished = []  # the databases that are no longer needed


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Order the files so that no core is idle at the end, and no demo is kept running in vain.

    Slow files with servers of their own come first, and the quick ones last, each with the most
    tests first. Between them come those that share the demo, each with the fewest first, so that
    the long single tests meet a demo with few tables.
    """
    sizes, places = Counter(item.path for item in items), {}
    for item in items:
        if "demo" in item.fixturenames:
            places[item.path] = 1, sizes[item.path]
        elif item.get_closest_marker("slow"):
            places.setdefault(item.path, (0, -sizes[item.path]))
    items.sort(key=lambda item: (places.get(item.path, (2, -sizes[item.path])), item.path))
    for item in items:
        item.stash[IS_AFTER_THE_DEMO] = item.path not in places
    gc.freeze()  # or each full collection would walk every test


def pytest_runtest_setup(item):
    """Stop the demo once the files that share it are done, since even an idle one has its jobs."""
    if item.stash[IS_AFTER_THE_DEMO]:
        _running_demo.close()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    """Give each test the room for deep calls that the back office has."""
    runner = item.config.pluginmanager.get_plugin("runner")
    return call_with_room(runner.pytest_runtest_protocol, item, nextitem)


def point_django_at(url):
    connections.close_all()
    parts = psycopg.conninfo.conninfo_to_dict(url)
    parts["name"] = parts.pop("dbname")
    connection.settings_dict.update({name.upper(): value for name, value in parts.items()})


@pytest.fixture(scope="session", autouse=True)
def _shared_folder(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    SHARED.append(own if worker_id == "master" else own.parent)


@pytest.fixture(scope="session")
def _quick_folder():
    """A folder in memory, if there is room for a cluster there."""
    has_room = IN_MEMORY and shutil.disk_usage(IN_MEMORY).free > 4 * 2**30
    with TemporaryDirectory(dir=IN_MEMORY if has_room else None) as name:
        yield Path(name)


@pytest.fixture(scope="session")
def cluster(_quick_folder, django_db_blocker):
    cluster = Cluster(Home(_quick_folder))
    with (
        cluster.running(),
        django_db_blocker.unblock(),
        psycopg.connect(cluster.url(OWNER, "postgres"), autocommit=True) as cluster.owner,
    ):
        cluster.owner.execute("ALTER SYSTEM SET fsync = off")  # these databases last a moment each
        cluster.owner.execute("SELECT pg_reload_conf()")
        for role in (OWNER, RUNTIME):
            quicken_sign_in(cluster.owner, role, cluster.home.secret(f"{role}.password"))
        point_django_at(cluster.url(OWNER))
        schema.prepare(RUNTIME)
        connections.close_all()
        yield cluster


@contextmanager
def fresh_database(cluster, template=NAME, as_owner=False):
    name = f"test_{next(_numbers)}"
    cluster.owner.execute(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
    # Straight after its test, dropping one would wait a tenth of a second for its sessions to end.
    while _finished:
        cluster.owner.execute(f"DROP DATABASE {_finished.pop()} WITH (FORCE)")
    point_django_at(cluster.url(OWNER if as_owner else RUNTIME, name))
    House.current.cache_clear()
    answers.forget_names()
    states._known.clear()
    for allowance in (
        throttle.REQUESTS,
        throttle.REFUSALS,
        throttle.PINS,
        throttle.LONG_BODIES,
    ):
        allowance._buckets.clear()
    yield name
    connections.close_all()
    _finished.append(name)


@pytest.fixture(scope="session")
def founded(cluster):
    """The example house, and its database. Copying them is far quicker than setting them up."""
    with fresh_database(cluster) as name:
        house = ExampleHouse()
        connections.close_all()
        yield house, name


@pytest.fixture
def database(cluster, founded, request, settings, tmp_path):
    settings.SEALS = tmp_path / "seals"
    with fresh_database(cluster, founded[1] if "house" in request.fixturenames else NAME) as name:
        yield name


@pytest.fixture
def superuser(cluster, database):
    """A connection with every right that the database has to give."""
    with psycopg.connect(cluster.url(OWNER, database), autocommit=True) as owner:
        yield owner


@pytest.fixture
def house(database, founded):
    return founded[0].copy()


@pytest.fixture
def table(house):
    """A las-vegas table with an open shift, a dealer and a fresh shoe."""
    return house.ready_table()


@pytest.fixture
def office(house):
    """Gives a browser signed in to the back office with a role."""

    def signed_in(role):
        client = Client()
        client.force_login(house.staff[role])
        return client

    return signed_in


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """A real `pitbook serve --demo`, shared by the tests that leave it running.

    It surveys no new shoe, and it raises alerts only for a test that uses `alerts`.
    """
    home = tmp_path_factory.mktemp("demo") / "home"
    served = Served(home, "--demo", "--demo-tables=6", PITBOOK_WEB_WORKERS="2")
    with _running_demo:
        _running_demo.enter_context(served)
        served.pause("protection", *ALERTING_JOBS)
        yield served


@pytest.fixture
def alerts(demo):
    """The demo updates its inbox and watches its patrons, which costs more than most tests do."""
    demo.resume(*ALERTING_JOBS)
    yield
    demo.pause(*ALERTING_JOBS)
