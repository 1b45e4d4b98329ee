"""A month's journal as a file: our own CSV, and what Xero, QuickBooks and SIE readers import."""

from collections.abc import Callable, Iterator
from importlib.metadata import version

from django.utils import timezone

from audit.core.documents import flat
from audit.core.documents.document import Cell
from audit.core.documents.download import File
from audit.months.journal import Entry, Journal, Line
from tables.errors import Refusal
from tables.models import House
from tables.wording.money import amount_of

# Xero's own name for its rate of no tax, in the editions where that is not "Tax Exempt".
_XERO_NO_TAX = {"GBP": "No VAT", "AUD": "BAS Excluded", "NZD": "No GST"}
_XERO_TRACKING = "Cost centre"  # the tracking category, which the house has to have in Xero
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"  # Xero reads only English


def own_csv(journal: Journal) -> File:
    columns = "date entry account account_name about debit credit currency status number amount"
    columns += " venue game cost_centre"
    rest = House.current().currency, "closed" if journal.is_closed else "provisional"
    rows: list[list[Cell]] = [
        [
            *(journal.day, entry.kind, line.posting.number, line.name, entry.about),
            *(amount_of(max(0, sign * line.amount)) for sign in (1, -1)),
            *(*rest, entry.number, amount_of(line.amount)),
            *(line.posting.venue, line.posting.game, line.posting.cost_centre),
        ]
        for entry, line in journal.lines()
    ]
    return _csv(columns.split(), rows, f"journal-{journal.month}")


def xero(journal: Journal) -> File:
    """Return manual journals. Xero takes the lines with one narration and date for one journal."""
    columns = ["*Narration", "*Date", "Description", "*AccountCode", "*TaxRate", "*Amount"]
    columns += ["TrackingName1", "TrackingOption1", "TrackingName2", "TrackingOption2"]
    day = f"{journal.day.day} {_MONTHS.split()[journal.day.month - 1]} {journal.day.year}"
    tax = _XERO_NO_TAX.get(House.current().currency, "Tax Exempt")
    rows: list[list[Cell]] = [
        [
            *(_text(journal, entry), day, line.text, _account(line), tax, amount_of(line.amount)),
            *(_XERO_TRACKING * bool(centre), centre, "", ""),
        ]
        for entry, line in journal.lines()
        for centre in [line.posting.cost_centre]
    ]
    return _csv(columns, rows, f"journal-{journal.month}-xero")


def quickbooks(journal: Journal) -> File:
    """Return journal entries for QuickBooks Online, which knows an account by its name."""
    columns = ["Journal No.", "Journal Date", "Account Name", "Description", "Debits", "Credits"]
    has_classes = bool(journal.cost_centres)
    day = journal.day.strftime("%m/%d/%Y" if House.current().currency == "USD" else "%d/%m/%Y")
    rows: list[list[Cell]] = [
        [
            *(entry.number, day, line.name, _text(journal, entry) + _detail(line)),
            *(amount_of(sign * line.amount) if sign * line.amount > 0 else "" for sign in (1, -1)),
            *[line.posting.cost_centre] * has_classes,
        ]
        for entry, line in journal.lines()
    ]
    return _csv(columns + ["Class"] * has_classes, rows, f"journal-{journal.month}-quickbooks")


def sie(journal: Journal) -> File:
    """Return SIE type 4I. It leaves each entry's series and number to the program that reads it."""
    content = "".join(f"{record}\r\n" for record in _sie_records(journal))
    name, content_type = f"journal-{journal.month}.si", "text/plain; charset=IBM437"
    return File(content.encode("cp437", "replace"), name, content_type)


def _sie_records(journal: Journal) -> Iterator[str]:
    house = House.current()
    if house.decimals > 2:
        raise Refusal("no-such-format", "SIE takes amounts with two decimals at most.")
    yield from ("#FLAGGA 0", f'#PROGRAM "Pitbook" {version("pitbook")}', "#FORMAT PC8")
    yield from (f"#GEN {timezone.now().astimezone(house.zone):%Y%m%d}", "#SIETYP 4")
    yield from (f"#FNAMN {_sie_text(house.name)}", f"#VALUTA {house.currency}")
    accounts = {_account(line, digits=True): line.name for _entry, line in journal.lines()}
    yield from (f"#KONTO {number} {_sie_text(name)}" for number, name in sorted(accounts.items()))
    for centre in map(_sie_text, journal.cost_centres):
        yield f"#OBJEKT 1 {centre} {centre}"  # SIE keeps dimension 1 for cost centres
    for entry in journal.entries:
        yield from (f'#VER "" "" {journal.day:%Y%m%d} {_sie_text(_text(journal, entry))}', "{")
        for line in entry.lines:
            centre = line.posting.cost_centre
            objects = f"1 {_sie_text(centre)}" if centre else ""
            text = f' "" {_sie_text(line.text)}' if _detail(line) else ""
            yield f"  #TRANS {_account(line)} {{{objects}}} {amount_of(line.amount):.2f}{text}"
        yield "}"


def _sie_text(text: str) -> str:
    printable = "".join(filter(str.isprintable, " ".join(text.split())))
    return '"{}"'.format(printable.replace("\\", "/").replace('"', '\\"'))


def _text(journal: Journal, entry: Entry) -> str:
    about, state = (
        f": {entry.about}" * bool(entry.about),
        " (provisional)" * (not journal.is_closed),
    )
    return f"{entry.number} {entry.kind.capitalize()}{about}{state}"


def _detail(line: Line) -> str:
    """Return what follows the account's name in a line's text: its venue and game."""
    return line.text.removeprefix(line.name)


def _account(line: Line, *, digits: bool = False) -> str:
    number = line.posting.number or line.number_now
    if not number or (digits and not (number.isascii() and number.isdecimal())):
        raise Refusal(
            "no-account-number",
            "This format needs an account number for {account}. Give it under Tax and accounts.",
            account=line.label,
        )
    return number


def _csv(columns: list[str], rows: list[list[Cell]], name: str) -> File:
    return File(b"".join(flat.csv_of(columns, rows)), f"{name}.csv", flat.CSV)


FORMATS: dict[str, Callable[[Journal], File]] = {
    "journal": own_csv,
    "xero": xero,
    "quickbooks": quickbooks,
    "sie": sie,
}
