"""The back office's rows."""

from audit.models.background_job import BackgroundJob, FilePiece
from audit.models.checked import Checked
from audit.models.dispute import Attachment, Dispute
from audit.models.feed import Release
from audit.models.imports import RememberedLayout, Upload
from audit.models.inbox import Channel, InboxItem, InboxThresholds, Message, MessageChoices
from audit.models.job import Job
from audit.models.months import Bookkeeping, ClosedMonth, RevenueAccount
from audit.models.patrons import CashCase, Loan, Payment, Sitting, Stake, Visit
from audit.models.pit import DealerCall, Tray
from audit.models.protection import Finding, Share, Shoe, ShoeClue, Watch
from audit.models.report import Report, Result
from audit.models.seal import Segment
from audit.models.search import Cursor, Duty, Round, Shift, Slip
from audit.models.sent_form import SentForm
from audit.models.totals import (
    DealerTotal,
    HourUse,
    KindTotal,
    OfShift,
    ShiftUse,
    SideBetTotal,
    Stint,
)
from audit.models.training import PayoutTest

__all__ = [
    "Attachment",
    "BackgroundJob",
    "Bookkeeping",
    "CashCase",
    "Channel",
    "Checked",
    "ClosedMonth",
    "Cursor",
    "DealerCall",
    "DealerTotal",
    "Dispute",
    "Duty",
    "FilePiece",
    "Finding",
    "HourUse",
    "InboxItem",
    "InboxThresholds",
    "Job",
    "KindTotal",
    "Loan",
    "Message",
    "MessageChoices",
    "OfShift",
    "Payment",
    "PayoutTest",
    "Release",
    "RememberedLayout",
    "Report",
    "Result",
    "RevenueAccount",
    "Round",
    "Segment",
    "SentForm",
    "Share",
    "Shift",
    "ShiftUse",
    "Shoe",
    "ShoeClue",
    "SideBetTotal",
    "Sitting",
    "Slip",
    "Stake",
    "Stint",
    "Tray",
    "Upload",
    "Visit",
    "Watch",
]
