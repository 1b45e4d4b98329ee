"""What the web processes count, for Prometheus."""

from prometheus_client import Counter, Histogram

ENTRY_SECONDS = Histogram(
    "pitbook_entry_seconds",
    "From reading an entry to its answer, with the commit.",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
REFUSALS = Counter("pitbook_refusals", "Entries that were refused.", ["code"])
