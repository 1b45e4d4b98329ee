import json
from datetime import UTC, datetime

import pytest

from audit.core import indexing
from audit.rounds import explaining
from tables.blackjack import what_if
from tables.blackjack.cards import parse_card
from tables.blackjack.histories import judge, play
from tables.blackjack.spots import Bet
from tables.errors import Refusal
from tables.floor import book
from tables.floor.house import saving
from tables.floor.kinds import Sender
from tables.floor.play.rounds import RoundBegun
from tables.models import Event
from tables.records.rounds import stored_bets
from tests.audit.downloads import pdf_text
from tests.forms import soup
from tests.tables.blackjack.test_histories import WORKED


def found(browser, **query):
    indexing.catch_up()
    return [
        link.text
        for link in soup(browser.get("/admin/audit/round/", query)).select("#content tbody th a")
    ]


def test_rounds_are_found_by_seat_stake_dealer_and_what_happened(house, office, table):
    insured = table.deal("Th Ad 9s ?? insure:3 close-insurance Kc", {3: 100})["round"]["id"]
    relief = house.hire("relief", "dealer")
    table.accept("dealer/sign-in", house.credentials("relief"))
    table.deal("Ah 9c 6d Ks 9d ?? !double=1000", {1: 100, 3: 25})
    table.accept(
        "corrections", {"correction": "bet", "seat": 3, "amount": "30", **house.approval()}
    )
    void = table.accept("rulings", {"ruling": "void", **house.approval()})["round"]["id"]
    auditor = office("auditor")
    assert found(auditor, table="BJ1", seat=3) == [void, insured]
    for query in ({"seat": 3, "stake": "100"}, {"happened": "insure"}, {"round": insured.lower()}):
        assert found(auditor, **query) == [insured]
    for query in (
        {"stake": "30"},
        {"dealer": relief.pk},
        *({"happened": h} for h in ("void", "refusal", "correction")),
    ):
        assert found(auditor, **query) == [void]
    assert found(auditor, happened="dispute") == found(auditor, day="2001-01-01") == []


def test_a_time_is_the_houses_and_after_midnight_is_still_that_gaming_day(office, table):
    begun = RoundBegun(stored_bets([Bet(1, 5_00)], 2))
    at = datetime(2026, 7, 1, 23, 10, tzinfo=UTC)  # 01:10 on the 2nd, in Stockholm
    round = book.enter_or_raise("BJ1", begun, Sender(), at).current.id
    auditor = office("auditor")
    assert found(auditor, day="2026-07-01", time="01:00") == [round]
    assert found(auditor, day="2026-07-01", time="01:00", minutes=5) == []
    assert found(auditor, day="2026-07-01", time="23:10") == []


def test_a_rounds_page_sets_a_correction_beside_what_it_replaced(house, office, table):
    round = table.deal("Th 9d 8s ?? !split stand 8c")["round"]["id"]
    table.accept(
        "corrections", {"correction": "replace", "position": 6, "entry": "Kc", **house.approval()}
    )
    page = soup(office("auditor").get(f"/admin/audit/round/{round}/change/"))
    assert page.select_one("del").text == "8♣"
    correction = page.select_one(".correction-event").text
    for part in (
        "Dealer:",
        "K♣",
        "In place of: 8♣",
        "Approved by Supervisor",
        "A slip",
        "Test device",
    ):
        assert part in correction
    assert "Only a pair may split" in page.select_one(".refusal-event").text
    assert "the dealer's 19 beats 18: -100.00" in page.select_one("#payouts").text
    assert judge(page.select_one("#history").text) == (round, {1: -10000}, None)


def test_every_worked_payout_has_its_sentence(house):
    sentences = {
        text for line in WORKED for _, text in explaining.explain_payouts(play(json.loads(line)))
    }
    assert "Bet 100.00 pays 3:2, because the hand is a blackjack: +150.00" in sentences
    assert "Bet 100.00 loses, because the dealer wins a tie at 18 here: -100.00" in sentences
    assert not any("{" in sentence for sentence in sentences)


def suppose(played, rules="las-vegas", cards=None, bets=None, choices=None):
    round = play({"rules": rules, "bets": {"1": 100, "2": 10}, "play": played})
    cards = {position: parse_card(card) for position, card in (cards or {}).items()}
    try:
        return what_if.outcome(
            round, what_if.Suppose(cards, bets or {}, choices or {})
        ).round.nets()
    except Refusal as refusal:
        return refusal.code


PLAIN = "Th 9c 9d 5s 9s ?? 5h stand stand Tc"
BLACKJACK = "Th 9c Ad 9h 9s ?? close-insurance Kc"


