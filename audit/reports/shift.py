"""A shift's report as people read it. Names are added here, since the figures hold only ids."""

from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.disputes.account import STATUSES
from audit.exports.document import Cell, Document, Link, Rate, Section, shown
from audit.models import Dispute, Report
from audit.people import People
from audit.reports import exceptions
from audit.reports.signing import Standing
from tables.blackjack.spots import SIDES
from tables.models import House, Staff
from tables.money import amount_of, text_money
from tables.speech import SPOTS
from tables.trail.records import Data

NAMES = {
    "main": gettext_lazy("Main bets"),
    "insurance": gettext_lazy("Insurance"),
    "even-money": gettext_lazy("Even money"),
    "behind": gettext_lazy("Bets behind"),
    "tip": gettext_lazy("Tip bets"),
    **{spot: SPOTS[spot] for spot in SIDES},
    "cash": gettext_lazy("Cash"),
    "marker": gettext_lazy("Markers"),
    "voucher": gettext_lazy("Vouchers"),
    "cashless": gettext_lazy("Cashless payments"),
    "as-paid": gettext_lazy("Rounds closed as paid"),
    "paid-before-void": gettext_lazy("Payouts that stand after a void"),
    "mispay": gettext_lazy("Mispays"),
    "dispute": gettext_lazy("Dispute payments"),
    "fill": gettext_lazy("Fill"),
    "credit": gettext_lazy("Credit"),
    "confirmed": gettext_lazy("Confirmed"),
    "settled": gettext_lazy("Settled"),
    "void": gettext_lazy("Void"),
}


def amount(text: str | None) -> Decimal | None:
    return None if text is None else Decimal(text)


def hold_cell(hold: Decimal | None, win: object) -> Cell:
    if hold is None:
        return None if win is None else _("no drop")
    return Rate(hold, percent=True)


def named(report: Report) -> Data:
    dealers = report.figures["by_dealer"]
    staff = Staff.objects.in_bulk([line["dealer"] for line in dealers])
    by_dealer = [line | {"name": str(staff.get(line["dealer"], ""))} for line in dealers]
    own = {"version": report.version, "digest": report.digest, "status": Standing(report).status}
    return {**report.figures, **own, "by_dealer": by_dealer}


def document(report: Report) -> Document:
    figures, standing = named(report), Standing(report)
    dropped = figures["shared_drop"] or figures
    headlines = [
        (_("Net variance"), amount(dropped["net_variance"])),
        (_("Win"), amount(dropped["win"])),
        (_("Drop"), amount(dropped["drop"])),
        (_("Hold"), hold_cell(amount(dropped["hold"]), dropped["win"])),
    ]
    return Document(
        _("Table {table}, shift {shift}").format(table=report.table, shift=report.shift),
        " · ".join(
            [House.current().name, shown(report.gaming_day), figures["currency"], standing.words]
        ),
        f"{report.table}-shift-{report.shift}-v{report.version}",
        [
            *_accounts(figures),
            _tallies(
                _("By kind of bet"),
                _("Kind"),
                [(str(NAMES[k["kind"]]), k) for k in figures["by_kind"]],
                figures,
            ),
            _tallies(
                _("By dealer"), _("Dealer"), [(d["name"], d) for d in figures["by_dealer"]], figures
            ),
            _tallies(
                _("By hour"),
                _("From"),
                [(datetime.fromisoformat(h["hour"]), h) for h in figures["by_hour"]],
                figures,
            ),
            *_papers(figures),
            exceptions.section(figures["exceptions"]),
            *_remarks(report, standing),
            _about(report, figures, standing),
            _rounds(report, figures),
        ],
        headlines,
    )


def _accounts(figures: Data) -> list[Section]:
    def lines(source: Data, *pairs: tuple[str, str]) -> list[list[Cell]]:
        return [[label, amount(source[name])] for label, name in pairs]

    def parts(amounts: Data) -> list[list[Cell]]:
        within = _("of which {part}")
        return [
            [within.format(part=NAMES[k]), amount(v)]
            for k, v in sorted(amounts.items())
            if amount(v)
        ]

    repaid = [[_("of which markers repaid"), amount(figures["repayments"])]] * bool(
        amount(figures["repayments"])
    )
    chips: list[Sequence[Cell]] = [
        *lines(figures, (_("Opener"), "opener")),
        *(line for line in lines(figures, (_("Opener variance"), "opener_variance")) if line[1]),
        *lines(figures, (_("Fills"), "fills")),
        *repaid,
        *lines(figures, (_("Credits"), "credits"), (_("Buy-ins"), "buy_ins")),
        *parts(figures["buy_ins_by_kind"]),
        *lines(figures, (_("Hand win"), "hand_win"), (_("Adjustments"), "adjustments")),
        *parts(figures["adjustments_by_kind"]),
        *lines(figures, (_("Expected closer"), "expected_closer"), (_("Closer"), "closer")),
        *lines(figures, (_("Tray variance"), "tray_variance")),
    ]
    shared = figures["shared_drop"]
    dropped = shared or figures
    result = [
        *lines(
            dropped, (_("Net variance"), "net_variance"), (_("Win"), "win"), (_("Drop"), "drop")
        ),
        [_("Hold"), hold_cell(amount(dropped["hold"]), dropped["win"])],
        *lines(dropped, (_("Cash counted"), "cash"), (_("Drop variance"), "drop_variance")),
    ]
    together = _("These figures are for shifts {shifts} together, which share one drop.")
    note = together.format(shifts=", ".join(map(str, shared["shifts"]))) if shared else ""
    gap = (
        _("The record has a gap, so the variances include unrecorded play.")
        if figures["gaps"]
        else ""
    )
    columns = _("Figure"), _("Amount")
    return [
        Section(_("Result"), columns, result, note=note),
        Section(_("The tray"), columns, chips, note=gap),
    ]


