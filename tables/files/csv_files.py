"""Reading CSV text as a sheet."""

import csv
import io
from itertools import islice

from django.utils.translation import gettext as _

from tables.errors import Malformed
from tables.files.cells import MAX_COLUMNS, Sheet, check_width

SEPARATORS = ",;\t|"


def read_csv(text: str, separator: str, max_rows: int, *, strict: bool = True) -> Sheet:
    """Return the first rows of the text.

    If it is `strict`, a quotation mark that is left open is refused. It would swallow later rows.
    """
    reader = csv.reader(
        io.StringIO(text.rstrip("\x1a"), newline=""),
        delimiter=separator,
        skipinitialspace=f'{separator} "' in text,
        strict=strict,
    )
    rows, number = [], 0
    try:
        for number, cells in enumerate(islice(reader, 2 * max_rows + 100), 1):
            if "".join(cells).strip(f"{SEPARATORS} "):
                check_width(len(cells) if strict else 0)
                rows.append((number, cells[:MAX_COLUMNS]))
    except csv.Error:
        message = _("Row {row} cannot be read. A quotation mark may be left open.")
        raise Malformed(message.format(row=number + 1)) from None
    if strict and next(reader, None) is not None:
        raise too_many_rows(max_rows)
    return Sheet(rows, has_commas=separator == ",")


def too_many_rows(max_rows: int) -> Malformed:
    return Malformed(_("The file may have {count} rows at most.").format(count=max_rows))
