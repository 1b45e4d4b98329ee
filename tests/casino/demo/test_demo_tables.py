"""The tables that the demo has beside its first five."""

from functools import partial

import pytest

from tests.pit import Dealing, eventually
from tests.served import Served


@pytest.mark.slow
def test_the_demo_has_a_lone_table_a_school_a_reader_roulette_and_other_games(tmp_path):
    with Served(tmp_path / "home", "--demo") as demo:
        others = demo.keys["other_tables"]
        tablets = (Dealing(demo.http, t["token"], t["table"], None) for t in others)
        pub, school, read, roulette, free, spanish = (tablet.state() for tablet in tablets)
        assert len(demo.keys["tables"]) == 5
        assert (pub["equipment"]["lone"], school["equipment"]["training"]) == (True, True)
        assert pub["next"]["expects"] == school["next"]["expects"] == "bets"
        assert (read["table"], read["next"]["expects"]) == ("RD1", "bets")
        assert f"--table RD1 --token {others[2]['reader']}" in demo.log.read_text()
        assert (roulette["table"], roulette["rules"], others[3]["rules"]) == ("AR1", None, None)
        last_night = partial(
            demo.caller("auditor").get, f"shifts/{roulette['shift']['id'] - 1}/report/"
        )
        assert eventually(lambda: last_night().json().get("win")) == "425.00"
        night = demo.caller("auditor").get(f"shifts/{pub['shift']['id'] - 1}/reviews/").json()
        assert [item["status"] for item in night["items"]] == ["not-accepted", "waiting"]
        alerts = partial(demo.caller("supervisor").get, "patron-alerts/")
        cases = eventually(lambda: alerts().json()["cases"])
        assert [case["amount"] for case in cases] == ["2500.00"]
        assert f"table=SCHOOL&token={others[1]['token']}" in demo.log.read_text()
        assert (free["rules"], free["limits"]["seats"]) == ("free-stakes", 11)
        assert (spanish["rules"], spanish["next"]["expects"]) == ("spanish-deck", "bets")
        report = partial(demo.caller("auditor").get, f"shifts/{free['shift']['id'] - 1}/report/")
        [side_bet] = eventually(lambda: report().json().get("by_side_bet"))
        assert side_bet["spot"] == "twenty"
