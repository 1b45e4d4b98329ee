"""Messages, through Apprise and the house's mail server, to servers of our own."""

import email.policy
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.db import connection

from audit.inbox import addresses
from audit.inbox.tasks import deliver
from audit.integrity.verifying import whole
from audit.models import Channel, Message
from tables.floor.house import saving
from tables.models import Event
from tests.audit.inbox.looking import items, the, update_inbox, win
from tests.audit.inbox.phones import SECRET, add_channel, phone
from tests.audit.reports.test_mailing import mail_server
from tests.forms import errors, submit
from tests.served import free_port


@pytest.fixture
def phone_of(house, office):
    with ExitStack() as stack:

        def add(username):
            server = stack.enter_context(phone())
            add_channel(office("admin"), house.staff[username].name, server.address)
            return server

        yield add


def news(*phones):
    """The titles that each phone gets from one more turn of the jobs."""
    update_inbox()
    deliver()
    titles = [sorted(title for title, _body in each.messages) for each in phones]
    for each in phones:
        each.last, each.messages = each.messages, []
    return titles


def test_a_message_says_where_and_how_much_and_links_but_names_no_patron(house, pit, phone_of):
    manager, supervisor = phone_of("manager"), phone_of("supervisor")
    pit.post("manager", "patrons/P-17/watch/", watched=True, instruction="Vera bets flat")
    pit.seat(1)
    win(pit.table, 5000, 5000, 5000, 135)
    both = ["BJ1: A watched patron is playing", "BJ1: Large table loss"]
    assert news(manager, supervisor) == [both, [*both, "BJ1: The tray needs a fill"]]
    url = f"http://testserver{the(house, 'table-loss')['url']}"
    assert dict(manager.last)[both[1]] == f"{both[1]}, 15,135.00 EUR\n{url}"
    assert "about 15,000.00 EUR" in dict(supervisor.last)[both[1]]
    assert not any(word in str(manager.last + supervisor.last) for word in ("P-17", "Vera"))
    assert news(manager, supervisor) == [[], []]


def test_a_message_that_is_queued_while_its_channel_is_busy_goes_in_the_same_turn(
    house, books, phone_of, monkeypatch
):
    supervisor, send = phone_of("supervisor"), addresses.send

    def send_during_a_call(address, text):
        monkeypatch.setattr(addresses, "send", send)
        books.table.accept("help")
        update_inbox()
        return send(address, text)

    monkeypatch.setattr(addresses, "send", send_during_a_call)
    win(books.table, 5000, 5000)
    assert news(supervisor) == [["BJ1: The dealer calls for help", "BJ1: The tray needs a fill"]]


def test_each_person_chooses_what_comes_at_once_and_what_in_the_digest(
    house, books, phone_of, office, later
):
    manager = phone_of("manager")
    choices = {"low-tray": "at-once", "table-loss": "digest", "help": "never"}
    assert submit(office("manager"), "/inbox/messages/", "#choices", **choices).status_code == 302
    win(books.table, 5000, 5000, 5000)
    books.table.accept("help")
    assert news(manager) == [["BJ1: The tray needs a fill"]]
    books.table.close_shift()
    update_inbox()
    later(days=1)
    assert news(manager) == [["Your digest from Pitbook at Test house"]]
    assert manager.last[0][1].splitlines() == [
        "BJ1: Large table loss, 15,000.00 EUR (Closed)",
        "http://testserver/inbox/",
    ]
    assert news(manager) == [[]]
    later(days=1)
    assert news(manager) == [[]]


def test_an_urgent_item_goes_to_the_next_person_until_it_is_acknowledged(
    house, books, phone_of, later
):
    house.hire("deputy", "manager")
    phones = [phone_of(each) for each in ("supervisor", "surveillance", "manager", "deputy")]
    Channel.objects.update(digested="2999-01-01T00:00Z")
    books.table.accept("help")

    def who_is_told():
        return [sum("help" in title for title in each) for each in news(*phones)]

    assert who_is_told() == [1, 0, 0, 0]
    later(minutes=4)
    assert who_is_told() == [0, 0, 0, 0]
    later(minutes=1)
    assert (who_is_told(), who_is_told()) == ([0, 0, 1, 0], [0, 0, 0, 0])
    later(minutes=5)
    assert who_is_told() == [0, 0, 0, 1]
    assert "Nobody has acknowledged this." in phones[3].last[0][1]
    house.callers["deputy"].post(f"inbox/{the(house, 'help')['id']}/acknowledge/")
    later(minutes=5)
    assert who_is_told() == [0, 0, 0, 0]


