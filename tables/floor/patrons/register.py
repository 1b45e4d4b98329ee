"""Changing the register of patrons. The trail says which details changed, but never to what."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from tables.errors import Refusal
from tables.floor import book
from tables.floor.kinds import Sender
from tables.models import Patron, Role, Staff
from tables.models.card_numbers import card_numbers
from tables.models.patron import DETAILS, ERASED, EXCLUSION, GUEST, LIMITS
from tables.records.payloads import Amount, HousePayload
from tables.trail import writer
from tables.wording.money import stored

REGISTRARS = (Role.SUPERVISOR, Role.CASHIER, Role.MANAGER, Role.COMPLIANCE)
SEE_NAMES = (*REGISTRARS, Role.SURVEILLANCE)
# Each column, and who may change it.
EDITORS: dict[str, tuple[Role, ...]] = {
    **dict.fromkeys(DETAILS, REGISTRARS),
    **dict.fromkeys(LIMITS, (Role.SUPERVISOR, Role.MANAGER, Role.COMPLIANCE)),
    "credit_limit": (Role.MANAGER,),
    **dict.fromkeys(EXCLUSION, (Role.MANAGER, Role.COMPLIANCE)),
}
MERGERS = (Role.SUPERVISOR, Role.MANAGER, Role.COMPLIANCE)


class PatronSaved(HousePayload):
    kind = "patron"

    patron_id: int
    changed: list[str]
    credit_limit: Amount | None = None  # if that is among them

    def sentence(self) -> str:
        return _("The details of patron {id} were saved").format(id=self.patron_id)


class PatronMerged(HousePayload):
    kind = "patron-merged"

    patron_id: int
    into: int

    def sentence(self) -> str:
        return _("Patron {id} is patron {other}").format(id=self.patron_id, other=self.into)


class PatronUnmerged(HousePayload):
    kind = "patron-unmerged"

    patron_id: int
    out_of: int

    def sentence(self) -> str:
        message = _("Patron {id} is not patron {other} after all")
        return message.format(id=self.patron_id, other=self.out_of)


def subject(patron: int) -> str:
    return f"patron-{patron}"


def holder_of(card: str) -> Patron:
    if patron := Patron.with_card(card):
        return patron
    raise Refusal("no-such-patron", "No patron has that card number.")


def checked_card(typed: str, own: str = "") -> str:
    """Return the number of a typed or swiped card. `own` is the one that its patron has now."""
    number = next(iter(card_numbers(typed)), "")
    if not number or (number != own and number.startswith((GUEST, ERASED))):
        raise ValidationError(
            _(
                "A card number has up to 40 letters, digits, points and hyphens, "
                "and does not begin with GUEST- or ERASED-."
            )
        )
    return number


def check(patron: Patron) -> None:
    """Raise ValidationError if a patron's details do not go together."""
    if not (patron.card or patron.name or patron.description):
        raise ValidationError(_("Give a card number, a name or a description."))
    first, last = patron.excluded_from, patron.excluded_until
    if (first or last) and not patron.exclusion:
        raise ValidationError(_("Say what kind of exclusion those days are for."))
    if first and last and last < first:
        raise ValidationError(_("The exclusion ends before it begins."))


@transaction.atomic
def save(patron: Patron, sender: Sender, now: datetime | None = None) -> Patron:
    """Save a patron, and record which of their details changed."""
    writer.lock_house()
    before = Patron.objects.filter(pk=patron.pk).first() or Patron()
    holder = Patron.with_card(patron.card)
    if holder and holder.pk != patron.pk:
        raise Refusal("card-taken", "Another patron has that card number.")
    if before.card not in ("", patron.card, *before.former_cards):
        patron.former_cards = [*before.former_cards, before.card]
    if before.document != patron.document and not patron.exclusion and _may_exclude(sender):
        patron.document_keys = []  # which lifts an exclusion that a mistyped document had brought
    patron.save_with_number()
    changed = [name for name in EDITORS if getattr(before, name) != getattr(patron, name)]
    limit = stored(patron.credit_limit or 0) if "credit_limit" in changed else None
    book.enter_at_house(PatronSaved(patron.pk, changed, limit), sender, subject(patron.pk), now)
    return patron


def _may_exclude(sender: Sender) -> bool:
    staff = Staff.objects.filter(pk=sender.staff or 0).first()
    return staff is not None and staff.holds(*EDITORS["exclusion"])
