import pytest
from playwright.sync_api import expect

from tests.browser.tablet import inspect, sign_in
from tests.imports import sample

pytestmark = pytest.mark.slow


def upload(page, content):
    file = {"name": "members.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("#upload [type=file]").set_input_files(file)
    page.locator("#upload [type=submit]").click()


def test_a_list_is_found_previewed_settled_and_loaded(demo, new_page):
    page = sign_in(new_page(), demo, "manager", "/admin/tables/patron/")
    page.get_by_role("link", name="Import patrons").click()
    inspect(page, "import")
    upload(page, sample("patrons-membership.csv").replace(b"Player ID", b"Ref"))
    expect(page.locator(".errorlist")).to_contain_text("No column is taken for Card number")
    inspect(page, "import-doubt")
    page.get_by_label("Ref", exact=True).select_option(label="Card number")
    page.get_by_role("button", name="Preview again").click()
    expect(page.get_by_role("region", name="To add")).to_contain_text("Self-excluded")
    inspect(page, "import-preview")
    page.get_by_role("button", name="Load the file").click()
    expect(page.locator("body")).to_contain_text("2 added")


def test_an_arabic_file_from_excel_is_shown_in_its_own_letters(demo, new_page):
    page = sign_in(new_page(), demo, "manager", "/imports/patrons/")
    page.context.add_cookies([{"name": "django_language", "value": "ar", "url": demo.url}])
    page.reload()
    upload(page, sample("patrons-windows-1256.csv"))
    expect(page.locator("#load")).to_contain_text("اختبار سبعة")
    inspect(page, "import-arabic")


def test_a_swipe_with_enter_between_its_tracks_seats_the_patron_and_deals_nothing(tablet, demo):
    demo.caller("manager").post("patrons/", {"card": "900123045"})
    screen = tablet()
    screen.bet({1: "100"})
    screen.press("Patrons")
    screen.tap(screen.page.get_by_role("dialog").get_by_role("button", name="Seat 1"))
    screen.page.keyboard.type("%B900123045^TEST/TEN^2912?\n;900123045=2912?\n")
    expect(screen.page.locator(".who").first).to_have_text("1 · 900123045")
    screen.settled()
    assert screen.table.state()["round"]["step"] == 0