@pytest.mark.parametrize(
    ("played", "change", "result"),
    [
        (PLAIN, {"bets": {"1": 2500}}, {1: 2500, 2: -1000}),
        (PLAIN, {"cards": {7: "K"}}, {1: -10000, 2: -1000}),  # its stand does not pass to seat 2
        (PLAIN, {"cards": {10: "7"}}, "never-dealt"),
        ("Th 9c 9d 5s 9s ?? Kh stand Tc", {"cards": {7: "2"}}, "never-decided"),
        (PLAIN, {"choices": {"1": "insure"}}, "no-insurance"),
        (BLACKJACK, {"choices": {"1": "insure"}}, {1: 0, 2: -1000}),
        (BLACKJACK, {"choices": {"1": "even-money"}}, "no-even-money"),
        (
            BLACKJACK.replace("close", "insure:1 close"),
            {"choices": {"1": None}},
            {1: -10000, 2: -1000},
        ),
    ],
)
def test_a_what_if_gives_the_payout_or_says_why_there_is_none(played, change, result):
    assert suppose(played, **change) == result


def test_supposing_nothing_gives_every_worked_rounds_own_result():
    for round in (play(json.loads(line)) for line in WORKED):
        assert what_if.outcome(round, what_if.Suppose({}, {}, {})).round.nets() == round.nets()


def test_a_what_if_on_the_page_stores_nothing(office, table):
    round = table.deal(BLACKJACK, {1: 100, 2: 10})["round"]["id"]
    auditor = office("auditor")
    events = Event.objects.count()
    page = auditor.get(f"/admin/audit/round/{round}/change/", {"seat": 1, "choice": "insure"})
    assert "Seat 1 would net 0.00, not -100.00: a difference of +100.00." in page.text
    assert Event.objects.count() == events


def page_of_round(browser, round, **query):
    return soup(browser.get(f"/admin/audit/round/{round}/change/", query))


@pytest.mark.parametrize(
    ("ruling", "really"),
    [
        ({"ruling": "mispay", "seat": 2, "amount": "5"}, "+5.00"),
        ({"ruling": "void-seat", "seat": 2}, None),
        (
            {"ruling": "as-paid", "nets": [{"seat": 1, "net": "10"}, {"seat": 2, "net": "0"}]},
            "0.00",
        ),
    ],
)
def test_a_what_if_is_not_blamed_for_a_ruling_on_another_seat(house, office, table, ruling, really):
    round = table.deal("T T 9 T T ?? stand stand 9", {1: 10, 2: 25})["round"]["id"]
    table.accept("rulings", ruling | house.approval())
    answer = page_of_round(office("auditor"), round, seat=1, bet="20").select_one(".answer").text
    assert "Seat 1 would net +20.00, not +10.00" in answer
    assert "Seat 2 would" not in answer
    assert f"seat 2 really netted {really}" in answer if really else "really" not in answer


@pytest.mark.parametrize("supposed", [{"position": 2, "card": "9"}, {"seat": 1, "bet": "10"}])
def test_a_what_if_says_when_it_drops_an_insurance(office, table, supposed):
    round = table.deal("T A T ?? insure:1=40 close-insurance no-blackjack stand 8")["round"]["id"]
    auditor = office("auditor")
    assert "could not have insured" in page_of_round(auditor, round, **supposed).text
    assert "could not have" not in page_of_round(auditor, round, seat=1, bet="200").text


def test_a_mispay_is_named_with_the_seats_net_on_the_page_and_in_the_pdf(house, office, table):
    round = table.deal("A 6 K ??")["round"]["id"]
    table.accept("rulings", {"ruling": "mispay", "seat": 1, "amount": "100", **house.approval()})
    auditor = office("auditor")
    page = page_of_round(auditor, round)
    advice = " ".join(page.select(".advice")[-1].text.split())
    assert advice == "Win 150.00 Mispay -50.00 In all 100.00"
    assert "Seat 1 in all+100.00" in page.select_one("#payouts").text
    pdf = pdf_text(auditor.get(f"/admin/audit/round/{round}/change/", {"format": "pdf"}).content)
    assert ("Agrees with" in pdf, "By a ruling, seat 1 netted +100.00" in pdf) == (False, True)


def test_the_list_has_the_bets_that_stand_and_only_those_who_dealt(house, office, table):
    table.bet({1: 10, 2: 25})
    table.accept("corrections", {"correction": "bet", "seat": 2, "amount": "0"})
    table.play("A 6 K ??")
    mispay = {"ruling": "mispay", "seat": 1, "amount": "10", "reason": "Seen"}
    table.accept("rulings", mispay, by=house.callers["supervisor"])
    promoted = house.staff["dealer"]
    promoted.roles = ["supervisor"]
    saving.save_staff(promoted, None)
    indexing.catch_up()
    page = soup(office("auditor").get("/admin/audit/round/"))
    assert [cell.text for cell in page.select("#content tbody td")[1:3]] == ["Dealer", "1: 10.00"]
    assert [each.text for each in page.select("[name=dealer] option")] == ["Any", "Dealer"]
