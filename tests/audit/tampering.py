"""What someone with the database's keys can do."""

import hashlib

from tables.models import Event


def unguard(superuser):
    for (name,) in superuser.execute(
        "SELECT tgrelid::regclass::text FROM pg_trigger WHERE tgname = 'append_only'"
    ).fetchall():
        superuser.execute(f"ALTER TABLE {name} DISABLE TRIGGER append_only")


def find(text, stream="BJ1"):
    events = Event.objects.filter(stream=stream).order_by("seq")
    return next(event for event in events if text.encode() in bytes(event.body))


def alter(superuser, old, new, stream="BJ1"):
    """Change one event's body and nothing else. Gives its seq."""
    unguard(superuser)
    event = find(old, stream)
    body = bytes(event.body).replace(old.encode(), new.encode())
    superuser.execute("UPDATE tables_event SET body = %s WHERE id = %s", [body, event.id])
    return event.seq


def rehash(superuser, stream="BJ1"):
    """Make a stream's chain whole again."""
    renamed = {}
    for event in Event.objects.filter(stream=stream).order_by("seq"):
        body = bytes(event.body)
        for old, new in renamed.items():
            body = body.replace(old, new)
        digest = hashlib.sha256(body).digest()
        renamed = {bytes(event.hash).hex().encode(): digest.hex().encode()}
        change = "UPDATE tables_event SET body = %s, hash = %s WHERE id = %s"
        superuser.execute(change, [body, digest, event.id])
