"""A list that is read a page at a time, from a cursor."""

import base64
from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from django.db.models import Model, Q, QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_view, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request

from audit.core import indexing
from tables.api.base import ApiView, json_response
from tables.api.schema import Shaped, problems
from tables.errors import Malformed

Row = TypeVar("Row", bound=Model)
Shape = TypeVar("Shape")
LONGEST = 1000


class Paging(serializers.Serializer[Any]):
    after = serializers.CharField(
        required=False, allow_blank=True, max_length=300, help_text="The last page's cursor."
    )
    limit = serializers.IntegerField(default=200, min_value=1, max_value=LONGEST)


def cursor_of(place: object) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode(place)).decode().rstrip("=")


def place_of(cursor: str, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(base64.urlsafe_b64decode(cursor + "=="), type=shape)
    except (ValueError, msgspec.DecodeError):
        raise Malformed("That is not a cursor that this route gave.") from None


class ListView(ApiView, Generic[Row]):
    """A subclass gives its rows, their order, and how each reads."""

    filters: ClassVar[type[Paging]] = Paging
    answer: ClassVar[type]
    order: ClassVar[Mapping[str, Any]] = {"pk": int}  # columns that are unique together, with types

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.takes = list(cls.filters().fields)
        name = cls.__name__.removesuffix("View")
        results = serializers.ListField(child=Shaped(cls.answer))
        cursor = serializers.CharField(allow_null=True, help_text="Null on the last page.")
        page = inline_serializer(f"{name}Page", {"results": results, "cursor": cursor})
        described = extend_schema(
            operation_id=f"list_{name.lower()}",
            summary=cls.__doc__,
            parameters=[cls.filters],
            responses={200: page} | problems(400),
        )
        extend_schema_view(get=described)(cls)

    def rows(self, asked: dict[str, Any]) -> QuerySet[Row]:
        raise NotImplementedError

    def written(self, row: Row) -> object:
        raise NotImplementedError

    def get(self, request: Request) -> HttpResponse:
        asked = dict(self.filters().run_validation(request.query_params.dict()))
        indexing.keep_up()
        rows, limit = self.rows(asked).order_by(*self.order), asked["limit"]
        if asked.get("after"):
            rows = rows.filter(self._after(asked["after"]))
        page = list(rows[: limit + 1])
        last = [getattr(page[limit - 1], name) for name in self.order] if page[limit:] else None
        results = [self.written(row) for row in page[:limit]]
        return json_response({"results": results, "cursor": last and cursor_of(last)})

    def _after(self, cursor: str) -> Q:
        shape: Any = tuple.__class_getitem__(tuple(self.order.values()))
        place = list(zip(self.order, place_of(cursor, shape), strict=True))
        if any("\0" in str(value) for _name, value in place):
            raise Malformed("That is not a cursor that this route gave.")
        later = (Q(*place[:n], **{f"{name}__gt": value}) for n, (name, value) in enumerate(place))
        return Q(**{f"{place[0][0]}__gte": place[0][1]}) & reduce(or_, later)
