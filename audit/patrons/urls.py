"""The patrons' routes and pages."""

from django.urls import path, register_converter
from django.urls.converters import StringConverter

from audit.core.report_view import by_name
from audit.patrons.api import money as money_api
from audit.patrons.api import register as register_api
from audit.patrons.api import visits, watching
from audit.patrons.views import money, privacy, register, reports


class Card(StringConverter):
    regex = r"[^/^]*\^[^^]*\^[^/]*|[^/]+"  # a swipe has a name such as ^TEST/TEN^ in it


register_converter(Card, "card")

routes = [
    path("patrons/", register_api.PatronsView.as_view()),
    path("patrons/<card:card>/", register_api.PatronView.as_view()),
    path("patrons/<card:card>/merge/", register_api.MergeView.as_view()),
    path("patrons/<card:card>/unmerge/", register_api.UnmergeView.as_view()),
    path("patrons/<card:card>/export/", register_api.ExportView.as_view()),
    path("patrons/<card:card>/erase/", register_api.EraseView.as_view()),
    path("patrons/<card:card>/cash/", money_api.CashView.as_view()),
    path("patrons/<card:card>/buy-ins/", money_api.NamingView.as_view()),
    path("patrons/<card:card>/notes/", watching.NotesView.as_view()),
    path("patrons/<card:card>/watch/", watching.WatchFlagView.as_view()),
    path("visits/", visits.VisitsView.as_view()),
    path("patron-alerts/", money_api.WatchView.as_view()),
    path("patron-reports/<slug:name>/", money_api.PatronReportApiView.as_view()),
    path("cash-cases/<id:id>/close/", money_api.CloseCaseView.as_view()),
    path("markers/<id:number>/", money_api.MarkerView.as_view()),
]
urlpatterns = [
    path("patrons/<id:id>/", register.patron, name="patron"),
    path("patrons/<id:id>/privacy/", privacy.patron, name="patron-privacy"),
    path("staff/<id:id>/privacy/", privacy.staff, name="staff-privacy"),
    path("patrons/file/", reports.PatronListView.as_view(), name="patrons-file"),
    path("patrons/table/<code:table>/", register.seats, name="seats"),
    path("patrons/reports/<slug:name>/", by_name(reports.REPORTS), name="patron-report"),
    path("patrons/buy-ins/", money.name_buy_ins, name="name-buy-ins"),
    path("patrons/cases/", money.cash_cases, name="cash-cases"),
    path("cage/cash/", money.cage_cash, name="cage-cash"),
    path("markers/<id:number>/", money.marker, name="marker"),
]
