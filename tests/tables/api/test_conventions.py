"""A view or a serializer that is written the way DRF documents does what DRF would do."""

import pytest
from django.core.exceptions import ValidationError as DjangoValidationError
from rest_framework import permissions, serializers, throttling
from rest_framework.parsers import FormParser
from rest_framework.test import APIRequestFactory

from tables.api.base import ApiView
from tables.api.fields import Strict
from tables.api.pairing import PairingView
from tables.api.play import StateView
from tables.blackjack.refusals import Malformed


def not_both_seven(values):
    if values["seat"] == values.get("hand") == 7:
        raise serializers.ValidationError("Not both.")


def written_on(base):
    class Body(base):
        seat = serializers.IntegerField()
        hand = serializers.IntegerField(required=False)
        colour = serializers.CharField(source="cards.back", default="red")
        id = serializers.IntegerField(read_only=True)

        class Meta:
            validators = [not_both_seven]

        def validate_seat(self, seat):
            if seat > 7:
                raise serializers.ValidationError("Too high.")
            if seat == 0:
                raise DjangoValidationError("Too low.")
            return abs(seat)

    return Body


@pytest.mark.parametrize(
    "body",
    [
        {"seat": -3},
        {"seat": 8},
        {"seat": 0},
        {"seat": 7, "hand": 7},
        {"seat": 1, "colour": "b"},
        {},
    ],
)
def test_a_strict_serializer_validates_as_drfs_own_does(body):
    ours, theirs = (written_on(base)(data=body) for base in (Strict, serializers.Serializer))
    assert ours.is_valid() == theirs.is_valid()
    assert (ours.errors, ours.validated_data) == (theirs.errors, theirs.validated_data)


def test_a_read_only_field_cannot_be_given():
    with pytest.raises(Malformed, match="no field 'id'"):
        written_on(Strict)(data={"seat": 1, "id": 4}).is_valid()


class Nobody(permissions.BasePermission):
    def has_permission(self, request, view):
        return False


class OnceAMinute(throttling.UserRateThrottle):
    rate = "1/minute"


def answer(view, table, **classes):
    request = APIRequestFactory().get("/", HTTP_AUTHORIZATION=f"Bearer {table.token}")
    return type("Guarded", (view,), classes).as_view()(request, table="BJ1")


def test_permission_classes_are_asked_as_well_as_the_roles(table):
    signed_in = [permissions.IsAuthenticated]
    assert answer(StateView, table, permission_classes=signed_in).status_code == 200
    assert answer(StateView, table, permission_classes=[Nobody]).status_code == 403
    assert answer(PairingView, table, permission_classes=[Nobody]).status_code == 403
    assert answer(StateView, table, permission_classes=signed_in, roles={"x"}).status_code == 403


def test_throttle_classes_are_asked(table):
    first, second = (answer(StateView, table, throttle_classes=[OnceAMinute]) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 429)
    assert int(second["Retry-After"]) > 0


def test_a_parser_that_would_be_ignored_is_refused_at_import():
    with pytest.raises(TypeError, match="parser_classes"):
        type("Form", (ApiView,), {"parser_classes": [FormParser]})
