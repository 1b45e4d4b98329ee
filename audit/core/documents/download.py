"""Handing a file out. The house's stream records who took what."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from importlib import import_module
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from django.http import FileResponse, HttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header

from audit.core import standby
from audit.core.documents.document import Document
from audit.core.events import Exported
from tables.floor import book
from tables.floor.kinds import Sender
from tables.wording.money import neutral_formats

FORMATS = {
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}
_TYPES = FORMATS | {"json": "application/json"}
Pieces = Callable[[], Iterable[bytes]]  # it is called again if a standby fails half-way


def rendered(document: Document, format: str) -> bytes:
    # Imported when first wanted, since a process that only takes cards can do without the memory.
    return bytes(import_module(f"audit.core.documents.as_{format}").render(document))


class File(NamedTuple):
    content: bytes
    name: str
    content_type: str


def file_of(make: Callable[[], Document], format: str) -> File:
    is_data = format in ("csv", "json")
    with (
        translation.override("en") if format == "json" else nullcontext(),
        neutral_formats() if is_data else nullcontext(),
    ):
        document = make()
        return File(rendered(document, format), f"{document.file_name}.{format}", _TYPES[format])


def hand_out(file: File, by: int | None, recorded_as: str = "") -> HttpResponse:
    """Send a file, and record who took it. Give `recorded_as` if its name is someone's own text."""
    record_export(recorded_as or file.name, file.content, by)
    saved_as = content_disposition_header(True, file.name) or "attachment"
    return HttpResponse(file.content, file.content_type, headers={"Content-Disposition": saved_as})


def in_pieces(pieces: Pieces, name: str, content_type: str, by: int | None) -> FileResponse:
    """Hand out a file that is too long for memory."""
    file = made_whole(pieces, name, by)
    response = FileResponse(file, as_attachment=True, filename=name, content_type=content_type)
    response.block_size = 256 * 1024
    return response


def made_whole(pieces: Pieces, what: str, by: int | None) -> IO[bytes]:
    """Gather the pieces in a temporary file, and record that it is handed out.

    Nothing is sent before this returns, since a reader cannot tell a file that was cut short.
    """
    file = TemporaryFile()  # noqa: SIM115 - its reader closes it

    def gather() -> None:
        file.seek(0)
        file.writelines(pieces())
        file.truncate()

    standby.read(gather)
    file.seek(0)
    digest = hashlib.file_digest(file, "sha256").hexdigest()
    file.seek(0)
    book.enter_at_house(Exported(what, digest), Sender(by))
    return file


def record_export(what: str, content: bytes, by: int | None) -> None:
    book.enter_at_house(Exported(what, hashlib.sha256(content).hexdigest()), Sender(by))
