"""Staff: their roles, passwords and PINs."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tables.admin.stale import SetUpAdmin, SetUpForm
from tables.floor.access import passwords, pins
from tables.floor.house import saving
from tables.models import Role, Staff, Venue
from tables.models.staff import AT_VENUES, BACK_OFFICE
from tables.pages import two_step
from tables.pages.base import staff_of
from tables.pages.confirming import confirm
from tables.pages.fields import DayField
from tables.wording.messages import together

# A form that comes back with a question keeps these, or its next save would leave them out.
_SECRET = forms.PasswordInput(attrs={"autocomplete": "new-password"}, render_value=True)


class StaffForm(SetUpForm[Staff]):
    roles = forms.MultipleChoiceField(
        label=_("Roles"), choices=Role.choices, widget=forms.CheckboxSelectMultiple
    )
    venues = forms.TypedMultipleChoiceField(
        label=_("Only at these venues"),
        choices=lambda: list(Venue.objects.values_list("pk", "name")),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("For a supervisor or a manager. With none ticked, the whole house."),
    )
    licence_until = DayField.standing_for(Staff._meta.get_field("licence_until"))
    new_password = forms.CharField(
        label=_("New password"),
        required=False,
        strip=False,
        widget=_SECRET,
        help_text=_("For the back office. Leave it empty to keep the present one."),
    )
    new_pin = forms.RegexField(
        r"^[0-9]{4,12}\Z",
        label=_("New PIN"),
        required=False,
        widget=_SECRET,
        error_messages={"invalid": _("A PIN has 4 to 12 digits.")},
        help_text=_("For the table. Leave it empty to keep the present one."),
    )
    end_two_step = forms.BooleanField(
        label=_("Switch two-step sign-in off"), required=False, help_text=_("For a lost phone.")
    )

    class Meta:
        model = Staff
        fields = [
            "name",
            "username",
            "roles",
            "venues",
            "number",
            "licence",
            "licence_until",
            "language",
            "is_active",
        ]

    def clean_new_password(self) -> str:
        password: str = self.cleaned_data["new_password"]
        if password:
            validate_password(password, self.instance)
        return password

    def clean(self) -> dict[str, Any]:
        super().clean()
        data, staff = self.cleaned_data, self.instance
        roles = set(data.get("roles", ()))
        if data.get("venues") and (roles - AT_VENUES or roles == {Role.DEALER}):
            self.add_error("venues", _("Only a supervisor or a manager can be limited to venues."))
        if Role.DEALER in roles:
            if data.get("number", "") is None:
                self.add_error("number", _("A dealer signs in with a staff number."))
            if data.get("new_pin") == "" and not staff.pin:
                self.add_error("new_pin", _("A dealer signs in with a PIN."))
        if roles & BACK_OFFICE and data.get("new_password") == "" and not staff.password:
            self.add_error("new_password", _("These roles sign in here, with a password."))
        stays_admin = Role.ADMIN in roles and data.get("is_active")
        admins = Staff.objects.filter(is_active=True, roles__contains=[Role.ADMIN])
        if not stays_admin and not admins.exclude(pk=staff.pk).exists():
            raise forms.ValidationError(
                _("The house needs one active admin. Appoint another first.")
            )
        if not self.errors and self._makes_supervisor_without_pin():
            message = _(
                "Without a staff number and a PIN, a supervisor can neither open a shift "
                "nor approve anything on a table's tablet."
            )
            confirm(self, [str(message)])
        return data

    def _makes_supervisor_without_pin(self) -> bool:
        data, staff = self.cleaned_data, self.instance
        was_one = staff.holds(Role.SUPERVISOR) and not (staff.number and staff.pin)
        has_pin = data["number"] and (data["new_pin"] or staff.pin)
        return Role.SUPERVISOR in data["roles"] and data["is_active"] and not (has_pin or was_one)


@admin.register(Staff)
class StaffAdmin(SetUpAdmin[Staff]):
    readers = (Role.AUDITOR,)
    writers = (Role.ADMIN,)
    form = StaffForm
    list_display = ["name", "username", "number", "roles_held", "is_active", "last_login"]
    list_filter = ["is_active"]
    search_fields = ["name", "username", "number"]

    @admin.display(description=_("Roles"), ordering="roles")
    def roles_held(self, staff: Staff) -> str:
        return together(staff.role_names)

    def get_fields(self, request: HttpRequest, obj: Staff | None = None) -> list[Any]:
        fields = StaffForm.Meta.fields
        if not (self.has_change_permission(request) and Venue.objects.exists()):
            fields = [name for name in fields if name != "venues"]
        if not self.has_change_permission(request):
            return ["roles_held" if name == "roles" else name for name in fields]
        return [*fields, "new_pin", "new_password", *["end_two_step"] * (obj is not None)]

    def save_model(self, request: HttpRequest, obj: Staff, form: StaffForm, change: bool) -> None:
        if password := form.cleaned_data["new_password"]:
            obj.set_password(password)
        if pin := form.cleaned_data["new_pin"]:
            obj.set_pin(pin)
        saving.save_staff(obj, staff_of(request))
        if form.cleaned_data["end_two_step"]:
            two_step.switch_off(obj, staff_of(request))
        if password or form.cleaned_data["end_two_step"]:
            passwords.lift_lockout(obj)
        if pin:
            pins.lift_lockout(obj)
        if obj == request.user:
            update_session_auth_hash(request, obj)
