"""`pitbook verify`: check the whole trail, or one bundle of evidence."""

import sys
from contextlib import suppress
from pathlib import Path

import click
from tqdm import tqdm

from audit.integrity.evidence import checking
from audit.integrity.seals.notes import BadSeal, Verifier
from audit.integrity.seals.proving import BadBundle
from casino.commands.inspecting import inspect
from casino.home import Home
from tables import cores
from tables.blackjack.money import format_amount
from tables.blackjack.notation import format_step
from tables.blackjack.spots import format_address
from tables.records.envelope import Record
from tables.records.payloads import decoded
from tables.records.rounds import Opening

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_MAX_TEXT = 64 * 1024
_ERASED = ". What is absent was not in the house's records when it was exported."
_FROM_STANDBY = (
    "The standby's copy was checked. For the primary's own, unset PITBOOK_STANDBY_DATABASE_URL."
)
_UNLISTED = (
    "It is of format 1, which has no signed list of contents. So it cannot prove that no note, "
    "file or later event was taken out. For that, ask the house to export it again."
)


@click.command()
@click.argument("bundle", type=_FILE, required=False)
@click.option("--key", "keys", multiple=True, help="A public key to trust, or a file of them.")
@click.option("--checkpoint", "kept", type=_FILE, multiple=True, help="One that someone else kept.")
@click.option("--replay", is_flag=True, help="Also work out every payout again.")
@click.option("--demo", is_flag=True, help="Check the demo's home.")
def verify(
    bundle: Path | None, keys: tuple[str, ...], kept: tuple[Path, ...], replay: bool, demo: bool
) -> None:
    """Check the whole trail, or with no database a BUNDLE. Exits with 1 if anything is wrong."""
    verifiers = [verifier for key in keys for verifier in _verifiers(key)]
    if bundle is None:
        sys.exit(_trail(Home.find(demo), replay, [_text(path) for path in kept], verifiers))
    if kept:
        raise click.UsageError(
            "--checkpoint is held against the whole trail, not against a bundle."
        )
    if not verifiers:
        raise click.UsageError(
            "Give the house's public key with --key. A bundle cannot vouch for itself."
        )
    with bundle.open("rb") as file:
        start = file.read(4)
    if start == b"%PDF":
        raise click.UsageError("That is a PDF, which is only for reading. Give the bundle instead.")
    sys.exit((inspect if start.startswith(b"PK") else _bundle)(bundle, verifiers))


def _text(path: Path) -> str:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(_MAX_TEXT).strip() + "\n"


def _verifiers(key: str) -> list[Verifier]:
    with suppress(OSError):
        key = _text(Path(key))
    try:
        return [Verifier.parse(word) for word in key.split() or [""]]
    except BadSeal:
        raise click.BadParameter(
            "It is not a public key, or a file of them.", param_hint="--key"
        ) from None


def _trail(home: Home, replay: bool, kept: list[str], keys: list[Verifier]) -> int:
    from django.db import ProgrammingError

    from casino import startup

    with startup.up_to_date(home):
        from audit.integrity.verifying import whole
        from tables.floor.failover import breaks
        from tables.trail import reader

        try:
            total = whole.count(reader.heads())
        except ProgrammingError:
            raise startup.no_house(home) from None
        with tqdm(total=total, unit=" events", delay=0.5, disable=None, leave=False) as bar:
            found = whole.verify(
                replay=replay,
                kept=kept,
                keys=keys,
                progress=bar.update,
                processes=cores.available(),
                may_use_standby=True,
            )
        noticed = [] if found.faults else breaks.every()
    for record in noticed:
        message = breaks.BreakNoticed.of(record).sentence()
        click.echo(f"{message} It was noticed at {record.time}, and earlier entries may be lost.")
    for each in found.breaks:
        click.echo(
            f"Epoch {each['epoch']} began at {each['time']}, keeping {each['kept']} segments: "
            f"{each['reason']!r}"
        )
    if found.from_standby:
        click.echo(_FROM_STANDBY)
    for fault in found.faults:
        click.echo(fault if fault.isprintable() else repr(fault))
    if not found.faults:
        click.echo(
            f"The trail is intact: {found.events:,} events in {found.streams:,} streams, "
            f"and {found.sealed:,} sealed segments."
        )
    return 1 if found.faults else 0


def _bundle(path: Path, keys: list[Verifier]) -> int:
    try:
        with path.open("rb") as file:
            proven = checking.examine(file.read(checking.MAX_BYTES + 1), keys)
    except BadBundle as error:
        click.echo(f"The bundle does not hold. {error}")
        return 1
    round, first = proven.dealt.round, proven.round[0]
    decimals, currency = round.rules.decimals, decoded(first.entry, Opening).currency
    origin, size = proven.checkpoint.origin, proven.checkpoint.size
    click.echo(f"The bundle holds. It is sealed in {origin}, at size {size}.")
    if proven.is_listed:
        click.echo(
            "It is complete, by its signed list of contents" + (_ERASED if proven.absent else ".")
        )
    else:
        click.echo(_UNLISTED + _undecided(proven.dispute))
    for each in proven.absent:
        click.echo(f"Absent: {each}.")
    click.echo(f"Round {first.subject} began at {first.time}, and is {proven.dealt.status}.")
    click.echo("Played: " + " ".join(format_step(entry, decimals) for entry in round.entries))
    for line in round.payouts():
        stake, net = (format_amount(amount, decimals) for amount in (line.stake, line.net))
        seat = format_address(line.seat, line.spot)
        free = f" and {format_amount(line.free, decimals)} free" * bool(line.free)
        why = f"{line.reason} {line.line!r}" if line.line else line.reason
        click.echo(f"Seat {seat}, {line.kind} {stake}{free}: {why}, net {net} {currency}")
    for record in proven.dispute:
        amount = record.entry.get("amount") or record.entry.get("owed") or ""
        click.echo(
            f"{record.subject} at {record.time}: {record.kind.partition('-')[2]} {amount}".strip()
        )
    return 0


def _undecided(dispute: list[Record]) -> str:
    """Return a sentence on the steps of a dispute that a bundle of format 1 lacks."""
    kinds = {record.kind for record in dispute}
    steps = {"decision": {"dispute-upheld", "dispute-rejected"}, "payment": {"dispute-paid"}}
    lacking = [name for name, own in steps.items() if dispute and not kinds & own]
    return f" Its dispute has no {' and no '.join(lacking)}." if lacking else ""
