"""The dealer's screen. The page is only a shell: everything on it comes through the API."""

from functools import cache

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation.trans_real import DjangoTranslation
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from tables.api.basis import STATIC, copy_digest
from tables.floor.access.pairing import LIFETIME
from tables.models import House
from tables.pages import trust

_FOLDERS = ("tablet", "blackjack")
_FELT = "#0a2a21"


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = {"house": House.current(), "colour": _FELT, "words": _words(), "copy": copy_digest()}
    return render(request, "floor/tablet.html", context)


@cache
def _words() -> dict[str, object]:
    """Return the tablet's texts in every language, so that a new dealer needs no request."""
    words: dict[str, object] = {}
    for language, _ in settings.LANGUAGES:
        catalog = JavaScriptCatalog()
        folders = [str(path) for path in settings.LOCALE_PATHS]
        catalog.translation = DjangoTranslation(language, "djangojs", localedirs=folders)
        words[language] = catalog.get_catalog()
    return words


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icon = {"src": static("office/icon.svg"), "sizes": "any", "type": "image/svg+xml"}
    app = {
        "name": "Pitbook",
        "start_url": reverse("tablet"),
        "display": "fullscreen",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": [icon],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the tablet's service worker, which has to come from the folder that it controls."""
    found = sorted(file for folder in _FOLDERS for file in (STATIC / folder).rglob("*.*"))
    files = [static(file.relative_to(STATIC).as_posix()) for file in found]
    context = {
        "files": [reverse("tablet"), static("office/icon.svg"), *files],
        "copy": copy_digest(),
    }
    return render(request, "floor/worker.js", context, content_type="text/javascript")


def pairing_context(request: HttpRequest, code: str) -> dict[str, object]:
    origin = trust.address_for_devices(request)
    address, trust_link = origin + reverse("tablet"), origin + reverse("trust")
    link = f"{address}#pair={code}"  # after the #, so that no log ever holds it
    return {
        "code": code,
        "address": address,
        "link": link,
        "qr": _qr(link) if settings.NAME_FOR_DEVICES else None,
        "minutes": LIFETIME.seconds // 60,
        "fingerprint": trust.own_fingerprint(),
        "trust_link": trust_link,
        "trust_qr": _qr(trust_link),
    }


def _qr(link: str) -> str:
    return segno.make(link).svg_data_uri(scale=6, light="#fff")
