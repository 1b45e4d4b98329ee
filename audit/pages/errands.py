"""The page that shows how an errand is getting on, and then hands its file out."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from audit.errands import doing, kinds
from audit.exports import download
from audit.models import Errand
from tables.models.staff import BACK_OFFICE
from tables.pages.base import for_roles, render, staff_of


def started(request: HttpRequest, work: kinds.Work) -> HttpResponse:
    return redirect("errand", doing.start(work, staff_of(request)).pk)


@for_roles(*BACK_OFFICE)
def page(request: HttpRequest, id: UUID) -> HttpResponseBase:
    errand = get_object_or_404(Errand.objects.defer("content"), pk=id, by=staff_of(request))
    if errand.file_name and "file" in request.GET:
        if ids := list(errand.pieces.order_by("pk").values_list("pk", flat=True)):
            pieces = (bytes(errand.pieces.get(pk=id).content) for id in ids)
            return download.in_pieces(pieces, errand.file_name, errand.content_type, errand.by_id)
        file = bytes(errand.content or b""), errand.file_name, errand.content_type
        return download.hand_out(*file, errand.by_id, errand.file_name)
    work = kinds.of(errand)
    if errand.finished and work.leads_to:
        (messages.error if errand.failed else messages.success)(request, errand.message)
        return redirect(work.leads_to)
    response = render(request, "audit/errand", title=work.title(), errand=errand)
    if not errand.finished:
        response["Refresh"] = "1"
    elif errand.file_name:
        response["Refresh"] = "0; url=?file"
    return response
