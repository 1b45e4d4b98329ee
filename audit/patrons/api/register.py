"""The routes for the register of patrons, their ratings and their privacy."""

from typing import ClassVar, TypedDict

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from audit.core import indexing
from audit.core.documents import download
from audit.core.house_acts import HouseActView, person_with, posts
from audit.models import Visit
from audit.patrons import cash, erasing, events, personal_data
from audit.patrons.rating import FROM_ROUNDS, Rating, Terms
from audit.patrons.views import privacy
from tables.api.base import ApiView, json_response
from tables.api.callers import Caller
from tables.api.fields import AmountField
from tables.api.problems import Problem
from tables.api.requests import Post
from tables.api.schema import Shaped, problems
from tables.errors import Malformed
from tables.floor.kinds import Sender
from tables.floor.patrons import credit, merging, register
from tables.models import Patron
from tables.models.card_numbers import LONGEST_SWIPE
from tables.models.patron import Exclusion
from tables.records.envelope import Data, Record
from tables.wording.money import stored


class PatronAnswer(TypedDict):
    """A patron and their rating.

    The `estimated_` figures are the parts that come from counted tables, and `unrated_visits` add
    nothing to them. `net` is null for someone who has played only at such tables.
    """

    card: str
    name: str
    description: str
    identified: bool
    excluded: bool
    credit_limit: str
    owed: str
    visits: int
    unrated_visits: int
    minutes: int
    rounds: int
    wagered: str
    average_bet: str
    largest_bet: str | None
    buy_ins: str
    taken_away: str | None
    net: str | None
    theoretical_win: str
    comp_allowance: str
    estimated_rounds: int
    estimated_wagered: str
    estimated_theoretical_win: str
    cash_in_today: str
    cash_out_today: str


class EventAnswer(TypedDict):
    event: int


def patron_answer(person: Patron, caller: Caller) -> Data:
    events.record_look("page", caller.staff, person.pk)
    visits, today = (
        list(Visit.objects.filter(caller.scope.by(), patron__in=person.ids)),
        cash.today(person),
    )
    markers = [each for each in credit.of(person) if caller.scope.has(each.table)]
    rating = Rating.of(visits, Terms())._asdict()
    if visits and all(visit.game for visit in visits):
        rating |= dict.fromkeys(FROM_ROUNDS)
    return {
        "card": person.card,
        "name": person.name,
        "description": person.description,
        "identified": person.is_identified,
        "excluded": person.is_excluded(timezone.now()),
        "credit_limit": stored(person.credit_limit or 0),
        "owed": stored(sum(marker.owed for marker in markers)),
        "visits": len(visits),
        "unrated_visits": sum(visit.is_unrated for visit in visits),
        **{name: v if isinstance(v, int | None) else str(v) for name, v in rating.items()},
        "cash_in_today": stored(today.cash("in")),
        "cash_out_today": stored(today.cash("out")),
    }


class Details(Post):
    card = serializers.CharField(
        required=False, max_length=LONGEST_SWIPE, help_text="With none, a guest."
    )
    name = serializers.CharField(required=False, allow_blank=True, max_length=100)
    description = serializers.CharField(required=False, allow_blank=True, max_length=200)
    document = serializers.CharField(required=False, allow_blank=True, max_length=100)
    minutes_limit = serializers.IntegerField(
        required=False, allow_null=True, min_value=1, max_value=10_000
    )
    loss_limit = AmountField(required=False, allow_null=True)
    credit_limit = AmountField(required=False, allow_null=True)
    exclusion = serializers.ChoiceField(Exclusion.values, required=False, allow_blank=True)
    excluded_from = serializers.DateField(required=False, allow_null=True)
    excluded_until = serializers.DateField(required=False, allow_null=True)


@posts("add_patron", "Add a patron or a guest", PatronAnswer)
class PatronsView(HouseActView):
    roles = frozenset(register.REGISTRARS)
    serializer_class: ClassVar[type[Post]] = Details

    def row(self) -> Patron:
        return Patron()

    def perform(self, data: Data, sender: Sender) -> None:
        patron = self.row()
        try:
            for name in data.keys() & register.EDITORS:
                if not self.caller.roles & set(register.EDITORS[name]):
                    roles = " or ".join(register.EDITORS[name])
                    raise Problem(403, "forbidden", f"Only a {roles} may set {name}.")
                given = data[name]
                value = register.checked_card(given, patron.card) if name == "card" else given
                setattr(patron, name, value)
            register.check(patron)
        except ValidationError as error:
            raise Malformed(" ".join(error.messages)) from None
        register.save(patron, sender)

    def result(self, record: Record) -> Data:
        saved = Patron.objects.get(pk=record.entry["patron_id"])
        return patron_answer(saved.person, self.caller)


@posts("change_patron", "Change the details that are given", PatronAnswer)
class PatronView(PatronsView):
    def check_caller(self) -> None:
        roles = self.roles if self.http.method == "POST" else frozenset(register.SEE_NAMES)
        self.caller.require(roles, None)

    def row(self) -> Patron:
        return person_with(self.kwargs["card"])

    @extend_schema(
        operation_id="get_patron",
        summary="A patron's rating over all their visits, and today's cash",
        responses={200: Shaped(PatronAnswer)} | problems(),
    )
    def get(self, request: Request, card: str) -> HttpResponse:
        indexing.keep_up()
        return json_response(patron_answer(self.row(), self.caller))


class Merging(Post):
    into = serializers.CharField(
        max_length=LONGEST_SWIPE, help_text="The card number that is kept."
    )
    confirmed = serializers.BooleanField(
        default=False, help_text="They are one person, though their names or documents differ."
    )


@posts("merge_patron", "Say that two patrons are one person", PatronAnswer)
class MergeView(PatronsView):
    roles = frozenset(register.MERGERS)
    serializer_class = Merging

    def perform(self, data: Data, sender: Sender) -> None:
        card = person_with(self.kwargs["card"]).card
        merging.merge(card, data["into"], sender, confirmed=data["confirmed"])


@posts("unmerge_patron", "Make a merged card a patron of its own again", PatronAnswer)
class UnmergeView(PatronsView):
    roles = MergeView.roles
    serializer_class = Post

    def perform(self, data: Data, sender: Sender) -> None:
        person_with(self.kwargs["card"])  # an unknown card is not found, as on every route
        may_exclude = bool(self.caller.roles & set(register.EDITORS["exclusion"]))
        merging.unmerge(self.kwargs["card"], sender, may_exclude=may_exclude)


class ExportView(ApiView):
    roles = frozenset(privacy.KEEPERS)
    whole_house = True

    @extend_schema(
        operation_id="export_patron",
        summary="All that is held on a patron",
        responses={200: OpenApiTypes.OBJECT} | problems(),
    )
    def get(self, request: Request, card: str) -> HttpResponse:
        by = self.caller.staff
        return download.hand_out(personal_data.file(person_with(card), by), by)


@posts("erase_patron", "Erase a patron's details and notes", EventAnswer)
class EraseView(HouseActView):
    roles = ExportView.roles
    whole_house = True

    def perform(self, data: Data, sender: Sender) -> None:
        erasing.erase(person_with(self.kwargs["card"]), sender)
