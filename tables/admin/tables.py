"""Tables. An admin equips them, a manager sets their game, and a supervisor moves their limits."""

from copy import copy
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import escape, format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.admin import venues
from tables.admin.equipment import warn_of_missing_chips
from tables.admin.games import GameField
from tables.admin.limits import new_warnings
from tables.admin.stale import SetUpAdmin, SetUpForm
from tables.admin.waiting import tell_of_waiting_rules
from tables.blackjack.rules import SEATS
from tables.errors import Refusal
from tables.floor import states
from tables.floor.house import caps, saving
from tables.floor.snapshots import game_is_fixed
from tables.models import House, Role, RuleSet, Table, Venue
from tables.models.currencies import is_amount
from tables.models.table import LIMITS, OTHER_LIMITS, OWN_LIMITS, RANGE, CardsFrom
from tables.pages.base import holds, scope_of, staff_of
from tables.pages.confirming import confirm
from tables.wording.messages import message_of
from tables.wording.money import money

# The form's sections. A column that none of them names is shown under Game, for a manager to set.
_MISTAKES = ["lone", "approve_corrections", "quick_undo"]
_EQUIPMENT = ["seats", "cards_from", "code_map", "continuous", "camera"]
_CASH = ["terminal", "cashes_chips", "cash_float"]
_PLACED = ["venue", "training", *LIMITS, *RANGE, *OTHER_LIMITS, *_MISTAKES, *_EQUIPMENT, *_CASH]
# A counted table's form leaves these out.
_OF_DEALING = {
    *("max_is_for_seat", "burns", "implied_stands", "approve_corrections", "quick_undo"),
    *("cards_from", "code_map", "continuous"),
}
_UPSIDE_DOWN = gettext_lazy("The maximum cannot be under the minimum.")


def _span(low: int, high: int) -> str:
    return _("{low} to {high}").format(low=money(low), high=money(high))


class CodeField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").upper()


