"""A long queue goes to the server in batches, and each tap counts once whatever befalls them."""

import pytest

pytestmark = pytest.mark.slow

ROUNDS = ["T 9 T stand 8", "5 5 5 5 5 stand T 2", "9 7 9 stand Q", "A 5 K"]


def queued(screen, rounds):
    screen.bet({1: "100"})
    screen.settled()
    screen.cut_off()
    screen.play(" deal ".join(rounds))
    screen.says(f"Saved on this tablet: {len(' deal '.join(rounds).split())}")
    return screen


def deliver(screen, request, count=None):
    """Hand the server a batch, or its first entries, and return how many it says are entered."""
    body = request.post_data_json
    body["entries"] = body["entries"][:count]
    return len(screen.table.send("backlog", body).json()["entered"])


def test_batches_that_stall_are_cut_off_or_lose_their_answers_enter_each_tap_once(tablet):
    screen, stalled, entered = queued(tablet("swedish-casino"), ROUNDS), [], []

    def befall(route):
        if not stalled:  # until the tablet gives up on it
            stalled.append(route.request)
        elif not entered:  # as if the server had died after five entries
            entered.append(deliver(screen, route.request, 5))
            route.abort()
        else:
            entered.append(deliver(screen, route.request))
            route.abort()

    screen.page.route("**/backlog/", befall, times=3)
    screen.reconnect()
    assert screen.plays() == ROUNDS
    seq = screen.table.state()["seq"]
    assert (entered, deliver(screen, stalled[0])) == ([5, 20], 22)
    assert screen.table.state()["seq"] == seq


def test_a_reload_while_a_batch_is_on_its_way_enters_each_tap_once(tablet):
    screen = queued(tablet("swedish-casino"), ROUNDS)
    screen.page.route("**/backlog/", lambda route: None, times=1)
    with screen.page.expect_request("**/backlog/") as sent:
        screen.reconnect()
    assert deliver(screen, sent.value) == 22
    screen.page.reload()
    assert screen.plays() == ROUNDS


def test_a_refusal_in_the_middle_of_a_batch_holds_the_rest_until_it_is_dealt_with(tablet):
    mistapped = [*ROUNDS[:1], "9 7 9 stand double Q", *ROUNDS[1:3]]
    screen = queued(tablet("swedish-casino").outdate(), mistapped)
    with screen.page.expect_request("**/backlog/"):
        screen.reconnect()
    screen.says("Refused: Double")
    assert screen.table.state()["round"]["step"] == 4
    with screen.page.expect_request("**/backlog/"):
        screen.press("Leave it out")
    assert screen.plays() == [ROUNDS[0], "9 7 9 stand Q", *ROUNDS[1:3]]
