"""Pages in the admin's frame."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse


def render(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    shared = admin.site.each_context(request)
    return TemplateResponse(request, f"admin/{template}.html", shared | context)
