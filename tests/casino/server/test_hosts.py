"""The names that the house answers to, and the addresses that its clients have."""

import httpx
import pytest
from axes.models import AccessAttempt

from casino.server.api_handler import ApiHandler
from tests.forms import submit


def test_a_name_that_is_not_allowed_is_refused_each_time_whatever_came_before(house, settings):
    settings.ALLOWED_HOSTS = ["pit.test"]
    client = httpx.Client(transport=httpx.WSGITransport(ApiHandler()))
    names = ["other.test", "pit.test", "pit.test", "other.test", "other.test", "pit.test"]
    answers = [client.get(f"http://{name}/healthz").status_code for name in names]
    assert answers == [400, 200, 200, 400, 400, 200]
    assert "PITBOOK_ALLOWED_HOSTS" in house.http.get("http://other.test/admin/").text


@pytest.mark.parametrize(
    ("forwarded", "client"),
    [
        ("10.0.0.7:51234", "10.0.0.7"),
        ("10.9.9.9, 10.0.0.7", "10.0.0.7"),
        ("[2001:db8::7]:443", "2001:db8::7"),
        ("[2001:db8::7]", "2001:db8::7"),
        ("2001:db8::7", "2001:db8::7"),
        ("2001:db8::7:51234", "2001:db8::7"),
        ("fe80::7%eth0", "fe80::7"),
        ("unknown", "127.0.0.1"),
    ],
)
def test_a_wrong_password_is_counted_at_the_address_that_the_proxy_gives(
    house, settings, forwarded, client
):
    settings.BEHIND_PROXY = True
    house.http.headers["X-Forwarded-For"] = forwarded
    assert submit(house.http, "/admin/login/", username="admin", password="no").status_code == 200
    assert AccessAttempt.objects.get().ip_address == client
