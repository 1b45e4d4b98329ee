"""The inbox's pages."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tables.models.staff import BACK_OFFICE
from tables.pages.base import for_roles, render


@for_roles(*BACK_OFFICE)
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "inbox/page", title=_("Inbox"))
