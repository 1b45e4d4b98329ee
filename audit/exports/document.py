"""A report as tables of typed cells, so that every format shows the same figures."""

from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

Cell = str | int | Decimal | date | datetime


class Section(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


class Document(NamedTuple):
    title: str
    file_name: str
    sections: Sequence[Section]
