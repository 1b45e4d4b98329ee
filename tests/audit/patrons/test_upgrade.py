"""The cash controls in the houses that earlier releases stored."""

from audit.models import Duty, Job, Payment, Round
from audit.patrons import tasks
from audit.search import indexing
from audit.verifying import rows
from tables.models import Policy
from tests.releases.conftest import frozen, migrated, release  # noqa: F401 - they are fixtures


def test_an_upgraded_house_has_thresholds_and_the_payments_that_a_rebuild_gives(frozen):  # noqa: F811
    def payments():
        columns = "id", "stream", "seq", "kind", "amount", "gaming_day", "patron"
        return set(Payment.objects.values_list(*columns))

    assert Policy.objects.get().thresholds == (2000_00, 2000_00, True)
    assert Job.objects.get(name="patrons").succeeded
    upgraded, duties = payments(), set(Duty.objects.values_list("table", "dealer"))
    assert duties == {(each.table, id) for each in Round.objects.all() for id in each.dealers}
    indexing.forget()
    tasks.watch()
    indexing.catch_up()
    assert upgraded <= payments()
    assert duties <= set(Duty.objects.values_list("table", "dealer"))
    assert (Job.objects.get(name="patrons").error, list(rows.faults())) == ("", [])
