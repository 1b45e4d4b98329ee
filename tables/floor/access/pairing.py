"""Pairing a device with its table by a short code, which works once and soon expires."""

import re
import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from tables.floor import book
from tables.floor.house import saving
from tables.floor.kinds import Sender
from tables.models import Device, Lockout, Staff
from tables.models.tokens import token_digest
from tables.records.payloads import HousePayload

LIFETIME = timedelta(minutes=10)
_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"  # none that looks like another


class WrongCode(Exception):
    pass


class DevicePaired(HousePayload):
    kind = "paired"

    device: int

    def sentence(self) -> str:
        return _("A device was paired")


class PairingFailed(HousePayload):
    kind = "pairing-failed"

    def sentence(self) -> str:
        return _("A wrong pairing code")


def offer(device: Device, by: Staff | None, now: datetime) -> str:
    """Save the device with a new code, and give the code."""
    code = "".join(secrets.choice(_LETTERS) for _place in range(8))
    if not device.digest:
        device.new_token()  # which nobody is told
    device.pairing, device.pairing_ends = token_digest(code), now + LIFETIME
    saving.save_device(device, by, now)
    return f"{code[:4]}-{code[4:]}"


def redeem(code: str, address: str, now: datetime) -> tuple[Device, str]:
    """The device and its new token. Guesses lock out one address, and no paired device."""
    lock = f"pairing:{address}"
    Lockout.count_guess(lock, now)
    digest = token_digest(re.sub(r"[\s-]", "", code).upper())
    with transaction.atomic():
        offered = Device.objects.filter(pairing=digest, pairing_ends__gt=now, revoked=False)
        if device := offered.select_for_update(no_key=True).first():
            token = device.new_token()
            device.pairing = ""
            device.save()
            book.enter_at_house(DevicePaired(device.pk), Sender(), now=now)
            Lockout.forgive(lock)
            return device, token
    book.enter_at_house(PairingFailed(), Sender(), now=now)
    raise WrongCode
