"""Exporting a round or a dispute from its page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from audit.core import views
from audit.core.documents import download
from audit.core.documents.download import file_of
from audit.disputes.public import Case
from audit.integrity.evidence import bundling, documents
from audit.integrity.jobs import BundleFile
from audit.integrity.seals.notes import BadSeal
from audit.rounds.public import StoredRound
from tables.errors import Refusal
from tables.wording.messages import message_of

EXPORT_FORMATS = ("pdf", "bundle")


def export_round(
    request: HttpRequest, stored: StoredRound, case: Case | None = None
) -> HttpResponse:
    by = request.user.pk
    if stored.is_open:
        return _refused(request, _("An open round cannot be exported."))
    try:
        if request.GET["format"] == "pdf":
            return download.hand_out(file_of(lambda: documents.document(stored, case), "pdf"), by)
        if not bundling.is_ready(stored, case):
            return views.started(request, BundleFile(stored.id, case.number if case else None))
        file = bundling.once_sealed(stored, case)
    except BadSeal as error:
        return _refused(request, message_of(bundling.unsound(error)))
    except Refusal as refusal:
        return _refused(request, message_of(refusal))
    return download.hand_out(file, by)


def _refused(request: HttpRequest, why: str) -> HttpResponse:
    messages.error(request, why)
    return redirect(request.path)
