"""Every route."""

from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import include, path, re_path
from django.views.decorators.cache import cache_page
from django.views.generic import RedirectView
from django_otp.plugins.otp_totp.models import TOTPDevice
from drf_spectacular.views import SpectacularSwaggerSplitView

from audit import urls as audit_urls
from casino.demo import signing_in
from casino.server.health import failed_page, healthz
from casino.server.metrics import MetricsView
from tables.api.base import SchemaView
from tables.api.problems import no_such_route
from tables.pages import forbidden, trust
from tables.pages.two_step import SignInForm

admin.site.unregister([Group, TOTPDevice])  # roles and a page of our own take their places
admin.site.login_form = SignInForm
admin.site.index_template = admin.site.app_index_template = "admin/core/shell/first_page.html"

handler400 = trust.bad_request
handler403 = forbidden.page
handler500 = failed_page

urlpatterns = [
    path("api/v1/", include("tables.api.urls")),
    path("api/v1/", include(audit_urls.routes)),
    path("api/v1/schema/", cache_page(600)(SchemaView.as_view()), name="schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    re_path(r"^api/v1/", no_such_route),
    path("", include("tables.pages.urls")),
    path("", include(audit_urls)),
    path("healthz", healthz),
    path("metrics", MetricsView.as_view()),
    path("admin/login/", signing_in.page),  # Django's own, which offers the roles in the demo
    path("admin/", admin.site.urls),
    path("", RedirectView.as_view(pattern_name="admin:index")),
]
