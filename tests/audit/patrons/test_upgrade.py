"""The cash controls in the houses that were stored before every house had them."""

import pytest

from audit.core import indexing
from audit.integrity.verifying import rows
from audit.models import Duty, Job, Payment, Round
from audit.patrons import tasks
from casino.database import schema
from tables.models import Policy
from tests.conftest import fresh_database
from tests.releases.frozen import RELEASES


@pytest.fixture(params=[each for each in RELEASES if "release-1." in repr(each)], ids=repr)
def upgraded(request, cluster):
    request.param.load(cluster, name := f"{request.param.database}_for_cash")
    with fresh_database(cluster, name, as_owner=True):
        schema.prepare(None)
        yield


@pytest.mark.slow
def test_an_upgraded_house_has_thresholds_and_the_payments_that_a_rebuild_gives(upgraded):
    def payments():
        columns = "id", "stream", "seq", "kind", "amount", "gaming_day", "patron"
        return set(Payment.objects.values_list(*columns))

    assert Policy.objects.get().thresholds == (2000_00, 2000_00, True)
    assert Job.objects.get(name="patrons").succeeded
    migrated, duties = payments(), set(Duty.objects.values_list("table", "dealer"))
    assert duties == {(each.table, id) for each in Round.objects.all() for id in each.dealers}
    indexing.forget()
    tasks.watch()
    indexing.catch_up()
    assert migrated <= payments()
    assert duties <= set(Duty.objects.values_list("table", "dealer"))
    assert (Job.objects.get(name="patrons").error, list(rows.faults())) == ("", [])
