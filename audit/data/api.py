"""The routes for the feed and the flat files."""

from operator import attrgetter
from typing import Any, TypedDict

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from audit.core.api import ReportApiView
from audit.core.lists import Paging, cursor_of, place_of
from audit.data import feed, views
from tables.api.base import ApiView, json_response
from tables.api.callers import SYSTEM
from tables.api.schema import Shaped, problems
from tables.floor.hiding import fit_to_show
from tables.models import Role


class FedAnswer(TypedDict):
    stream: str
    seq: int
    kind: str
    time: str
    happened: str | None
    shift: int | None
    subject: str | None
    by: int | None
    approver: int | None
    device: int | None
    entry: dict[str, Any]
    step: int | None
    status: str | None
    paid: list[dict[str, Any]] | None
    taken_back: list[dict[str, Any]] | None
    hash: str


class FeedAnswer(TypedDict):
    results: list[FedAnswer]
    cursor: str


_FROM_THE_RECORD = [name for name in FedAnswer.__annotations__ if name != "hash"]
_fields_of = attrgetter(*_FROM_THE_RECORD)


class FeedView(ApiView):
    roles = frozenset({Role.AUDITOR, SYSTEM})
    takes = ("after", "limit")

    @extend_schema(
        operation_id="get_events",
        summary="The feed of events. An empty page means caught up",
        parameters=[Paging],
        responses={200: Shaped(FeedAnswer)} | problems(400, 409),
    )
    def get(self, request: Request) -> HttpResponse:
        asked = Paging().run_validation(request.query_params.dict())
        after = place_of(asked["after"], feed.Place) if asked.get("after") else None
        links, place = feed.page(after, asked["limit"])
        results = [
            dict(zip(_FROM_THE_RECORD, _fields_of(record), strict=True), hash=link.hash.hex())
            for link, record in zip(links, fit_to_show(link.record for link in links), strict=True)
        ]
        return json_response({"results": results, "cursor": cursor_of(place)})


class FlatFileApiView(ReportApiView):
    """One row for each shift, round or wager"""

    reports, operation, formats = views.FLAT_FILES, "get_flat_file", ("csv",)
