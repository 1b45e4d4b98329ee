"""What a capability may declare in its `navigation.py`.

`MENU` lists its entries, and `TASKS` the things that people most often come to it for. `panels`
gives its parts of the first page, and `search` what it finds for the search box. `COLUMNS` says
where the names under a heading lead, in any report. None of them says who may open a page, since
the page's own view does.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any, Literal, NamedTuple, Protocol

from django.db import models
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from audit import capabilities
from audit.core.documents.document import Cell
from tables.models import Staff


class Group(models.IntegerChoices):
    """The parts of the menu, from the top."""

    BAR = 0, ""  # beside the search box, where a phone shows it too
    FLOOR = 1, _("Daily work")
    REPORTS = 2, _("Reports")
    PATRONS = 3, _("Patrons")
    OVERSIGHT = 4, _("Oversight")
    SET_UP = 5, _("Set-up")


@dataclass(frozen=True)
class Entry:
    group: Group
    order: int  # within the group
    label: StrOrPromise
    url: str
    also: Sequence[str] = ()  # how the addresses of its other pages begin, if not with its own
    once_there_is: type[models.Model] | None = None  # hidden until the house has such a row
    count: Callable[[Staff], int] | None = None  # shown beside the label, on every page

    @classmethod
    def of_admin(
        cls, group: Group, order: int, model: type[models.Model], row: int = 0, **more: Any
    ) -> "Entry":
        """Return the entry for a model's list in the admin, or for the form of its only `row`."""
        options = model._meta
        name = f"admin:{options.app_label}_{options.model_name}"
        url = reverse(f"{name}_change", args=[row]) if row else reverse(f"{name}_changelist")
        return cls(group, order, capfirst(options.verbose_name_plural) or "", url, **more)


class Task(NamedTuple):
    """A link on the first page, worded as what someone wants to do."""

    label: StrOrPromise
    url: str
    common_for: Mapping[str, int]  # each role that does it often, and its place in that role's list


class Panel(NamedTuple):
    """A part of the first page."""

    order: int
    template: str
    context: Mapping[str, object] = {}
    place: Literal["top", "main", "aside"] = "main"  # the aside is narrow, and under the tasks


class Days(Protocol):
    @property
    def first(self) -> date: ...
    @property
    def last(self) -> date: ...


class Column(NamedTuple):
    """What a function in `COLUMNS` is given. It returns an address for each cell that has one."""

    request: HttpRequest
    cells: set[Cell]
    days: Days | None  # those that the page is about

    @property
    def names(self) -> list[str]:
        return [cell for cell in self.cells if isinstance(cell, str)]


@cache
def declared(name: str) -> list[Any]:
    """Return what each capability has under this name."""
    modules = capabilities.modules("navigation")
    return [getattr(module, name) for module in modules if hasattr(module, name)]
