"""The whole story of the house, in order."""

from django.test import override_settings

from tests.releases.freeze import (
    back_office,
    counted_tables,
    disputes,
    inbox,
    late_corrections,
    lone_night,
    mistakes,
    months,
    other_games,
    paperwork,
    patrons,
    planning,
    play,
    protection,
    readers,
    review,
    review_findings,
    setting_up,
    tags,
    unfinished,
    venues,
)
from tests.releases.freeze.house import House


@override_settings(THROTTLE=False)
def run_scenario():
    """Found a house in the empty database that Django is using, work it, and give it.

    Each run writes the same events in the same order. Only dates and times differ, with salts,
    digests and keys.
    """
    house = House()
    setting_up.found(house)
    tables = house.tables

    # This table has over 500 events before its next shoe, so it gets a carry in mid-shoe too.
    main = tables["BJ1"]
    shift = main.begin(**main.counted(20_000))
    mistakes.before_the_first_round(main)
    play.las_vegas(main)
    mistakes.gaps(main)
    mistakes.rulings(main)
    mistakes.corrections(main)
    mistakes.calls(house, main)
    disputes.every_outcome(house, main)
    main.change_shift(**main.counted(18_000))
    house.run_jobs("audit.sweep")
    mistakes.late_gap(main, shift)
    back_office.new_key(house)

    mistakes.out_of_order(house, tables["BJ2"])
    house.bundled["round"] = mistakes.cards_that_change_hands(tables["BJ2"])
    tables["BJ2"].accept("shoes")
    play.ordinary_rounds(tables["BJ2"], 2)
    paperwork.counted_afterwards(house, tables["BJ2"])

    play.continuous_shuffler(house, tables["BJ3"])
    play.burning_table(tables["BJ4"])
    play.new_rules_and_limits(house, tables["BJ5"])
    play.extra_bets(tables["BJ6"])
    readers.cards_and_strays(tables["BJ7"])
    review.a_messy_shift(house, tables["BJ9"])
    review_findings.a_loss_and_an_incident(house, tables["BJ9"])
    lone_night.worked(house)
    planning.a_payout_is_practised(tables["SCHOOL"])
    play.training(house, tables["SCHOOL"])
    back_office.new_epoch(house)

    paperwork.books(house, tables["BJ8"])
    patrons.an_evening(house, tables["BJ10"])
    late_corrections.put_right(house, tables["BJ10"])
    protection.short_shoes(house, tables["BJ11"])
    inbox.a_watched_evening(house, tables["BJ11"])
    venues.an_evening(house, tables["BJ12"])
    months.closed_and_read(house)
    tags.a_card_lies_on_the_reader(house)
    counted_tables.an_evening(house)
    other_games.free_stakes(house)
    other_games.spanish_deck(house)
    planning.wages_and_limits(house)
    back_office.changes(house)
    back_office.failed_sign_ins(house)
    back_office.two_steps(house)
    back_office.mail(house)
    back_office.lost_entries(house, tables["BJ3"])

    unfinished.waiting_call(main)
    unfinished.held_by_a_stray(tables["BJ5"])
    unfinished.hole_card_from_a_reader(tables["BJ7"])
    house.run_jobs("audit.sweep", "audit.seal")
    return house
