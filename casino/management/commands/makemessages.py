"""Gathering the messages to translate, the engine's among them."""

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=Phrase:1",
        "--keyword=Refusal:2",
    ]
    # A message that has changed is translated afresh, never guessed from an old one.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]
