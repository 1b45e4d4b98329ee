"""The `pitbook` command. Its own commands come first; any other name goes to Django."""

import io
import os
import sys
from contextlib import nullcontext
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import click

from casino.processes.stack import call_with_room

# Each is imported when it is asked for, so that `replay` starts without Django.
COMMANDS = ["init", "serve", "run", "migrate", "backup", "archive", "restore", "verify", "seals"]
COMMANDS += ["rebuild", "person", "export", "replay", "survey", "edge", "simulate", "reader"]
_NEED_NO_HOUSE = {"check", "compilemessages", "makemessages", "makemigrations", "spectacular"}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            return django_command
        command: click.Command = getattr(import_module(f"casino.commands.{cmd_name}"), cmd_name)
        return command


@click.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@click.pass_context
def django_command(context: click.Context, arguments: tuple[str, ...]) -> None:
    from django.core import management

    from casino import startup
    from casino.environment import Environment
    from casino.home import Home

    name = context.info_name or ""
    core = management.find_commands(management.__path__[0])
    if name not in {*core, "changepassword", "axes_reset", "spectacular", "help"}:
        raise click.UsageError(f"There is no command '{name}'.", context.parent)
    # What `check --deploy` says of the secret is true only of a house's own.
    has_house = "--deploy" in arguments and not Environment().secret_key
    alone = not has_house and (name in _NEED_NO_HOUSE | {"help"} or "--help" in arguments)
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    with nullcontext() if alone else startup.opened(Home.find()):
        management.execute_from_command_line(["pitbook", name, *arguments])


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pitbook")
def pitbook() -> None:
    """Dealer assist and audit trail for live blackjack tables.

    Django's commands work too, such as changepassword and shell.
    """


def main() -> None:
    found = find_spec("tables")
    if not (found and found.origin and Path(found.origin).with_name("blackjack").is_dir()):
        raise SystemExit(
            "Another package named 'tables', such as PyTables, hides Pitbook's. "
            "Install Pitbook in an environment of its own."
        )
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    # On matrices as small as ours, more threads only spin, and on the tables' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    call_with_room(pitbook, prog_name="pitbook")
