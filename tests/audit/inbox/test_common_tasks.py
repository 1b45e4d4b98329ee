"""Common tasks, done by following only what the pages offer."""

from django.utils import timezone

from audit.models import Job, Round
from audit.shifts.tasks import sweep
from tables.floor.house import saving
from tables.floor.tray.ledger import Ledger
from tables.models import Staff, Venue
from tests.audit.books import example
from tests.audit.inbox.looking import the, update_inbox, win
from tests.forms import confirmed, errors, soup, submit, warnings


def link(browser, page, words):
    """Return where the first link with these words leads, on the page at an address."""
    links = soup(browser.get(page)).select("main a")
    return next(each["href"] for each in links if each.text.strip() == words)


def test_a_supervisor_asks_for_a_fill_from_the_tile_of_a_dealt_table(house, books, office):
    browser = office("supervisor")
    pit = link(browser, "/admin/", "Ask for a fill or a credit")
    fill = link(browser, pit, "Fill")
    assert errors(submit(browser, fill)) == "Enter the number of each chip."
    said = soup(browser.get(submit(browser, fill, chip_10000="10").url)).select_one(".messagelist")
    assert said.text == "BJ1: Fill 1, for 1,000.00, waits for the cage to confirm it."
    submit(browser, link(browser, "/tray/1/", "Credit"), chip_10000="3")
    for number in 1, 2:
        submit(office("cashier"), f"/cage/slips/{number}/", "#confirm")
    assert [Ledger.of(1).total(kind) for kind in ("fill", "credit")] == [1000_00, 300_00]
    saving.save_venue(elsewhere := Venue(name="Harbour"), None)
    Staff.objects.filter(username="supervisor").update(venues=[elsewhere.pk])
    assert browser.get(fill).status_code in (403, 404)


def test_a_fills_page_says_what_is_needed_and_queries_an_amount_typed_as_chips(books, office):
    win(books.table, 5000, 5000, 5000)
    browser, fill = office("supervisor"), "/tray/table/BJ1/fill/"
    assert soup(browser.get(fill)).select_one("#lead").text.endswith(": 15,000.00")
    asked = submit(browser, fill, chip_10000="15000")
    assert warnings(asked).startswith("These chips come to 1,500,000.00.")
    assert not Ledger.of(1).slips
    assert submit(browser, fill, chip_10000="150").status_code == 302
    assert confirmed(browser, asked).status_code == 302


def test_a_tiles_names_and_figures_lead_to_what_is_behind_them(books, office):
    [round] = win(books.table, 100)
    update_inbox()
    browser = office("manager")
    tile = soup(browser.get("/pit/")).select("#table-BJ1 :is(h2, dd) a")
    dealer, tray, rounds, last = (soup(browser.get(each["href"])) for each in tile)
    assert tile[0].text in dealer.h1.text
    assert "19,497.00" in tray.select_one(".headlines").text
    assert [each.text for each in rounds.select("tbody th")] == [round]
    assert rounds.select_one("form.search [name=shift]")["value"] == "1"
    assert last.h1.text == f"Round {round}"


def test_an_auditor_is_led_to_the_days_that_wait_to_be_signed(house, office, later):
    example(house)
    sweep()
    later(days=3)
    update_inbox()
    browser = office("auditor")
    days = link(browser, "/admin/", "Sign off a day's reports")
    report = link(browser, link(browser, days, "Reports to sign off"), "Open the day's report")
    page = soup(browser.get(report))
    assert page.select_one(".headlines dd").text == "1,300.00"
    assert page.select("form[action^='/reports/sign/']")


def test_the_log_of_incidents_has_the_open_ones_and_the_old_ones(house, books, office, later):
    books.table.accept("incidents", {"incident": "age-refusal"})
    house.callers["compliance"].post(f"inbox/{the(house, 'incident')['id']}/acknowledge/")
    books.table.accept("incidents", {"incident": "disturbance"})
    update_inbox()
    later(days=90)
    browser = office("compliance")
    log = soup(browser.get(link(browser, "/admin/", "Read the log of incidents")))
    said = [each.text for each in log.select(".items .text")]
    assert said == ["A disturbance.", "Someone was refused for their age."]


def test_an_admin_sees_when_the_last_backup_was_made(house, office):
    def said():
        return soup(office("admin").get("/admin/")).select_one("#backups").text

    assert "No daily backup" in said()
    Job.objects.create(name="backup", ran=timezone.now(), succeeded=timezone.now())
    assert "was made at" in said()
    assert "failed" not in said()
    Job.objects.update(error="The disk is full.")
    assert "failed" in said()


def test_the_search_box_finds_the_pages_that_one_may_open(house, office):
    def found(role, words):
        page = soup(office(role).get("/search/", {"find": words}))
        return [each["href"] for each in page.select(".choices a")]

    assert found("admin", "new password") == ["/admin/tables/staff/"]
    assert found("manager", "MONTH")[0] == "/month/"
    assert found("cashier", "month") == []


def test_the_results_of_days_with_no_shift_say_so(house, office):
    example(house)
    page = soup(office("auditor").get("/reports/pit/?first=2020-02-03")).select_one("main")
    assert "There were no shifts in 2020-02-03." in page.text
    assert "not counted" not in page.text
    assert not page.select("form[action^='/reports/sign/']")


def test_a_change_of_limits_is_in_words_on_the_page_and_as_stored_in_a_file(table, office):
    browser = office("manager")
    submit(browser, "/admin/tables/table/BJ1/change/", max_bet="2000")
    assert "Maximum bet: from 5,000.00 to 2,000.00" in browser.get("/reports/exceptions/").text
    file = browser.get("/reports/exceptions/?format=csv").getvalue().decode()
    assert "max_bet: 5000.00 → 2000.00" in file


def test_the_admins_pages_are_in_the_houses_own_words(house, office):
    example(house)
    sweep()
    saving.save_venue(Venue(name="Harbour"), None)
    form, listed = (office("admin").get(f"/admin/tables/table/{end}") for end in ("add/", ""))
    assert not soup(form).select("main img")
    assert "-----" not in form.text
    venues = [each.text for each in soup(form).select("#id_venue option")]
    assert venues[1:] == ["Harbour"]
    assert soup(listed).select("#changelist-filter li")[-1].text == venues[0] != "-"
    assert soup(listed).select_one(".field-training").text == "No"
    reports = soup(office("auditor").get("/admin/audit/report/"))
    assert reports.h1.text == "Shift reports"
    assert reports.select_one(".field-win.number").text == "1,300.00"
    assert reports.select(".column-win.number")
    read_only = soup(office("manager").get("/admin/tables/table/BJ1/change/"))
    assert read_only.select_one(".field-place .readonly").text == venues[0]


def test_a_round_leads_to_its_dealer_and_a_slip_to_its_tray(house, office):
    example(house)
    dealer = house.staff["dealer"]
    page = link(
        office("auditor"), f"/admin/audit/round/{Round.objects.get().pk}/change/", dealer.name
    )
    assert dealer.name in soup(office("auditor").get(page)).h1.text
    assert link(office("cashier"), "/cage/", "BJ1").startswith("/tray/")
