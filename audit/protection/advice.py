"""What a finding would mean if it is right, and what to do about it, in the pit's own words."""

from collections import defaultdict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.models import Finding, Round
from audit.protection.survey.groups import in_full_shoe
from audit.protection.survey.subjects import Who
from audit.protection.wording import GROUPS
from audit.rounds.public import rules_at
from tables.wording.labels import spot_label
from tables.wording.messages import together
from tables.wording.money import money

_COUNTING = gettext_lazy("Watch the video. The pit can hold them to a flat bet, or shuffle early.")
_WRONG_AND_WHAT_TO_DO = {
    "bets": (gettext_lazy("This player bets more when the shoe favours them."), _COUNTING),
    "joins": (
        gettext_lazy("This player joins only when the shoe favours them."),
        gettext_lazy("Watch the video. The pit can refuse bets that begin in mid-shoe."),
    ),
    "fives": (
        gettext_lazy("This player bets more when more fives than aces have left the shoe."),
        _COUNTING,
    ),
    "sides": (
        gettext_lazy("This player places or raises a side bet when the shoe favours it."),
        gettext_lazy("Watch the video. The pit can refuse them that bet, or shuffle early."),
    ),
    "choices": (
        gettext_lazy("This player decides as if they could see the dealer's hole card."),
        gettext_lazy("Change the dealer, and watch on the video how the card is tucked."),
    ),
    "favours": (
        gettext_lazy("This dealer's mistakes keep going one player's way."),
        gettext_lazy("Keep the two apart, and watch the video of the rounds that are listed."),
    ),
    "wins": (
        gettext_lazy("The players are winning more than luck can explain."),
        gettext_lazy("Have the cards checked, and watch the video of the rounds that are listed."),
    ),
    "loses": (
        gettext_lazy("The house is winning more than luck can explain."),
        gettext_lazy("Have the cards checked, and watch the video of the rounds that are listed."),
    ),
}


def in_plain_words(finding: Finding) -> str:
    direction, _hyphen, group = finding.pattern.partition("-")
    if group:
        wrong = _wrong_cards(finding, direction, group)
        to_do = _("The cards must come off the table now. Seal them, and have them counted.")
    else:
        wrong, to_do = map(str, _WRONG_AND_WHAT_TO_DO[direction])
    return " ".join(filter(None, [wrong, _side_bets(finding), _cost(finding), to_do]))


def _side_bets(finding: Finding) -> str:
    """Name the side bets that were well timed, the one that gained most first."""
    gains = defaultdict[str, float](float)
    points = (finding.exhibit or {}).get("points", ()) if finding.pattern == "sides" else ()
    for advantage, amount, spot in points:
        gains[spot] += advantage * amount
    ranked = sorted(gains, key=gains.__getitem__, reverse=True)
    named = [spot_label(spot) for spot in ranked if gains[spot] > 0 or spot == ranked[0]]
    return _("It shows in: {bets}.").format(bets=together(named)) if named else ""


def _cost(finding: Finding) -> str:
    message = (
        _("Players are being short-changed by about {amount} an hour.")
        if finding.an_hour < 0
        else _("It costs the house about {amount} an hour.")
    )
    return message.format(amount=money(abs(finding.an_hour))) if finding.an_hour else ""


def _wrong_cards(finding: Finding, direction: str, group: str) -> str:
    names = {"cards": GROUPS.get(group, group), "table": Who.of_key(finding.who).table}
    full, missing = _missing(finding, group)
    if direction == "few" and missing > 0:
        message = _("{cards}: about {count} of the {full} seem to be missing at {table}.")
    elif direction == "many" and missing < 0:
        message = _("{cards}: about {count} seem to have been added to the {full} at {table}.")
    else:
        message = _("{cards}: the shoe at {table} does not seem to have the right number.")
    return message.format(count=abs(missing), full=full, **names)


def _missing(finding: Finding, group: str) -> tuple[int, int]:
    """Return how many of a group a full shoe has, and how many it seems to lack. 0 is unknown.

    A shoe of N cards that lacks m of its F gives them a share of (F - m) / (N - m).
    """
    exhibit = finding.exhibit or {}
    own = [point for point in exhibit.get("points", ()) if point[0] == group]
    round_ = Round.objects.filter(pk__in=[each[0] for each in exhibit.get("rounds", ())]).first()
    posted = rules_at(round_.table, round_.first_seq) if round_ else None
    if not (posted and (expected := sum(point[2] for point in own))):
        return 0, 0
    full, size = in_full_shoe(group, posted.rules), posted.rules.cards_in_shoe
    share = min(0.99, sum(point[1] for point in own) / expected * full / size)
    return full, round((full - size * share) / (1 - share))
