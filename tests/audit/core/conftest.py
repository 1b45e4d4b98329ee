import io
from decimal import Decimal

import pytest
from django.utils import timezone
from pypdf import PdfReader

from audit.core import indexing
from audit.disputes import steps
from audit.protection import tasks as protection
from audit.shifts.tasks import sweep
from tables.models import Staff, Table
from tests.audit.protection.conftest import NO_TENS

# Each venue's table, name, dealer, that dealer's licence, and what is owed on its marker.
SECRETS = {
    "OURS": ("OURS", "Harbour", "Olga Near", "L-OURS", "31.17"),
    "THEIRS": ("THEIRS", "Elsewhere", "Tove Far", "L-THEIRS", "53.19", "84.36"),  # and on both
}


@pytest.fixture
def estate(house, venue):
    """The same has happened at each of two venues. `area` is limited to the first."""
    found = {}
    house.callers["manager"].post("patrons/", {"card": "P1", "name": "A", "credit_limit": "900"})
    for code, name, dealer, licence, owed, *_ in SECRETS.values():
        table = house.ready_table(code, venue=venue(name))
        hired = house.hire(f"dealer-{code.lower()}", "dealer", name=dealer)
        Staff.objects.filter(pk=hired.pk).update(licence=licence, licence_until=timezone.now())
        table.accept("dealer/sign-in", house.credentials(hired.username))
        table.accept("seats", {"seat": 1, "patron": "P1"})
        bought = table.accept("buy-ins", {"amount": "12000", "seat": 1})["seq"]
        marker = table.accept("markers", {"patron": "P1", "amount": "90"}, by=table.supervisor)
        repaid = {"marker": marker["marker"]["number"], "amount": str(90 - Decimal(owed))}
        table.accept("repayments", repaid, by=table.supervisor)
        table.deal("T 9")
        raised = {"correction": "bet", "seat": 1, "amount": "900"}
        table.accept("corrections", raised | house.approval())
        round = table.play("K ?? stand T")["round"]["id"]
        for play in NO_TENS * 5:
            table.deal(play)
        case = steps.open_dispute(house.staff["supervisor"], round, 1, 100, "A claim")
        shift = table.close_shift()
        table.open_shift()
        table.accept("shoes")
        slip = table.accept("slips", {"type": "fill", "chips": {"5": 1}}, by=table.supervisor)
        found[code] = {"table": table, "shift": shift, "round": round, "dispute": case.number}
        found[code] |= {"slip": slip["slip"]["number"], "marker": marker["marker"]["number"]}
        found[code]["buy-in"] = bought
    repaid = {"marker": found["OURS"]["marker"], "amount": "5", "paid_with": "cash"}
    table.accept("repayments", repaid, by=table.supervisor)  # at the other venue
    undo = {"step": "undo", "steps": 3, "reason": "Mistap", "witness": house.credentials("dealer")}
    assert table.supervisor.post(f"markers/{repaid['marker']}/", undo).status_code == 201
    sweep()
    indexing.catch_up()
    protection.work(600)
    limited = house.hire("area", "supervisor", "manager")
    Staff.objects.filter(pk=limited.pk).update(venues=[venue_of("OURS")])
    return found


def venue_of(code):
    return Table.objects.get(pk=code).venue_id


def text_of(answer):
    content = b"".join(answer.streaming_content) if answer.streaming else answer.content
    if content.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    return content.decode(errors="replace")
