import shutil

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
    """A release's house with today's schema. It is kept, since several files come back to it."""
    exists = "SELECT FROM pg_database WHERE datname = %s"
    if not cluster.owner.execute(exists, [release.database]).rowcount:
        release.load(cluster, release.database)
        point_django_at(cluster.url(OWNER, release.database))
        schema.prepare(RUNTIME)
        connections.close_all()
    return release


@pytest.fixture
def frozen(cluster, migrated, settings, tmp_path):
    """A copy of a release's house, which is the one that Django is using."""
    settings.SEALS = shutil.copytree(migrated.backup / "seals", tmp_path / "seals")
    with fresh_database(cluster, migrated.database):
        yield migrated
