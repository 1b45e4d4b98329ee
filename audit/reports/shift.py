"""A shift's report as people read it. Names are added here, since the figures hold only ids."""

from datetime import date, datetime
from decimal import Decimal

from audit.exports.document import Cell, Document, Section
from audit.models import Report
from tables.models import House, Staff
from tables.trail.records import Data

KIND_NAMES = {"main": "Main bets", "insurance": "Insurance", "even-money": "Even money"}
_TALLY = ("Rounds", "Hands", "Wagered", "Hand win")


def named(report: Report) -> Data:
    dealers = report.figures["by_dealer"]
    names = dict(
        Staff.objects.filter(pk__in=[d["dealer"] for d in dealers]).values_list("pk", "name")
    )
    by_dealer = [line | {"name": names.get(line["dealer"], "")} for line in dealers]
    return {**report.figures, "version": report.version, "by_dealer": by_dealer}


def document(report: Report) -> Document:
    figures = named(report)
    facts: list[list[Cell]] = [
        ["House", House.current().name],
        ["Table", report.table],
        ["Shift", report.shift],
        ["Gaming day", date.fromisoformat(figures["gaming_day"])],
        ["Opened", datetime.fromisoformat(figures["opened"])],
        ["Closed", datetime.fromisoformat(figures["closed"])],
        ["Currency", figures["currency"]],
        *([name, value] for name, value in zip(_TALLY, _tally(figures), strict=True)),
        ["Refusals", figures["refusals"]],
        ["Mismatches", len(figures["mismatches"])],
    ]
    by_kind = [[KIND_NAMES[line["kind"]], *_tally(line)] for line in figures["by_kind"]]
    by_dealer = [[line["name"], *_tally(line)] for line in figures["by_dealer"]]
    mismatches = [[line["round"] or "", line["cause"]] for line in figures["mismatches"]]
    return Document(
        f"Shift report: {report}",
        House.current().name,
        f"{report.table}-shift-{report.shift}-v{report.version}",
        [
            Section("Summary", ("Figure", "Value"), facts),
            Section("By kind of bet", ("Kind", *_TALLY), by_kind),
            Section("By dealer", ("Dealer", *_TALLY), by_dealer),
            Section("Mismatches", ("Round", "Cause"), mismatches),
        ],
    )


def _tally(line: Data) -> list[Cell]:
    return [line["rounds"], line["hands"], Decimal(line["wagered"]), Decimal(line["hand_win"])]
