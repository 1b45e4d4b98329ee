"""Counted tables on the pit screen and in the inbox."""

from datetime import timedelta

from django.utils import timezone

from audit.models import Shift
from audit.shifts.tasks import sweep
from tables.models import Device
from tests.audit.inbox.looking import items, kinds, the
from tests.forms import soup


def tile(office):
    sweep()
    return " ".join(
        soup(office("supervisor").get("/pit/")).select_one("#table-AR1").get_text(" ").split()
    )


def test_its_tile_has_its_game_and_the_estimate_from_its_last_count(roulette, office):
    roulette.buy_in(500)
    before = tile(office)
    assert "Estimated win not counted" in before
    assert "Roulette" in before
    assert not any(words in before for words in ("Hand win", "Round", "Rules card"))
    roulette.count("counts", 19_800)
    assert "300.00" in tile(office).partition("Estimated win at ")[2]


def test_buy_ins_alone_raise_nothing_but_a_count_that_shows_a_large_loss_does(house, roulette):
    roulette.buy_in(1900)
    sweep()
    assert kinds(house) == []
    roulette.count("counts", 100)
    sweep()
    assert the(house, "table-loss")["table"] == "AR1"


def test_the_variances_that_it_lacks_raise_nothing_but_real_ones_do(house, roulette):
    roulette.buy_in(1000)
    roulette.count("shift/close", 15_000)
    roulette.drop(1000)
    sweep()
    assert kinds(house) == []
    roulette.begin(15_000).buy_in(500)
    roulette.count("shift/close", 15_000)
    roulette.drop(100)
    roulette.table.open_shift()
    roulette.table.close_shift()
    sweep()
    assert sorted((each["kind"], each["shift"]) for each in items(house)) == [
        ("missing-count", 3),
        ("variance", 2),
    ]


def test_a_loss_limit_goes_by_the_buy_ins_since_nobody_knows_the_loss(house, roulette, office):
    roulette.supervisor.post("patrons/", {"card": "P-17", "name": "A", "loss_limit": "300"})
    roulette.table.accept("seats", {"seat": 1, "patron": "P-17"})
    for expected in ([], ["loss-limit"]):
        roulette.table.accept("buy-ins", {"amount": "150", "seat": 1})
        sweep()
        assert kinds(house, "supervisor") == expected
    page = office("supervisor").get(f"/inbox/{the(house, 'loss-limit', 'supervisor')['id']}/")
    assert "P-17 may have reached" in page.text


def test_the_section_says_when_someone_has_to_be_identified(house, roulette, office):
    roulette.table.accept("seats", {"seat": 1, "guest": "Red hat"})
    roulette.table.accept("buy-ins", {"amount": "2500", "seat": 1})
    sweep()
    assert "identify" in kinds(house, "supervisor")
    page = soup(office("supervisor").get("/section/"))
    assert "2,500.00" in page.select_one("#table-AR1 [data-kind=identify]").text


def test_a_count_that_finds_the_tray_low_asks_for_the_fill_until_it_comes(house, roulette, office):
    roulette.buy_in(1900)
    roulette.count("counts", 10_500)
    roulette.buy_in(1900, "voucher")  # those chips may well have come back
    assert "low-tray" not in kinds(house)
    roulette.slip("credit", 1000)
    assert the(house, "low-tray")["amount"] == "12000.00"  # 20,000 - 9,500, in steps of 2,000
    assert "about 50% of the opener" in tile(office)
    roulette.slip("fill", 12_000)
    assert "low-tray" not in kinds(house)
    roulette.count("counts", 7000)
    assert the(house, "low-tray")["amount"] == "14000.00"


def test_a_tablet_that_was_put_away_before_the_shift_is_not_silent(house, roulette, office):
    now = timezone.now()
    sweep()
    Shift.objects.update(opened=now - timedelta(hours=1))
    for hours, expected in ((2, []), (0.5, ["silent-table"])):
        Device.objects.update(last_seen=now - timedelta(hours=hours))
        assert kinds(house) == expected
        assert "has been silent" not in tile(office)
