"""What the plain HTTP port runs beside TLS. It has no database, and takes no secret.

A browser keeps a tablet's waiting taps under the address where they were made, so only a page
from that very address can pass them on.
"""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import path, re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
settings.ROOT_URLCONF = __name__
settings.MIDDLEWARE = [
    "django.middleware.common.CommonMiddleware",  # it refuses a stranger's host name
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
]
application = get_wsgi_application()

from tables.api.problems import Problem  # noqa: E402 - Django has to be set up first
from tables.pages import trust  # noqa: E402


def refuse(request: HttpRequest) -> HttpResponse:
    """Answer 401, at which a tablet keeps its taps, stops sending its token and reloads."""
    message = f"Plain HTTP is not served. Use {trust.address_for_devices(request)}."
    return Problem(401, "tls-required", message).response()


def redirect_to_tls(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(f"{trust.address_for_devices(request)}{request.get_full_path()}")


handler400 = trust.bad_request
urlpatterns = [
    re_path(r"^(?:api/v1/|metrics$)", refuse),
    path("table/", trust.leaving),
    path("trust/", trust.page),
    path("trust/pitbook.crt", trust.certificate, name="trust-certificate"),
    re_path("", redirect_to_tls),
]
