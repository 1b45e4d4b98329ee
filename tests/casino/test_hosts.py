"""The API answers only under the names that the house allows."""

import httpx

from casino.api_handler import ApiHandler


def test_a_name_that_is_not_allowed_is_refused_each_time_whatever_came_before(house, settings):
    settings.ALLOWED_HOSTS = ["pit.test"]
    client = httpx.Client(transport=httpx.WSGITransport(ApiHandler()))
    names = ["other.test", "pit.test", "pit.test", "other.test", "other.test", "pit.test"]
    answers = [client.get(f"http://{name}/healthz").status_code for name in names]
    assert answers == [400, 200, 200, 400, 400, 200]
