"""Bringing a device to the house's TLS address: trusting its certificate, and moving taps there."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.files.fingerprints import fingerprint


def address_for_devices(request: HttpRequest) -> str:
    """Return the one origin that every tablet is sent to, whichever the asker has used."""
    host, port = split_domain_port(request.get_host())
    scheme = request.scheme
    if settings.TLS_PORT and not settings.BEHIND_PROXY:
        scheme, port = "https", port if request.is_secure() else str(settings.TLS_PORT)
    return f"{scheme}://{settings.NAME_FOR_DEVICES or host}{':' if port else ''}{port}"


def own_fingerprint() -> str:
    return fingerprint(settings.TLS_AUTHORITY) if settings.TLS_AUTHORITY else ""


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, DisallowedHost):
        return defaults.bad_request(request, exception)
    message = (
        "The house does not answer to this name. PITBOOK_ALLOWED_HOSTS lists those that it does."
    )
    return HttpResponse(message, "text/plain", 400)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    if not settings.TLS_AUTHORITY:
        raise Http404
    return render(request, "floor/trust.html", {"address": address_for_devices(request)})


@require_safe
def certificate(request: HttpRequest) -> HttpResponse:
    if not settings.TLS_AUTHORITY:
        raise Http404
    # An iPad installs it only if it is shown, and Android only if it is saved.
    is_android = "Android" in request.headers.get("User-Agent", "")
    kind = "application/octet-stream" if is_android else "application/x-x509-ca-cert"
    return HttpResponse(settings.TLS_AUTHORITY.read_bytes(), kind)


@require_safe
@never_cache
def leaving(request: HttpRequest) -> HttpResponse:
    """Show the page that sends a tablet from the plain address to the TLS one."""
    context = {
        "address": address_for_devices(request),
        "has_own_certificate": bool(settings.TLS_AUTHORITY),
    }
    return render(request, "floor/leaving.html", context)


@require_safe
def arriving(request: HttpRequest) -> HttpResponse:
    """Show the page that receives a tablet's waiting taps from `leaving`, which opened it."""
    if not settings.HTTP_PORT:
        raise Http404
    port = "" if settings.HTTP_PORT == 80 else f":{settings.HTTP_PORT}"
    origins = " ".join(f"http://{name}{port}" for name in settings.ALLOWED_HOSTS)
    response = render(request, "floor/arriving.html", {"origins": origins})
    response["Cross-Origin-Opener-Policy"] = "unsafe-none"
    return response
