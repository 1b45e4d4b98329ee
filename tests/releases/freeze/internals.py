"""What no route, page or command does. Only this module and `__main__` import Pitbook's code."""

import json
from datetime import time

from django.utils import translation

from audit.models import Report
from audit.rounds.stored import StoredRound
from audit.shifts.signing import Standing
from casino.celery import app
from casino.wsgi import application
from tables.floor.house import saving
from tables.models import HOUSE_STREAM, Event, House, Staff
from tables.records.payloads import describe
from tables.wording.money import stored

WEB_APPLICATION = application


def found_house(admin, password):
    """What `pitbook init` does. That command cannot use a database that a test has prepared."""
    house = House(name="Frozen house", currency="EUR", decimals=2)
    house.time_zone, house.day_starts = "Europe/Stockholm", time(6)
    saving.found_house(house)
    first = Staff(username=admin, name=admin, roles=["admin", "manager"])
    first.set_password(password)
    saving.save_staff(first, None)


def run_job(name):
    """Run a Celery task here and now, so that its events always come at the same place."""
    app.loader.import_default_modules()
    app.tasks[name]()


def events():
    """The body of every event, in the order of its stream."""
    bodies = Event.objects.values_list("body", flat=True)
    decoded = [json.loads(bytes(body)) for body in bodies]
    return sorted(decoded, key=lambda event: (event["stream"], event["seq"]))


def table_events():
    return [event for event in events() if event["stream"] != HOUSE_STREAM]


def sentence(event):
    with translation.override("en"):
        return describe(event["kind"], event["entry"])


def round_result(id):
    """A round's status and each seat's net. An open round has no nets yet."""
    dealt = StoredRound.find(id).replay.dealt
    nets = {str(seat): stored(net) for seat, net in dealt.round.nets().items()}
    return {"status": dealt.status, "nets": None if dealt.is_open else nets}


def report_versions():
    return [
        {
            "id": report.pk,
            "shift": report.shift,
            "version": report.version,
            "digest": report.digest,
            "status": Standing(report).status,
            "superseded": Standing(report).is_replaced,
        }
        for report in Report.objects.order_by("pk")
    ]
