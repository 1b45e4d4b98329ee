"""The latest checkpoint and the keys that check it, for whoever is to hold a copy."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from audit.integrity.seals.folder import Folder
from tables.api.base import ApiView
from tables.api.callers import SYSTEM
from tables.api.problems import Problem
from tables.api.schema import problems
from tables.models import Role

_TEXT = {(200, "text/plain"): OpenApiTypes.STR} | problems()


class CheckpointView(ApiView):
    roles = frozenset({*Role, SYSTEM})

    @extend_schema(operation_id="get_checkpoint", summary="The latest checkpoint", responses=_TEXT)
    def get(self, request: Request) -> HttpResponse:
        return _plain(Folder.ours().latest_note())


class KeysView(ApiView):
    roles = frozenset({*Role, SYSTEM})

    @extend_schema(operation_id="get_keys", summary="The seals' public keys", responses=_TEXT)
    def get(self, request: Request) -> HttpResponse:
        return _plain("".join(f"{key}\n" for key in Folder.ours().verifiers()))


def _plain(text: str) -> HttpResponse:
    if not text:
        raise Problem(404, "not-found", "Nothing has been sealed yet.")
    return HttpResponse(text, "text/plain; charset=utf-8")
