import shutil

import psycopg
import pytest
from django.db import connections

from casino.database import schema
from casino.database.cluster import OWNER, RUNTIME
from tests.conftest import fresh_database, point_django_at
from tests.releases.frozen import RELEASES


@pytest.fixture(scope="session", params=RELEASES, ids=repr)
def release(request):
    return request.param


@pytest.fixture(scope="session")
def migrated(cluster, release):
    release.load(cluster, release.database)
    point_django_at(cluster.url(OWNER, release.database))
    schema.prepare(RUNTIME)
    connections.close_all()
    yield release
    with psycopg.connect(cluster.url(OWNER, "postgres"), autocommit=True) as owner:
        owner.execute(f"DROP DATABASE {release.database}")


@pytest.fixture
def frozen(cluster, migrated, settings, tmp_path):
    """A copy of a release's house, which is the one that Django is using."""
    settings.SEALS = shutil.copytree(migrated.backup / "seals", tmp_path / "seals")
    with fresh_database(cluster, migrated.database):
        yield migrated
