"""The inbox's routes. Each gives items as the caller's roles and venues let them be seen."""

from functools import cached_property

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from audit.core.house_acts import HouseActView, posts
from audit.core.lists import IdFilter, ListView, Moment, Money, PeriodFilter, WordFilter
from audit.inbox import steps
from audit.inbox.entries import Entry, entries, with_people
from audit.inbox.kinds import KINDS, items_for
from audit.models import InboxItem
from tables.api.base import ApiView, json_response
from tables.api.fields import IdField
from tables.api.problems import Problem
from tables.api.requests import Post
from tables.api.schema import problems
from tables.floor.kinds import Sender
from tables.models import Role, Staff
from tables.pages import texts
from tables.records.envelope import Data, Record


class ItemSerializer(serializers.Serializer[Entry]):
    id = serializers.IntegerField(source="item.pk")
    kind = serializers.CharField(source="item.kind")
    title = serializers.CharField(source="kind.title")
    text = serializers.CharField()
    urgent = serializers.BooleanField(source="kind.is_urgent")
    table = serializers.SerializerMethodField()
    venue = serializers.IntegerField(source="venue.pk", allow_null=True)
    shift = serializers.IntegerField(source="item.shift", allow_null=True)
    patron = serializers.CharField(source="item.patron.person.card", allow_null=True)
    amount = Money(allow_null=True)
    rough = serializers.BooleanField(source="is_rough", help_text="The amount is rounded.")
    since = Moment(source="item.since")
    acknowledged = Moment(source="item.acknowledged", allow_null=True)
    closed = Moment(source="item.closed", allow_null=True)
    owner = serializers.IntegerField(source="item.owner_id", allow_null=True)
    url = serializers.CharField()

    def get_table(self, entry: Entry) -> str | None:
        return entry.item.table or None


class HistorySerializer(serializers.Serializer[steps.HistoryLine]):
    time = Moment()
    by = serializers.CharField()
    what = serializers.CharField()
    note = serializers.CharField()


class ItemInFullSerializer(ItemSerializer):
    history = HistorySerializer(many=True)


class ItemFilter(PeriodFilter):
    moment = "since"

    status = WordFilter("open", "closed", method="with_status", help_text="Default: open.")
    kind = WordFilter(*sorted(KINDS))
    owner = IdFilter(Staff, "member of staff")

    def filter_queryset(self, queryset: QuerySet[InboxItem]) -> QuerySet[InboxItem]:
        self.form.cleaned_data["status"] = self.form.cleaned_data["status"] or "open"
        return super().filter_queryset(queryset)

    def with_status(self, rows: QuerySet[InboxItem], name: str, status: str) -> QuerySet[InboxItem]:
        return rows.filter(closed__isnull=status == "open")

    def at_venue(self, rows: QuerySet[InboxItem], name: str, venue: int) -> QuerySet[InboxItem]:
        return rows.filter(venues__contains=[venue])


class ForReader(ApiView):
    roles = frozenset(Role)

    @cached_property
    def reader(self) -> Staff:
        return Staff.objects.get(pk=self.caller.staff or 0)

    def item(self) -> InboxItem:
        if item := with_people(items_for(self.reader)).filter(pk=self.kwargs["id"]).first():
            return item
        raise Problem(404, "not-found", "You have no such item.")

    def in_full(self) -> Data:
        [entry] = entries([self.item()], self.reader)
        history = HistorySerializer(steps.history(entry.item), many=True)  # type: ignore[arg-type]
        return {**ItemSerializer(entry).data, "history": history.data}


class InboxView(ForReader, ListView):
    """The caller's open items, in the order in which they opened"""

    serializer_class, filterset_class = ItemSerializer, ItemFilter

    def get_queryset(self) -> QuerySet[InboxItem]:
        return with_people(items_for(self.reader))

    def shown(self, rows: list[InboxItem]) -> list[Entry]:
        return entries(rows, self.reader)


class ItemView(ForReader):
    @extend_schema(
        operation_id="get_item",
        summary="An item, with what has been done about it",
        responses={200: ItemInFullSerializer} | problems(),
    )
    def get(self, request: Request, id: int) -> HttpResponse:
        return json_response(self.in_full())


class ItemActView(ForReader, HouseActView):
    def result(self, record: Record) -> Data:
        return self.in_full()


@posts("acknowledge_item", "Say that an item is in hand", ItemInFullSerializer)
class AcknowledgeView(ItemActView):
    def perform(self, data: Data, sender: Sender) -> None:
        steps.acknowledge(self.item(), sender)


class Assignment(Post):
    owner = IdField(allow_null=True, help_text="A member of staff's id, or null for nobody.")


@posts("assign_item", "Give an item to someone", ItemInFullSerializer)
class AssignView(ItemActView):
    serializer_class = Assignment

    def perform(self, data: Data, sender: Sender) -> None:
        steps.assign(self.item(), data["owner"], self.reader, sender)


class ItemNote(Post):
    note = serializers.CharField(max_length=texts.LONGEST)


@posts("note_item", "Add a note to an item", ItemInFullSerializer)
class NoteView(ItemActView):
    serializer_class = ItemNote

    def perform(self, data: Data, sender: Sender) -> None:
        steps.note(self.item(), data["note"], sender)
