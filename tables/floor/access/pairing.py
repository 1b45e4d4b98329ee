"""Pairing a device with its table by a short code, which works once and soon expires."""

import itertools
import re
import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from tables.floor import book
from tables.floor.house import saving
from tables.floor.kinds import Sender
from tables.models import Device, Lockout, Staff, Table
from tables.models.tokens import token_digest
from tables.records.payloads import HousePayload
from tables.trail import writer

LIFETIME = timedelta(minutes=10)
_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"  # none that looks like another


class WrongCode(Exception):
    pass


class DevicePaired(HousePayload):
    kind = "paired"

    device: int

    def sentence(self) -> str:
        return _("A device was paired")


class PairingOffered(HousePayload):
    """A new pairing code for a known device. Whoever uses the code takes that device's place."""

    kind = "pairing-offered"

    device: int

    def sentence(self) -> str:
        return _("A device was given a new pairing code")


class PairingFailed(HousePayload):
    kind = "pairing-failed"

    def sentence(self) -> str:
        return _("A wrong pairing code")


def offer(device: Device, by: Staff | None, now: datetime) -> str:
    """Save the device with a new pairing code, and return the code."""
    code = "".join(secrets.choice(_LETTERS) for _place in range(8))
    if not device.digest:
        device.new_token()  # a placeholder that nobody is given
    device.pairing, device.pairing_ends = token_digest(code), now + LIFETIME
    saving.save_device(device, by, now)
    return f"{code[:4]}-{code[4:]}"


@transaction.atomic
def offer_again(device: Device, by: Staff, now: datetime) -> str | None:
    """Return a new code, or None for a revoked device. Its token works until the code is used."""
    writer.lock_house()
    device.refresh_from_db()
    if device.revoked:
        return None
    book.enter_at_house(PairingOffered(device.pk), Sender(by.pk), now=now)
    return offer(device, by, now)


@transaction.atomic
def offer_spare(table: Table, by: Staff, now: datetime) -> tuple[Device, str]:
    """Return a spare tablet for a table, and its code. One that was never paired is reused."""
    writer.lock_house()
    spares = Device.objects.filter(name__regex=rf"^({'|'.join(_words_for_spare())})( [0-9]+)?$")
    device = spares.filter(table=table, revoked=False, last_seen=None).exclude(pairing="").first()
    if device is None:
        taken = {name.rpartition(" ")[2] for name in spares.values_list("name", flat=True)}
        number = next(n for n in itertools.count(spares.count() + 1) if str(n) not in taken)
        device = Device(table=table, name=" ".join([_("Spare tablet"), str(number)]))
    return device, offer(device, by, now)


def _words_for_spare() -> list[str]:
    words = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            words.append(_("Spare tablet"))
    return words


def redeem(code: str, address: str, now: datetime) -> tuple[Device, str]:
    """Trade a pairing code for its device and a new token. Raise WrongCode if it is not valid.

    Wrong guesses lock out their own address, and never a paired device.
    """
    lock = f"pairing:{address}"
    Lockout.count_guess(lock, now)
    digest = token_digest(re.sub(r"[\s-]", "", code).upper())
    with transaction.atomic():
        writer.lock_house()
        offered = Device.objects.filter(pairing=digest, pairing_ends__gt=now, revoked=False)
        if device := offered.first():
            token = device.new_token()
            device.pairing = ""
            device.save()
            book.enter_at_house(DevicePaired(device.pk), Sender(), now=now)
            Lockout.forgive(lock)
            return device, token
    book.enter_at_house(PairingFailed(), Sender(), now=now)
    raise WrongCode
