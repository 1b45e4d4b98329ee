"""What each shift's report brings to the books, and on which day."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Func, JSONField, QuerySet

from audit.models import Report
from tables.models.game import BLACKJACK
from tables.wording.money import net_from_stored

Amounts = dict[str, int]  # in minor units, but for the counts of shifts. One that is 0 is absent.

_LONG_PARTS = "{exceptions,by_hour,by_dealer,by_kind,counts,slips,mismatches}"


class Booking(NamedTuple):
    shift: int
    version: int
    table: str
    box: int  # the last of the shifts that share its drop box
    own_day: date
    game: str
    amounts: Amounts


def summed(each: Iterable[Amounts]) -> Amounts:
    total = Counter[str]()
    for amounts in each:
        total.update(amounts)
    return {name: amount for name, amount in total.items() if amount}


def of(reports: QuerySet[Report]) -> Iterator[Booking]:
    template = f"%(expressions)s - '{_LONG_PARTS}'::text[]"
    short = Func("figures", template=template, output_field=JSONField())
    rows = reports.order_by("shift").values_list("shift", "version", "table", "gaming_day", short)
    for shift, version, table, day, figures in rows.iterator():
        shared = figures["shared_drop"]
        box = shared["shifts"][-1] if shared else shift
        game = figures.get("game") or BLACKJACK
        yield Booking(shift, version, table, box, day, game, _amounts(figures, box == shift))


def _amounts(figures: dict[str, Any], bears_drop: bool) -> Amounts:
    def own(name: str, among: dict[str, Any] = figures) -> int:
        return net_from_stored(among.get(name) or "0")

    shared, bought = figures["shared_drop"], figures["buy_ins_by_kind"]
    dropped = shared or figures
    is_counted, is_first = (
        dropped["win"] is not None,
        not shared or shared["shifts"][0] == figures["shift"],
    )
    has_counts = figures["opener"] and figures["closer"]
    amounts = {
        "shifts": 1,
        "counted": int(is_counted),
        "undealt": int(bool(figures.get("game"))),
        "without_net": int("net_variance" in dropped.get("not_applicable", ())),
        "trays_counted": int(figures["tray_variance"] is not None),
        **{name: own(name) for name in ("theoretical_win", "tray_variance", "opener_variance")},
        "disputes": -own("dispute", figures["adjustments_by_kind"]),
        # The rest of these are for the journal.
        "cash": -own("cash_float") if is_first and dropped["cash"] else 0,
        "markers": own("marker", bought) - own("repayments") - own("cash_repayments"),
        "vouchers": own("voucher", bought),
        "cashless": own("cashless", bought),
        "trays": own("closer") - own("opener") if has_counts else 0,
        "cage": own("credits") - own("fills") + own("repayments"),
    }
    names = "cash", "drop", "win", "drop_variance", "net_variance"
    of_box = {name: own(name, dropped) for name in names}
    of_box["held"] = (
        own("gross_drop" if dropped.get("gross_drop") else "drop", dropped) * is_counted
    )
    return summed([amounts, of_box] if bears_drop else [amounts])
