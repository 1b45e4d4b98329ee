"""Fill and credit slips, in one unbroken series for the whole house."""

from datetime import datetime

from django.db import transaction

from tables.floor import book
from tables.floor.acts import Act, Origin
from tables.models import HOUSE_STREAM, Event
from tables.trail import reader, writer
from tables.trail.records import Data, decode


@transaction.atomic
def issue(table: str, entry: Data, origin: Origin, now: datetime | None = None) -> book.Outcome:
    """The number is taken in the house's stream if, and only if, the table takes the slip."""
    writer.lock_house()
    if earlier := book.repeated(table, origin):
        return earlier
    last = Event.objects.filter(stream=HOUSE_STREAM, kind="slip-number").order_by("-seq").first()
    number = decode(bytes(last.body)).entry["number"] + 1 if last else 1
    outcome = book.enter(table, Act("slip", entry | {"number": number}), origin, now)
    if not outcome.refusal:
        place = {"number": number, "table": table, "shift": outcome.record.shift}
        book.enter_at_house(Act("slip-number", place), Origin(origin.staff), f"slip-{number}", now)
    return outcome


def place_of(number: int) -> Data:
    """A slip's number, and its table and shift if there is such a slip."""
    found = reader.about(HOUSE_STREAM, f"slip-{number}")
    return found[0].entry if found else {"number": number}
