"""What a table is told of its patrons: card numbers, and never a name or a reason."""

from functools import lru_cache
from time import monotonic

from tables.api.answer_types import SeatedAnswer
from tables.floor.state import Seated, TableState
from tables.models import Patron, Policy


def seated(state: TableState) -> list[SeatedAnswer]:
    return _seated(state.seated, monotonic() // 300) if state.seated else []


def has_patrons(state: TableState) -> bool:
    return bool(state.seated) or _house(monotonic() // 60)[0]


def markers(state: TableState) -> str:
    if _house(monotonic() // 60)[1]:
        return "off"
    return "unchecked" if state.setup.training else "checked"


@lru_cache(maxsize=4096)
def _seated(places: tuple[Seated, ...], period: float) -> list[SeatedAnswer]:
    """Return the card number on each seat. The `period` only makes the cache expire."""
    rows = Patron.objects.filter(pk__in=[each.patron for each in places])
    cards = dict(rows.values_list("pk", "card"))
    return [
        {"seat": seat, "spot": spot, "patron": None if excluded else cards.get(patron, "")}
        for seat, spot, patron, excluded in places
    ]


@lru_cache(maxsize=1)
def _house(minute: float) -> tuple[bool, bool]:
    """Return whether the house has any patrons, and whether it gives no credit."""
    return Patron.objects.exists(), Policy.objects.filter(no_credit=True).exists()


def forget() -> None:
    _seated.cache_clear()
    _house.cache_clear()
