"""The search box's results, the page of a background job, and the imports."""

from django.urls import path

from audit.core import views
from audit.core.imports import api as import_api
from audit.core.imports import views as import_views
from audit.core.imports.importer import Importer
from audit.core.shell import search
from tables.pages.base import for_roles

routes = [path("imports/<slug:kind>/", import_api.ImportView.as_view())]
urlpatterns = [
    *(
        path(
            f"imports/{kind}/",
            for_roles(*importer.roles)(import_views.page),
            {"importer": importer},
            f"import-{kind}",
        )
        for kind, importer in Importer.kinds().items()
    ),
    path("search/", search.page, name="search"),
    path("errands/<uuid:id>/", views.page, name="background-job"),
]
