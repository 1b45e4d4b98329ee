"""JSON, for other systems. It is made in English, and each name is a heading in snake case."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal

from audit.core.documents.document import (
    Cell,
    Document,
    Instant,
    Link,
    NotApplicable,
    Rate,
    Remark,
    Section,
)
from tables.models import House
from tables.records.envelope import to_json


def render(document: Document) -> bytes:
    return to_json(
        {
            "title": document.title,
            "subtitle": document.subtitle,
            "headlines": _object((_name(label), cell) for label, cell in document.headlines),
            "sections": {_name(each.title): _section(each) for each in document.sections},
        }
    )


def _section(section: Section) -> dict[str, object]:
    width = max(map(len, section.rows), default=0)
    names = [_name(each) or "name" for each in section.columns] or ["name", "value"][-width:]

    def line(cells: Sequence[Cell]) -> dict[str, object]:
        return _object(zip(names, cells, strict=False))

    return {
        "rows": [*map(line, section.rows)],
        "total": line(section.total) or None,
        "note": section.note or None,
    }


def _object(pairs: Iterable[tuple[str, Cell]]) -> dict[str, object]:
    """Return named cells. Any that do not apply are null, and are listed in `not_applicable`."""
    cells = dict(pairs)
    values = {name: _value(cell) for name, cell in cells.items()}
    lacking = [name for name, cell in cells.items() if isinstance(cell, NotApplicable)]
    return values | {"not_applicable": lacking} if lacking else values


def _name(heading: str) -> str:
    """Return a heading in snake case. What follows a middle dot only qualifies it."""
    words = re.sub("[',]", "", str(heading).partition(" · ")[0])
    return "_".join(re.findall(r"\w+", words.lower()))


def _value(cell: Cell) -> object:
    """Return a cell as JSON. Null is a figure that nobody has counted, or that does not apply."""
    match cell:
        case Decimal():
            return f"{cell:f}"
        case Rate():
            return f"{cell.value:f}"
        case Link():
            return cell.text
        case Instant():
            return _value(cell.moment)
        case datetime():
            return cell.astimezone(House.current().zone).isoformat()
    return None if cell == "" or isinstance(cell, Remark) else cell
