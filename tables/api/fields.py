"""The pieces that request bodies are made of."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError as DjangoValidationError
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.fields import SkipField, empty, get_error_detail

from tables.blackjack.cards import Card, parse_card
from tables.blackjack.money import format_amount, parse_amount, parse_net
from tables.blackjack.rules import SEATS
from tables.blackjack.spots import SPOT_NAME
from tables.errors import Malformed, quoted, suggestion
from tables.models import House
from tables.models.code_map import CUT
from tables.models.staff import STAFF_NUMBER
from tables.models.table import MOST_SEATS

MAX_ERRORS = 10  # that are named in one list


class Strict(serializers.Serializer[Any]):
    """A serializer that refuses unknown fields, so that a misspelt "amount" is never ignored.

    For speed it visits only the fields that are given, required or have a default. Otherwise it
    works as DRF's does, with `validate_<field>`, `source` and `validators`.
    """

    @cached_property
    def _taken(self) -> dict[str, tuple[Any, Callable[[Any], Any] | None]]:
        """Each field that a body may give, with its `validate_<field>` method if there is one."""
        fields = ((name, field) for name, field in self.fields.items() if not field.read_only)
        return {name: (field, getattr(self, f"validate_{name}", None)) for name, field in fields}

    @cached_property
    def _needed(self) -> dict[str, object]:
        fields = self._taken.items()
        return {name: empty for name, (f, _) in fields if f.required or f.default is not empty}

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            return super().to_internal_value(data)
        taken, errors = self._taken, {}
        values: dict[str, Any] = {}
        for name, given in (self._needed | data).items():
            if name not in taken:
                raise Malformed(f"There is no field {quoted(name)}.{suggestion(name, taken)}")
            field, check = taken[name]
            try:
                value = field.run_validation(given)
                self.set_value(values, field.source_attrs, check(value) if check else value)
            except serializers.ValidationError as error:
                errors[name] = error.detail
            except DjangoValidationError as error:
                errors[name] = get_error_detail(error)
            except SkipField:
                continue
        if errors:
            raise serializers.ValidationError(errors)
        return values

    def run_validators(self, value: Any) -> None:
        if self.validators:  # DRF's own walks through every field, even if there are none
            super().run_validators(value)


@extend_schema_field({"type": "string", "pattern": r"^[0-9]+(\.[0-9]+)?$", "example": "100"})
class AmountField(serializers.Field[int, object, str, Any]):
    parse = staticmethod(parse_amount)

    def __init__(self, least: int | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.least = least

    def to_internal_value(self, data: object) -> int:
        try:
            amount = self.parse(data, House.current().decimals)
        except Malformed as error:
            raise serializers.ValidationError(str(error)) from None
        if self.least and amount < self.least:
            raise serializers.ValidationError("It must be more than 0.")
        return amount


@extend_schema_field({"type": "string", "pattern": r"^-?[0-9]+(\.[0-9]+)?$", "example": "-100"})
class NetField(AmountField):
    parse = staticmethod(parse_net)


def _card(data: object) -> Card:
    try:
        return parse_card(str(data))
    except Malformed as error:
        raise serializers.ValidationError(str(error)) from None


@extend_schema_field({"type": "string", "example": "8h"})
class CardField(serializers.Field[Card, object, str, Any]):
    def to_internal_value(self, data: object) -> Card:
        return _card(data)


@extend_schema_field({"type": "string", "example": "8h"})
class CardOrCutField(serializers.Field[str, object, str, Any]):
    def to_internal_value(self, data: object) -> str:
        return CUT if str(data).strip().lower() == CUT else str(_card(data))


@extend_schema_field({"type": "string", "format": "date-time"})
class MomentField(serializers.Field[datetime, object, str, Any]):
    def to_internal_value(self, data: object) -> datetime:
        try:
            moment = datetime.fromisoformat(str(data))
            if moment.tzinfo:
                return moment.astimezone(UTC)
        except (ValueError, OverflowError):
            pass
        raise serializers.ValidationError("Give a time with its zone, as in 2027-01-31T23:05:00Z.")


class SeatField(serializers.IntegerField):
    most = SEATS

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=self.most, **options)


class AnySeatField(SeatField):
    """A seat at either kind of table."""

    most = MOST_SEATS


class IdField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=2**53, **options)


class ShortListField(serializers.ListField):
    """A list that checks its length first. DRF's validates every item before it does."""

    def run_child_validation(self, data: Any) -> list[Any]:
        if self.max_length and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        items, errors = [], {}
        for index, item in enumerate(data):
            try:
                items.append(self.child.run_validation(item))
            except serializers.ValidationError as error:
                errors[index] = error.detail
            if len(errors) == MAX_ERRORS:
                break
        if errors:
            raise serializers.ValidationError(errors)  # type: ignore[arg-type]
        return items


class ChipsField(serializers.DictField):
    """How many of each chip, such as {"100": 20, "0.50": 8}."""

    child = serializers.IntegerField(min_value=0, max_value=10**6)

    def to_internal_value(self, data: Any) -> dict[str, int]:
        counts, decimals = super().to_internal_value(data), House.current().decimals
        chips = {AmountField().to_internal_value(value): count for value, count in counts.items()}
        if len(chips) < len(counts):
            raise serializers.ValidationError("A chip is given twice.")
        return {
            format_amount(v, decimals): chips[v] for v in sorted(chips, reverse=True) if chips[v]
        }


class WordField(serializers.ChoiceField):
    """One of a few words, in any letter case."""

    def to_internal_value(self, data: object) -> str:
        word = str(data).strip().lower()
        if word not in self.choices:
            words = ", ".join(self.choices)
            raise serializers.ValidationError(f"{quoted(data)} is not one of {words}.")
        return word


@extend_schema_field({"type": "string", "pattern": f"^{SPOT_NAME.pattern}$", "example": "pairs"})
class SpotField(serializers.Field[str, object, str, Any]):
    """A spot's name, in any letter case. Only a table's rules can say whether it is on offer."""

    def to_internal_value(self, data: object) -> str:
        name = data.strip().lower() if isinstance(data, str) else ""
        if not SPOT_NAME.fullmatch(name):
            raise serializers.ValidationError(
                f"{quoted(data)} is not a spot. Give main, or one of the table's other_spots."
            )
        return name


class DigitsField(serializers.RegexField):
    def __init__(self, **options: Any) -> None:
        messages: dict[str, Any] = {"invalid": "Use 1 to 12 digits."}
        super().__init__(r"^[0-9]{1,12}$", error_messages=messages, **options)


class StaffNumberField(serializers.RegexField):
    def __init__(self, **options: Any) -> None:
        messages: dict[str, Any] = {"invalid": "Use 1 to 12 digits, and any letters that it has."}
        super().__init__(STAFF_NUMBER, error_messages=messages, **options)
