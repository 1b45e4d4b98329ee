"""What other capabilities may use of this one, besides its events."""

from audit.disputes.case import DISPUTE_PREFIX, Case, dispute_number
from audit.disputes.payments import paid_from_the_cage
from audit.disputes.steps import add_what_if
from audit.disputes.summary import dispute_facts, dispute_section, dispute_steps

__all__ = [
    "DISPUTE_PREFIX",
    "Case",
    "add_what_if",
    "dispute_facts",
    "dispute_number",
    "dispute_section",
    "dispute_steps",
    "paid_from_the_cage",
]
