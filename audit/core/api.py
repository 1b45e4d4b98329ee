"""The base of the routes that hand out a report. Their schemas come from the report's class."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from django.db.models import IntegerField
from django.http import Http404, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework.request import Request

from audit.core.documents import download
from audit.core.report_view import ReportView
from tables.api.base import ApiView
from tables.api.callers import SYSTEM
from tables.api.problems import Problem, other_venue
from tables.api.schema import problems
from tables.errors import Malformed, quoted
from tables.models import Staff
from tables.pages.base import ForOtherVenues


class ReportApiView(ApiView):
    """A subclass's docstring is its summary. With several reports, the path has one's `name`."""

    reports: ClassVar[Sequence[type[ReportView]]]
    operation: ClassVar[str]
    formats: ClassVar[Sequence[str]] = (*download.FORMATS, "json")  # the first is the default
    answers: ClassVar[dict[Any, Any]] = {}  # for the schema, where they are not the usual ones
    in_path: ClassVar[Sequence[str]] = ()  # the form's fields that the path gives

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        fields = cls.reports[0].form_class.base_fields
        query = [parameter(name, fields[name]) for name in fields if name not in cls.in_path]
        query.append(OpenApiParameter("format", enum=list(cls.formats)))
        cls.takes = [each.name for each in query]
        cls.roles = frozenset({SYSTEM, *(role for each in cls.reports for role in each.readers)})
        if len(cls.reports) > 1:
            query.append(OpenApiParameter("name", str, "path", enum=list(cls._by_name())))
        types = (download.FORMATS[each] for each in cls.formats if each in download.FORMATS)
        files = {(200, each.partition(";")[0]): OpenApiTypes.BINARY for each in types}
        if "json" in cls.formats:
            files[200, "application/json"] = OpenApiTypes.OBJECT
        described = extend_schema(
            operation_id=cls.operation,
            summary=cls.__doc__,
            parameters=query,
            responses=files | cls.answers | problems(400),
        )
        extend_schema_view(get=described)(cls)

    @classmethod
    def _by_name(cls) -> dict[str, type[ReportView]]:
        return {getattr(each, "name", ""): each for each in cls.reports}

    def get(self, request: Request, name: str = "", **path: Any) -> HttpResponseBase:
        kind = self._by_name().get(name)
        if kind is None:
            raise Problem(404, "not-found", f"The reports are: {', '.join(self._by_name())}.")
        self.caller.require(frozenset({*kind.readers, SYSTEM}), None)
        format = self.format()
        reader = Staff.objects.filter(pk=self.caller.staff or 0).first() or Staff()
        query = request.query_params.dict() | {each: path.pop(each) for each in self.in_path}
        try:
            report = kind(reader, query, **path)
            report.form.require_valid()
            return self.as_json(report) if format == "json" else self._file(report, format)
        except Http404 as error:
            raise Problem(404, "not-found", str(error)) from None
        except ForOtherVenues:
            raise other_venue() from None

    def format(self) -> str:
        format = self.request.query_params.get("format", self.formats[0]).lower()
        if format not in self.formats:
            raise Malformed(f"The format {quoted(format)} is not one of {', '.join(self.formats)}.")
        return format

    def as_json(self, report: Any) -> HttpResponseBase:
        """Answer with the document as JSON. A route with a shape of its own overrides this."""
        return self._file(report, "json")

    def _file(self, report: ReportView, format: str) -> HttpResponseBase:
        report.record_look(is_file=True)
        return report.download(format)


def parameter(name: str, field: Any) -> OpenApiParameter:
    """Describe a form's field as a query parameter."""
    rows = getattr(field, "queryset", None)
    is_id = rows is not None and isinstance(rows.model._meta.pk, IntegerField)
    if isinstance(field, forms.DateField):
        return OpenApiParameter(name, OpenApiTypes.DATE, description="A gaming day.")
    if isinstance(field, forms.IntegerField) and field.label:
        return OpenApiParameter(name, int, description=str(field.label))
    if is_id or isinstance(field, forms.IntegerField | forms.TypedChoiceField):
        return OpenApiParameter(name, int, description="An id.")
    if rows is None and hasattr(field, "choices"):
        return OpenApiParameter(name, enum=[value for value, _label in field.choices if value])
    return OpenApiParameter(name, description=str(field.help_text or field.label or ""))
