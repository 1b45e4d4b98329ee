"""The search box. It asks each capability, and goes straight to a single exact match."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import chain
from typing import NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from audit.core import indexing
from audit.core.shell.declarations import declared
from audit.core.shell.first_page import tasks_for
from audit.core.shell.links import may_open
from tables.models import TableScope
from tables.models.matching import caseless
from tables.models.staff import BACK_OFFICE
from tables.pages.base import for_roles, render, scope_of
from tables.pages.fields import DayField

LONGEST = 200  # characters. A swiped card's tracks are the longest thing that anyone enters.
MOST = 20  # results of one kind
_MOST_WORDS = 6
_NUMBER = re.compile(r"(\D*?)[\s#]*([0-9]{1,15})")


class Found(NamedTuple):
    kind: str
    title: str
    url: str  # it is left out if this is empty, or a page that the user may not open
    detail: str = ""
    is_exact: bool = True


class Query:
    """What was typed, and the ways in which a capability may want to read it."""

    def __init__(self, request: HttpRequest, typed: str) -> None:
        self.request, self.typed = request, typed
        self.scope: TableScope = scope_of(request)
        plain = "".join(str(unicodedata.decimal(sign, sign)) for sign in typed)
        self.words = plain.split()[:_MOST_WORDS]
        self.text = " ".join(self.words)

    def number(self, *names: str) -> int | None:
        """Return the number in "12", or in "shift 12" if that is one of these names."""
        parts = _NUMBER.fullmatch(self.text)
        is_ours = parts and caseless(parts[1]) in {"", *map(caseless, names)}
        return int(parts[2]) if parts and is_ours else None

    def code(self, *names: str) -> str:
        """Return "BJ1-38" for "bj1 38", or for "round BJ1-38" if that is one of these names."""
        is_named = len(self.words) > 1 and caseless(self.words[0]) in map(caseless, names)
        return "-".join(self.words[is_named:]).upper()

    def day(self) -> tuple[date | None, list[str]]:
        """Return the day that one of the words is, and the other words."""
        for word in self.words:
            with suppress(forms.ValidationError):
                day = DayField().clean(word.replace("/", "-") if word[:4].isdecimal() else word)
                return day, [other for other in self.words if other != word]
        return None, self.words

    def is_all_of(self, name: str) -> bool:
        return caseless(name).split() == caseless(self.text).split()


@require_safe
@for_roles(*BACK_OFFICE, takes=["find"])
def page(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("find", "").strip()[:LONGEST]
    found = _found(Query(request, typed)) if typed else []
    exact = [each for each in found if each.is_exact]
    if len(exact) == 1:
        return redirect(exact[0].url)
    kinds: dict[str, list[Found]] = {}
    for each in sorted(found, key=lambda each: not each.is_exact):
        kinds.setdefault(each.kind, []).append(each)
    return render(
        request, "core/shell/search", title=_("Search"), find=typed, kinds=kinds, most=MOST
    )


def _found(query: Query) -> list[Found]:
    indexing.keep_up()
    found = chain(*(search(query) for search in declared("search")), _pages(query))
    return [each for each in found if each.url and may_open(query.request, each.url)]


def _pages(query: Query) -> Iterator[Found]:
    """Find the menu's entries and the user's own tasks, by any part of their names."""
    for each in *chain(*declared("MENU")), *tasks_for(query.request):
        if all(caseless(word) in caseless(str(each.label)) for word in query.words):
            yield Found(_("Pages"), str(each.label), each.url, is_exact=False)
