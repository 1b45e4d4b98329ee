"""The text of a file, whichever way Excel or Notepad saved it."""

from charset_normalizer import from_bytes

from tables.blackjack.refusals import Malformed, Phrase


def text_of(content: bytes) -> str:
    # Left to judge how much like prose each reading is, the library takes a short UTF-8 file
    # with a € in it for Windows-1252. With one character to judge by, the first that fits wins.
    found = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
        preemptive_behaviour=False,
        steps=1,
        chunk_size=1,
        threshold=100,
    ).best()
    if found is None or "\0" in str(found):
        raise Malformed(Phrase("The file is not text in UTF-8, UTF-16 or Windows-1252."))
    return str(found)
