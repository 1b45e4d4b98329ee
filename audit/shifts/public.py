"""What other capabilities may use of this one, besides its events."""

from audit.shifts.cells import coverage_sections, hand_win_cell, headline, hold_cell, shift_link
from audit.shifts.documents import document as shift_document
from audit.shifts.exceptions import SetupChange, exception_section
from audit.shifts.outdated import ReportOnShifts, update_results
from audit.shifts.pace import Pace
from audit.shifts.reconciling import reconcile, result_of, shifts_due
from audit.shifts.reviews import people_in, review_cause, review_section, review_subject
from audit.shifts.side_bets import SideBetSums, side_bet_sections
from audit.shifts.signing import VARIANCES, shift_subject, sign_off_clean
from audit.shifts.stored import Figures, figures_of, part_of
from audit.shifts.tally import Tally
from audit.shifts.theoretical import bet_edge
from audit.shifts.tray import FROM_ROUNDS, as_minor, as_stated, closing_figures, hold_of, with_drop

__all__ = [
    "FROM_ROUNDS",
    "VARIANCES",
    "Figures",
    "Pace",
    "ReportOnShifts",
    "SetupChange",
    "SideBetSums",
    "Tally",
    "as_minor",
    "as_stated",
    "bet_edge",
    "closing_figures",
    "coverage_sections",
    "exception_section",
    "figures_of",
    "hand_win_cell",
    "headline",
    "hold_cell",
    "hold_of",
    "part_of",
    "people_in",
    "reconcile",
    "result_of",
    "review_cause",
    "review_section",
    "review_subject",
    "shift_document",
    "shift_link",
    "shift_subject",
    "shifts_due",
    "side_bet_sections",
    "sign_off_clean",
    "update_results",
    "with_drop",
]