class TableForm(SetUpForm[Table]):
    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        if data.get("cards_from") == CardsFrom.SCANNER and not data.get("code_map"):
            self.add_error("code_map", _("A scanner needs a code map."))
        if data.get("quick_undo") and data.get("approve_corrections"):
            self.add_error("quick_undo", _("This cannot go with approving every correction."))
        for name in (*LIMITS, *RANGE):
            if data.get(name) == 0:
                self.add_error(name, _("A limit must be more than 0."))
        self._check_kind()
        if self.errors.keys() & {"code", "game", "rules", *LIMITS, *RANGE, *OTHER_LIMITS}:
            return data
        is_managers = "lowest_min_bet" in self.fields
        if is_managers:
            self._note_managers_limits()
        table = copy(self.instance)
        for name, value in data.items():
            setattr(table, name, value)
        if table.max_bet < table.min_bet:
            self.add_error("max_bet", _UPSIDE_DOWN)
        elif is_managers:
            self._check_managers(table)
        else:
            self._check_supervisors(table)
        self._check_venue(table)
        if not self.errors:
            confirm(self, new_warnings(Table.objects.filter(pk=table.pk).first(), table))
        return data

    def _check_kind(self) -> None:
        """Give a counted table no rules, and hold a dealt one to having them."""
        data, table = self.cleaned_data, self.instance
        if "game" in self.errors:
            return
        game = data.get("game", table.game)
        if game is None and data.get("seats", table.seats) > SEATS:
            message = _("A table that is dealt card by card has {seats} seats at most.")
            self.add_error("seats" if "seats" in data else "game", message.format(seats=SEATS))
        if "game" not in data:
            return
        if game:
            data["rules"] = None
        elif "rules" in data and data["rules"] is None:
            self.add_error("rules", self.fields["rules"].error_messages["required"])
        state = None if table._state.adding else states.current(table.code)
        if state and (refusal := game_is_fixed(state, game.name if game else None)):
            self.add_error("game", message_of(refusal))

    def _get_validation_exclusions(self) -> set[str]:
        # One of the usual games has no row until its first table is saved.
        return {"game", *super()._get_validation_exclusions()}  # type: ignore[misc]

    def _check_venue(self, table: Table) -> None:
        if table.venue_id != self.instance.venue_id and venues.has_opened_there(self.instance):
            message = _("Its shifts belong to its venue. For another venue, add another table.")
            self.add_error("venue", message)
        cap = caps.at(table.venue_id).stake
        for name in (*LIMITS, *RANGE, *OTHER_LIMITS) if cap else ():
            if name in self.fields and cap and (getattr(table, name) or 0) > cap:
                self.add_error(
                    name, _("The venue's cap on a stake is {cap}.").format(cap=money(cap))
                )

    def _note_managers_limits(self) -> None:
        """Record as the manager's only the limits that they changed, not a supervisor's moves."""
        if {"min_bet", "lowest_min_bet"} & set(self.changed_data):
            self.instance.managers_min_bet = self.cleaned_data["min_bet"]
        if {"max_bet", "highest_max_bet"} & set(self.changed_data):
            self.instance.managers_max_bet = self.cleaned_data["max_bet"]

    def _check_managers(self, table: Table) -> None:
        lowest, highest = table.supervisors_range
        if highest < lowest:
            self.add_error("highest_max_bet", _UPSIDE_DOWN)
        for least, most in OWN_LIMITS.values():
            if (getattr(table, least) or 0) > (getattr(table, most) or table.max_bet):
                self.add_error(most, _UPSIDE_DOWN)

    def _check_supervisors(self, table: Table) -> None:
        """Refuse a limit that is moved out of the supervisors' range. One left outside may stay."""
        lowest, highest = table.supervisors_range
        moved = [getattr(table, name) for name in LIMITS if name in self.changed_data]
        if not all(lowest <= limit <= highest for limit in moved):
            message = _("The manager allows {range}.")
            self.add_error(None, message.format(range=_span(lowest, highest)))


class _VenueFilter(admin.RelatedFieldListFilter):
    """Offers the tables that have no venue under the name that their form gives that."""

    def choices(self, changelist: Any) -> Any:
        self.empty_value_display = escape(changelist.model_admin.with_no_venue())
        return super().choices(changelist)


