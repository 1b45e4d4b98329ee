"""Text of several lines in a form."""

from typing import Any

from django import forms

LONGEST = 2000


class LongTextField(forms.CharField):
    """A text area that counts a line break as one character, as the browser does."""

    def __init__(self, *, rows: int = 3, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows, "cols": 60})
        super().__init__(max_length=LONGEST, widget=widget, **options)

    def to_python(self, value: Any) -> str | None:
        return super().to_python(value and str(value).replace("\r\n", "\n"))
