from audit.shifts.tasks import sweep
from tables.floor.house import saving
from tables.models import Venue
from tests.audit.clocked import sections
from tests.forms import soup


def test_each_figure_leads_to_its_rounds_and_a_count_names_who_made_it(house, clock, office):
    clock.set(1, 20)
    table, dealer = house.add_table(), house.staff["dealer"].pk
    counted = {"chips": {"100": 10}, "witness": house.credentials("dealer")}
    shift = table.open_shift(**counted)
    table.accept("dealer/sign-in", house.credentials("dealer"))
    table.accept("shoes")
    clock.deal(table, {1: 100})
    mispaid = table.state()["round"]["id"]
    table.accept("rulings", {"ruling": "mispay", "seat": 1, "amount": "100"} | house.approval())
    clock.deal(table, {1: 100})
    table.close_shift(**counted)
    sweep()
    found, manager = sections(house, f"dealers/{dealer}"), office("manager")
    assert [row["round"] for row in found["mispays"]["rows"]] == [mispaid]
    mispays = found["against_the_house"]["rows"][2]
    assert (mispays["this_dealer"], mispays["verdict"]) == ("500.0", "No clear difference")
    link = soup(manager.get("/reports/dealers/")).select_one(".sheet td a")["href"]
    page = soup(manager.get(link))
    assert page.select_one("#mispays").find("a", string=mispaid)
    rounds = page.find("a", string="Rounds an hour, for the number of players")["href"]
    assert mispaid in manager.get(rounds).text
    counts = house.callers["manager"].get(f"shifts/{shift}/report/").json()["counts"]
    assert [(count["by"], count["witness"]) for count in counts] == [("Supervisor", "Dealer")] * 2


def test_a_manager_sees_no_dealer_of_another_venue(house, table):
    venue, manager = Venue(name="Harbour"), house.staff["manager"]
    saving.save_venue(venue, None)
    sweep()
    path = f"reports/dealers/{house.staff['dealer'].pk}/?format=json"
    assert house.callers["manager"].get(path).status_code == 200
    manager.venues = [venue.pk]
    saving.save_staff(manager, None)
    assert house.callers["manager"].get(path).status_code == 403
    assert house.callers["auditor"].get("reports/dealers/999/").status_code == 404
