"""The trail's codes, as the back office's pages name them."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

# Templates translate a code as it stands, so each is its own message.
CODES = {
    "open": gettext_lazy("open"),
    "settled": gettext_lazy("settled"),
    "void": gettext_lazy("void"),
    "upheld": gettext_lazy("upheld"),
    "rejected": gettext_lazy("rejected"),
    "waiting": gettext_lazy("waiting"),
    "confirmed": gettext_lazy("confirmed"),
    "win": gettext_lazy("win"),
    "lose": gettext_lazy("lose"),
    "push": gettext_lazy("push"),
    "natural": gettext_lazy("natural"),
    "bust": gettext_lazy("bust"),
    "surrendered": gettext_lazy("surrendered"),
    "triple-seven": gettext_lazy("triple-seven"),
    "cash": gettext_lazy("cash"),
    "marker": gettext_lazy("marker"),
    "voucher": gettext_lazy("voucher"),
    "cashless": gettext_lazy("cashless"),
    "fill": gettext_lazy("fill"),
    "credit": gettext_lazy("credit"),
    "repayment": gettext_lazy("repayment"),
    "dispute": gettext_lazy("dispute"),
}


def word(code: str) -> str:
    return str(CODES.get(code, code))


def together(parts: Iterable[str]) -> str:
    both = _("{first} and {second}")
    first, *rest = [*parts] or [""]
    for second in rest:
        first = both.format(first=first, second=second)
    return first
