"""Someone who is limited to one venue, against everything that another venue has."""

import re
from urllib.parse import urljoin, urlsplit

import pytest

from audit.core import indexing
from audit.models import Finding, Report
from tables.models import Cap
from tests.audit.core.conftest import SECRETS, text_of, venue_of
from tests.audit.inbox.looking import update_inbox
from tests.casino.server.test_access import API
from tests.forms import soup, submit


@pytest.mark.slow
def test_no_link_that_they_can_follow_shows_another_venue(estate, office):
    browser, seen, waiting, ours = office("area"), set(), ["/admin/", "/pit/"], set()
    while waiting:
        path = waiting.pop()
        answer = browser.get(path, follow=True)
        assert answer.status_code < 500, path
        text = text_of(answer)
        assert not [word for word in SECRETS["THEIRS"] if word in text], path
        ours |= {urlsplit(path).path} if "OURS" in text else set()
        for tag in soup(answer).select("a[href]") if "html" in answer["Content-Type"] else ():
            link = urljoin(path, tag["href"]).partition("#")[0]
            kind = re.sub(r"\d+", "", re.sub(r"(?<!format)=[^&]*", "", link))
            if kind not in seen and link.startswith("/") and "xlsx" not in link:
                seen.add(kind)
                waiting.append(link)
    expected = {
        "/pit/",
        "/reports/pit/",
        "/reports/exceptions/",
        "/review/",
        "/cage/",
        "/findings/",
    }
    assert expected | {"/luck/", "/admin/audit/round/", "/admin/audit/dispute/"} <= ours


@pytest.mark.slow
def test_each_address_of_another_venue_is_closed_and_their_own_is_open(estate, office, house):
    def addresses(code):
        own, report = estate[code], Report.objects.filter(table=code).first().pk
        finding = Finding.objects.get(tables=[code]).pk
        pages = [
            *(f"/admin/audit/{name}/{own[name]}/change/" for name in ("round", "dispute", "shift")),
            f"/admin/audit/report/{report}/change/",
            f"/admin/tables/table/{code}/change/",
            f"/admin/tables/venue/{venue_of(code)}/change/",
            f"/reports/pit/?venue={venue_of(code)}&format=csv",
            f"/luck/?shift_id={own['shift']}&format=jsonl",
            *(f"/{page}/table/{code}/" for page in ("tray", "rules", "patrons")),
            *(f"/pit/{code}/open/", f"/tray/{own['shift']}/", f"/cage/slips/{own['slip']}/"),
            *(f"/markers/{own['marker']}/", f"/findings/{finding}/"),
        ]
        routes = [f"shifts/{own['shift']}/{part}/" for part in ("report", "reviews")]
        routes += [f"tables/{code}/", f"findings/{finding}/", f"markers/{own['marker']}/"]
        return pages, [*routes, f"reports/pit/?venue={venue_of(code)}", f"luck/?table={code}"]

    browser, api = office("area"), house.callers["area"]
    for code in estate:
        pages, routes = addresses(code)
        for path in pages:
            answer = browser.get(path, follow=True)
            name = {"OURS": "OURS|Harbour", "THEIRS": "THEIRS|Elsewhere"}[code]
            shown = re.sub("(with ID|value=|href=|next=)[^>]*", "", text_of(answer))
            assert bool(re.search(name, shown)) == (code == "OURS"), path
        assert {api.get(route).status_code == 200 for route in routes} == {code == "OURS"}
    for route in ("reports/pit/", "reports/exceptions/", "patron-reports/markers/", "luck/"):
        text = api.get(f"{route}?format=csv").text
        assert ("OURS" in text, "THEIRS" in text) == (True, False), route
    for call in (call for call in API if "BJ1" in call):
        method, path = call.replace("BJ1", "THEIRS").split()
        assert api.request(method, path).status_code == 403, call


def test_they_are_told_only_of_their_own_dealers_and_markers(estate, office, house):
    update_inbox()
    for who, code in ("area", "OURS"), ("manager", "THEIRS"):
        page = office(who).get("/inbox/").text
        assert (SECRETS[code][3] in page, "L-THEIRS" in page) == (True, who == "manager")
        owed = house.callers[who].get("patrons/P1/").json()["owed"]
        assert owed == {"area": "31.17", "manager": "84.36"}[who]
    theirs = house.staff["dealer-theirs"].pk
    assert house.callers["area"].get(f"luck/?dealer={theirs}").status_code == 400
    indexing.forget()
    indexing.catch_up()
    offered = soup(office("area").get("/admin/audit/round/")).select("[name=dealer] option")
    assert [each.text for each in offered] == ["Any", "Dealer", "Olga Near"]


def test_their_pin_approves_nothing_at_another_venue(estate, house):
    ruling = {"ruling": "burn", "approval": house.credentials("area"), "reason": "Exposed"}
    estate["OURS"]["table"].accept("rulings", ruling)
    assert estate["THEIRS"]["table"].refuse("rulings", ruling, status=403) == "other-venue"


def test_they_cannot_change_what_the_whole_house_shares(house, venue, office):
    admin, harbour = office("admin"), venue()
    page = f"/admin/tables/staff/{house.staff['manager'].pk}/change/"
    assert submit(admin, page, venues=[harbour.pk]).status_code == 302
    refused = submit(admin, page, roles=["manager", "auditor"])
    assert "Only a supervisor or a manager can be limited" in refused.text
    manager = office("manager")
    for model in ("policy/1/change", "ruleset/1/change", "chip/add", "cap/add", "venue/1/change"):
        assert manager.post(f"/admin/tables/{model}/").status_code == 403, model
    assert not Cap.objects.exists()


def test_a_house_with_one_site_is_not_asked_about_venues(house, table, office):
    pages = {"manager": ["/reports/pit/", "/luck/", "/pit/", "/admin/tables/table/BJ1/change/"]}
    pages["admin"] = ["/admin/tables/table/add/", "/admin/tables/staff/1/change/"]
    for role, paths in pages.items():
        for path in paths:
            page = soup(office(role).get(path))
            assert "venue" not in (page.select_one("#content") or page).text.lower(), path
    assert "Legal caps" not in office("manager").get("/admin/").text
