from datetime import timedelta

from django.utils import timezone

from audit.patrons import alerts
from audit.search import indexing
from tables.models import House
from tests.forms import soup, submit


def buy_in(table, amount, seat=1):
    return table.accept("buy-ins", {"amount": amount, "seat": seat})["seq"]


def test_cash_is_summed_across_tables_and_a_case_opens_only_above_the_us_figure(pit, office):
    pit.policy(cash_rules="us")
    other = pit.house.ready_table("BJ2")
    pit.seat(1)
    other.accept("seats", {"seat": 1, "patron": "P-17"})
    buy_in(pit.table, "2999.99")
    pit.table.accept("buy-ins", {"amount": "9000", "seat": 1, "paid_with": "voucher"})
    assert pit.watch() == []
    buy_in(other, "0.01")
    assert pit.watch() == [("identify", "P-17")]
    pit.post("supervisor", "patrons/P-17/", document="Passport 123")
    buy_in(other, "7000")
    pit.post("cashier", "patrons/P-17/cash/", amount="4000")  # cash out is summed apart
    assert (pit.watch(), pit.cases()) == ([], [])
    buy_in(pit.table, "0.01")
    pit.watch()
    [case] = pit.cases()
    assert (case["direction"], case["amount"]) == ("in", "10000.01")
    assert submit(office("compliance"), "/patrons/cases/", reference="CTR-77").status_code == 302
    pit.post("compliance", f"cash-cases/{case['id']}/close/", 409, reference="Again")
    indexing.forget()
    assert pit.cases() == []
    assert all(text in pit.report("cash") for text in ("CTR-77", "files nothing", "4000.00"))


def test_the_pit_is_told_of_a_large_buy_in_until_someone_is_named(pit, office):
    supervisor = office("supervisor")
    seq = pit.books.buy_in(25_000)
    assert pit.watch() == [("identify", None)]
    link = soup(supervisor.get("/pit/")).select_one("#patrons a")["href"]
    assert submit(supervisor, link, patron="P-17").status_code == 302
    assert pit.watch() == [("identify", "P-17")]
    assert len(pit.cases()) == 1
    amendment = {"shift": pit.books.shift, "figure": "entry", "event": seq, "amount": "250"}
    amendment |= {"reason": "Mistyped", **pit.books.witness}
    pit.table.accept("amendments", amendment, by=pit.books.supervisor)
    indexing.forget()
    assert (pit.watch(), pit.rating("cash_in_today")) == ([], ["250.00"])


def test_a_house_with_no_thresholds_is_told_nothing(pit):
    pit.policy(cash_rules="")
    pit.books.buy_in(25_000)
    assert pit.watch() == []


def test_staying_just_under_and_playing_little_are_flagged(pit):
    pit.policy(cash_rules="us")
    pit.seat(1)
    buy_in(pit.table, "2900")
    buy_in(pit.table, "2950")
    assert "Just under" in pit.report("cash")
    pit.lose(10)
    assert "Little play" not in pit.report("cash")
    pit.seat(1, None)
    assert "Little play" in pit.report("cash")


def test_a_cashier_puts_a_mistyped_amount_right(pit, office):
    cashier = office("cashier")
    submit(cashier, "/cage/cash/", patron="P-17", amount="9000")
    link = soup(cashier.get("/patrons/1/")).select_one("a[href*=replaces]")["href"]
    assert submit(cashier, link, amount="900").status_code == 302
    assert submit(cashier, link, amount="900").status_code == 200
    assert pit.rating("cash_out_today") == ["900.00"]


def test_an_excluded_patron_is_turned_away_without_a_reason_and_their_cards_still_count(pit):
    pit.post("compliance", "patrons/P-17/", exclusion="self-excluded")
    answer = pit.table.send("seats", {"seat": 1, "patron": "P-17"})
    assert (answer.status_code, answer.json()["code"]) == (409, "call-supervisor")
    assert "exclu" not in answer.text
    marker = {"patron": "P-17", "amount": "100"}
    assert pit.table.refuse("markers", marker, by=pit.books.supervisor) == "call-supervisor"
    round = pit.lose(10)
    pit.lose(10, seat=2)
    assert pit.watch() == [("excluded", "P-17")]
    pit.table.close_shift()
    [listed] = pit.books.figures("exceptions")
    assert [each["round"] for each in listed if each["type"] == "excluded"] == [None, round]


def test_an_exclusion_holds_on_its_days_and_reaches_someone_who_is_seated(pit):
    today = House.current().gaming_day(timezone.now())
    past = {"excluded_until": str(today - timedelta(1))}
    pit.post("compliance", "patrons/P-17/", exclusion="barred", **past)
    pit.seat(1)
    assert pit.watch() == []
    pit.post("compliance", "patrons/P-17/", excluded_until=str(today))
    assert pit.watch() == pit.watch() == [("excluded", "P-17")]
    assert pit.table.state()["seated"][0]["patron"] is None


def test_limits_on_loss_and_time_call_the_supervisor(pit):
    pit.post("supervisor", "patrons/P-17/", loss_limit="100", minutes_limit=60)
    pit.seat(1)
    pit.lose(99)
    assert pit.watch() == []
    pit.lose(5)
    assert pit.watch() == [("loss-limit", "P-17")]
    later = alerts.current(timezone.now() + timedelta(hours=1))
    assert [alert.code for alert in later] == ["time-limit", "loss-limit"]


def test_a_case_shows_the_days_total_and_more_cash_after_its_close_opens_another(pit):
    pit.seat(1)
    buy_in(pit.table, "2500")
    pit.watch()
    buy_in(pit.table, "500")
    [case] = pit.cases()
    assert case["amount"] == "3000.00"
    pit.post("compliance", f"cash-cases/{case['id']}/close/", reference="One")
    assert pit.cases() == []
    buy_in(pit.table, "30000")
    pit.watch()
    assert [each["amount"] for each in pit.cases()] == ["33000.00"]


def test_freeing_the_seat_does_not_call_the_pit_off_but_lifting_the_exclusion_does(pit):
    pit.post("compliance", "patrons/P-17/", exclusion="barred")
    for seat in (1, 2):
        pit.table.refuse("seats", {"seat": seat, "patron": "P-17"})
    pit.seat(1, None)
    assert pit.watch() == [("excluded", "P-17")] * 2
    pit.post("compliance", "patrons/P-17/", exclusion="")
    assert pit.watch() == []
    assert pit.table.state()["seated"][0]["patron"] == "P-17"


def test_a_merge_keeps_an_exclusion_unless_it_has_ended(pit):
    pit.add("OLD", exclusion="barred", excluded_until="2020-01-31")
    pit.add("NOW", exclusion="barred")
    pit.post("compliance", "patrons/P-17/", exclusion="barred", excluded_from="2099-01-01")
    assert not pit.post("supervisor", "patrons/OLD/merge/", into="P-17")["excluded"]
    assert pit.post("supervisor", "patrons/NOW/merge/", into="P-17")["excluded"]
