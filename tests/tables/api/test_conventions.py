"""A serializer that is written the way DRF documents does what DRF would do."""

import pytest
from django.core.exceptions import ValidationError as DjangoValidationError
from rest_framework import serializers

from tables.api.fields import Strict
from tables.errors import Malformed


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
