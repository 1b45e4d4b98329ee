"""The back office as a Django app."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from audit import capabilities


class AuditConfig(AppConfig):
    name = "audit"
    verbose_name = _("Audit")

    def ready(self) -> None:
        # Each of these registers what it defines, as it is imported.
        for name in ("events", "index", "inbox", "jobs", "admin"):
            list(capabilities.modules(name))
