"""The games of counted tables. A house that has none sees them only on a table's form."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.admin.stale import SetUpAdmin, SetUpForm
from tables.admin.waiting import codes_of
from tables.floor.house import saving
from tables.floor.house.descriptions import GameSaved
from tables.models import Game, Role
from tables.pages.base import staff_of


class GameField(forms.ChoiceField):
    """Chooses a table's kind: dealt card by card, or counted as one of the games."""

    def __init__(self) -> None:
        self.games = Game.offered()
        counted = [(name, str(game)) for name, game in self.games.items()]
        hint = format_html(
            '{} <a href="{}">{}</a>',
            _("A counted table has money and patrons, but no cards. It changes between shifts."),
            reverse("admin:tables_game_add"),
            _("Add another game"),
        )
        super().__init__(
            label=_("Kind of table"),
            choices=[
                ("", _("Blackjack, dealt card by card")),
                (_("Counted, with no cards"), counted),
            ],
            required=False,
            help_text=hint,
        )

    def clean(self, value: Any) -> Game | None:
        return self.games.get(super().clean(value))


class GameForm(SetUpForm[Game]):
    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        for known, game in Game.offered().items():
            if name.casefold() in (known.casefold(), str(game).casefold()):
                return known  # or the reports would have two lines for one game
        return name


@admin.register(Game)
class GameAdmin(SetUpAdmin[Game]):
    readers = (Role.AUDITOR, Role.SUPERVISOR)
    writers = (Role.MANAGER, Role.ADMIN)
    form = GameForm
    fields = ["name", "edge", "rounds_an_hour"]
    list_display = ["__str__", "edge", "rounds_an_hour", "tables"]

    @admin.display(description=gettext_lazy("Tables"))
    def tables(self, game: Game) -> str:
        return codes_of(game.table_set.all())

    def get_readonly_fields(self, request: HttpRequest, obj: Game | None = None) -> list[str]:
        return ["name"] if obj else []

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        saving.save_row(GameSaved, obj, staff_of(request))
