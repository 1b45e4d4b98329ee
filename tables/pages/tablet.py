"""The dealer's screen. The page is only a shell: everything on it comes through the API."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from tables.models import House

_FILES = Path(__file__).parent.parent / "static" / "tablet"
_FELT = "#0a2a21"


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "floor/tablet.html", {"house": House.current(), "colour": _FELT})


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
    """Served from here, since a worker may look after only its own folder."""
    files = [static(f"tablet/{file.name}") for file in sorted(_FILES.iterdir())]
    context = {"files": [reverse("tablet"), static("office/icon.svg"), *files]}
    return render(request, "floor/worker.js", context, content_type="text/javascript")
