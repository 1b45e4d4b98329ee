"""The rounds behind an item. They are finished ones, with no cards, so nothing tells of a shoe."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Link, Section
from audit.models import InboxItem, Round, Stake
from audit.rounds.stored import round_link
from audit.rounds.views import READERS
from tables.models import Staff
from tables.wording.labels import FIGURES
from tables.wording.money import amount_of

SHOWN = 8


def item_sections(item: InboxItem, reader: Staff) -> Iterator[Section]:
    """Yield the rounds of the item's shift that cost the house most, or its patron's alone."""
    if not (item.shift and reader.holds(*READERS)):
        return
    rounds = Round.objects.filter(shift=item.shift, status="settled", hand_win__lt=0)
    if item.patron:
        theirs = Stake.objects.filter(visit__patron__in=item.patron.ids, visit__table=item.table)
        rounds = rounds.filter(pk__in=theirs.values("round"))
    rows: list[list[Cell]] = [
        [round_link(each.pk), each.began, amount_of(each.hand_win)]
        for each in rounds.order_by("hand_win", "-began")[:SHOWN]
    ]
    every = Link(_("All the shift's rounds"), reverse("rounds", query={"shift": item.shift}))
    columns = _("Round"), _("Began"), str(FIGURES["hand_win"])
    yield Section(_("The costliest rounds"), columns, rows, [every, "", ""], anchor="rounds")
