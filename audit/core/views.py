"""The page that shows how a background job is getting on, and then hands its file out."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from audit.core.documents import download
from audit.core.jobs import runner
from audit.core.jobs.work import Work
from audit.models import BackgroundJob
from tables.models.staff import BACK_OFFICE
from tables.pages.base import for_roles, render, staff_of


def started(request: HttpRequest, work: Work) -> HttpResponse:
    """Start a background job, and lead to its page."""
    return redirect("background-job", runner.start(work, staff_of(request)).pk)


@for_roles(*BACK_OFFICE, takes=["file"])
def page(request: HttpRequest, id: UUID) -> HttpResponseBase:
    job = get_object_or_404(BackgroundJob.objects.defer("content"), pk=id, by=staff_of(request))
    if job.file_name and "file" in request.GET:
        if ids := list(job.pieces.order_by("pk").values_list("pk", flat=True)):
            return download.in_pieces(
                lambda: (bytes(job.pieces.get(pk=id).content) for id in ids),
                job.file_name,
                job.content_type,
                job.by_id,
            )
        file = download.File(bytes(job.content or b""), job.file_name, job.content_type)
        return download.hand_out(file, job.by_id)
    work = Work.of_job(job)
    response = render(
        request, "core/background_job", title=work.title(), job=job, advice=work.advice(job)
    )
    if not job.finished:
        response["Refresh"] = "1"
    elif job.file_name:
        response["Refresh"] = "0; url=?file"
    return response
