"""The base of the small values that are made with every card."""

from typing import TYPE_CHECKING, Self

import msgspec


class Frozen(msgspec.Struct, frozen=True):
    """Like a named tuple, but several times quicker to make, to read and to change."""

    if TYPE_CHECKING:

        def _replace(self, **changes: object) -> Self: ...
    else:
        _replace = msgspec.Struct.__replace__
