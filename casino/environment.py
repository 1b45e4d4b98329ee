"""Every setting that the environment can give. A value that cannot be understood is refused."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from email.utils import parseaddr
from ipaddress import ip_address
from pathlib import Path
from typing import TypeVar

from click import ClickException

T = TypeVar("T")

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_PREFIX = "PITBOOK_"
_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
_HOST_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,62}(\.[a-z0-9][a-z0-9-]{0,62})*")


class Environment:
    """The settings as they are now. A variable that is empty counts as not set."""

    def __init__(self) -> None:
        self._known: list[str] = []
        read = self._read

        self.home = read("PITBOOK_HOME", _folder)
        self.seals = read("PITBOOK_SEALS", _absolute_folder)
        self.seals_copy = read("PITBOOK_SEALS_COPY", _absolute_folder)
        self.backups = read("PITBOOK_BACKUPS", _absolute_folder)
        self.backups_kept = read("PITBOOK_BACKUPS_KEPT", _number(1, 10_000))
        self.archive = read("PITBOOK_ARCHIVE", _folder)
        self.cache = read("PITBOOK_CACHE", _absolute_folder)

        self.database_url = read("DATABASE_URL", _database_url)
        self.owner_database_url = read("PITBOOK_OWNER_DATABASE_URL", _database_url)
        self.standby_url = read("PITBOOK_STANDBY_DATABASE_URL", _database_url)
        self.system_postgres = read("PITBOOK_SYSTEM_POSTGRES", _switch) is not False
        self.broker_url = read("CELERY_BROKER_URL", _broker_url)
        self.secret_key = read("PITBOOK_SECRET_KEY", str)
        self.logs_json = read("PITBOOK_LOG", _one_of("json", "plain")) == "json"

        self.host_names = read("PITBOOK_ALLOWED_HOSTS", _host_names) or ()
        self.behind_proxy = bool(read("PITBOOK_TLS", _one_of("proxy")))
        self.hsts_days = read("PITBOOK_HSTS_DAYS", _number(0, 3650))
        self.web_workers = read("PITBOOK_WEB_WORKERS", _number(1, 256))
        self.job_seconds = read("PITBOOK_JOB_SECONDS", _number(1, 10)) or 10
        self.throttle = read("PITBOOK_THROTTLE", _switch) is not False

        self.email_host = read("PITBOOK_EMAIL_HOST", _mail_host) or "localhost"
        self.email_port = read("PITBOOK_EMAIL_PORT", _number(1, 65535)) or 25
        self.email_user = read("PITBOOK_EMAIL_HOST_USER", str) or ""
        self.email_password = read("PITBOOK_EMAIL_HOST_PASSWORD", str) or ""
        self.email_from = read("PITBOOK_EMAIL_FROM", _mailbox) or "pitbook@localhost"
        self.email_tls = self._email_tls(read("PITBOOK_EMAIL_USE_TLS", _switch))

        # `serve` and `run web` tell their own web servers these.
        self.office_socket = read("PITBOOK_OFFICE_SOCKET", str) or ""
        self.served_tls_port = read("PITBOOK_SERVED_TLS_PORT", _number(1, 65535))
        self.served_http_port = read("PITBOOK_SERVED_HTTP_PORT", _number(1, 65535))
        self.served_authority = read("PITBOOK_SERVED_AUTHORITY", _absolute_folder)

        self._refuse_misspellings()

    def _read(self, name: str, parse: Callable[[str], T]) -> T | None:
        self._known.append(name)
        text = os.environ.get(name)
        try:
            return parse(text) if text else None
        except ValueError as error:
            shown = "" if name.endswith("_URL") else f" is {text!r}, but it"  # never a password
            raise ClickException(f"{name}{shown} must be {error}.") from None

    def _email_tls(self, chosen: bool | None) -> bool:
        leaves_machine = not is_loopback(self.email_host)
        if chosen is False and leaves_machine and self.email_password:
            raise ClickException(
                "PITBOOK_EMAIL_USE_TLS is off, so the mail password would be sent in the clear."
            )
        return leaves_machine if chosen is None else chosen

    def _refuse_misspellings(self) -> None:
        """Refuse a misspelt name. Others pass, as container platforms set some with our prefix."""
        known = [name.removeprefix(_PREFIX) for name in self._known]
        for name in os.environ:
            if name.startswith(_PREFIX) and name not in self._known:
                for meant in get_close_matches(name.removeprefix(_PREFIX), known, 1, 0.84):
                    meant = meant if meant in self._known else _PREFIX + meant
                    raise ClickException(f"There is no setting {name}. Did you mean {meant}?")


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host.strip("[]")).is_loopback
    return host.lower() == "localhost"


def host_name(text: str) -> str | None:
    """Return a name or an address as a URL spells it, or None if the text is neither."""
    with suppress(ValueError):
        address = ip_address(text.strip("[]").partition("%")[0])
        return f"[{address}]" if address.version == 6 else str(address)
    name = text.lower().removesuffix(".")
    return name if _HOST_NAME.fullmatch(name) else None


def _host_names(text: str) -> tuple[str, ...]:
    names = [host_name(each) for each in text.replace(",", " ").split()]
    if not (names and all(names)):
        raise ValueError("the house's own names or addresses, with no scheme, port or wildcard")
    return tuple(dict.fromkeys(filter(None, names)))


def _mail_host(text: str) -> str:
    if not host_name(text.replace("_", "-")):
        raise ValueError("a host's name or address, with no scheme or port")
    return text


def _mailbox(text: str) -> str:
    if not (text.isprintable() and re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(text)[1])):
        raise ValueError("a mail address")
    return text


def _switch(text: str) -> bool:
    if text.lower() not in _YES + _NO:
        raise ValueError("1 or 0, true or false, yes or no, or on or off")
    return text.lower() in _YES


def _one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"{' or '.join(choices)}, or not be set")
        return text.lower()

    return parse


def _number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (re.fullmatch(r"[0-9]{1,9}", text) and least <= int(text) <= most):
            raise ValueError(f"a whole number from {least} to {most}")
        return int(text)

    return parse


def _folder(text: str) -> Path:
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 - it takes an unknown user


def _absolute_folder(text: str) -> Path:
    """Refuse a relative path, since the services run in another folder than the command."""
    if not text.startswith(("/", "~/")):
        raise ValueError("a whole path, which begins with /")
    return _folder(text)


def _database_url(text: str) -> str:
    if not text.startswith(("postgres://", "postgresql://")):
        raise ValueError("a URL that begins with postgresql://")
    return text


def _broker_url(text: str) -> str:
    if not re.match(r"[a-z][a-z0-9+]*://", text):
        raise ValueError("a URL, such as redis://127.0.0.1:6379/0")
    return text
