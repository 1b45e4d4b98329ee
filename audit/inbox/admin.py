"""The inbox's set-up: each venue's thresholds, and the channels that reach people."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.validators import URLValidator
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.inbox import addresses, events, routing
from audit.inbox.views import channel_state
from audit.models import Channel, InboxThresholds
from tables.admin.stale import SetUpAdmin, SetUpForm
from tables.floor.house import saving
from tables.models import Role, Staff
from tables.models.staff import BACK_OFFICE
from tables.pages.base import staff_of
from tables.wording.money import money


def _amount_column(name: str) -> Any:
    column: Any = InboxThresholds._meta.get_field(name)

    @admin.display(description=column.verbose_name)
    def show(row: InboxThresholds) -> str:
        return "-" if getattr(row, name) is None else money(getattr(row, name))

    return show


class ThresholdsForm(SetUpForm[InboxThresholds]):
    pass


@admin.register(InboxThresholds)
class ThresholdsAdmin(SetUpAdmin[InboxThresholds]):
    readers = (Role.AUDITOR, Role.SUPERVISOR)
    writers = (Role.MANAGER,)
    by_venue = True
    form, change_form_template = ThresholdsForm, "admin/tables/change_form.html"
    list_display = ["__str__", *map(_amount_column, ("table_loss", "patron_win", "low_tray"))]
    lead = gettext_lazy(
        "These say when a loss, a win or a low tray reaches the inbox. "
        "Until you add some, they follow from each table's limits."
    )

    def save_model(
        self, request: HttpRequest, obj: InboxThresholds, form: Any, change: bool
    ) -> None:
        saving.save_row(events.ThresholdsSaved, obj, staff_of(request))


class _SiteValidator(URLValidator):
    host_re = r"[\w.-]+"  # a closed network's names need have no dot
    regex = rf"^https?://(?:{host_re}|{URLValidator.ipv6_re})(?::[0-9]{{1,5}})?/?\Z"


class ChannelForm(SetUpForm[Channel]):
    new_address = forms.CharField(
        label=gettext_lazy("Mail address or Apprise URL"),
        required=False,
        max_length=2000,
        widget=forms.PasswordInput({"autocomplete": "off", "size": 50, "dir": "ltr"}),
        help_text=gettext_lazy(
            "Such as name@example.com or ntfys://ntfy.example.com/topic. "
            "It is never shown again. Leave it empty to keep the one that is stored."
        ),
    )
    sends_test = forms.BooleanField(
        label=gettext_lazy("Send a test message"), required=False, initial=True
    )

    class Meta:
        widgets = {"site": forms.TextInput({"class": "vTextField", "dir": "ltr"})}

    def clean_site(self) -> str:
        site: str = self.cleaned_data["site"]
        _SiteValidator()(site)
        return site

    def clean_new_address(self) -> str:
        address: str = self.cleaned_data["new_address"]
        if (address or not self.instance.address) and not addresses.service_of(address):
            raise forms.ValidationError(_("That is neither a mail address nor an Apprise URL."))
        return address


@admin.register(Channel)
class ChannelAdmin(SetUpAdmin[Channel]):
    readers = (Role.AUDITOR,)
    writers = (Role.ADMIN,)
    form, change_form_template = ChannelForm, "admin/tables/change_form.html"
    list_display = ["staff", "service", "is_active", "state"]
    lead = gettext_lazy("A channel sends one person's inbox items to their phone or their mail.")
    list_select_related = ["staff"]

    @admin.display(description=gettext_lazy("Status"))
    def state(self, channel: Channel) -> str:
        return channel_state(channel)

    def get_fields(self, request: HttpRequest, obj: Channel | None = None) -> list[Any]:
        if not self.writes(request):
            return [*self.list_display]
        stored = ["service", "state"] if obj else []
        return ["staff", *stored, "new_address", "site", "is_active", "sends_test"]

    def get_readonly_fields(self, request: HttpRequest, obj: Channel | None = None) -> list[Any]:
        return ["staff", "service", "state"] if obj else []

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"site": request.build_absolute_uri("/")}

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        office = Staff.objects.filter(is_active=True, roles__overlap=list(BACK_OFFICE))
        return super().formfield_for_foreignkey(db_field, request, queryset=office, **kwargs)

    def save_model(self, request: HttpRequest, obj: Channel, form: Any, change: bool) -> None:
        if address := form.cleaned_data["new_address"]:
            obj.address, obj.service = address, addresses.service_of(address) or ""
            obj.version += 1
            obj.failures, obj.failing_since, obj.rests_until = 0, None, timezone.now()
        saving.save_row(events.ChannelSaved, obj, staff_of(request))
        if form.cleaned_data["sends_test"] and obj.is_active:
            routing.queue_test(obj)
