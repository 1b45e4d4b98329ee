"""The page on which a file is previewed and loaded."""

from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import Cell, Section, shown
from audit.core.imports.importer import Importer, Item, Outcome
from audit.core.imports.questions import Question
from audit.core.imports.reading import MAX_BYTES
from audit.models import Upload
from tables.errors import Malformed, Refusal
from tables.floor.kinds import Sender
from tables.pages.base import render, staff_of
from tables.pages.confirming import confirm
from tables.wording.messages import message_of

SHOWN = 100  # rows of each outcome, and problems


class UploadForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("File"), max_length=255)


class LoadForm(forms.Form):
    upload = forms.UUIDField()
    seen = forms.CharField(required=False)  # the digest of the preview, if Load was pressed


class FileColumn(NamedTuple):
    key: str
    question: Question
    examples: str


def page(request: HttpRequest, importer: type[Importer]) -> HttpResponse:
    form, context = UploadForm(), {}
    if request.method == "POST":
        try:
            with importer.in_turn():
                upload = _upload(request)
                file = importer(bytes(upload.content), upload.name, upload.by, request.POST.dict())
                load_form = LoadForm({**request.POST.dict(), "upload": upload.pk})
                is_meant = confirm(load_form, [] if file.problems else file.warnings + file.repeats)
                context = _preview(file) | {"upload": upload, "load_form": load_form}
                if is_meant and _is_as_previewed(request, file):
                    upload.delete()
                    return _load(request, file)
                upload.save()
        except (Malformed, Refusal) as error:
            context = {"problems": [message_of(error)]}
    return render(
        request, "core/import", title=importer.kind.label, kind=importer, form=form, **context
    )


def _upload(request: HttpRequest) -> Upload:
    """Return the file that came with this request, or the one that its preview was made from."""
    by, earlier = staff_of(request), LoadForm(request.POST)
    if earlier.is_valid():
        if upload := Upload.objects.filter(pk=earlier.cleaned_data["upload"], by=by).first():
            return upload
        raise Malformed(_("That file has been loaded already, or its preview is too old."))
    if not (form := UploadForm(request.POST, request.FILES)).is_valid():
        raise Malformed(" ".join(map(str, form.errors["file"])))
    file = form.cleaned_data["file"]
    return Upload(by=by, name=file.name, content=file.read(MAX_BYTES + 1))


def _is_as_previewed(request: HttpRequest, file: Importer) -> bool:
    """Return whether Load was pressed, and would do just what its preview showed."""
    if "again" in request.POST or not request.POST.get("seen") or _is_blocked(file):
        return False
    if request.POST["seen"] != file.digest:
        messages.warning(request, _("Nothing was loaded, because the preview has changed."))
    return request.POST["seen"] == file.digest


def _is_blocked(file: Importer) -> bool:
    return bool(file.problems) or not all(each.answer for each in file.questions.asked.values())


def _load(request: HttpRequest, file: Importer) -> HttpResponse:
    event = file.load(Sender(file.by.pk))
    file.remember_answers()
    messages.success(request, " ".join(filter(None, [event.sentence(), file.advice()])))
    return redirect(file.leads_to)


def _preview(file: Importer) -> dict[str, Any]:
    asked, counts = file.questions.asked, file.counts
    keys = file.column_keys.values()
    skipped: list[list[Cell]] = [[str(row), why] for row, why in sorted(file.skipped.items())]
    return {
        "problems": file.problems[:SHOWN],
        "more_problems": max(0, len(file.problems) - SHOWN),
        "notes": file.notes,
        "seen": "" if _is_blocked(file) else file.digest,
        "questions": {key: question for key, question in asked.items() if key not in keys},
        "columns": [
            FileColumn(key, asked[key], _examples(file, place))
            for place, key in file.column_keys.items()
        ],
        "headlines": {
            _("To add"): counts[Outcome.ADDED],
            _("To change"): counts[Outcome.CHANGED],
            _("As before"): counts[Outcome.UNCHANGED],
            _("Left out"): len(skipped),
        },
        "sections": [
            _section(file, Outcome.ADDED, _("To add")),
            _section(file, Outcome.CHANGED, _("To change")),
            Section(_("Left out"), [_("Row"), _("Why")], skipped[:SHOWN], note=_more(len(skipped))),
        ],
    }


def _examples(file: Importer, place: int) -> str:
    """Return a few cells of a column. Those that the encoding could garble come first."""
    rows = file.grid.rows[:5000]
    cells = dict.fromkeys(row[place].strip() for _number, row in rows if place < len(row))
    return " · ".join(cell[:40] for cell in sorted(filter(None, cells), key=str.isascii)[:3])


def _section(file: Importer, outcome: Outcome, title: str) -> Section:
    items, labels = [item for item in file.items if item.outcome == outcome], file.labels()
    rows = [[str(item.row), *(_cell(item, name) for name in labels)] for item in items[:SHOWN]]
    totals = file.totals() if items and outcome == Outcome.ADDED else {}
    total = [_("Total"), *(totals.get(name, "") for name in labels)] if totals else []
    return Section(title, [_("Row"), *labels.values()], rows, total, _more(len(items)))


def _cell(item: Item, name: str) -> Cell:
    now = item.values[name]
    if not item.before.get(name):
        return now
    return _("{now} (was {was})").format(now=shown(now), was=shown(item.before[name]))


def _more(count: int) -> str:
    return _("And {count} more.").format(count=count - SHOWN) if count > SHOWN else ""
