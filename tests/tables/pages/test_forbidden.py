import pytest
from django.test import Client

from tests.forms import soup


@pytest.mark.parametrize("path", ["/pit/", "/admin/tables/staff/"])
def test_a_403_says_who_is_signed_in_and_leads_back(office, path):
    answer = office("cashier").get(path)
    content = soup(answer).select_one("#content")
    assert answer.status_code == 403
    assert "You are signed in as Cashier: Cashier." in content.text
    watchers = "It is for: Supervisor / Auditor / Manager / Surveillance."
    assert (watchers in content.text) == (path == "/pit/")
    assert content.select_one("a")["href"] == "/admin/"


def test_a_form_from_an_earlier_session_is_explained(house):
    answer = Client(enforce_csrf_checks=True).post("/admin/login/", {"username": "admin"})
    assert (answer.status_code, "reload the page" in answer.text) == (403, True)
    assert soup(answer).select_one("#content a")["href"] == "/admin/login/"
