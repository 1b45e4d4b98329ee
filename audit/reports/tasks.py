"""The job that mails the last gaming day's report."""

from audit.core.jobs import scheduled
from audit.reports import mailing

scheduled.daily(mailing.JOB, mailing.is_due)(mailing.send)
