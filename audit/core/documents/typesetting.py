"""Calling Typst. A long document gets a process of its own, which gives its memory back."""

import subprocess
import sys
import threading
from functools import cache
from importlib.resources import files
from pathlib import Path

import typst

LONG = 50_000  # characters of JSON: about eight pages
_TEMPLATE = Path(__file__).with_name("document.typ")
# Typst itself brings DejaVu Sans Mono, which has the suits.
_FONTS = ("fontpkg_noto_sans", "fontpkg_noto_sans_arabic", "fontpkg_noto_sans_thai")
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
    """Return our fonts, which are the same on every machine. The system's fill any gap."""
    return typst.Fonts(font_paths=[str(files(package) / "files") for package in _FONTS])


if __name__ == "__main__":
    sys.stdout.buffer.write(_compile(sys.stdin.buffer.read().decode()))
