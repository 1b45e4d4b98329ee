"""The floor's pages."""

from django.urls import path

from tables.pages import language, pit, tablet, two_step

urlpatterns = [
    path("table/", tablet.page, name="tablet"),
    path("table/manifest.json", tablet.manifest, name="tablet-manifest"),
    path("table/worker.js", tablet.service_worker),
    path("language/", language.page, name="language"),
    path("two-step/", two_step.page, name="two-step"),
    path("pit/", pit.page, name="pit"),
    path("pit/<code:table>/answer/", pit.answer, name="pit-answer"),
    path("pit/<code:table>/spare/", pit.spare, name="pit-spare"),
]
