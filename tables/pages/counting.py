"""Counting a tray on a page."""

from collections.abc import Iterable, Mapping

from django import forms
from django.utils.translation import gettext as _

from tables.wording.money import money, stored


class CountForm(forms.Form):
    def ask_for_chips(self, values: Iterable[int], standing: Mapping[int, int]) -> None:
        """Put a field for each chip first. `standing` is the count that the form starts from."""
        self.values = {f"chip_{value}": value for value in values}
        for name, value in self.values.items():
            self.fields[name] = forms.IntegerField(
                label=_("Chips of {value}").format(value=money(value)),
                initial=standing.get(value),
                min_value=0,
                max_value=10**6,
                required=False,
            )
        self.order_fields(list(self.values))

    @property
    def chips(self) -> dict[str, int] | None:
        """The count of each chip, or None if nobody counted, which differs from an empty tray."""
        counts = {stored(value): self.cleaned_data.get(name) for name, value in self.values.items()}
        if all(count is None for count in counts.values()):
            return None
        return {value: count for value, count in counts.items() if count}
