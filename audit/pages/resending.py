"""No form acts twice, whether by a double click, a reload or the browser's Back.

Django masks its CSRF token afresh each time that it draws a page. So the same token with the same
answers is the same form sent again, and no page needs a field of its own for this.
"""

import hashlib
import time
from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from audit.models import SentForm

Handler = Callable[[HttpRequest], HttpResponse]
REMEMBERED = timedelta(days=7)
PATIENCE = 5  # seconds that a second click waits to hear where the first one led


def each_form_once(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        token = request.POST.get("csrfmiddlewaretoken", "")
        if len(token) != CSRF_TOKEN_LENGTH or not request.user.is_authenticated:
            return get_response(request)
        digest = _digest(request)
        sent, deadline = SentForm.objects.filter(pk=digest), time.monotonic() + PATIENCE
        while not _claim(digest):
            led_to = sent.values_list("led_to", flat=True).first()
            if led_to or time.monotonic() > deadline:
                messages.info(request, _("That form was sent twice. Only the first time counted."))
                return HttpResponseRedirect(led_to or request.get_full_path())
            time.sleep(0.05)
        response = get_response(request)
        # A page that has acted leads on. One that answers in place is asking or refusing.
        if isinstance(response, HttpResponseRedirect):
            sent.update(led_to=response.url)
        else:
            sent.delete()
        return response

    return middleware


def _digest(request: HttpRequest) -> str:
    """Keyed, because a form may hold a PIN."""
    files = []
    for name, (*_others, upload) in request.FILES.lists():
        files.append((name, upload.name, hashlib.sha256(upload.read()).hexdigest()))
        upload.seek(0)
    parts = request.user.pk, request.get_full_path(), sorted(request.POST.lists()), files
    return salted_hmac("sent-form", ascii(parts), algorithm="sha256").hexdigest()


def _claim(digest: str) -> bool:
    SentForm.objects.filter(sent__lt=timezone.now() - REMEMBERED).delete()
    try:
        with transaction.atomic():
            SentForm.objects.create(digest=digest)
    except IntegrityError:
        return False
    return True
