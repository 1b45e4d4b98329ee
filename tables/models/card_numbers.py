"""A patron's card number, however it was typed, swiped or saved by a spreadsheet."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

LONGEST = 40
LONGEST_SWIPE = 250  # characters, which is all three tracks of a magnetic stripe
_NUMBER = rf"[A-Z0-9][A-Z0-9._-]{{0,{LONGEST - 1}}}"
CARD = re.compile(_NUMBER)
_WHOLE_NUMBER = re.compile(r"0*([0-9]+?)(?:\.0+)?")
# ISO 7813: %B, the number, ^ and a name on track 1, and ; the number and = on track 2. A track
# ends with ?, and some readers leave out the marks at both ends.
_TRACK = re.compile(
    rf"[%;+]({_NUMBER})(?:[=^][^?]*\??|\?)|({_NUMBER})(?:=[0-9]{{4}}|\^[^^?]*\^)[^?]*\??"
)
# A reader presses the keys of a US keyboard. These undo what other layouts make of them.
_LAYOUTS: Sequence[Mapping[int, int | str | None]] = (
    {},
    str.maketrans("Ö\u00b4_&+`", ";=?^-+"),  # Swedish
    str.maketrans("ÖÉÓ_/ÜYZ", "0;=?^-ZY"),  # Hungarian
    str.maketrans("ك؟آ", ";?B", "ل"),  # Arabic
)


def card_numbers(typed: str) -> list[str]:
    """Return the valid card numbers that a text may stand for, the likeliest first."""
    if CARD.fullmatch(typed):
        return [typed]
    text = "".join(filter(str.isprintable, "".join(typed.split()))).upper()[:LONGEST_SWIPE]
    if CARD.fullmatch(plain := in_plain_digits(text).upper()):
        return [plain]
    for layout in _LAYOUTS:
        if _TRACK.match(swipe := in_plain_digits(text.translate(layout))):
            return _on_tracks(swipe)
    plain = plain.lstrip("%;").rstrip("?")
    if plain.replace("Ö", "0").isdecimal():  # a barcode, under a Hungarian layout
        plain = plain.replace("Ö", "0")
    return [plain] if CARD.fullmatch(plain) else []


def _on_tracks(swipe: str) -> list[str]:
    numbers = []
    for track in sorted(_TRACK.finditer(swipe), key=lambda track: not track[0].startswith(";")):
        number = track[1] or track[2]
        if re.fullmatch("B[0-9]+", number):  # B is the format's code where a name follows
            numbers += [number[1:], number] if "^" in track[0] else [number, number[1:]]
        elif number != "E":  # which is how a reader says that it could not read a track
            numbers.append(number)
    return numbers


def in_plain_digits(text: str) -> str:
    return "".join(str(unicodedata.decimal(s, s)) for s in unicodedata.normalize("NFKC", text))


def card_key(card: str) -> str:
    """Return what a number is compared by. 0004711, 4711 and 4711.0 all give 4711."""
    whole = _WHOLE_NUMBER.fullmatch(card)
    return whole[1] if whole else card


def spellings(card: str) -> list[str]:
    """Return the ways in which a house may have stored this card number."""
    if not (key := card_key(card)).isdecimal():
        return [card]
    return [card, f"{key}.0", f"{key}.00", *map(key.zfill, range(len(key), LONGEST + 1))]
