"""The floor as a Django app."""

import zoneinfo
from importlib import import_module
from pkgutil import walk_packages

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

# Zones come only from the `tzdata` package. A machine's own may be years old, and two hosts of one
# house have to agree on the gaming day.
zoneinfo.reset_tzpath([])


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = _("Floor")

    def ready(self) -> None:
        from django.contrib.auth import signals

        from tables import floor
        from tables.floor.access import sign_ins

        # A kind of event is known once its class exists, and any stream may hold any of them.
        for module in walk_packages(floor.__path__, f"{floor.__name__}."):
            import_module(module.name)
        signals.user_logged_in.connect(sign_ins.succeeded)
        signals.user_login_failed.connect(sign_ins.failed)
