"""Going through the streams a few at a time.

Only the worker gives way to the tables; its queries do not. Kept short, none holds a card up.
"""

from tables.models import HOUSE_STREAM, Table

_STREAMS = 100


def of_streams() -> list[list[str]]:
    streams = [*Table.objects.order_by("code").values_list("code", flat=True), HOUSE_STREAM]
    return [streams[first : first + _STREAMS] for first in range(0, len(streams), _STREAMS)]
