"""The floor's rows. Only `Event` is the truth about play and money; the rest is set-up."""

import tables.models.matching  # noqa: F401 - it registers the lookups
from tables.models.chip import Chip
from tables.models.code_map import CodeMap
from tables.models.edge import Edge
from tables.models.event import HOUSE_STREAM, Event
from tables.models.game import Game
from tables.models.house import House
from tables.models.lineage import Lineage
from tables.models.lockout import Lockout
from tables.models.note import Note
from tables.models.patron import Patron
from tables.models.policy import Policy
from tables.models.setup_due import SetUpDue
from tables.models.staff import Role, Staff
from tables.models.table import RuleSet, Table
from tables.models.tokens import Device, StaffToken, SystemToken
from tables.models.venue import Cap, TableScope, Venue

__all__ = [
    "HOUSE_STREAM",
    "Cap",
    "Chip",
    "CodeMap",
    "Device",
    "Edge",
    "Event",
    "Game",
    "House",
    "Lineage",
    "Lockout",
    "Note",
    "Patron",
    "Policy",
    "Role",
    "RuleSet",
    "SetUpDue",
    "Staff",
    "StaffToken",
    "SystemToken",
    "Table",
    "TableScope",
    "Venue",
]
