from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections
from django.test import Client

from audit.disputes import views
from audit.models import Dispute
from audit.shifts.tasks import sweep
from tables.floor import book
from tables.models import Event
from tests.audit.downloads import page_of
from tests.forms import filled_in, soup, submit

OPENING, PAGE = "/admin/audit/dispute/add/", "/admin/audit/dispute/1/change/"


@pytest.fixture
def claim(table):
    round = table.deal("Th Ad 9s ?? close-insurance Kc")["round"]["id"]
    return {"round": round, "seat": "1", "amount": "100", "claim": "I insured"}


def form_of(browser, url, form="#content form[method=post]", **changes):
    return filled_in(browser.get(url), form) | changes


def test_clicks_that_arrive_together_open_one_dispute_and_all_lead_to_it(office, claim):
    supervisor = office("supervisor")
    values = form_of(supervisor, OPENING, **claim)

    def click(_):
        same_browser = Client()
        same_browser.cookies.update(supervisor.cookies)
        try:
            return same_browser.post(OPENING, values)["Location"]
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(click, range(4))) == [PAGE] * 4
    assert Dispute.objects.count() == 1


def test_a_note_sent_twice_is_one_and_the_same_words_from_a_fresh_page_are_another(office, claim):
    supervisor, notes = office("supervisor"), Event.objects.filter(kind="dispute-note")
    submit(supervisor, OPENING, **claim)
    values = form_of(supervisor, PAGE, "#note", text="Rang surveillance")
    supervisor.post(PAGE, values)
    assert "sent twice" in supervisor.post(PAGE, values, follow=True).text
    assert notes.count() == 1
    supervisor.post(PAGE, values | {"text": "Back, and other words"})
    submit(supervisor, PAGE, "#note", text="Rang surveillance")
    assert notes.count() == 3


def test_an_explanation_sent_twice_is_one(office, books):
    books.count("shift/close", 9_000)
    sweep()
    manager = office("manager")
    values = form_of(manager, page_of(), "#explain", text="Short")
    for _ in range(2):
        manager.post(page_of(), values)
    assert Event.objects.filter(kind="explanation").count() == 1


def test_a_form_that_was_refused_may_be_sent_again(office, table):
    supervisor, coming = office("supervisor"), f"BJ1-{table.deal('A 6 K ??')['seq'] + 1}"
    values = form_of(supervisor, OPENING, round=coming, seat="1", amount="5", claim="Early")
    assert "no such round" in supervisor.post(OPENING, values).text
    assert table.deal("Ah 6d Ks ??")["round"]["id"] == coming
    assert supervisor.post(OPENING, values)["Location"] == PAGE


def test_a_form_that_fails_half_way_leaves_nothing_and_counts_when_it_is_sent_again(
    office, claim, monkeypatch
):
    supervisor = office("supervisor")
    supervisor.raise_request_exception, values = False, form_of(supervisor, OPENING, **claim)
    opened, enter = Event.objects.filter(kind="dispute-opened"), book.enter_at_house

    def cut_off(*arguments, **more):
        enter(*arguments, **more)
        connection.cursor().execute("SELECT pg_terminate_backend(pg_backend_pid())")

    def crashes(request, response):
        raise RuntimeError

    for module, name, fault in (book, "enter_at_house", cut_off), (views, "redirect", crashes):
        with monkeypatch.context() as patch:
            patch.setattr(module, name, fault)
            assert supervisor.post(OPENING, values).status_code >= 500
        connections.close_all()
        assert not opened.exists()
    assert "sent twice" not in supervisor.post(OPENING, values, follow=True).text
    assert opened.count() == 1


def test_a_refusal_that_leads_on_is_not_said_to_have_counted(office, books):
    books.count("shift/close", 9_000)
    sweep()
    auditor = office("auditor")
    values = form_of(auditor, page_of(), "#sign", sign="1")
    for _ in range(2):
        page = soup(auditor.post(page_of(), values, follow=True)).select_one(".messagelist").text
        assert ("drop has not been counted" in page, "sent twice" in page) == (True, False)
