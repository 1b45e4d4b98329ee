"""The job that seals new events."""

from audit.core.jobs import scheduled
from audit.integrity.seals import sealer


@scheduled.task("audit.seal", first=2.5)
def seal() -> None:
    scheduled.run("seal", sealer.seal, silence=sealer.SILENCE)
