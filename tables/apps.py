"""The floor as a Django app."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = _("Floor")

    def ready(self) -> None:
        from django.contrib.auth import signals

        from tables.floor import sign_ins

        signals.user_logged_in.connect(sign_ins.succeeded)
        signals.user_login_failed.connect(sign_ins.failed)
