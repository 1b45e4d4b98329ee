"""The route by which another system sends a file."""

import hashlib
from datetime import date
from decimal import Decimal
from typing import Any, NotRequired, TypedDict

from django.http import HttpResponse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from audit.core import indexing
from audit.core.documents.document import Cell
from audit.core.events import FileImported
from audit.core.imports.importer import Importer, Outcome
from audit.core.imports.reading import MAX_BYTES
from tables.api.base import Serving, json_response
from tables.api.callers import importing
from tables.api.posting import TablePostView
from tables.api.problems import Problem
from tables.api.schema import IDEMPOTENCY_KEY, Shaped, problems
from tables.errors import Malformed, quoted
from tables.floor import book
from tables.models import HOUSE_STREAM, Staff
from tables.models.tokens import ImportKind
from tables.wording.money import neutral_formats

_NAMED = 20  # problems in one answer
_PARAMETERS = [
    OpenApiParameter("name", description="The file's name. A code map is called after it."),
    OpenApiParameter("preview", enum=["0", "1"], description="With 1, nothing is loaded."),
    OpenApiParameter("encoding", description="Needed if it is not Unicode, as in windows-1250."),
    OpenApiParameter("dates", enum=["dmy", "mdy", "ymd"], description="If no date shows it."),
    OpenApiParameter("unique", enum=["0", "1"], description="Whether each card has its own code."),
]


class ImportAnswer(TypedDict):
    added: int
    changed: int
    unchanged: NotRequired[int]
    skipped: NotRequired[dict[str, str]]  # why, by row
    columns: NotRequired[dict[str, str]]  # the heading that was taken for each


class ImportPreviewAnswer(ImportAnswer):
    """The file's `rows`, as they were understood.

    A load would be refused for any of the `problems`, such as a drop that no shift waits for, or
    the `repeats`, which are signs that the file was loaded before.
    """

    rows: list[dict[str, Any]]
    problems: list[str]
    repeats: list[str]


class ImportView(TablePostView):
    serving = Serving.OFFICE
    personal = True
    max_body = MAX_BYTES
    takes_in_post = tuple(parameter.name for parameter in _PARAMETERS)

    def check_caller(self) -> None:
        if not (importer := Importer.kinds().get(self.kwargs["kind"])):
            raise Problem(404, "not-found", f"The imports are {', '.join(Importer.kinds())}.")
        self.importer, self.by = importer, Staff.objects.filter(pk=self.caller.staff or 0).first()
        is_for_this = importing(importer.kind) in self.caller.roles
        if not (is_for_this and self.by and self.by.holds(*importer.roles)):
            self.caller.require(frozenset(importer.roles), None)

    @cached_property
    def content(self) -> bytes:
        self.check_length()
        if self.http.content_type == "multipart/form-data":
            raise Problem(415, "not-a-file", "Send the file itself as the body, and not a form.")
        return self.http.read()

    @cached_property
    def body(self) -> dict[str, Any]:
        """Return what a repeat under the same Idempotency-Key has to match."""
        return {"file": hashlib.sha256(self.content).hexdigest(), "query": self.http.GET.dict()}

    @extend_schema(
        operation_id="import_file",
        summary="Load patrons, staff, drops or a code map from CSV or XLSX: all of it or none",
        parameters=[
            OpenApiParameter("kind", location=OpenApiParameter.PATH, enum=ImportKind.values),
            *_PARAMETERS,
            IDEMPOTENCY_KEY,
        ],
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses={200: Shaped(ImportPreviewAnswer), 201: Shaped(ImportAnswer)}
        | problems(400, 409, 411, 413, 415, 422),
    )
    def post(self, request: Request, *args: Any, **path: Any) -> HttpResponse:
        query, sender = self._query(), self.sender({})
        indexing.keep_up()
        if query.get("preview") == "1":
            file = self._read(query)
            rows = [
                {"row": item.row, "outcome": item.outcome}
                | {name: _plain(value) for name, value in item.values.items()}
                for item in file.items
            ]
            found = {"rows": rows, "problems": file.problems[:_NAMED], "repeats": file.repeats}
            return json_response(_answer(file) | found)
        with self.importer.in_turn():
            if first := book.first_under(HOUSE_STREAM, sender):
                event = FileImported.of(first)
                return json_response({"added": event.added, "changed": event.changed}, 201)
            file = self._read(query)
            _refuse_warnings(file.repeats)
            file.load(sender)
        return json_response(_answer(file), 201)

    def _query(self) -> dict[str, str]:
        query: dict[str, Any] = self.http.GET.dict()
        for each in _PARAMETERS:
            if each.enum and each.name in query and query[each.name] not in each.enum:
                given, known = quoted(query[each.name]), ", ".join(each.enum)
                raise Malformed(f"{each.name}: {given} is not one of {known}.")
        return query

    def _read(self, query: dict[str, str]) -> Importer:
        assert self.by  # only a member of staff has the roles
        with neutral_formats():
            file = self.importer(self.content, query.get("name", ""), self.by, query)
        asked = file.questions.asked
        if "encoding" in asked and not asked["encoding"].is_settled:
            raise Malformed(
                _("The file is not Unicode. Name its encoding, as in encoding=windows-1250.")
            )
        columns = file.column_keys.values()
        unsettled = [q.label for key, q in asked.items() if not (q.is_settled or key in columns)]
        is_understood = len(file.problems) == file.counts[Outcome.REFUSED]
        faults = [] if is_understood and query.get("preview") == "1" else file.problems[:_NAMED]
        if faults and all(q.is_settled for q in asked.values()):
            raise Malformed(" ".join(faults))
        _refuse_warnings([*faults, *unsettled[:_NAMED], *file.warnings])
        return file


def _refuse_warnings(warnings: list[str]) -> None:
    if warnings:
        raise Malformed(" ".join([*warnings, _("A person can settle this on the import page.")]))


def _answer(file: Importer) -> dict[str, Any]:
    counts = file.counts
    return {str(outcome): counts[outcome] for outcome in Outcome if outcome != Outcome.REFUSED} | {
        "skipped": {str(row): why for row, why in file.skipped.items()},
        "columns": {name: str(file.heading(name)) for name in file.positions},
    }


def _plain(value: Cell) -> object:
    return str(value) if isinstance(value, Decimal | date | str) else value
