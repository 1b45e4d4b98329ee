"""Asking whether someone may open an address, so that no page offers a link that would refuse."""

from functools import lru_cache

from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, resolve

from tables.pages.base import Access, access_of

# Who may open a page does not depend on the numbers in its address, so like ones are resolved once.
_ONES = str.maketrans("023456789", "1" * 9)


def may_open(request: HttpRequest, url: str) -> bool:
    """Return whether the user's roles open this page. Its view still checks the venue of a row."""
    if (match := _resolved(url)) is None:
        return True
    if model_admin := getattr(match.func, "model_admin", None):
        adds = str(match.url_name).endswith("_add")
        check = model_admin.has_add_permission if adds else model_admin.has_view_permission
        return bool(check(request))
    access = access_of(match.func, **match.kwargs)
    return access is None or access.admits(request)


def first_open(request: HttpRequest, *urls: str) -> str:
    """Return the first of these addresses that the user may open, or nothing."""
    return next((url for url in urls if may_open(request, url)), "")


def access_at(url: str) -> Access | None:
    match = _resolved(url)
    return access_of(match.func, **match.kwargs) if match else None


def _resolved(url: str) -> ResolverMatch | None:
    return _match(url.partition("#")[0].partition("?")[0].translate(_ONES))


@lru_cache(maxsize=1024)
def _match(path: str) -> ResolverMatch | None:
    try:
        return resolve(path)
    except Resolver404:
        return None
