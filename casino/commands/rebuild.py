"""`pitbook rebuild`: make the search tables again from the trail."""

import click

from casino import startup
from casino.home import Home
from tables import cores


@click.command()
@click.option("--demo", is_flag=True, help="Work on the demo's home.")
def rebuild(demo: bool) -> None:
    """Empty the lists of rounds, shifts and disputes, and reconcile every shift again.

    Old play is surveyed too, which may raise findings.

    Dealing may go on. A report gets a new version only if a figure that it states has
    changed, and a signed one only if its shift has a later event.
    """
    with startup.up_to_date(Home.find(demo)):
        from audit.models import Round, Shift
        from audit.shifts import tasks

        tasks.rebuild(cores.available())
        click.echo(f"Rebuilt {Round.objects.count():,} rounds in {Shift.objects.count():,} shifts.")
