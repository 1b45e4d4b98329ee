"""A bundle's list of contents. The house signs it, so that nothing can be left out unseen."""

from collections.abc import Iterable

TITLE = "Pitbook bundle contents"  # a checkpoint's second line is a number, so neither is the other


def listed(root: str, segments: Iterable[int], notes: Iterable[str], files: Iterable[str]) -> str:
    """Return the text that is signed. `root` is that of the bundle's checkpoint, in base64."""
    lines = [
        TITLE,
        f"root {root}",
        *(f"segment {index}" for index in segments),
        *(f"note {digest}" for digest in sorted(notes)),
        *(f"file {digest}" for digest in sorted(files)),
    ]
    return "".join(f"{line}\n" for line in lines)
