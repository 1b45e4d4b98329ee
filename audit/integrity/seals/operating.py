"""What an operator does to the seals: changing the key, and admitting a break."""

from click import ClickException
from django.utils import timezone

from audit.integrity.events import EpochOpened, KeyRotated
from audit.integrity.seals import sealer
from audit.integrity.seals.folder import Folder
from audit.integrity.seals.notes import BadSeal, Checkpoint, Verifier
from audit.integrity.seals.tree import Tree
from tables.floor import book
from tables.floor.failover import breaks
from tables.floor.kinds import Sender
from tables.models import Note
from tables.records.envelope import Data, timestamp


def rotate_key() -> Verifier:
    with sealer.exclusively() as folder:
        sealer.sign_what_is_new(folder)
        key = folder.new_key().verifier
        book.enter_at_house(KeyRotated(str(key)), Sender())
        sealer.sign_what_is_new(folder)
    return key


def open_epoch(reason: str, *, key_is_lost: bool = False) -> Data:
    """Start sealing again from what the database has now, and record the break."""
    with sealer.exclusively() as folder:
        if folder.signer() is None and Tree().size() and not key_is_lost:
            raise ClickException(
                f"The signing key is not in {folder.path}. Mount its disk, or put the folder back "
                "from a backup. If the key is lost for good, add --key-is-lost."
            )
        sealer.check_ends()
        breaks.notice(something_is_lost=True)
        now, note = timestamp(timezone.now()), Note.keep(reason)
        opened = EpochOpened(folder.epoch + 1, now, _kept(folder), folder.latest_note(), note)
        facts = {name: value for name, value in opened.as_stored().items() if name != "note"}
        if folder.signer() is None:
            folder.new_key()
        folder.add_break(facts | {"reason": reason})
        book.enter_at_house(opened, Sender())
        sealer.sign_what_is_new(folder)
    return facts


def _kept(folder: Folder) -> int:
    """Return the size of the largest checkpoint that the database still agrees with."""
    tree, keys = Tree(), folder.verifiers()
    size = tree.size()
    for epoch in range(folder.epoch, 0, -1):
        for note in folder.notes_down_from(epoch, size):
            try:
                old = Checkpoint.open(note, keys)
                if old.size <= size and tree.frontier(old.size).root() == old.root:
                    return old.size
            except BadSeal:
                continue
    return 0
