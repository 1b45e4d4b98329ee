"""A form acts exactly once, whether it is sent again by a double click, a reload or Back.

Django masks its CSRF token afresh each time that it draws a page. So the same token with the same
answers is the same form sent again, and no page needs a field of its own for this. The row that
marks a form as sent commits with whatever its view writes, so a crash leaves both or neither.
"""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.urls import resolve
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from audit.core import indexing
from audit.models import SentForm

Handler = Callable[[HttpRequest], HttpResponse]
View = TypeVar("View", bound=Callable[..., Any])
REMEMBERED = timedelta(days=7)


def commits_in_steps(view: View) -> View:
    """Mark a view that is too long for one transaction, and that is harmless to repeat."""
    vars(view)["commits_in_steps"] = True
    return view


def each_form_once(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        token = request.POST.get("csrfmiddlewaretoken", "")
        if len(token) != CSRF_TOKEN_LENGTH or not request.user.is_authenticated:
            return get_response(request)
        if hasattr(resolve(request.path_info).func, "commits_in_steps"):
            return get_response(request)
        indexing.keep_up()  # which the view cannot do inside the transaction
        with transaction.atomic():
            # A second click waits here until the first has committed or failed.
            marks = SentForm.objects.select_for_update()
            mark, _is_new = marks.get_or_create(digest=_digest(request))
            if mark.led_to:
                messages.info(request, _("That form was sent twice. Only the first time counted."))
                return HttpResponseRedirect(mark.led_to)
            told_before = len(_messages(request))
            response = get_response(request)
            if response.status_code >= 500:
                transaction.set_rollback(True)
            # A page that has acted leads on, with no error. Any other was asking or refusing.
            elif isinstance(response, HttpResponseRedirect) and not any(
                each.level == messages.ERROR for each in _messages(request)[told_before:]
            ):
                mark.led_to = response.url
                mark.save()
            return response

    return middleware


def _messages(request: HttpRequest) -> list[Any]:
    """Return the messages that wait for this user, without using them up."""
    storage: Any = messages.get_messages(request)
    was_used, waiting = storage.used, list(storage)
    storage.used = was_used
    return waiting


def _digest(request: HttpRequest) -> str:
    """Return a digest of the form as it was sent. It is keyed, because a form may hold a PIN."""
    files = []
    for name, (*_others, upload) in request.FILES.lists():
        files.append((name, upload.name, hashlib.sha256(upload.read()).hexdigest()))
        upload.seek(0)
    parts = request.user.pk, request.get_full_path(), sorted(request.POST.lists()), files
    return salted_hmac("sent-form", ascii(parts), algorithm="sha256").hexdigest()


def forget_old_forms() -> None:
    SentForm.objects.filter(sent__lt=timezone.now() - REMEMBERED).delete()
