"""A stake on a known card, its review and a dispute's forms, in a browser."""

import pytest
from playwright.sync_api import expect

from audit.disputes.events import MAX_FILE
from tests.browser.tablet import inspect, sign_in
from tests.pit import eventually, nets

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("outage", [False, True])
def test_a_double_on_a_known_card_is_approved_and_then_not_accepted(demo, tablet, new_page, outage):
    screen = tablet("swedish-casino")
    shift = screen.table.state()["shift"]["id"]
    if outage:
        screen.cut_off()
    screen.bet({1: "100"})
    screen.play("6 9 5 K undo double")
    expect(screen.page.locator("dialog")).to_contain_text("A later card has been seen")
    screen.inspect("known-card")
    screen.approve()
    screen.play("K T")
    if outage:
        screen.reconnect()
    round = screen.settled()["round"]["id"]
    assert nets(screen.settled()) == {1: "200.00"}

    page = sign_in(new_page(), demo, "auditor", f"/review/?shift={shift}")
    expect(page.locator("h3")).to_contain_text("Worth 300.00")
    page.get_by_label("Question or finding").fill("No double was asked for.\n" * 79 + "x" * 24)
    page.get_by_label("Money lost").fill("100")
    page.get_by_label("Money lost").press("Enter")  # which must not accept it
    inspect(page, "review-queue")
    page.get_by_role("button", name="Not accepted").click()
    page.get_by_role("link", name="Past reviews").click()
    expect(page.locator("#content")).to_contain_text("Not accepted: a loss of 100.00")
    inspect(page, "past-reviews")
    page.get_by_role("link", name=round).click()
    expect(page.locator("#reviews")).to_contain_text("No double was asked for.")
    inspect(page, "reviewed-round")
    screen.table.close_shift()
    eventually(lambda: demo.caller("auditor").get(f"shifts/{shift}/report/").status_code == 200)
    page.goto(f"{demo.url}/admin/audit/shift/{shift}/change/")
    expect(page.locator("#content")).to_contain_text("Not accepted: a loss of 100.00")
    inspect(page, "reviewed-report")


def test_too_large_a_file_is_refused_and_what_was_typed_stays(demo, new_page):
    table = demo.unused_table("swedish-casino")
    claim = {"round": table.deal("T 9 8 stand T")["round"]["id"], "seat": 1, "amount": "20"}
    opened = table.accept("disputes", claim | {"claim": "Short", "settle": True}, table.supervisor)
    page = sign_in(new_page(), demo, "auditor", f"/admin/audit/dispute/{opened['dispute']}/change/")
    page.locator("#note textarea").fill("Half written")
    chosen = page.locator("#file [type=file]")
    film = {"name": "film.mp4", "mimeType": "video/mp4", "buffer": bytes(MAX_FILE * 11 // 10)}
    chosen.set_input_files(film)
    page.locator("#file [type=submit]").click()
    assert "over 10 MB" in chosen.evaluate("input => input.validationMessage")
    expect(page.locator("#note textarea")).to_have_value("Half written")
    page.locator("#file").evaluate("form => form.submit()")  # past the browser's own check
    expect(page.locator(".messagelist")).to_contain_text("A file may be 10 MB at most")
    page.locator("summary", has_text="Take a payment back").click()
    inspect(page, "taking-back")
