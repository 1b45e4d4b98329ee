"""Sending to a channel's address: an Apprise URL, or a mail address for the house's mail server.

A URL holds a secret, and a library's errors may quote it. So all that leaves here is yes or no.
"""

from typing import TYPE_CHECKING

from django.core.mail import EmailMessage
from django.core.validators import EmailValidator

from audit.inbox.messages import Text

if TYPE_CHECKING:
    from apprise import NotifyBase

MAIL = "Mail"
_TIMEOUT = 20  # seconds


def service_of(address: str) -> str | None:
    """Return the name of the service that an address is for, or None if it is for none."""
    if is_mail(address):
        return MAIL
    service = _service(address)
    return None if service is None else str(service.service_name)


def is_mail(address: str) -> bool:
    user, _at, domain = address.rpartition("@")
    checks = EmailValidator.user_regex.match(user), EmailValidator().validate_domain_part(domain)
    return all(checks) and "://" not in address


def send(address: str, text: Text) -> bool:
    """Send a message, and return whether its service took it."""
    from apprise import Apprise, NotifyFormat  # not before: most houses' processes never need it

    title = " ".join(text.title.split())
    try:
        if is_mail(address):
            return bool(EmailMessage(title, text.body, to=[address]).send())
        service = _service(address)
        return service is not None and bool(
            Apprise(service).notify(
                text.body, title, body_format=NotifyFormat.TEXT, timeout=_TIMEOUT
            )
        )
    except Exception:
        return False


def _service(address: str) -> "NotifyBase | None":
    from apprise import Apprise, AppriseAsset

    asset = AppriseAsset(app_id="Pitbook", app_desc="Pitbook", image_url_mask="", image_url_logo="")
    return Apprise.instantiate(address, asset=asset)
