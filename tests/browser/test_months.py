import pytest
from playwright.sync_api import expect

from tests.browser.tablet import inspect, sign_in
from tests.pit import eventually
from tests.served import pitbook

pytestmark = pytest.mark.slow


def test_the_month_the_floor_and_the_files_are_reached_from_the_reports(demo, new_page, tmp_path):
    auditor = demo.caller("auditor")
    eventually(lambda: auditor.get("shifts/1/report/").status_code == 200)
    page = sign_in(new_page({"width": 1280, "height": 900}), demo, "auditor", "/reports/pit/")
    page.get_by_role("link", name="The month", exact=True).click()
    expect(page.locator("#obstacles")).to_contain_text("The month has not ended")
    expect(page.locator("figure.chart path.line")).to_be_attached()
    inspect(page, "month")
    page.get_by_role("link", name="Yield", exact=True).click()
    inspect(page, "floor-report")
    page.get_by_role("link", name="Files").click()
    day = auditor.get("shifts/").json()["results"][0]["gaming_day"]
    for label in ("From", "Until"):
        page.get_by_label(label).fill(day)
    page.get_by_label("Table").select_option("BJ1")
    inspect(page, "files")
    with page.expect_download() as download:
        page.get_by_role("button", name="One row for each round").click()
    assert download.value.suggested_filename.startswith(f"rounds-{day}")
    page.get_by_label("Table").select_option("BJ2")
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Make the bundle").click()
    download.value.save_as(path := tmp_path / "day.zip")
    [key] = auditor.get("checkpoint/keys/").text.split()
    assert "Shifts whose reports the events give: 1." in (
        pitbook(tmp_path / "nowhere", "verify", path, "--key", key).stdout
    )