def test_whoever_is_given_an_item_is_told_unless_they_may_no_longer_see_it(house, books, phone_of):
    win(books.table, 5000, 5000, 5000)
    path, room = f"inbox/{the(house, 'table-loss')['id']}/assign/", house.staff["surveillance"]
    own = phone_of("surveillance")
    house.callers["manager"].post(path, {"owner": room.pk})
    assert news(own) == [["BJ1: Large table loss"]]
    for owner in (None, room.pk):
        house.callers["manager"].post(path, {"owner": owner})
    room.roles = ["compliance"]
    saving.save_staff(room, None)
    assert news(own) == [[]]


def test_a_dead_channel_is_an_item_loses_nothing_and_gives_its_secret_to_nobody(
    house, books, phone_of, office, later, caplog, capfd
):
    caplog.set_level(logging.DEBUG)
    manager, admin = phone_of("manager"), phone_of("admin")
    Channel.objects.update(digested="2999-01-01T00:00Z")
    manager.status = 500
    win(books.table, 5000, 5000, 5000)
    for _ in range(3):
        assert news(manager, admin) == [[], []]
        later(seconds=15)
    assert news(manager, admin) == [[], ["Test house: Messages are not getting through"]]
    dead = the(house, "dead-channel", "admin")
    pages = ["/admin/audit/channel/", "/admin/audit/channel/1/change/"]
    seen = [office(who).get(page) for who in ("admin", "auditor") for page in pages]
    seen += [office("manager").get(page) for page in ("/inbox/messages/", dead["url"])]
    assert {each.status_code for each in seen} == {200}
    written = [each.text for each in seen] + [str(bytes(e.body)) for e in Event.objects.all()]
    assert SECRET not in "".join([*written, caplog.text, *capfd.readouterr(), str(admin.last)])
    manager.status = 200
    office("manager").post("/inbox/messages/", {"test": "on"})
    assert news(manager) == [["A test message from Pitbook at Test house", "BJ1: Large table loss"]]
    assert items(house, kind="dead-channel") == []
    assert whole.verify().faults == []


def test_a_message_that_a_crash_cut_off_is_sent_after_it(house, books, phone_of, monkeypatch):
    manager = phone_of("manager")
    win(books.table, 5000, 5000, 5000)
    update_inbox()

    def die(address, text):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(addresses, "send", die)
        deliver()
    connection.close()
    assert news(manager) == [["BJ1: Large table loss"]]


def test_a_channel_that_hangs_holds_up_no_other(house, books, phone_of):
    slow, quick = phone_of("manager"), phone_of("supervisor")
    slow.answers.clear()
    win(books.table, 5000, 5000, 5000)
    update_inbox()
    with ThreadPoolExecutor(1) as other:
        stuck = other.submit(lambda: (deliver(), connection.close()))
        assert slow.called.wait(10)
        assert [len(each) for each in news(slow, quick)] == [0, 2]
        slow.answers.set()
        stuck.result()
    assert news(slow, quick) == [["BJ1: Large table loss"], []]


def test_mail_goes_by_the_houses_server_or_by_apprise(house, office, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    by_apprise = f"mailto://127.0.0.1:{settings.EMAIL_PORT}?from=pit@example.com&to=b@example.com"
    for address in ("a@example.com", by_apprise):
        add_channel(office("admin"), "Manager", address, sends_test="on")
    with mail_server(settings.EMAIL_PORT) as inbox:
        deliver()
    assert [each.rcpt_tos for each in inbox] == [["a@example.com"], ["b@example.com"]]
    for each in inbox:
        mail = email.message_from_bytes(each.content, policy=email.policy.SMTP)
        assert mail["Subject"] == "A test message from Pitbook at Test house"
    assert "The last message was sent" in office("manager").get("/inbox/messages/").text


def test_only_an_admin_sets_a_channel_and_a_bad_one_is_refused(house, office, phone_of):
    page, admin = "/admin/audit/channel/add/", office("admin")
    assert office("manager").get(page).status_code == 403
    own = {"staff": house.staff["manager"].pk}
    for address in ("", "hello", "nothing://at.all", "a@example.com, b@example.com"):
        assert "neither a mail address" in errors(submit(admin, page, new_address=address, **own))
    bad_site = submit(admin, page, new_address="a@example.com", site="javascript:x", **own)
    assert "valid URL" in errors(bad_site)
    assert not Channel.objects.exists()
    address = phone_of("manager").address
    submit(admin, "/admin/audit/channel/1/change/", site="https://pit:8443", sends_test=None)
    assert Channel.objects.values_list("address", "site").get() == (address, "https://pit:8443")
    assert not Message.objects.exists()