def _tally(line: Data) -> list[Cell]:
    return [line["rounds"], line["hands"], Decimal(line["wagered"]), Decimal(line["hand_win"])]


def _tallies(title: str, first: str, lines: Sequence[tuple[Cell, Data]], total: Data) -> Section:
    columns = first, _("Rounds"), _("Hands"), _("Wagered"), _("Hand win")
    rows = [[label, *_tally(line)] for label, line in lines]
    return Section(title, columns, rows, [_("Total"), *_tally(total)] if rows else [])


def _papers(figures: Data) -> list[Section]:
    counts: list[list[Cell]] = [
        [
            datetime.fromisoformat(count["time"]),
            "; ".join(
                f"{n} × {text_money(v)}"
                for v, n in sorted(count["chips"].items(), key=lambda c: -Decimal(c[0]))
            ),
            *(amount(count[name]) for name in ("total", "expected", "variance")),
        ]
        for count in figures["counts"]
    ]
    slips: list[list[Cell]] = [
        [str(s["number"]), str(NAMES[s["type"]]), str(NAMES[s["status"]]), amount(s["total"])]
        for s in figures["slips"]
    ]
    return [
        Section(
            _("Counts"), (_("Time"), _("Chips"), _("Counted"), _("Expected"), _("Variance")), counts
        ),
        Section(_("Slips"), (_("Number"), _("Kind"), _("Status"), _("Amount")), slips),
    ]


def _remarks(report: Report, standing: Standing) -> list[Section]:
    people = People(standing.explanations)
    said: list[list[Cell]] = [
        [e.moment, people.name(e.by), people.text(e.entry["note"])] for e in standing.explanations
    ]
    disputes: list[list[Cell]] = [
        [
            Link(str(each.pk), reverse("admin:audit_dispute_change", args=[each.pk])),
            exceptions.round_link(each.round),
            str(STATUSES[each.status]),
            amount_of(each.amount),
        ]
        for each in Dispute.objects.filter(round__in=[line["id"] for line in report.rounds])
    ]
    mismatches = [
        [exceptions.round_link(m["round"]), m["cause"]] for m in report.figures["mismatches"]
    ]
    sections = [
        Section(_("Mismatches"), (_("Round"), _("Cause")), mismatches),
        Section(_("Explanations"), (_("Time"), _("By"), _("Text")), said),
        Section(_("Disputes"), (_("Dispute"), _("Round"), _("Status"), _("Claimed")), disputes),
    ]
    return [section for section in sections if section.rows]


def _about(report: Report, figures: Data, standing: Standing) -> Section:
    events, signed = figures["events"], standing.signed
    covered = ", ".join([f"{events['first']}-{events['last']}", *map(str, events["later"])])
    rows: list[list[Cell]] = [
        [_("Gaming day"), date.fromisoformat(figures["gaming_day"])],
        [_("Opened"), datetime.fromisoformat(figures["opened"])],
        [_("Closed"), datetime.fromisoformat(figures["closed"])],
        [_("Rounds"), figures["rounds"]],
        [_("Mismatches"), len(figures["mismatches"])],
        [_("Status"), standing.words],
        [_("Signed off by"), People([signed]).name(signed.by) if signed else "-"],
        [_("Version"), report.version],
        [_("Replaces version"), report.version - 1 or "-"],
        [_("Events covered"), covered],
        [_("Digest"), figures["digest"]],
    ]
    return Section(_("This report"), (), rows)


def _rounds(report: Report, figures: Data) -> Section:
    names = {line["dealer"]: line["name"] for line in figures["by_dealer"]}
    rows: list[list[Cell]] = [
        [
            exceptions.round_link(line["id"]),
            datetime.fromisoformat(line["time"]),
            names.get(line["dealer"], ""),
            str(NAMES.get(line["status"], "")),
            *_tally(line)[1:],
        ]
        for line in report.rounds
    ]
    columns = (
        _("Round"),
        _("Began"),
        _("Dealer"),
        _("Status"),
        _("Hands"),
        _("Wagered"),
        _("Hand win"),
    )
    return Section(
        _("Every round"),
        columns,
        rows,
        [_("Total"), "", "", "", *_tally(figures)[1:]] if rows else [],
    )
