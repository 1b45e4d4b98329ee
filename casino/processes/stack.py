"""Room for deep calls, without which a page takes up to a quarter longer to render.

CPython keeps its frames in chunks of 16 kB. It maps a new one for a call that does not fit, and
unmaps it when that call returns, so a loop at the end of a chunk goes to the kernel at every turn.
A frame that is larger gets a chunk of twice its size, and the calls under it use the rest.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_SLOTS = 2**15  # which leaves room for more frames than the limit on recursion allows


def call_with_room(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return function(*args, **kwargs)


call_with_room.__code__ = call_with_room.__code__.replace(co_stacksize=_SLOTS)
