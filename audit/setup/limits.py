"""Checking and saving new limits for several tables, all or none."""

from collections.abc import Collection
from copy import copy
from typing import NamedTuple

from django.db import transaction

from audit.setup.events import LimitsSet
from tables.admin.limits import new_warnings
from tables.errors import Refusal
from tables.floor import book
from tables.floor.house import caps, saving
from tables.floor.kinds import Sender
from tables.models import Role, Staff, Table
from tables.models.table import OWN_LIMITS
from tables.trail import writer
from tables.wording.money import amount_of, stored

CHANGERS = (Role.MANAGER, Role.SUPERVISOR)


class Change(NamedTuple):
    codes: Collection[str]
    limits: dict[str, int]  # `min_bet`, `max_bet` or both
    by: Staff

    def planned(self) -> list[tuple[Table, Table]]:
        """Return each table before and after. Raise the Refusal of the first that cannot change."""
        tables = Table.objects.filter(code__in=self.codes).select_related("rules")
        stakes = {venue: caps.at(venue).stake for venue in {table.venue_id for table in tables}}
        return [(table, self._changed(table, stakes[table.venue_id])) for table in tables]

    def warnings(self) -> list[str]:
        return [warning for pair in self.planned() for warning in new_warnings(*pair)]

    @transaction.atomic
    def save(self, sender: Sender) -> None:
        writer.lock_house()
        tables = [after for _before, after in self.planned()]
        limits = {name: stored(amount) for name, amount in self.limits.items()}
        book.enter_at_house(LimitsSet([table.code for table in tables], **limits), sender)
        saving.save_tables(tables, self.by)

    def _changed(self, before: Table, cap: int | None) -> Table:
        table, is_manager = copy(before), self.by.holds(Role.MANAGER)
        lowest, highest = before.supervisors_range
        # Stored now, or a supervisor's move would narrow the range.
        table.managers_min_bet = before.managers_min_bet or before.min_bet
        table.managers_max_bet = before.managers_max_bet or before.max_bet
        for name, amount in self.limits.items():
            if amount == getattr(before, name):
                continue
            if cap and amount > cap:
                raise Refusal(
                    "over-cap",
                    "The cap on a stake at {table} is {cap}.",
                    table=table.code,
                    cap=amount_of(cap),
                )
            if not (is_manager or lowest <= amount <= highest):
                raise Refusal(
                    "out-of-range",
                    "At {table} the manager allows {low} to {high}.",
                    table=table.code,
                    low=amount_of(lowest),
                    high=amount_of(highest),
                )
            setattr(table, name, amount)
            if is_manager:
                setattr(table, f"managers_{name}", amount)
        spans = [(table.min_bet, table.max_bet), table.supervisors_range]
        for least, most in OWN_LIMITS.values() if is_manager else ():
            spans.append((getattr(table, least) or 0, getattr(table, most) or table.max_bet))
        if any(low > high for low, high in spans):
            raise Refusal(
                "upside-down", "At {table} a maximum would be under its minimum.", table=table.code
            )
        return table
