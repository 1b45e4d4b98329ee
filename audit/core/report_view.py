"""The base of every report. One class gives its page, its downloads and its route in the API."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import Any, ClassVar, TypeVar, cast

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.template.response import TemplateResponse
from django_stubs_ext import StrOrPromise

from audit.core import standby, views
from audit.core.documents import download
from audit.core.documents.document import Document
from audit.core.documents.download import File
from audit.core.jobs.work import Progress, Work
from audit.core.period import Period
from audit.core.period_form import PeriodForm, ReportForm
from audit.models import BackgroundJob
from tables.errors import Refusal
from tables.floor.patrons.register import SEE_NAMES
from tables.models import Role, Staff
from tables.pages.base import access_of, for_roles, render, staff_of
from tables.wording.messages import message_of

T = TypeVar("T")

_REPORTS: dict[str, type["ReportView"]] = {}


class TooLong(Exception):
    """A file that the page leaves to a background job."""


class ReportView:
    """A subclass makes the document. It may add formats, and more to the page."""

    title: ClassVar[StrOrPromise] = ""
    readers: ClassVar[Collection[str]] = (Role.MANAGER, Role.AUDITOR)
    form_class: ClassVar[type[ReportForm]] = ReportForm
    formats: ClassVar[Sequence[str]] = tuple(download.FORMATS)
    template: ClassVar[str] = "core/report"
    is_pdf_in_full: ClassVar[bool] = False  # and not cut short as the page is
    reads_standby: ClassVar[bool] = False  # never where something is signed or decided

    def __init_subclass__(cls) -> None:
        if _REPORTS.setdefault(cls.__name__, cls) is not cls:
            raise TypeError(f"There is another report called {cls.__name__}.")

    def __init__(self, reader: Staff, query: Mapping[str, str], **path: Any) -> None:
        """Bind the query. For a read-only token, `reader` is an unsaved Staff with no role."""
        self.reader, self.path, self.form = reader, path, self.form_class(query, reader)
        self.sees_names = reader.holds(*SEE_NAMES)
        self.is_page = False  # and not the API or a background job

    def document(self, in_full: bool = False) -> Document:
        """Make the report. With `in_full`, for CSV, XLSX and JSON, no list may be cut short."""
        raise NotImplementedError

    def is_long(self) -> bool:
        """Return whether its files are known to be long, without making the document."""
        return False

    def record_look(self, is_file: bool) -> None:
        """Record that the report was read, if it shows patrons."""

    def prepare(self) -> None:
        """Bring the figures up to date before a file is made. Unlike `file`, this may write."""

    def file(self, format: str) -> File:
        if self.is_page and self.is_long():
            raise TooLong
        return download.file_of(partial(self.document_for, format), format)

    def document_for(self, format: str) -> Document:
        return self.document(in_full=format != "pdf" or self.is_pdf_in_full)

    def download(self, format: str) -> HttpResponseBase:
        return download.hand_out(self.prepared_file(format), self.reader.pk)

    def prepared_file(self, format: str) -> File:
        self.prepare()
        return self.read(partial(self.file, format))

    def background_work(self, format: str) -> Work:
        """Return the work of making a file that is `TooLong`."""
        view = f"{type(self).__module__}.{type(self).__name__}"
        return ReportFile(view, dict(self.form.data), self.path, format, str(self.title))

    def read(self, work: Callable[[], T]) -> T:
        return standby.read(work) if self.reads_standby else work()

    def context(self, request: HttpRequest) -> dict[str, object]:
        """Return what the template needs besides the form and the document."""
        return {}

    def post(self, request: HttpRequest) -> HttpResponse | None:
        """Handle a form on the page. Return None to show the page again, with its errors."""
        return HttpResponseNotAllowed(["GET", "HEAD"])

    @classmethod
    def as_view(cls) -> Callable[..., HttpResponseBase]:
        @for_roles(*cls.readers, takes=[*cls.form_class.base_fields, "format"])
        def view(request: HttpRequest, **path: Any) -> HttpResponseBase:
            return cls(staff_of(request), request.GET.dict(), **path).respond(request)

        return view

    def respond(self, request: HttpRequest) -> HttpResponseBase:
        if not self.form.is_valid():
            return render(request, self.template, title=self.title, form=self.form, view=self)
        if request.method == "POST" and (response := self.post(request)):
            return response
        format = request.GET.get("format", "")
        self.record_look(is_file=format in self.formats)
        self.is_page = True
        if format in self.formats:
            try:
                return self.download(format)
            except Refusal as refusal:
                messages.error(request, message_of(refusal))
            except TooLong:
                return views.started(request, self.background_work(format))
        return self.read(partial(self.page, request))

    def page(self, request: HttpRequest) -> HttpResponse:
        document = self.document()
        buttons = [each for each in self.formats if each in download.FORMATS]
        shared = {"form": self.form, "view": self, "document": document, "formats": buttons}
        context = shared | self.context(request)
        page = render(request, self.template, title=document.title, **context)
        return cast(TemplateResponse, page).render()  # now, since its charts read too


class PeriodReportView(ReportView):
    """One of several reports on a period, which share a route and differ by their names."""

    name: ClassVar[str]
    form_class: ClassVar[type[ReportForm]] = PeriodForm
    form: PeriodForm
    reads_standby = True

    @property
    def period(self) -> Period:
        self.form.require_valid()
        return self.form.period

    def document_for(self, format: str) -> Document:
        document = super().document_for(format)
        if self.is_page and document.is_long:
            raise TooLong
        return document


def by_name(reports: Sequence[type[PeriodReportView]]) -> Callable[..., HttpResponseBase]:
    """Return the view that shows whichever of these reports the path names."""
    pages = {each.name: each.as_view() for each in reports}

    def view(request: HttpRequest, name: str) -> HttpResponseBase:
        if name not in pages:
            raise Http404
        return pages[name](request)

    vars(view)["access"] = lambda name: access_of(pages[name]) if name in pages else None
    return view


class ReportFile(Work):
    """A report's file that takes too long to make while someone waits."""

    view: str
    query: dict[str, str]
    path: dict[str, Any]
    format: str
    named: str

    def title(self) -> str:
        return self.named

    def do(self, job: BackgroundJob, progress: Progress) -> File:
        import_module(settings.ROOT_URLCONF)  # which imports every report
        # By the class's name alone, since an upgrade may move it while the job waits.
        view = _REPORTS[self.view.rpartition(".")[2]](job.by, self.query, **self.path)
        view.form.require_valid()
        return view.prepared_file(self.format)
