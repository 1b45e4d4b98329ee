"""An act that is up for review, and its review so far, in plain words."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import Cell, Section
from audit.core.people import People
from audit.rounds.public import round_link
from tables.floor.hiding import fit_to_show
from tables.floor.kinds import TablePayload
from tables.floor.review.queue import ADDS_UP, LONE, NO_NUMBER, NO_PIN, ActReviewed, Item
from tables.floor.shifts.working import ShiftClosed, ShiftOpened
from tables.floor.tray.counts import OpenTray, WithChips
from tables.records.payloads import describe
from tables.records.rounds import QUICK_UNDO
from tables.wording.labels import FIGURES, label
from tables.wording.money import amount_of, from_stored, money, net_from_stored, text_money

_CAUSES = {
    "stake": gettext_lazy("A bet was changed after a card was out"),
    QUICK_UNDO: gettext_lazy("The dealer undid a last card alone"),
    ADDS_UP: gettext_lazy("With others to the same seat, this change is over the threshold"),
    NO_PIN: gettext_lazy("A relief's PIN was not confirmed"),
    LONE: gettext_lazy("The dealer did this with no second person"),
    NO_NUMBER: gettext_lazy("A marker has no number, patron or approval"),
}


class ReviewLine(NamedTuple):
    time: datetime
    what: str
    by: str
    text: str


def review_cause(item: Item) -> str:
    """Say why an act is up for review."""
    if item.why == ADDS_UP and item.is_over:
        return _("The changes to this round are over the threshold")
    count = _lone_count(item)
    if count is None:
        return str(_CAUSES.get(item.why, item.why))
    if count.total is None:
        return _("The dealer worked alone, and did not count the tray")
    if count.off_by is None:
        return _("The dealer counted {total} alone, and nothing confirms it").format(
            total=text_money(count.total)
        )
    off_by = net_from_stored(count.off_by)
    short, over = _("The tray is {amount} short"), _("The tray is {amount} over")
    return (short if off_by < 0 else over).format(amount=money(abs(off_by)))


def worth(item: Item) -> int | None:
    """Return the money that an act could have moved. A count's is in its cause instead."""
    return None if _lone_count(item) else item.worth or None


def review_subject(item: Item) -> str:
    """Say what was done."""
    count = _lone_count(item)
    if count is None or count.total is None or count.off_by is None:
        return "; ".join(describe(act.kind, act.entry) for act in fit_to_show(item.acts))
    if isinstance(count, ShiftOpened):
        message = _(
            "The dealer counted {total} at the opening, and the last close left {expected}."
        )
    elif isinstance(count, ShiftClosed):
        message = _("The dealer counted {total} at the close, and the record gives {expected}.")
    else:
        message = _("The dealer counted {total} during the shift, and the record gives {expected}.")
    expected = from_stored(count.total) - net_from_stored(count.off_by)
    return message.format(total=text_money(count.total), expected=money(expected))


def _lone_count(item: Item) -> WithChips | None:
    act = TablePayload.of(item.record)
    return act if item.why == LONE and isinstance(act, ShiftOpened | OpenTray) else None


def steps(item: Item, people: People) -> list[ReviewLine]:
    return [
        ReviewLine(each.moment, ActReviewed.of(each).in_brief(), people.name(each.by), text)
        for each in item.steps
        for text in [people.text(each.reason)]
    ]


def people_in(items: Iterable[Item]) -> People:
    return People([record for item in items for record in (*item.acts, *item.steps)])


def review_section(items: Sequence[Item], title: str = "") -> Section:
    """Return a row for each act, and one under it for each step of its review."""
    people, rows = people_in(items), list[list[Cell]]()
    for item in items:
        record, amount = item.record, worth(item)
        rows.append(
            [
                record.moment,
                round_link(record.subject) or record.stream,
                _("Up for review"),
                people.name(record.by),
                f"{review_cause(item)}. {review_subject(item)}",
                amount_of(amount) if amount else "",
            ]
        )
        rows += ([s.time, "", s.what, s.by, s.text, ""] for s in steps(item, people))
        if not item.steps:
            rows.append(["", "", label(item.status), "", "", ""])
    columns = _("Time"), _("Where"), _("What"), _("By"), _("Text"), str(FIGURES["worth"])
    lost = sum(item.loss or 0 for item in items)
    note = _("The losses that were recorded come to {amount}.").format(amount=money(lost))
    return Section(title or _("Reviews"), columns, rows, note=note if lost else "")
