"""Signing in with a code from an authenticator app, for those who have set one up."""

import time
from base64 import b32encode
from typing import Any

import segno
from django import forms
from django.contrib import messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.signals import user_login_failed
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_otp.plugins.otp_totp.models import TOTPDevice

from tables.floor import book
from tables.floor.access.sign_ins import TwoStepSwitched
from tables.floor.kinds import Sender
from tables.models import Staff
from tables.models.staff import BACK_OFFICE
from tables.pages.base import for_roles, render, staff_of

_WRONG = gettext_lazy("Type the code that your authenticator app shows now.")


class CodeField(forms.CharField):
    widget = forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"})

    def to_python(self, value: Any) -> str:
        return "".join((super().to_python(value) or "").split())


@transaction.atomic
def _accepts(staff: Staff, code: str) -> bool:
    """Check a code against the clock as it now is, and use it up."""
    device = TOTPDevice.objects.select_for_update().get(user=staff)
    # Neither a learned drift nor the time of the last code may outlast a clock that was wrong.
    device.drift = 0
    if device.last_t > time.time() // device.step + device.tolerance:
        device.last_t = -1
    return bool(device.verify_token(code))


class SignInForm(AdminAuthenticationForm):
    code = CodeField(
        label=gettext_lazy("Code, if you use two steps"), required=False, max_length=12
    )

    def confirm_login_allowed(self, user: Any) -> None:
        super().confirm_login_allowed(user)
        has_app = TOTPDevice.objects.filter(user=user, confirmed=True).exists()
        if has_app and not _accepts(user, self.cleaned_data.get("code", "")):
            credentials = {"username": self.cleaned_data["username"]}
            user_login_failed.send(__name__, credentials=credentials, request=self.request)
            raise forms.ValidationError(_WRONG)


class CodeForm(forms.Form):
    code = CodeField(label=gettext_lazy("Code"), max_length=12)


def switch_off(staff: Staff, by: Staff) -> None:
    if TOTPDevice.objects.filter(user=staff).delete()[0]:
        book.enter_at_house(TwoStepSwitched(staff.pk, on=False), Sender(by.pk))


@for_roles(*BACK_OFFICE)
def page(request: HttpRequest) -> HttpResponse:
    """Switch two-step sign-in on or off. Either takes a code, so a failed scan locks nobody out."""
    staff, form = staff_of(request), CodeForm(request.POST or None)
    device = TOTPDevice.objects.get_or_create(user=staff, defaults={"confirmed": False})[0]
    if form.is_valid() and _accepts(staff, form.cleaned_data["code"]):
        if device.confirmed:
            switch_off(staff, staff)
            messages.success(request, _("Two-step sign-in is off."))
        else:
            TOTPDevice.objects.filter(pk=device.pk).update(confirmed=True)
            book.enter_at_house(TwoStepSwitched(staff.pk, on=True), Sender(staff.pk))
            messages.success(request, _("Two-step sign-in is on."))
        return redirect("admin:index")
    if form.is_valid():
        form.add_error("code", _WRONG)
    app = {}
    if not device.confirmed:
        qr = segno.make(device.config_url).svg_data_uri(scale=5, light="#fff")
        app = {"link": device.config_url, "qr": qr, "key": b32encode(device.bin_key).decode()}
    return render(request, "tables/two_step", title=_("Two-step sign-in"), form=form, **app)
