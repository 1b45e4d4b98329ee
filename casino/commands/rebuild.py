"""`pitbook rebuild`: make the search tables again from the trail."""

import click

from casino import startup
from casino.home import Home


@click.command()
@click.option("--demo", is_flag=True, help="Work on the demo's home.")
def rebuild(demo: bool) -> None:
    """Empty the lists of rounds, shifts and disputes, and reconcile every shift again.

    Dealing may go on. A report gets a new version only if a figure that it states has
    changed, and a signed one only if its shift has a later event.
    """
    with startup.up_to_date(Home.find(demo)):
        from audit.core import indexing
        from audit.models import Round, Shift
        from audit.shifts.tasks import reconcile_what_is_due

        indexing.forget()
        indexing.catch_up()
        reconcile_what_is_due()
        click.echo(f"Rebuilt {Round.objects.count():,} rounds in {Shift.objects.count():,} shifts.")
