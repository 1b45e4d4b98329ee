"""Showing a pairing code, as text and as a QR code."""

import segno
from django.http import HttpRequest
from django.urls import reverse

from tables.floor.pairing import LIFETIME


def pairing_context(request: HttpRequest, code: str) -> dict[str, object]:
    address = request.build_absolute_uri(reverse("tablet"))
    link = f"{address}#pair={code}"  # after the #, so that no log ever holds it
    return {
        "code": code,
        "address": address,
        "link": link,
        "qr": segno.make(link).svg_data_uri(scale=6, light="#fff"),
        "minutes": LIFETIME.seconds // 60,
    }
