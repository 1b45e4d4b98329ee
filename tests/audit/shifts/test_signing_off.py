from datetime import timedelta

import pytest
from django.utils import timezone

from audit.models import Report, Result
from audit.shifts import reconciling
from audit.shifts.tasks import sweep
from tests.audit.books import Books, example
from tests.audit.downloads import page_of
from tests.forms import soup, submit


def test_a_report_is_final_only_with_its_drop_and_a_large_variance_explained(house, office, books):
    auditor = office("auditor")

    def status():
        auditor.post(page_of(), {"sign": "on"})
        return house.callers["manager"].get("shifts/1/report/").json()["status"]

    books.count("shift/close", 9_000)
    sweep()
    assert status() == "provisional"
    books.drop(0)
    sweep()
    submit(auditor, page_of(), "#explain", text="My own word")
    assert status() == "provisional"
    submit(office("manager"), page_of(), "#explain", text="Reported to surveillance")
    assert status() == "final"
    signed = reconciling.latest(1)
    amendment = {
        "shift": 1,
        "figure": "drop",
        "amount": "1000",
        "reason": "A second bag",
        **books.witness,
    }
    books.table.accept("amendments", amendment, by=books.cashier)
    assert books.figures("net_variance") == ["0.00"]
    assert Report.objects.get(pk=signed.pk).digest == signed.digest
    assert (reconciling.latest(1).version, Result.objects.get().is_final) == (3, False)


def test_a_days_clean_reports_are_signed_in_one_step(house, office):
    example(house)
    short = Books(house, house.add_table("BJ2")).begin(1000)
    short.count("shift/close", 500)
    short.drop(0)
    sweep()
    office("auditor").post("/reports/sign/")
    assert dict(Result.objects.values_list("table", "is_final")) == {"BJ1": True, "BJ2": False}
    assert (
        "Tray variance -500.00"
        in soup(office("manager").get("/reports/pit/")).select(".sheet")[0].text
    )


def test_chips_lost_between_two_shifts_need_an_explanation(office, books):
    books.count("shift/close", 10_000)
    books.count("shift/open", 9_500)
    books.count("shift/close", 9_500)
    books.drop(0, 2)
    assert books.figures("opener_variance", "net_variance", shift=2) == ["-500.00", "0.00"]
    office("auditor").post("/reports/sign/")
    assert not Result.objects.get(shift=2).is_final
    assert "Opener variance -500.00" in office("manager").get("/reports/pit/").text


def attention(browser):
    return soup(browser.get("/reports/pit/")).select(".sheet")[0].text


@pytest.mark.parametrize(("cash", "is_signed"), [(0, True), (1000, False)])
def test_an_explanation_outlives_the_drop_and_covers_what_it_saw(office, books, cash, is_signed):
    books.count("shift/close", 9_000)
    sweep()
    submit(office("manager"), page_of(), "#explain", text="Reported to surveillance")
    books.drop(cash)
    sweep()
    page = office("auditor").post(page_of(), {"sign": "on"}, follow=True).text
    assert "Reported to surveillance" in page
    assert Result.objects.get().is_final == is_signed
    assert ("has moved since it was explained" in page) != is_signed
    assert ("Tray variance -1,000.00" in attention(office("manager"))) != is_signed


def test_a_missing_closer_and_an_earlier_days_missing_drop_need_attention(
    office, books, monkeypatch
):
    books.table.close_shift()
    sweep()
    manager = office("manager")
    assert "Closer: not counted" in attention(manager)
    assert "Drop" not in attention(manager)
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    assert "Closer: not counted; Drop: not counted" in attention(office("manager"))
