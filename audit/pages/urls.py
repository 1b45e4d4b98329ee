"""The back office's pages."""

from django.urls import path

from audit.pages import cage, drops, errands, reports, review, rules_card, staff_file, tray

urlpatterns = [
    path("reports/", reports.page, name="reports"),
    path("reports/sign/", reports.sign_day, name="sign-day"),
    path("reports/<slug:name>/", reports.page, name="report"),
    path("errands/<uuid:id>/", errands.page, name="errand"),
    path("staff/import/", staff_file.page, name="import-staff"),
    path("review/", review.page, name="review"),
    path("review/past/", review.history, name="past-reviews"),
    path("cage/", cage.page, name="cage"),
    path("cage/drop/", drops.drop, name="drop"),
    path("cage/import/", drops.import_drops, name="import-drops"),
    path("cage/slips/<id:number>/", cage.slip, name="slip"),
    path("rules/<id:id>/", rules_card.page),
    path("rules/table/<code:table>/", rules_card.page),
    path("tray/table/<code:table>/", tray.latest),
    path("tray/<id:shift>/", tray.page, name="tray"),
]
