"""`pitbook init`: set up a real house."""

from collections.abc import Callable
from datetime import datetime
from zoneinfo import available_timezones

import click
from babel.numbers import get_currency_precision, is_currency
from django.core.exceptions import ValidationError
from django.db import transaction

from casino import startup
from casino.home import Home
from tables.blackjack.refusals import quoted, suggestion


def currency_code(text: str) -> str:
    code = text.strip().upper()
    if not is_currency(code):
        raise click.BadParameter(f"{quoted(text)} is not an ISO 4217 code such as EUR.")
    return code


def time_zone(text: str) -> str:
    zones = {zone.lower(): zone for zone in available_timezones() - {"localtime"}}
    if text.strip().lower() not in zones:
        hint = suggestion(text, zones.values()) or " Write it like Europe/Stockholm."
        raise click.BadParameter(f"{quoted(text)} is not a time zone.{hint}")
    return zones[text.strip().lower()]


@click.command()
@click.option("--name", prompt="The house's name", help="The house's name.")
@click.option("--currency", prompt=True, type=currency_code, help="Permanent, such as EUR.")
@click.option("--time-zone", prompt=True, type=time_zone, help="Such as Europe/Stockholm.")
@click.option(
    "--day-starts",
    prompt="The gaming day starts at",
    default="06:00",
    type=click.DateTime(["%H:%M", "%H"]),
    help="When the gaming day starts, such as 06:00.",
)
@click.option("--admin", prompt="The first admin's username", help="The first admin's username.")
@click.option(
    "--password",
    prompt="Their password",
    hide_input=True,
    confirmation_prompt=True,
    envvar="PITBOOK_ADMIN_PASSWORD",
    show_envvar=True,
    help="Their password.",
)
def init(
    name: str, currency: str, time_zone: str, day_starts: datetime, admin: str, password: str
) -> None:
    """Set up a real house. Whatever is not given as a flag is asked for."""
    home = Home.find()
    with startup.opened(home, create=True, as_owner=True) as database:
        from django.contrib.auth.password_validation import validate_password

        from tables.floor import office
        from tables.models import House, Role, Staff

        database.prepare()
        if existing := House.objects.first():
            raise click.ClickException(f"{home.path} already holds a house: {existing.name}.")
        house = House(
            name=name.strip(),
            currency=currency,
            decimals=get_currency_precision(currency),
            time_zone=time_zone,
            day_starts=day_starts.time(),
        )
        # Also a manager, since a table cannot be set up without rules and limits.
        first = Staff(username=admin.strip(), name=admin.strip(), roles=[Role.ADMIN, Role.MANAGER])
        first.set_password(password)
        checks: dict[str, Callable[[], None]] = {
            "--name": house.full_clean,
            "--admin": lambda: first.full_clean(exclude=["name"]),
            "--password": lambda: validate_password(password, first),
        }
        for flag, check in checks.items():
            try:
                check()
            except ValidationError as error:
                raise click.BadParameter(" ".join(error.messages), param_hint=flag) from None
        with transaction.atomic():
            office.found_house(house)
            office.save_staff(first, None)
    click.echo(f"{house.name} is set up in {home.path}.")
    click.echo(f"Run `pitbook serve`, sign in as {first.username}, and add staff and tables.")
