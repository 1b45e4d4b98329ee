"""`pitbook init`: set up a real house."""

import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import time
from functools import partial
from typing import Any
from zoneinfo import available_timezones

import click
from babel.core import get_global
from babel.numbers import get_currency_precision, get_territory_currencies, is_currency
from django.core.exceptions import ValidationError
from django.db import models, transaction

from casino import startup
from casino.home import Home
from tables.errors import quoted, suggestion

DAY_STARTS = "06:00"


def currency_code(text: str) -> str:
    code = text.strip().upper()
    if not is_currency(code):
        raise click.BadParameter(f"{quoted(text)} is not an ISO 4217 code such as EUR.")
    return code


def _warning_about(currency: str) -> str | None:
    """Return a warning for a withdrawn currency, or for a code such as XXX that never was one."""
    countries = get_global("territory_currencies")
    today = {country: get_territory_currencies(country) for country in countries}
    if any(currency in used for used in today.values()):
        return None
    had_it = (c for c, history in countries.items() if any(row[0] == currency for row in history))
    successors = sorted({code for country in had_it for code in today[country]})
    hint = f" Did you mean {successors[0]}?" if len(successors) == 1 else ""
    return (
        f"{currency} is not money in any country today, and a house's currency is permanent.{hint}"
    )


def _currency(text: str) -> str:
    """Read a currency that is in use, and say at once what choosing it means."""
    code = currency_code(text)
    if warning := _warning_about(code):
        raise click.BadParameter(warning)
    if not get_currency_precision(code):
        click.echo(f"{code} gets no decimals: every bet, chip and payout is a whole number.")
    return code


def zone_name(text: str) -> str:
    zones = {zone.lower(): zone for zone in available_timezones() - {"localtime"}}
    if text.strip().lower() not in zones:
        hint = suggestion(text, zones.values()) or " Write it like Europe/Stockholm."
        raise click.BadParameter(f"{quoted(text)} is not a time zone.{hint}")
    return zones[text.strip().lower()]


def time_of_day(text: str) -> time:
    hour, _, minute = text.strip().partition(":")
    with suppress(ValueError, OverflowError):
        return time(int(hour), int(minute or 0))
    raise click.BadParameter(f"{quoted(text)} is not a time of day such as 06:00.")


def _as_field(model: type[models.Model], name: str, text: str) -> object:
    field: Any = model._meta.get_field(name)
    return field.clean(text.strip(), None)


def _answer(
    flag: str, given: str | None, question: str, read: Callable[[str], Any], **how: Any
) -> Any:
    """Return a flag's value, or else ask until the answer is valid."""

    def checked(text: str) -> Any:
        try:
            return read(text)
        except (ValidationError, click.BadParameter) as error:
            message = (
                " ".join(error.messages) if isinstance(error, ValidationError) else error.message
            )
            raise click.BadParameter(message, param_hint=flag) from None

    if given is not None:
        return checked(given)
    try:
        return click.prompt(question, value_proc=checked, **how)
    except click.Abort:
        if sys.stdin.isatty():
            raise
        raise click.UsageError(f"Give {flag}.") from None


@click.command()
@click.option("--name", help="The house's name.")
@click.option("--currency", help="Permanent, such as EUR.")
@click.option("--time-zone", help="Permanent, such as Europe/Stockholm.")
@click.option("--day-starts", help=f"When the gaming day starts.  [default: {DAY_STARTS}]")
@click.option("--admin", help="The first admin's username.")
@click.option("--password", envvar="PITBOOK_ADMIN_PASSWORD", show_envvar=True, help="Theirs.")
def init(**flags: str | None) -> None:
    """Set up a real house. Whatever is not given as a flag is asked for."""
    home = Home.find()
    if flags["name"] and flags["currency"] and flags["time_zone"]:
        flags["day_starts"] = flags["day_starts"] or DAY_STARTS

    def ask(name: str, question: str, read: Callable[[str], Any], **how: Any) -> Any:
        return _answer(f"--{name.replace('_', '-')}", flags[name], question, read, **how)

    with startup.opened(home, create=True, as_owner=True) as database:
        from django.contrib.auth.password_validation import validate_password

        from tables.floor.house import saving
        from tables.models import House, Policy, Role, Staff
        from tables.pages import checklist
        from tables.wording.money import money

        def good_password(text: str) -> str:
            validate_password(text)
            return text

        database.prepare()
        if existing := House.objects.first():
            raise click.ClickException(f"{home.path} already holds a house: {existing.name}.")
        house = House(
            name=ask("name", "The house's name", partial(_as_field, House, "name")),
            currency=ask("currency", "Currency", _currency),
            time_zone=ask("time_zone", "Time zone", zone_name),
            day_starts=ask(
                "day_starts", "The gaming day starts at", time_of_day, default=DAY_STARTS
            ),
        )
        house.decimals = get_currency_precision(house.currency)
        username = ask("admin", "The first admin's username", partial(_as_field, Staff, "username"))
        # Also a manager, since a table cannot be set up without rules and limits.
        first = Staff(username=username, name=username, roles=[Role.ADMIN, Role.MANAGER])
        hidden = {"hide_input": True, "confirmation_prompt": True}
        first.set_password(
            ask("password", "Their password (8 or more characters)", good_password, **hidden)
        )
        with transaction.atomic():
            saving.found_house(house)
            saving.save_staff(first, None)
        identify = money(Policy.objects.get().thresholds.identify)
        steps = [str(step.text) for step in checklist.steps()]
    click.echo(f"{house.name} is set up in {home.path}.")
    click.echo(
        f"The pit is told to identify a patron from {identify} {house.currency} in a gaming day. "
        "If your law has another figure, set it under House policy."
    )
    click.echo(f"Start it, as with `pitbook serve`, and sign in as {first.username}.")
    click.echo("The first page then leads you through these steps:")
    for number, step in enumerate(steps, 1):
        click.echo(f"  {number}. {step}")
