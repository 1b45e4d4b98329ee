"""Stored form 2: an event's bytes, less what its row says already.

It is the byte 2, the 16 bytes of `salt`, the 8 of `request`, and then the text with its phrases
shortened. An event with a backslash or a letter beyond ASCII is stored as it was hashed, in form 1.

PostgreSQL's own `event_body` gives the bytes back, so they can be read with no Pitbook at hand.
Stored events depend on both for ever. Other phrases would need a form 3.
"""

from tables.records.envelope import REQUEST_DIGITS, Link

FORM = b"\x02"  # a body that is stored as it was hashed begins with "{"

# JSON has no control characters, so each can stand for a phrase. The first six are the row's own.
_PHRASES = [
    (phrase.encode(), bytes([code]))
    for code, phrase in enumerate(
        [
            '"play":"',
            ',"by":',
            ',"device":',
            '000Z"',
            '"bets":[{"seat":',
            ',"spot":"main","amount":"',
            '"},{"seat":',
            '"}],"rules":"',
            '","currency":"',
            ',"status":"settled"',
            ',"paid":[{"seat":',
            ',"spot":"main","kind":"main","hand":1,"stake":"',
            '","outcome":"lose","reason":"',
            '","outcome":"win","reason":"',
            '","outcome":"push","reason":"tie',
            '","net":"',
            '","exact":"',
            '","face_down":true',
            '","engine":',
            'stand"',
            "dealer-",
            "blackjack",
            "higher",
            "lower",
            ".00",
        ],
        start=7,
    )
]
_SHORT = 90  # bytes. Looking through a plain card for the phrases of payouts only costs time.
_OF_SHORT_EVENTS = [(p, code) for p, code in _PHRASES if code in b"\x07\x08\x09\x0a\x18\x1a"]


def packed(link: Link) -> bytes:
    """Return an event's body as it is stored, with each known phrase replaced by one byte."""
    r, body = link.record, link.body
    if not body.isascii() or b"\\" in body:  # `event_body` would have to know about escapes
        return body
    request = (r.request or "")[:REQUEST_DIGITS].ljust(REQUEST_DIGITS, "0")
    place = f'"stream":"{r.stream}","seq":{r.seq},"kind":"{r.kind}","time":"{r.time}"'
    text = (
        body.decode()
        .replace(f'{{"format":1,{place},"entry":{{', "\x01")
        .replace(f'}},"prev":"{r.prev}","salt":"{r.salt}"', "\x02")
        .replace(f',"shift":{r.shift},"subject":"{r.subject}","step":', "\x03")
        .replace(f',"device_time":"{r.time[:17]}', "\x04")
        .replace(f',"device_time":"{r.time[:14]}', "\x05")
        .replace(f',"key":"{r.key}","request":"{request}"}}', "\x06")
        .encode()
    )
    for phrase, code in _PHRASES if len(text) > _SHORT else _OF_SHORT_EVENTS:
        text = text.replace(phrase, code)
    return FORM + bytes.fromhex(r.salt + request) + text
