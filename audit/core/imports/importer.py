"""The base of every kind of import."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import StrEnum, auto
from functools import cached_property
from typing import ClassVar, NamedTuple

import msgspec
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from audit import capabilities
from audit.core import indexing
from audit.core.documents.document import Cell
from audit.core.events import FileImported
from audit.core.imports.columns import NOT_READ, Column, Guess, by_headings, plain
from audit.core.imports.people import FAMILY_FIRST
from audit.core.imports.questions import Questions
from audit.core.imports.reading import Fit, Grid, Reader, digest_of_headings
from audit.core.imports.rows import Row, rows_of
from audit.models import RememberedLayout
from tables.errors import Malformed, quoted
from tables.files.cells import cleaned
from tables.floor import book
from tables.floor.kinds import Sender
from tables.models import Role, Staff
from tables.models.tokens import ImportKind
from tables.records.envelope import digest_of
from tables.trail import locks
from tables.wording.messages import message_of


class Outcome(StrEnum):
    ADDED = auto()
    CHANGED = auto()
    UNCHANGED = auto()
    REFUSED = auto()  # it was understood, but the house cannot take it now, and a problem says why


class Item(NamedTuple):
    """One thing that the file describes, as it was understood."""

    row: int
    outcome: Outcome
    values: dict[str, Cell]
    before: Mapping[str, Cell] = {}  # of those values that it changes


class Importer:
    """One file on its way in. A subclass describes the columns, and plans and saves the changes."""

    kind: ClassVar[ImportKind]
    lead: ClassVar[StrOrPromise]  # tells a newcomer what the file should hold
    roles: ClassVar[Sequence[Role]]
    leads_to: ClassVar[str]  # the name of the page that shows what was loaded
    columns: ClassVar[Mapping[str, Column]]
    required: ClassVar[Sequence[Sequence[str]]]  # one column from each of these groups
    max_rows: ClassVar[int] = 10_000

    def __init__(self, content: bytes, name: str, by: Staff, answers: Mapping[str, str]) -> None:
        """Read a file and plan its changes. Raise Malformed if it cannot be read at all."""
        self.file_name, self.by, self.questions = name, by, Questions(answers)
        self.items: list[Item] = []
        self.skipped: dict[int, str] = {}  # why, by row
        self.problems: list[str] = []  # nothing is loaded while there is one
        self.warnings: list[str] = []  # about what the file means. A person may overrule them.
        self.repeats: list[str] = []  # signs that it was loaded before, which are asked likewise
        self.notes: list[str] = []
        self.other_changes = 0  # those that no row stands for
        self.subject: str | None = None  # of its event
        reader = Reader(self.kind, self.questions, self._fit, self.max_rows)
        self.grid = reader.read(content, lambda grid: not self.guess_without_headings(grid))
        self.positions: dict[str, int] = {}  # of each column that is read, by its name
        self.column_keys: dict[int, str] = {}  # of each column's question, by its place
        self._match_columns()
        if not self.problems:
            self.plan(list(rows_of(self.grid, self.positions)))
            self._check_plan()

    @staticmethod
    def kinds() -> dict[str, type["Importer"]]:
        list(capabilities.modules("imports"))
        return {importer.kind.value: importer for importer in Importer.__subclasses__()}

    def guess(self, grid: Grid) -> list[Guess]:
        """Return what each column of the file holds."""
        if grid.has_headings:
            return by_headings(self.columns, grid.headings)
        names = [*self.guess_without_headings(grid), *[NOT_READ] * len(grid.headings)]
        return [Guess(name) for name in names[: len(grid.headings)]]

    def guess_without_headings(self, grid: Grid) -> Sequence[str]:
        """Return the names of the columns in their order, if the cells alone show them."""
        return ()

    def needed(self) -> Sequence[Sequence[str]]:
        """Return the groups of columns that this file needs one from each of."""
        if self.positions.keys() & {"first_name", "last_name"} and "name" not in self.positions:
            return [*self.required, ["first_name"], ["last_name"]]  # half a name will not do
        return self.required

    def may_reassign(self, column: str) -> bool:
        """Return whether this person may decide about a column that seems to be this one."""
        return True

    def plan(self, rows: list[Row]) -> None:
        """Fill in `items`, and note whatever is skipped, wrong or doubtful. Write nothing."""
        raise NotImplementedError

    def labels(self) -> dict[str, str]:
        """Return the preview's heading for each of an item's values."""
        names = self.items[0].values if self.items else ()
        return {name: self.columns[name].label for name in names}

    def totals(self) -> dict[str, Cell]:
        """Return the figures that the preview shows under the items that are added."""
        return {}

    def save(self) -> None:
        """Write the planned changes. Raise a Refusal if someone has got in their way since."""
        raise NotImplementedError

    def advice(self) -> str:
        """Return what there is left to do after the load, if anything."""
        return ""

    @contextmanager
    def checking(self, number: int) -> Iterator[None]:
        """Turn an error into a problem that names this row."""
        try:
            yield
        except (Malformed, ValidationError) as error:
            cause = " ".join(error.messages) if isinstance(error, ValidationError) else error
            problem = cause if isinstance(cause, str) else message_of(cause)
            self.problems.append(_("Row {row}: {problem}").format(row=number, problem=problem))

    def skip_remark(self, row: Row) -> None:
        self.skipped[row.number] = _("A total or a remark: {text}").format(text=row.text[:200])

    def ask_about_status(self, words: str, choices: Mapping[str, str]) -> str:
        """Return what a person says that an unknown status means. Until then its row is wrong."""
        key, label = f"status {words[:60]}", _("What does the status {status} mean?")
        label, is_locked = label.format(status=quoted(words)), not self.may_reassign("status")
        if answer := self.questions.ask(key, label, choices, is_locked=is_locked):
            return answer
        raise Malformed(_("The status {status} is not known.").format(status=quoted(words)))

    def heading(self, column: str) -> str:
        return (
            cleaned(self.grid.headings[self.positions[column]]) if column in self.positions else ""
        )

    @cached_property
    def is_family_name_first(self) -> bool:
        return plain(self.heading("last_name")) in map(plain, FAMILY_FIRST.split(","))

    @property
    def counts(self) -> Counter[Outcome]:
        counts = Counter(item.outcome for item in self.items)
        counts[Outcome.CHANGED] += self.other_changes
        return counts

    @cached_property
    def digest(self) -> str:
        """Return a digest of the changes, so that what is loaded is what was previewed."""
        changes = [[*item] for item in self.items if item.outcome != Outcome.UNCHANGED]
        answers = {key: question.answer for key, question in self.questions.asked.items()}
        plan = msgspec.json.encode([changes, answers, self.notes], enc_hook=repr)
        return hashlib.sha256(plan).hexdigest()

    @classmethod
    @contextmanager
    def in_turn(cls) -> Iterator[None]:
        """Open the transaction in which a file is planned and loaded. Others of its kind wait."""
        with transaction.atomic():
            locks.take_named(f"import {cls.kind}")
            yield

    def load(self, sender: Sender) -> FileImported:
        counts = self.counts
        event = FileImported(self.kind.value, counts[Outcome.ADDED], counts[Outcome.CHANGED])
        if event.added or event.changed:
            self.save()
        if event.added or event.changed or sender.key:
            book.enter_at_house(event, sender, self.subject)
            indexing.keep_up()
        return event

    def remember_answers(self) -> None:
        answers = {**self.questions.remembered, **self.questions.to_remember}
        if self.grid.has_headings:
            headings = digest_of_headings(self.grid.headings)
            kept = {key: answer for key, answer in answers.items() if answer}
            RememberedLayout.objects.update_or_create(
                kind=self.kind, headings=headings, defaults={"answers": kept}
            )

    def _fit(self, headings: Sequence[str]) -> Fit:
        names = {guess.name for guess in by_headings(self.columns, headings)} - {NOT_READ}
        return Fit(all(names.intersection(group) for group in self.required), len(names))

    def _match_columns(self) -> None:
        grid, seen = self.grid, Counter[str]()
        guesses, self.questions.columns = self.guess(grid), len(grid.headings)
        choices = {NOT_READ: _("Not read")} | {n: c.label for n, c in self.columns.items()}
        headings = [*map(cleaned, grid.headings)]
        for place, (heading, guess) in enumerate(zip(headings, guesses, strict=True)):
            if not heading and guess.is_sure:
                continue
            seen[word := plain(heading)] += 1
            key = self.column_keys[place] = f"column {digest_of({word: seen[word]})[:12]}"
            usual = {guess.name, self.questions.remembered.get(key, NOT_READ)}
            is_locked = not all(map(self.may_reassign, usual))
            offered = {n: text for n, text in choices.items() if n in usual or self.may_reassign(n)}
            default = guess.name if guess.is_sure else ""
            name = self.questions.ask(key, heading, offered, default=default, is_locked=is_locked)
            if not name:
                message = _("Is the column {heading} the one for {what}?")
                self.problems.append(
                    message.format(heading=quoted(heading), what=choices[guess.name])
                )
            elif name != NOT_READ and self.positions.setdefault(name, place) != place:
                message = _("Two columns are taken for {what}. Choose one.")
                self.problems.append(message.format(what=choices[name]))
        if not self.problems:
            self._check_needs(headings)

    def _check_needs(self, headings: list[str]) -> None:
        message = _("No column is taken for {what}. The file has {headings}.")
        found = listed(quoted(heading) for heading in headings if heading)
        missing = (group[0] for group in self.needed() if not self.positions.keys() & group)
        for name in dict.fromkeys(missing):
            self.problems.append(message.format(what=self.columns[name].label, headings=found))

    def _check_plan(self) -> None:
        if not (self.items or self.problems):
            left_out = listed(f"{row} ({why})" for row, why in self.skipped.items())
            message = _("The file has nothing to load. These rows are left out: {rows}.")
            empty = _("The file has no rows under its headings.")
            self.problems.append(message.format(rows=left_out) if left_out else empty)
        hidden = (row for row, _cells in self.grid.rows if row in self.grid.sheet.hidden)
        if rows := listed(row for row in hidden if row not in self.skipped):
            message = _("These rows are hidden in the file, and would be loaded too: {rows}.")
            self.warnings.append(message.format(rows=rows))


def listed(things: Iterable[object]) -> str:
    """Return the first twenty things, with commas between them."""
    every = [str(thing) for thing in things]
    return ", ".join(every[:20]) + ", …" * (len(every) > 20)
