"""The list of dealers, and each one's page."""

from django.http import Http404
from django.utils.translation import gettext_lazy

from audit.core.documents.document import Document
from audit.core.period_form import QuarterForm
from audit.core.visible_staff import staff_at
from audit.shifts.public import ReportOnShifts
from audit.staff import dealer_list
from audit.staff.dealer_page import DealerPage
from tables.models import Staff
from tables.pages.base import ForOtherVenues


class DealersView(ReportOnShifts):
    name, title = "dealers", gettext_lazy("Dealers")

    def document(self, in_full: bool = False) -> Document:
        return dealer_list.document(self.period)


class DealersPage(DealersView):
    """The page opens on enough weeks to compare by. The API's route is for today unless told."""

    form_class = QuarterForm


class DealerView(ReportOnShifts):
    title, form_class = gettext_lazy("Dealer"), QuarterForm

    def document(self, in_full: bool = False) -> Document:
        dealer = Staff.objects.filter(pk=self.path["id"]).first()
        if dealer is None:
            raise Http404("There is no such dealer.")
        if not staff_at(self.reader.scope).filter(pk=dealer.pk).exists():
            raise ForOtherVenues
        return DealerPage(dealer, self.period, in_full).document()
