"""What an operator does to the seals: changing the key, and admitting a break."""

from django.utils import timezone

from audit.seals import sealer
from audit.seals.folder import Folder
from audit.seals.notes import BadSeal, Checkpoint, Verifier
from audit.seals.tree import Tree
from tables.floor import office
from tables.models import Note
from tables.trail.records import Data, timestamp


def rotate_key() -> Verifier:
    with sealer.exclusively() as folder:
        sealer.sign_what_is_new(folder)
        key = folder.new_key().verifier
        office.record("seal-key", {"key": str(key)}, None)
        sealer.sign_what_is_new(folder)
    return key


def open_epoch(reason: str) -> Data:
    """Go on sealing from what the database has now. The break stays on record, here and there."""
    with sealer.exclusively() as folder:
        sealer.check_ends()
        facts = {
            "epoch": folder.epoch + 1,
            "time": timestamp(timezone.now()),
            "kept": _kept(folder),
            "last_checkpoint": folder.latest_note(),
        }
        if folder.signer() is None:
            folder.new_key()
        folder.add_break(facts | {"reason": reason})
        office.record("epoch", facts | {"note": Note.keep(reason)}, None)
        sealer.sign_what_is_new(folder)
    return facts


def _kept(folder: Folder) -> int:
    """The size of the largest checkpoint that the database still bears out."""
    tree, keys = Tree(), folder.verifiers()
    size = tree.size()
    for epoch in range(folder.epoch, 0, -1):
        for note in reversed(list(folder.notes(epoch))):
            try:
                old = Checkpoint.open(note, keys)
                if old.size <= size and tree.frontier(old.size).root() == old.root:
                    return old.size
            except BadSeal:
                continue
    return 0
