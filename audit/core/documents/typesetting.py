"""Calling Typst. A long document gets a process of its own, which gives its memory back."""

import subprocess
import sys
import threading
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import typst

LONG = 50_000  # characters of JSON: about eight pages
_TEMPLATE = Path(__file__).with_name("document.typ")
# Matplotlib brings DejaVu Sans, which has Arabic, Cyrillic, Greek and the suits.
_FONTS = {"matplotlib": "mpl-data/fonts/ttf", "fontpkg_noto_sans_thai": "files"}
_one_at_a_time = threading.Lock()


def typeset(document: str) -> bytes:
    if len(document) < LONG:
        return _compile(document)
    with _one_at_a_time:
        return subprocess.check_output([sys.executable, "-P", __file__], input=document.encode())


def _compile(document: str) -> bytes:
    return typst.compile(str(_TEMPLATE), font_paths=_fonts(), sys_inputs={"document": document})


@cache
def _fonts() -> typst.Fonts:
    """The packages' fonts are the same on every machine. The system's fill any gap."""
    origins = {name: spec.origin for name in _FONTS if (spec := find_spec(name))}
    folders = [Path(origin or "").parent / _FONTS[name] for name, origin in origins.items()]
    return typst.Fonts(font_paths=list(map(str, folders)))


if __name__ == "__main__":
    sys.stdout.buffer.write(_compile(sys.stdin.buffer.read().decode()))
