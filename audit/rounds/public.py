"""What other capabilities may use of this one, besides its events."""

from audit.rounds.explaining import departures, explain_payout, explain_payouts
from audit.rounds.forms import dealer_field, patron_with
from audit.rounds.history import as_history
from audit.rounds.index import extend_row, finished_in, is_about_round, row_for
from audit.rounds.stored import Replayer, StoredRound, replays_of, round_link, rules_at
from audit.rounds.timeline import TimelineLine, timeline_of

__all__ = [
    "Replayer",
    "StoredRound",
    "TimelineLine",
    "as_history",
    "dealer_field",
    "departures",
    "explain_payout",
    "explain_payouts",
    "extend_row",
    "finished_in",
    "is_about_round",
    "patron_with",
    "replays_of",
    "round_link",
    "row_for",
    "rules_at",
    "timeline_of",
]
