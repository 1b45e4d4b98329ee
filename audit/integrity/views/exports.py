"""Exporting a round or a dispute from its page, as a PDF or as a bundle."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from audit.core.documents.document import Document
from audit.core.documents.download import File
from audit.core.report_view import ReportView, TooLong
from audit.disputes.public import Case
from audit.integrity.evidence import bundling, documents
from audit.integrity.jobs import BundleFile
from audit.integrity.seals.notes import BadSeal
from audit.rounds.public import StoredRound
from tables.errors import Refusal
from tables.models import Role
from tables.pages.base import staff_of


class EvidenceView(ReportView):
    """It has only files. Their address is that of the round's or the dispute's own page."""

    readers, formats = (Role.AUDITOR,), ("pdf", "bundle")
    stored: StoredRound
    case: Case | None

    def document(self, in_full: bool = False) -> Document:
        return documents.document(self.stored, self.case)

    def file(self, format: str) -> File:
        if self.stored.is_open:
            raise Refusal("round-open", "An open round cannot be exported.")
        try:
            if format != "bundle":
                return super().file(format)
            if not bundling.is_ready(self.stored, self.case):
                raise TooLong
            return bundling.once_sealed(self.stored, self.case)
        except BadSeal as error:
            raise bundling.unsound(error) from None

    def background_work(self, format: str) -> BundleFile:
        return BundleFile(self.stored.id, self.case.number if self.case else None)

    def page(self, request: HttpRequest) -> HttpResponse:
        return redirect(request.path)


def exported(
    request: HttpRequest, stored: StoredRound, case: Case | None = None
) -> HttpResponseBase | None:
    """Return the answer to a page's request for its evidence, or None if it asks for none."""
    view = EvidenceView(staff_of(request), {})
    if request.method == "POST" or request.GET.get("format") not in view.formats:
        return None
    if not view.reader.holds(*view.readers):
        raise PermissionDenied
    view.stored, view.case = stored, case
    return view.respond(request)
