"""Finding disputes by their number, table or round, or by anything that was written in them."""

from django.db.models import Q

from audit.core.people import note_digests
from audit.disputes.case import DISPUTE_PREFIX, dispute_number
from tables.models import HOUSE_STREAM, Event, Note
from tables.records.envelope import decode

MAX_WORDS = 10


def matching(text: str) -> Q:
    """Return a filter for the disputes that have every word of the text."""
    events = Event.objects.filter(stream=HOUSE_STREAM, subject__startswith=DISPUTE_PREFIX)
    written = {
        digest: dispute_number(subject)
        for subject, body in events.values_list("subject", "body").iterator()
        for digest in note_digests([decode(bytes(body))])
    }
    found = Q()
    for word in text.split()[:MAX_WORDS]:
        notes = Note.objects.filter(pk__in=written, text__icontains=word)
        numbers = [written[digest] for digest in notes.values_list("pk", flat=True)]
        numbers += [int(word)] if word.isdecimal() and len(word) < 16 else []
        found &= Q(id__in=numbers) | Q(round__iexact=word) | Q(round__istartswith=f"{word}-")
    return found
