"""One document, in every format that a report is downloaded in."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from audit.exports import as_csv
from audit.exports.document import Document

FORMATS = {"csv": ("text/csv; charset=utf-8", as_csv.render)}


def download(document: Document, format: str) -> HttpResponse:
    content_type, render = FORMATS[format]
    response = HttpResponse(render(document), content_type)
    disposition = content_disposition_header(True, f"{document.file_name}.{format}")
    response["Content-Disposition"] = disposition or "attachment"
    return response
