"""Pitbook runs only where a commit lasts, and where its services cannot rewrite the trail."""

import shutil

import pytest
from click import ClickException

from casino.database import safety
from casino.database.cluster import OWNER, RUNTIME
from tests.casino.servers import host_of, new_cluster


def complaint(url):
    """The tests' own cluster has fsync off, so there always is one."""
    with pytest.raises(ClickException, match="fsync is off") as refusal:
        safety.require_durable_commits(url)
    return refusal.value.message


def test_an_asynchronous_commit_is_found_wherever_it_was_set(
    cluster, database, superuser, monkeypatch
):
    url = cluster.url(RUNTIME, database)
    assert "synchronous_commit" not in complaint(url)
    assert "synchronous_commit is off" in complaint(f"{url}?options=-csynchronous_commit%3D0")
    for holder in (f"DATABASE {database}", f"ROLE {RUNTIME} IN DATABASE {database}"):
        superuser.execute(f"ALTER {holder} SET synchronous_commit = false")
        assert "synchronous_commit is off" in complaint(url)
        superuser.execute(f"ALTER {holder} SET synchronous_commit = local")
        assert "synchronous_commit" not in complaint(url)
    monkeypatch.setenv("PGOPTIONS", "-c synchronous_commit=off")
    assert "synchronous_commit is off (its source is: client)" in complaint(url)


def test_a_table_that_a_crash_would_empty_is_found(cluster, database, superuser):
    superuser.execute("ALTER TABLE audit_segment SET UNLOGGED")
    assert "audit_segment is unlogged" in complaint(cluster.url(RUNTIME, database))


def test_the_services_may_not_own_the_trail(cluster, database, superuser):
    safety.require_limited_role(cluster.url(RUNTIME, database))
    superuser.execute(f"ALTER TABLE tables_event OWNER TO {RUNTIME}")
    for role in (OWNER, RUNTIME):
        with pytest.raises(ClickException, match=f"The role {role} in DATABASE_URL"):
            safety.require_limited_role(cluster.url(role, database))


def test_two_primaries_are_refused_but_not_two_names_for_one(cluster, tmp_path):
    other = new_cluster(tmp_path / "other")
    shutil.copy(cluster.home.path / f"{RUNTIME}.password", other.home.path)

    def with_second(host):
        return cluster.url(RUNTIME, "postgres").replace("@", f"@{host},")

    with other.running(), pytest.raises(ClickException, match="Stop the former primary"):
        safety.require_one_primary(with_second(host_of(other)))
    safety.require_one_primary(with_second(host_of(other)))
    safety.require_one_primary(with_second(host_of(cluster)))