@admin.register(Table)
class TableAdmin(SetUpAdmin[Table]):
    readers = (Role.AUDITOR,)
    writers = (Role.ADMIN, Role.MANAGER, Role.SUPERVISOR)
    form = TableForm
    table_column = "code"
    list_filter = ["venue"]
    list_display = ["code", "played", "seats", "limits", "cards", "training", "card"]
    list_select_related = ["rules", "game", "venue"]
    search_fields = ["code"]

    @admin.display(description=gettext_lazy("Rules"), ordering="rules")
    def played(self, table: Table) -> str:
        return str(table.rules or _("{game}, counted").format(game=table.game))

    @admin.display(description=gettext_lazy("where the cards come from"), ordering="cards_from")
    def cards(self, table: Table) -> str | None:
        return table.get_cards_from_display() if table.rules else None

    @admin.display(description=gettext_lazy("venue"), ordering="venue")
    def place(self, table: Table) -> str:
        return str(table.venue or self.with_no_venue())

    @admin.display(description=gettext_lazy("Limits"))
    def limits(self, table: Table) -> str:
        return _span(table.min_bet, table.max_bet)

    @admin.display(description=gettext_lazy("A supervisor's range"))
    def leeway(self, table: Table) -> str:
        return _span(*table.supervisors_range)

    @admin.display(description=gettext_lazy("Limits of other bets"))
    def other_limits(self, table: Table) -> str:
        amounts = {name: getattr(table, name) for name in OTHER_LIMITS}
        fields: Any = table._meta.get_field
        own = [f"{fields(name).verbose_name} {money(v)}" for name, v in amounts.items() if v]
        return _(", ").join(own) or self.get_empty_value_display()

    @admin.display(description=gettext_lazy("Rules card"))
    def card(self, table: Table) -> str | None:
        link = format_html('<a href="/rules/table/{}/">{}</a>', table.code, _("Show and print"))
        return link if table.rules else None

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        code, *others = self.list_display
        return [code, *["place"] * Venue.objects.exists(), *others]

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [("venue", _VenueFilter)] if scope_of(request).is_whole_house else []

    def with_no_venue(self) -> str:
        return House.current().name

    def has_add_permission(self, request: HttpRequest) -> bool:
        return holds(request, Role.ADMIN)

    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> list[Any]:
        is_manager = obj is None or holds(request, Role.MANAGER)
        limits = LIMITS if is_manager or holds(request, Role.SUPERVISOR) else ["limits"]
        others = {
            "fields": list(OWN_LIMITS.values()),
            "description": _(
                "For those that the rules offer. Empty is from one chip up to the "
                "table's maximum. A bet behind has the table's own limits."
            ),
        }
        leeway = [*RANGE * is_manager, *["leeway"] * (obj is not None)]
        # Django would show a read-only amount in minor units.
        hidden = [] if is_manager else [each.name for each in self.opts.fields if is_amount(each)]
        is_counted = obj is not None and obj.game_id is not None
        if is_counted:
            hidden += [*_OF_DEALING, *["rules"] * (not is_manager)]
        elif not is_manager:
            hidden.append("game")

        def section(names: list[str]) -> dict[str, list[str]]:
            return {"fields": [name for name in names if name not in hidden]}

        other_bets = others if is_manager else {"fields": ["other_limits"]}
        venue = "venue" if holds(request, Role.ADMIN) else "place"
        return [
            (None, {"fields": ["code", *[venue] * Venue.objects.exists(), "training"]}),
            (_("Game"), section(self.columns_except(*_PLACED))),
            (_("Mistakes"), section(_MISTAKES)),
            (_("Limits"), {"fields": [*limits, *leeway]}),
            *[(_("Limits of other bets"), other_bets)] * (not is_counted),
            (_("Payments"), section(_CASH)),
            (_("Equipment"), section(_EQUIPMENT)),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Table | None = None) -> list[str]:
        if obj is None:
            return []
        managers = [*self.columns_except(*_PLACED), *_MISTAKES, *_CASH]
        game = [] if holds(request, Role.MANAGER) else managers
        equipment = [] if holds(request, Role.ADMIN) else [*_EQUIPMENT, "place"]
        return ["code", "training", "limits", "leeway", "other_limits", *game, *equipment]

    def formfield_for_dbfield(
        self, db_field: Any, request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        texts = {"label": db_field.verbose_name.capitalize(), "help_text": db_field.help_text}
        if db_field.name == "code":
            return CodeField(**texts)
        if db_field.name == "rules":
            return forms.ModelChoiceField(
                RuleSet.newest(), empty_label="-", required=False, **texts
            )
        if db_field.name == "game":
            return GameField()
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:  # a shift was opened just after the form was checked
            messages.error(request, message_of(refusal))
            return redirect(request.path)

    def save_model(self, request: HttpRequest, obj: Table, form: TableForm, change: bool) -> None:
        saving.save_table(obj, staff_of(request))
        venues.tell_of_lowered(request, saving.lower_to_caps(staff_of(request)))
        warn_of_missing_chips(request, [obj])
        tell_of_waiting_rules(request, [obj])
        lowest, highest = obj.supervisors_range
        if obj.min_bet < lowest or obj.max_bet > highest:
            message = _(
                "The limits, {limits}, go outside a supervisor's range of {range}. "
                "They stay until someone moves them."
            )
            messages.warning(
                request, message.format(limits=self.limits(obj), range=self.leeway(obj))
            )
