"""What a call costs. It is counted in CPU time, which other work on the machine changes little."""

from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float  # Pitbook's and the database's
    floor: float  # the database's, and those of a request or a command that does nothing
    queries: int = 0  # through the ORM
    is_answered: bool = True
    is_page: bool = False
    path: str = ""
    role: str = ""


def least(costs: list[Cost]) -> Cost:
    """Return the cheapest of the attempts that were answered, since the first also loads code."""
    return min(costs, key=lambda cost: (not cost.is_answered, cost.seconds))
