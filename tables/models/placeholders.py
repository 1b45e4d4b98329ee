"""What people and programs write where they have no name or document to give."""

import re

_WORDS = re.compile(
    r"n[ak]?|nan|nil|null|none|no|x{1,20}|tb[acd]|false|blank|empty|missing|pending|redacted|unk|"
    r"un(known|defined|available|specified|identified)|saknas|ingen|inget|okän[dt]|nincs|"
    r"ismeretlen|لايوجد|غير(متوفر|معروف)|"
    r"(not?|none)(id|name|data|value|document|onfile|available|applicable|provided|given|known|"
    r"recorded|set|seen|verified|specified|supplied|stated)|ej(angive[nt]|känd|tillämpligt)|"
    r"nincs(adat|megadva)"
)
_SPREADSHEET_ERROR = re.compile(r"#[^\W\d][\w/]*[!?]?")  # #REF!, in any language


def is_placeholder(text: str) -> bool:
    """Return whether a text only says that there is nothing, as `-`, `N/A` and `Not on file` do."""
    word = re.sub(r"[\W_0]", "", text).lower()
    is_error = _SPREADSHEET_ERROR.fullmatch(text) and not any(map(str.isdigit, word))
    return not word or bool(is_error or _WORDS.fullmatch(word))
