"""The floor's pages."""

from django.urls import path

from tables.pages import language, opening, password, pit, tablet, trust, two_step

urlpatterns = [
    path("table/", tablet.page, name="tablet"),
    path("table/manifest.json", tablet.manifest, name="tablet-manifest"),
    path("table/worker.js", tablet.service_worker),
    path("table/move/", trust.arriving),
    path("trust/", trust.page, name="trust"),
    path("trust/pitbook.crt", trust.certificate, name="trust-certificate"),
    path("language/", language.page, name="language"),
    path("two-step/", two_step.page, name="two-step"),
    path("admin/password_change/", password.page),  # in place of Django's, which records nothing
    path("pit/", pit.page, name="pit"),
    path("pit/breaks/<id:noticed>/", pit.checked, name="pit-checked"),
    path("pit/<code:table>/open/", opening.page, name="pit-open"),
    path("pit/<code:table>/answer/", pit.answer, name="pit-answer"),
    path("pit/<code:table>/spare/", pit.spare, name="pit-spare"),
]
