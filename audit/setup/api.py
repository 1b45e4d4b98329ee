"""The route that changes the limits of many tables."""

from typing import Any, TypedDict

from rest_framework import serializers

from audit.core.house_acts import HouseActView, posts
from audit.setup.limits import CHANGERS, Change
from tables.api.fields import AmountField, ShortListField
from tables.api.problems import Problem
from tables.api.requests import Post
from tables.errors import quoted
from tables.floor.kinds import Sender
from tables.models import Staff, Table
from tables.models.table import LIMITS, TABLE_CODE
from tables.records.envelope import Data

MOST_TABLES = 1000


class NewLimits(Post):
    tables = ShortListField(
        child=serializers.RegexField(rf"^{TABLE_CODE}\Z"), min_length=1, max_length=MOST_TABLES
    )
    min_bet = AmountField(least=1, required=False)
    max_bet = AmountField(least=1, required=False)
    confirmed = serializers.BooleanField(default=False, help_text="Go on despite any warnings.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.keys() & LIMITS:
            raise serializers.ValidationError("Give min_bet, max_bet or both.")
        return attrs


class LimitsAnswer(TypedDict):
    event: int


@posts("set_limits", "Change the limits of many tables, all or none", LimitsAnswer)
class LimitsView(HouseActView):
    roles = frozenset(CHANGERS)
    serializer_class = NewLimits

    def perform(self, data: Data, sender: Sender) -> None:
        known = Table.objects.in_bulk(data["tables"])
        for code in data["tables"]:
            self.caller.require_table(code)
            if code not in known:
                raise Problem(404, "not-found", f"There is no table {quoted(code)}.")
        limits = {name: data[name] for name in LIMITS if name in data}
        change = Change(set(known), limits, Staff.objects.get(pk=sender.staff or 0))
        if not data["confirmed"] and (warnings := change.warnings()):
            raise Problem(409, "unconfirmed", " ".join(warnings))
        change.save(sender)
