"""The base of the API's lists: a serializer for the rows, a filter set, and pages by cursor."""

import base64
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from functools import reduce
from operator import or_
from typing import Any, ClassVar, TypeVar

import django_filters
import msgspec
from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django_filters.rest_framework import DjangoFilterBackend, FilterSet
from drf_spectacular.utils import (
    extend_schema,
    extend_schema_field,
    extend_schema_view,
    inline_serializer,
)
from rest_framework import serializers
from rest_framework.request import Request

from audit.core import indexing
from audit.core.api import parameter
from tables.api.base import ApiView, json_response
from tables.api.schema import problems
from tables.errors import Malformed
from tables.models import House, Table, TableScope, Venue
from tables.pages.fields import DayField
from tables.wording.money import stored

Shape = TypeVar("Shape")
_NOT_A_CURSOR = "That is not a cursor that this route gave."


@extend_schema_field({"type": "string", "example": "100.00"})
class Money(serializers.Field[int, str, str, Any]):
    def to_representation(self, value: int) -> str:
        return stored(value)


class Moment(serializers.DateTimeField):
    """A time in UTC, where DRF's own field would use the house's zone."""

    def to_representation(self, value: datetime) -> str:
        return value.isoformat()


class WordFilter(django_filters.ChoiceFilter):
    """One of a few words, in any letter case."""

    class field_class(forms.ChoiceField):
        def to_python(self, value: Any) -> str:
            return str(value or "").strip().lower()

    def __init__(self, *words: str, **options: Any) -> None:
        messages = {"invalid_choice": f"It is not one of {', '.join(words)}."}
        super().__init__(choices=[(w, w) for w in words], error_messages=messages, **options)


class IdFilter(django_filters.Filter):
    field_class = forms.IntegerField

    def __init__(self, of: Any = None, noun: str = "", **options: Any) -> None:
        """Give the model that it is `of` to refuse a mistyped id, which would look like no rows."""

        def exists(id: int) -> None:
            if of and not of.objects.filter(pk=id).exists():
                raise forms.ValidationError(f"There is no such {noun}.")

        super().__init__(min_value=1, max_value=2**53, validators=[exists], **options)


class DayFilter(django_filters.DateFilter):
    field_class = DayField


class VenueFilter(FilterSet):
    """Filters rows by the venue of the table in `column`. Rows with none override `within`."""

    column: ClassVar[str] = "table"

    venue = IdFilter(Venue, "venue", method="at_venue")

    def within(self, rows: QuerySet[Any], scope: TableScope) -> QuerySet[Any]:
        return rows.filter(scope.by(self.column))

    def at_venue(self, rows: QuerySet[Any], name: str, venue: int) -> QuerySet[Any]:
        return self.within(rows, Table.scope_of([venue]))


def _is_table(code: str) -> None:
    if not Table.objects.filter(pk=code.upper()).exists():
        raise forms.ValidationError("There is no such table.")


class PeriodFilter(VenueFilter):
    """Filters rows by their `gaming_day`, or else by the time in the column `moment`."""

    moment: ClassVar[str] = ""

    table = django_filters.CharFilter(method="at_table", max_length=12, validators=[_is_table])
    first = DayFilter(method="since", help_text="A gaming day.")
    last = DayFilter(method="until")

    def at_table(self, rows: QuerySet[Any], name: str, code: str) -> QuerySet[Any]:
        return self.within(rows, TableScope((code.upper(),)))

    def since(self, rows: QuerySet[Any], name: str, day: date) -> QuerySet[Any]:
        if day > (self.form.cleaned_data["last"] or day):
            raise serializers.ValidationError({"last": ["It is before the first day."]})
        if not self.moment:
            return self.on_days(rows, Q(gaming_day__gte=day))
        return rows.filter(**{f"{self.moment}__gte": House.current().start_of(day)})

    def until(self, rows: QuerySet[Any], name: str, day: date) -> QuerySet[Any]:
        if not self.moment:
            return self.on_days(rows, Q(gaming_day__lte=day))
        end = House.current().start_of(day + timedelta(days=1))
        return rows.filter(**{f"{self.moment}__lt": end})

    def on_days(self, rows: QuerySet[Any], days: Q) -> QuerySet[Any]:
        return rows.filter(days)


class Paging(serializers.Serializer[Any]):
    after = serializers.CharField(
        required=False, allow_blank=True, max_length=300, help_text="The last page's cursor."
    )
    limit = serializers.IntegerField(default=200, min_value=1, max_value=1000)


def cursor_of(place: object) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode(place)).decode().rstrip("=")


def place_of(cursor: str, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(base64.urlsafe_b64decode(cursor + "=="), type=shape)
    except (ValueError, msgspec.DecodeError):
        raise Malformed(_NOT_A_CURSOR) from None


class ListView(ApiView):
    """A subclass's docstring is its summary. `get_queryset` gives what the caller may see."""

    serializer_class: ClassVar[type[serializers.Serializer[Any]]]
    filterset_class: ClassVar[type[FilterSet]]
    order: ClassVar[Mapping[str, Any]] = {"pk": int}  # columns that are unique together, with types

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.takes = [*Paging().fields, *cls.filterset_class.base_filters]
        name = cls.__name__.removesuffix("View")
        cursor = serializers.CharField(allow_null=True, help_text="Null on the last page.")
        fields = {"results": cls.serializer_class(many=True), "cursor": cursor}
        filters = cls.filterset_class.base_filters.items()
        described = extend_schema(
            operation_id=f"list_{name.lower()}",
            summary=cls.__doc__,
            parameters=[Paging, *(parameter(key, each.field) for key, each in filters)],
            responses={200: inline_serializer(f"{name}Page", fields)} | problems(400),
        )
        extend_schema_view(get=described)(cls)

    def get_queryset(self) -> QuerySet[Any]:
        raise NotImplementedError

    def shown(self, rows: list[Any]) -> list[Any]:
        """Return what the serializer is given for a page of rows."""
        return rows

    def get(self, request: Request) -> HttpResponse:
        paging = Paging().run_validation(request.query_params.dict())
        indexing.keep_up()
        rows = DjangoFilterBackend().filter_queryset(request, self.get_queryset(), self)
        if paging.get("after"):
            rows = rows.filter(self._after(paging["after"]))
        limit = paging["limit"]
        page = list(rows.order_by(*self.order)[: limit + 1])
        last = [getattr(page[limit - 1], name) for name in self.order] if page[limit:] else None
        results = self.serializer_class(self.shown(page[:limit]), many=True).data
        return json_response({"results": results, "cursor": last and cursor_of(last)})

    def _after(self, cursor: str) -> Q:
        shape: Any = tuple.__class_getitem__(tuple(self.order.values()))
        place = list(zip(self.order, place_of(cursor, shape), strict=True))
        if any("\0" in str(value) for _name, value in place):
            raise Malformed(_NOT_A_CURSOR)
        later = (Q(*place[:n], **{f"{name}__gt": value}) for n, (name, value) in enumerate(place))
        return Q(**{f"{place[0][0]}__gte": place[0][1]}) & reduce(or_, later)
