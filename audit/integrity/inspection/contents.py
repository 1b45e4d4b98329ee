"""What an inspector's bundle says that it holds. The house signs this."""

from datetime import date

import msgspec

TITLE = "Pitbook inspection contents"  # neither a checkpoint nor a round's list begins so
FORMAT = 1
CONTENTS, CHECKPOINT, NOTES = "contents.txt", "checkpoint.txt", "notes.jsonl"


class Range(msgspec.Struct):
    """Events of one stream, with none left out. The last is the end of a sealed segment."""

    stream: str
    first: int
    last: int
    index: int  # of that segment in the checkpoint's tree
    leaf: str
    proof: list[str]

    @property
    def length(self) -> int:
        return self.last - self.first + 1

    @property
    def events(self) -> str:
        return f"events/{self.stream}.jsonl"

    @property
    def reports(self) -> str:
        return f"reports/{self.stream}.jsonl"


class ClosedMonth(msgspec.Struct):
    """A closed month's books, for the bundle's tables. Each pair is a drop and a win."""

    month: str  # as 2027-01
    closed: tuple[str, str]
    brought: tuple[str, str]  # of that, the changes to earlier months
    stands: tuple[str, str]  # its shifts, when the bundle was made


class Contents(msgspec.Struct):
    format: int
    house: str
    currency: str
    decimals: int
    time_zone: str
    day_starts: str
    first: date
    last: date
    tables: list[str] | None  # as asked for. None is all.
    root: str  # of the checkpoint
    ranges: list[Range]  # the house's first
    files: dict[str, str]  # each one's SHA-256
    closed_months: list[ClosedMonth] = []  # those whose books are not just their shifts' figures

    def __str__(self) -> str:
        return f"{TITLE}\n{msgspec.json.encode(self).decode()}\n"
