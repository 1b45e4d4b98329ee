"""The back office as a Django app."""

from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

# A kind of event is known once its class exists. These modules define the back office's.
_WITH_KINDS = (
    "cage.drops",
    "disputes.events",
    "exports.download",
    "months.admin",
    "reports.signing",
    "seals.operating",
)


class AuditConfig(AppConfig):
    name = "audit"
    verbose_name = _("Audit")

    def ready(self) -> None:
        for module in _WITH_KINDS:
            import_module(f"audit.{module}")
        from audit.patrons import admin, indexing  # noqa: F401 - it registers itself
        from audit.protection.events import FindingIndex
        from audit.search.duties import DutyIndex
        from audit.search.indexing import FOLLOWERS

        FOLLOWERS.extend([indexing.PatronIndex, FindingIndex, DutyIndex])
