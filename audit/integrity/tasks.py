"""The jobs that seal new events, and check the trail each day."""

from datetime import datetime

from audit.core.jobs import scheduled
from audit.integrity.seals import sealer
from audit.integrity.verifying import daily
from tables.models import House


@scheduled.task("audit.seal", first=2.5)
def seal() -> None:
    scheduled.run("seal", sealer.seal, silence=sealer.SILENCE)


@scheduled.daily("verify")
def verify(now: datetime) -> None:
    if faults := daily.faults(House.current().gaming_day(now)):
        raise scheduled.Failed("\n".join(faults[:20]))
