"""Staff: their roles, passwords and PINs."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from tables.admin.base import RoleAdmin
from tables.floor.house import saving
from tables.models import Role, Staff
from tables.models.staff import BACK_OFFICE
from tables.pages import two_step
from tables.pages.base import staff_of

_SECRET = forms.PasswordInput(attrs={"autocomplete": "new-password"})


class StaffForm(forms.ModelForm[Staff]):
    roles = forms.MultipleChoiceField(choices=Role.choices, widget=forms.CheckboxSelectMultiple)
    new_password = forms.CharField(
        required=False,
        strip=False,
        widget=_SECRET,
        help_text="For the back office. Leave it empty to keep the present one.",
    )
    new_pin = forms.RegexField(
        r"^[0-9]{4,12}\Z",
        label="New PIN",
        required=False,
        widget=_SECRET,
        error_messages={"invalid": "A PIN has 4 to 12 digits."},
        help_text="For the table. Leave it empty to keep the present one.",
    )
    end_two_step = forms.BooleanField(
        label="Switch two-step sign-in off", required=False, help_text="For a lost phone."
    )

    class Meta:
        model = Staff
        fields = ["name", "username", "roles", "number", "language", "is_active"]

    def clean_new_password(self) -> str:
        password: str = self.cleaned_data["new_password"]
        if password:
            validate_password(password, self.instance)
        return password

    def clean(self) -> dict[str, Any]:
        super().clean()
        data, staff = self.cleaned_data, self.instance
        roles = set(data.get("roles", ()))
        if Role.DEALER in roles:
            if data.get("number", "") is None:
                self.add_error("number", "A dealer signs in with a staff number.")
            if data.get("new_pin") == "" and not staff.pin:
                self.add_error("new_pin", "A dealer signs in with a PIN.")
        if roles & BACK_OFFICE and data.get("new_password") == "" and not staff.password:
            self.add_error("new_password", "These roles sign in here, with a password.")
        stays_admin = Role.ADMIN in roles and data.get("is_active")
        admins = Staff.objects.filter(is_active=True, roles__contains=[Role.ADMIN])
        if not stays_admin and not admins.exclude(pk=staff.pk).exists():
            raise forms.ValidationError("The house needs one active admin. Appoint another first.")
        return data


@admin.register(Staff)
class StaffAdmin(RoleAdmin[Staff]):
    readers = (Role.AUDITOR,)
    writers = (Role.ADMIN,)
    form = StaffForm
    list_display = ["name", "username", "number", "roles", "is_active", "last_login"]
    list_filter = ["is_active"]
    search_fields = ["name", "username", "number"]

    def get_fields(self, request: HttpRequest, obj: Staff | None = None) -> list[Any]:
        secrets = (
            ["new_password", "new_pin", "end_two_step"]
            if self.has_change_permission(request)
            else []
        )
        return [*StaffForm.Meta.fields, *secrets]

    def save_model(self, request: HttpRequest, obj: Staff, form: StaffForm, change: bool) -> None:
        if password := form.cleaned_data["new_password"]:
            obj.set_password(password)
        if pin := form.cleaned_data["new_pin"]:
            obj.set_pin(pin)
        saving.save_staff(obj, staff_of(request))
        if form.cleaned_data["end_two_step"]:
            two_step.switch_off(obj, staff_of(request))
        if obj == request.user:
            update_session_auth_hash(request, obj)
