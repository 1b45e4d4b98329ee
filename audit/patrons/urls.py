"""The patrons' routes and pages."""

from django.urls import path

import tables.api.urls  # noqa: F401 - it registers the converters
from audit.patrons import api, money_api, money_pages, pages, privacy_pages

routes = [
    path("patrons/", api.PatronsView.as_view()),
    path("patrons/<str:card>/", api.PatronView.as_view()),
    path("patrons/<str:card>/merge/", api.MergeView.as_view()),
    path("patrons/<str:card>/unmerge/", api.UnmergeView.as_view()),
    path("patrons/<str:card>/export/", api.ExportView.as_view()),
    path("patrons/<str:card>/erase/", api.EraseView.as_view()),
    path("patrons/<str:card>/cash/", money_api.CashView.as_view()),
    path("patrons/<str:card>/buy-ins/", money_api.NamingView.as_view()),
    path("patron-alerts/", money_api.WatchView.as_view()),
    path("patron-reports/<slug:name>/", money_api.ReportView.as_view()),
    path("cash-cases/<id:id>/close/", money_api.CloseCaseView.as_view()),
    path("markers/<id:number>/", money_api.MarkerView.as_view()),
]
urlpatterns = [
    path("patrons/<id:id>/", pages.patron, name="patron"),
    path("patrons/<id:id>/privacy/", privacy_pages.patron, name="patron-privacy"),
    path("staff/<id:id>/privacy/", privacy_pages.staff, name="staff-privacy"),
    path("patrons/file/", pages.file, name="patrons-file"),
    path("patrons/table/<code:table>/", pages.seats, name="seats"),
    path("patrons/reports/<slug:name>/", pages.report, name="patron-report"),
    path("patrons/buy-ins/", money_pages.name_buy_ins, name="name-buy-ins"),
    path("patrons/cases/", money_pages.cash_cases, name="cash-cases"),
    path("cage/cash/", money_pages.cage_cash, name="cage-cash"),
    path("markers/<id:number>/", money_pages.marker, name="marker"),
]
