"""The sign-in page, where the demo also lets anyone in as any role with one click."""

from django.conf import settings
from django.contrib import admin, auth
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django_otp.plugins.otp_totp.models import TOTPDevice

from casino.demo import keys
from casino.home import Home
from tables.floor.house.saving import HouseFounded
from tables.models import HOUSE_STREAM, Event, House, Role, Staff

_WORK = {
    Role.MANAGER: _("Results, rules and limits"),
    Role.DEALER: _("The table's tablet"),
    Role.SUPERVISOR: _("The pit, live"),
    Role.CASHIER: _("Fills, credits and drops"),
    Role.AUDITOR: _("Sign-offs and disputes"),
    Role.SURVEILLANCE: _("Findings and rounds"),
    Role.COMPLIANCE: _("Cash cases and exclusions"),
    Role.ADMIN: _("Staff and devices"),
}


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    people = _on_offer()
    if "role" not in request.POST:
        offered = [(role, role.label, work) for role, work in _WORK.items() if role in people]
        return admin.site.login(request, {"demo_roles": offered, "is_bare": True})
    if (staff := people.get(request.POST["role"])) is None:
        raise PermissionDenied
    if not staff.is_staff:
        return redirect(_tablet())
    auth.login(request, staff, "django.contrib.auth.backends.ModelBackend")
    return redirect(LoginView(request=request).get_success_url())  # `next`, if it is one of ours


def _on_offer() -> dict[str, Staff]:
    """Return the demo's own person for each role, unless they have since turned on two steps."""
    if not _was_founded_as_a_demo():
        return {}
    guarded = TOTPDevice.objects.filter(confirmed=True).values("user")
    people = Staff.objects.filter(username__in=Role.values, is_active=True).exclude(pk__in=guarded)
    return {staff.username: staff for staff in people}


def _was_founded_as_a_demo() -> bool:
    """Ask the trail as well as the house's row, since nothing can change the trail."""
    if not House.current().demo:
        return False
    founding = Event.objects.filter(stream=HOUSE_STREAM, kind=HouseFounded.kind).order_by("seq")[0]
    return HouseFounded.of(founding.record).demo


def _tablet() -> str:
    """Return the address of the first table's screen, paired if this home has the demo's keys."""
    demo = keys.read(Home(settings.HOME))
    pairing = "#table={table}&token={token}".format(**demo["tables"][0]) if demo else ""
    return reverse("tablet") + pairing
