"""Cards as a maker's list writes them: As, SA, Ace of spades, or rank and suit apart."""

import re

from django.utils.translation import gettext as _

from tables.blackjack.cards import FACE_DOWN, SPELLINGS
from tables.errors import Malformed, quoted
from tables.files.cells import folded
from tables.models.code_map import CUT

# Initials are English only, since K is a king in one language and clubs in another.
_RANKS = {
    "A": "a ace ess äss ász آس",
    "2": "2 02 two deuce",
    "3": "3 03 three",
    "4": "4 04 four",
    "5": "5 05 five",
    "6": "6 06 six",
    "7": "7 07 seven",
    "8": "8 08 eight",
    "9": "9 09 nine",
    "T": "t 10 ten",
    "J": "j jack knekt kn bubi ولد",
    "Q": "q queen dam dáma بنت",
    "K": "k king kung király شايب",
}
_SUITS = {
    "s": "s ♠ ♤ spade spades spader pikk بستوني",
    "h": "h ♥ ♡ heart hearts hjärter kőr كبة",
    "d": "d ♦ ♢ diamond diamonds ruter káró ديناري",
    "c": "c ♣ ♧ club clubs klöver treff سباتي",
}
_WORDS = {folded(w): part for part, words in (_RANKS | _SUITS).items() for w in words.split()}
_CUTS = {CUT, "cut card", "cutcard", "kupkort", "stoppkort", "vagolap", "ورقة القطع"}


def card_named(card: str, suit: str = "") -> str | None:
    """Return a card as a code map stores it, or None. `suit` is from a column of its own."""
    text = " ".join(re.split(r"[\s_-]+", folded(card))).strip()
    if text in _CUTS:
        return CUT
    parts = _parts(text) | _parts(folded(suit))
    ranks, suits = sorted(parts & _RANKS.keys()), sorted(parts & _SUITS.keys())
    if "" in parts or len(ranks) != 1 or len(suits) > 1:
        return None
    return "".join(ranks + suits)


def _parts(text: str) -> set[str]:
    """Return the ranks and suits that a text names, with "" for any other word."""
    parts = set()
    for word in re.findall(r"[^\W\d_]+|\d+|[^\s\ufe0f-]", text):
        if word in _WORDS or len(word) != 2:
            parts.add(_WORDS.get(word, ""))
        elif word != "of":
            parts |= {_WORDS.get(letter, "") for letter in word}
    return parts


def read_card(card: str, suit: str = "") -> str:
    if found := card_named(card, suit):
        return found
    if SPELLINGS.get(card) is FACE_DOWN:
        raise Malformed(_("A code stands for a card or for the cut card, not for ??."))
    message = _(
        "{card} is not a card. Write a rank (A, 2-9, T, J, Q, K) "
        "and, if you like, a suit (s, h, d, c)."
    )
    raise Malformed(message.format(card=quoted(f"{card} {suit}".strip())))
