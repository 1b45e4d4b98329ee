"""Cards and decisions, which are nearly all entries. Those that arrive together share a commit."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from django.http import HttpRequest, HttpResponse

from tables.api import throttle
from tables.api.base import Serving
from tables.api.callers import bearer
from tables.api.posting import TablePostView
from tables.api.problems import handle
from tables.floor import book
from tables.records.envelope import Data


class QuickView(TablePostView):
    """A view that skips DRF's request and negotiation, which would be a tenth of its cost."""

    serving = Serving.QUICK
    remembers_tokens = True

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.method != "POST" or request.META.get("QUERY_STRING"):
            return super().dispatch(request, *args, **kwargs)
        self.http, self.meta, began = request, request.META, perf_counter()
        try:
            self.caller = bearer(self.meta, self.remembers_tokens)
            self.check_caller()
            throttle.REQUESTS.spend(self.caller.name)
            data = self.validated(self.serializer_class)
            entry = self.entry(kwargs["table"], data, self.sender(data))
            needs_authorizing = "approval" in data or "reason" in data
            return Pending(self, entry, began, authorized=data if needs_authorizing else None)
        except Exception as error:
            return _problem(error)


@dataclass(slots=True)
class Pending:
    """A validated entry that is not stored yet. Django calls `render` to get its response."""

    view: QuickView
    entry: book.Entry
    began: float
    outcome: book.Outcome | Exception | None = None
    authorized: Data | None = None  # its body, if that has a PIN or a reason, which is slower work

    def render(self) -> HttpResponse:
        try:
            if isinstance(self.outcome, Exception):
                raise self.outcome
            if self.authorized:
                self.outcome = self.view.enter(self.entry.table, self.authorized, self.entry.sender)
            return self.view.answer(self.outcome or book.enter(*self.entry), self.began)
        except Exception as error:
            return _problem(error)


def enter_together(batch: Sequence[Pending]) -> None:
    batch = [each for each in batch if not each.authorized]
    outcomes: Sequence[book.Outcome | Exception | None]
    try:
        outcomes = book.enter_together([each.entry for each in batch])
    except Exception as error:  # they may have been committed, so none is tried again
        outcomes = [error] * len(batch)
    for each, outcome in zip(batch, outcomes, strict=True):
        each.outcome = outcome


def _problem(error: Exception) -> HttpResponse:
    if (response := handle(error, {})) is None:
        raise error
    return response
