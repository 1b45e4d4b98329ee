"""Exporting a round or a dispute from its page."""

import time

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from audit.disputes.case import Case
from audit.evidence import bundling, documents
from audit.exports import download
from audit.rounds.stored import StoredRound
from audit.seals.notes import BadSeal
from tables.floor import job_requests

FORMATS = ("pdf", "bundle")
PATIENCE = 12  # seconds: a little more than the sealer's own beat


def export(request: HttpRequest, stored: StoredRound, case: Case | None = None) -> HttpResponse:
    by = request.user.pk
    if stored.is_open:
        return _refused(request, _("An open round cannot be exported."))
    try:
        if request.GET["format"] == "pdf":
            return download.download(lambda: documents.document(stored, case), "pdf", by)
        content = _sealed(stored, case)
    except BadSeal as error:
        return _refused(
            request, _("The seals do not hold: {error}. Run `pitbook verify`.").format(error=error)
        )
    if content is None:
        return _refused(
            request, _("This is not sealed yet. The first page says how the sealer is.")
        )
    name = f"{case.subject if case else stored.id}.bundle.json"
    return download.hand_out(content, name, "application/json", by, name)


def _sealed(stored: StoredRound, case: Case | None) -> bytes | None:
    records, deadline = case.records if case else [], time.monotonic() + PATIENCE
    if not (content := bundling.bundle(stored, records)):
        job_requests.request("audit.seal")
    while not content and time.monotonic() < deadline:
        time.sleep(0.25)
        content = bundling.bundle(stored, records)
    return content


def _refused(request: HttpRequest, why: str) -> HttpResponse:
    messages.error(request, why)
    return redirect(request.path)
