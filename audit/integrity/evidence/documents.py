"""A round or a dispute as a document to read."""

from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Document, Instant, Section
from audit.disputes.public import Case, dispute_facts, dispute_steps
from audit.integrity.evidence.bundling import is_sealed
from audit.integrity.seals.folder import Folder
from audit.integrity.seals.notes import encoded
from audit.rounds.public import StoredRound, departures, explain_payouts, timeline_of
from audit.setup.public import rule_statements
from tables.blackjack.cards import count
from tables.blackjack.round import Round
from tables.floor.play.rounds import RoundBegun
from tables.models import House
from tables.wording.steps import in_words


def document(stored: StoredRound, case: Case | None = None) -> Document:
    sections = _round_sections(stored)
    title, name = _("Round {round}").format(round=stored.id), stored.id
    if case:
        title = _("Dispute {number}, on round {round}").format(number=case.number, round=stored.id)
        steps: list[list[Cell]] = [[s.time, s.by, s.what, s.text] for s in dispute_steps(case)]
        sections = [
            Section(_("The dispute"), (), dispute_facts(case)),
            Section(_("Its steps"), (_("Time"), _("By"), _("Step"), _("Text")), steps),
            *sections,
        ]
        name = case.subject
    return Document(title, House.current().name, name, sections)


def _round_sections(stored: StoredRound) -> list[Section]:
    dealt, posted = stored.replay.dealt, stored.replay.posted
    events: list[list[Cell]] = [
        [
            str(e.seq),
            Instant(e.time),
            e.whose,
            "\n".join([e.what, *e.remarks]),
            f"{e.by}\n{e.device}",
        ]
        for e in timeline_of(stored)
    ]
    stated = rule_statements(posted.rules) if posted else []
    rules = [[each.title, " ".join(str(row[0]) for row in each.rows)] for each in stated]
    return [
        Section(_("The round"), (), _facts(stored)),
        Section(
            _("The cards"),
            (_("Hand"), _("Cards"), _("Total")),
            _hands(dealt.round) if dealt else [],
        ),
        Section(
            _("Payouts, from the player's side"),
            (),
            explain_payouts(dealt.round) if dealt else [],
        ),
        Section(_("Events"), (_("Event"), _("Time"), _("For"), _("Entry"), _("By")), events),
        Section(_("The rules in force"), (), rules),
    ]


def _facts(stored: StoredRound) -> list[list[Cell]]:
    folder, posted, dealt = Folder.ours(), stored.replay.posted, stored.replay.dealt
    departed = " ".join(departures(dealt.round)) if dealt else ""
    checkpoint = folder.latest()
    seal = _("Not yet")
    if checkpoint and is_sealed(stored.records[-1], checkpoint):
        seal = f"{checkpoint.origin}, {checkpoint.size}\n{encoded(checkpoint.root)}"
    return [
        [_("Table"), stored.table],
        [_("Shift"), str(stored.first.shift)],
        [_("Began"), stored.first.moment],
        [_("Time zone"), House.current().time_zone],
        [_("Currency"), RoundBegun.of(stored.first).currency],
        [_("Rules"), f"{posted.name} v{posted.version}" if posted else ""],
        [_("Replay"), stored.replay.mismatch or departed or _("Agrees with what was paid")],
        [_("Sealed"), seal],
    ]


def _hands(round: Round) -> list[list[Cell]]:
    felt, shown = round.felt, round.dealer_shows()
    dealer: list[Cell] = [_("Dealer"), "  ".join(map(in_words, shown)), count(shown)[0]]
    seats: list[list[Cell]] = [
        [_("Seat {seat}").format(seat=hand.seat), "  ".join(map(in_words, hand.cards)), hand.total]
        for hand in felt.hands
    ]
    return [dealer, *seats]
