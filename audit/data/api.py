"""The routes for the feed and the flat files."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework.request import Request
from rest_framework.serializers import CharField, ListSerializer

from audit.core.api import ReportApiView
from audit.core.lists import Paging, cursor_of, place_of
from audit.data import feed, views
from tables.api.base import ApiView, json_response
from tables.api.callers import SYSTEM
from tables.api.schema import Shaped, problems
from tables.models import Role

_PAGE = {"results": ListSerializer(child=Shaped(feed.FedEvent)), "cursor": CharField()}


class FeedView(ApiView):
    roles = frozenset({Role.AUDITOR, SYSTEM})
    takes = ("after", "limit")

    @extend_schema(
        operation_id="get_events",
        summary="The feed of events. An empty page means caught up",
        parameters=[Paging],
        responses={200: inline_serializer("Feed", _PAGE)} | problems(400, 409),
    )
    def get(self, request: Request) -> HttpResponse:
        asked = Paging().run_validation(request.query_params.dict())
        after = place_of(asked["after"], feed.Place) if asked.get("after") else None
        results, place = feed.page(after, asked["limit"])
        return json_response({"results": results, "cursor": cursor_of(place)})


class FlatFileApiView(ReportApiView):
    """One row for each shift, round or wager"""

    reports, operation, formats = views.FLAT_FILES, "get_flat_file", ("csv",)
