"""Someone who is limited to one venue, against everything that another venue has."""

import io
import re
from urllib.parse import urljoin, urlsplit

import pytest
from pypdf import PdfReader

from audit import tasks
from audit.disputes import steps
from audit.models import Finding, Report
from audit.protection import tasks as protection
from audit.search import indexing
from tables.models import Cap, Staff, Table
from tests.audit.protection.conftest import NO_TENS
from tests.casino.test_access import API
from tests.forms import soup, submit


@pytest.fixture
def estate(house, venue):
    """The same has happened at each of two venues. The one's name and table must stay unseen."""
    found = {}
    house.callers["manager"].post("patrons/", {"card": "P1", "name": "A", "credit_limit": "900"})
    for name, code in ("Harbour", "OURS"), ("Elsewhere", "THEIRS"):
        table = house.ready_table(code, venue=venue(name))
        table.accept("seats", {"seat": 1, "patron": "P1"})
        table.accept("buy-ins", {"amount": "12000", "seat": 1})
        marker = table.accept("markers", {"patron": "P1", "amount": "10"}, by=table.supervisor)
        table.deal("T 9")
        raised = {"correction": "bet", "seat": 1, "amount": "900"}
        table.accept("corrections", raised | house.approval())
        round = table.play("K ?? stand T")["round"]["id"]
        for play in NO_TENS * 5:
            table.deal(play)
        case = steps.open_dispute(house.staff["supervisor"], round, 1, 100, "A claim")
        shift = table.close_shift()
        table.open_shift()
        table.accept("shoes")
        slip = table.accept("slips", {"type": "fill", "chips": {"5": 1}}, by=table.supervisor)
        found[code] = {"table": table, "shift": shift, "round": round, "dispute": case.number}
        found[code] |= {"slip": slip["slip"]["number"], "marker": marker["marker"]["number"]}
    tasks.sweep()
    indexing.catch_up()
    protection.work(600)
    limited = house.hire("area", "supervisor", "manager")
    Staff.objects.filter(pk=limited.pk).update(venues=[venue_of("OURS")])
    return found


def venue_of(code):
    return Table.objects.get(pk=code).venue_id


def text_of(answer):
    content = b"".join(answer.streaming_content) if answer.streaming else answer.content
    if content.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    return content.decode(errors="replace")


@pytest.mark.slow
def test_no_link_that_they_can_follow_shows_another_venue(estate, office):
    browser, seen, waiting, ours = office("area"), set(), ["/admin/", "/pit/"], set()
    while waiting:
        path = waiting.pop()
        answer = browser.get(path, follow=True)
        assert answer.status_code < 500, path
        text = text_of(answer)
        assert not re.search("THEIRS|Elsewhere", text), path
        ours |= {urlsplit(path).path} if "OURS" in text else set()
        for tag in soup(answer).select("a[href]") if "html" in answer["Content-Type"] else ():
            link = urljoin(path, tag["href"]).partition("#")[0].replace("&progress=1", "")
            kind = re.sub(r"\d+", "", re.sub(r"(?<!format)=[^&]*", "", link))
            if kind not in seen and link.startswith("/") and "xlsx" not in link:
                seen.add(kind)
                waiting.append(link)
    expected = {"/pit/", "/reports/", "/reports/exceptions/", "/review/", "/cage/", "/findings/"}
    assert expected | {"/luck/", "/admin/audit/round/", "/admin/audit/dispute/"} <= ours


def test_each_address_of_another_venue_is_closed_and_their_own_is_open(estate, office, house):
    def addresses(code):
        own, report = estate[code], Report.objects.filter(table=code).first().pk
        finding = Finding.objects.get(tables=[code]).pk
        pages = [
            *(f"/admin/audit/{name}/{own[name]}/change/" for name in ("round", "dispute", "shift")),
            f"/admin/audit/report/{report}/change/",
            f"/admin/tables/table/{code}/change/",
            f"/admin/tables/venue/{venue_of(code)}/change/",
            f"/reports/?venue={venue_of(code)}&format=csv",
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
    pages = {"manager": ["/reports/", "/luck/", "/pit/", "/admin/tables/table/BJ1/change/"]}
    pages["admin"] = ["/admin/tables/table/add/", "/admin/tables/staff/1/change/"]
    for role, paths in pages.items():
        for path in paths:
            page = soup(office(role).get(path))
            assert "venue" not in (page.select_one("#content") or page).text.lower(), path
    assert "Legal caps" not in office("manager").get("/admin/").text
