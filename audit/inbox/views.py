"""The inbox, an item with the story behind it, and a person's choice of messages."""

from datetime import timedelta

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from audit import capabilities
from audit.core import indexing
from audit.core.documents.document import Section, shown
from audit.core.forms import refusals_on
from audit.inbox import routing, steps, updating
from audit.inbox.entries import entries, pressing_first, with_people
from audit.inbox.forms import ChoicesForm, NoteForm, OwnerForm
from audit.inbox.kinds import KINDS, items_for
from audit.models import Channel, InboxItem, Job
from tables.floor.kinds import Sender
from tables.models import Staff
from tables.models.staff import BACK_OFFICE
from tables.pages.base import for_roles, render, staff_of

ON_A_PAGE, ON_THE_FIRST_PAGE = 50, 8
_STALE, _CLOSED_SHOWN = timedelta(minutes=1), timedelta(days=31)
_LEAD_BACK = ("inbox", "pit", "admin:index")  # the other pages that can acknowledge an item


@for_roles(*BACK_OFFICE, takes=["show", "kind", "page"])
def page(request: HttpRequest) -> HttpResponse:
    reader, show, kind = staff_of(request), request.GET.get("show"), request.GET.get("kind")
    lately = Q(closed__gt=timezone.now() - _CLOSED_SHOWN)
    views = {"closed": lately, "all": Q(), "mine": Q(closed=None, owner=reader)}
    items = items_for(reader).filter(views.get(show or "", Q(closed=None)))
    counts = dict(items.values_list("kind").annotate(Count("pk")).order_by("kind"))
    items = items.filter(kind=kind) if kind in KINDS else items
    order = {"closed": "-closed", "all": "-since"}.get(show or "")
    ordered = with_people(items).order_by(order, "pk") if order else pressing_first(items)
    listed = Paginator(ordered, ON_A_PAGE).get_page(request.GET.get("page"))
    return render(
        request,
        "inbox/page",
        title=_("Inbox"),
        entries=entries(listed, reader),
        listed=listed,
        show=show,
        kind=kind,
        kinds=[(KINDS[name], count) for name, count in counts.items()],
        **_freshness(),
    )


def most_pressing(reader: Staff) -> dict[str, object]:
    """Return what the first page shows of the inbox."""
    items = items_for(reader).filter(closed=None)
    return {
        "entries": entries(pressing_first(items)[:ON_THE_FIRST_PAGE], reader),
        "count": items.count(),
        **_freshness(),
    }


def _freshness() -> dict[str, object]:
    """Return whether the inbox's job has yet to run, and when it last did if it has stopped."""
    ran = Job.objects.filter(name=updating.JOB).values_list("ran", flat=True).first()
    has_stopped = ran is not None and ran < timezone.now() - _STALE
    return {"is_unfilled": ran is None, "stale_since": ran if has_stopped else None}


@for_roles(*BACK_OFFICE)
def item(request: HttpRequest, id: int) -> HttpResponse:
    reader, sender, sent = staff_of(request), Sender(request.user.pk), request.POST
    row = get_object_or_404(with_people(items_for(reader)), pk=id)
    if "acknowledge" in sent:
        steps.acknowledge(row, sender)
        return redirect(back if (back := sent["acknowledge"]) in _LEAD_BACK else request.path)
    noting = NoteForm(sent if "note" in sent else None)
    if noting.is_valid():
        steps.note(row, noting.cleaned_data["note"], sender)
        return redirect(request.path)
    owning = OwnerForm(sent if "owner" in sent else None, row, reader)
    if owning.is_valid():
        if row.owner_id not in owning.cleaned_data.values():
            messages.error(request, _("Someone else has just changed its owner. Look again."))
            return redirect(request.path)
        with refusals_on(owning):
            steps.assign(row, owning.cleaned_data["owner"], reader, sender)
            return redirect(request.path)
    indexing.keep_up()
    [entry] = entries([row], reader)
    at_table = items_for(reader).filter(closed=None, table=row.table).exclude(pk=row.pk)
    return render(
        request,
        "inbox/item",
        title=f"{entry.where}: {entry.kind.title}",
        entry=entry,
        sections=_story(row, reader),
        others=entries(pressing_first(at_table)[:10], reader) if row.table else [],
        history=steps.history(row),
        noting=noting,
        owning=owning,
    )


def _story(item: InboxItem, reader: Staff) -> list[Section]:
    """Return what each capability's `item_sections` knows of an item, its lists of facts first."""
    makers = (getattr(each, "item_sections", None) for each in capabilities.modules("inbox"))
    sections = [section for make in filter(None, makers) for section in make(item, reader)]
    return sorted((each for each in sections if each.rows), key=lambda each: bool(each.columns))


@for_roles(*BACK_OFFICE)
def choices(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request)
    channels = Channel.objects.filter(staff=staff, is_active=True).defer("address")
    if "test" in request.POST:
        for channel in channels:
            routing.queue_test(channel)
        return redirect(request.path)
    form = ChoicesForm(request.POST or None, staff)
    if form.is_valid():
        form.save()
        messages.success(request, _("Your choices are saved."))
        return redirect(request.path)
    states = [(channel.service, channel_state(channel)) for channel in channels]
    return render(request, "inbox/choices", title=_("My messages"), form=form, channels=states)


def channel_state(channel: Channel) -> str:
    if channel.failing_since:
        return _("It has been failing since {time}.").format(time=shown(channel.failing_since))
    last = channel.messages.order_by("pk").last()
    if last is None:
        return _("Nothing has been sent yet.")
    if last.sent is None:
        return _("A message is on its way.")
    return _("The last message was sent at {time}.").format(time=shown(last.sent))
