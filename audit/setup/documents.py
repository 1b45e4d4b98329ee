"""A rule set in sentences, made from the data that the engine plays by."""

from collections.abc import Iterable, Iterator
from itertools import starmap

from django.utils.translation import gettext as _

from audit.core.documents.document import Document, Section
from audit.setup import pay_tables
from tables.blackjack.rules import Rules
from tables.blackjack.spots import BEHIND
from tables.floor.setup import Setup
from tables.models import House
from tables.records.rule_sets import PostedRules
from tables.wording.labels import spot_label
from tables.wording.money import money
from tables.wording.pay_lines import apart, rank


def document(
    posted: PostedRules, table: str = "", setup: Setup | None = None, when: str = ""
) -> Document:
    house, sections = House.current(), rule_statements(posted.rules)
    if setup:
        sections.append(_section(_("Limits"), _limits(setup, posted.rules)))
    subtitle = [house.name, table, f"{posted.name} v{posted.version}", when, house.currency]
    return Document(
        _("Blackjack: the rules at this table"),
        " · ".join(filter(None, subtitle)),
        f"rules-{posted.digest[:8]}",
        sections,
        is_card=True,
    )


def rule_statements(rules: Rules) -> list[Section]:
    sections = [
        _section(_("Payouts"), _payouts(rules)),
        _section(_("The dealer"), _dealer(rules)),
        _section(_("Insurance and surrender"), _protection(rules)),
        _section(_("Doubling"), _doubling(rules)),
        _section(_("Splitting"), _splitting(rules)),
        _section(_("Free stakes"), _free_stakes(rules)),
        _section(_("Other bets"), _other_bets(rules)),
        *starmap(_section, pay_tables.own_tables(rules)),
    ]
    return [section for section in sections if section.rows]


def _section(title: str, sentences: Iterable[str]) -> Section:
    return Section(title, (), [[sentence] for sentence in sentences])


def _listed(totals: Iterable[int]) -> str:
    return _(", ").join(map(str, totals))


def _ranks(ranks: Iterable[str]) -> str:
    return _(", ").join(map(rank, ranks))


def _payouts(rules: Rules) -> Iterator[str]:
    odds = "{}:{}".format(*rules.blackjack_pays)
    yield _("Blackjack pays {odds}. Any other win pays 1:1.").format(odds=odds)
    if rules.dealer_wins_ties:
        ties = _listed(rules.dealer_wins_ties)
        yield _("The dealer wins a tie at {totals}. Other ties push.").format(totals=ties)
    else:
        yield _("A tie pushes.")
    if rules.dealer_22_pushes:
        yield _("If the dealer makes 22, every hand that has stood pushes.")
    if rules.blackjack_always_wins:
        yield _("Blackjack beats any other 21, and yours wins even against the dealer's.")
    else:
        yield _("Blackjack beats any other 21, and two blackjacks push.")
    if rules.must_hit_to:
        yield _("You may not stand on {total} or less.").format(total=rules.must_hit_to)
    if rules.hit_soft_21:
        yield _("You may draw to a soft 21 that is not blackjack.")
    if rules.triple_seven_wins:
        yield _("7-7-7 on an unsplit hand wins 1:1 at once.")
    rounded = {
        "down": _("Stakes are in chips of {chip}, and payouts are rounded down to them."),
        "up": _("Stakes are in chips of {chip}, and payouts are rounded up to them."),
    }
    yield rounded[rules.rounding].format(chip=money(rules.smallest_chip))


def _dealer(rules: Rules) -> Iterator[str]:
    yield _("Decks in the shoe: {decks}. It is shuffled after about {share} is dealt.").format(
        decks=rules.decks, share=rules.as_data()["reshuffle_after"]
    )
    if rules.removed_ranks:
        yield _("Each deck has {count} cards, without these ranks: {ranks}.").format(
            count=rules.cards_in_shoe // rules.decks, ranks=_ranks(rules.removed_ranks)
        )
    if rules.dealer_hits_soft_17:
        yield _("The dealer draws to 16 and on soft 17.")
    else:
        yield _("The dealer draws to 16 and stands on every 17.")
    yield {
        "none": _("The dealer's second card comes after the players have acted."),
        "after-up": _("The dealer's second card is dealt face down."),
        "before-up": _("The dealer's first card is dealt face down."),
    }[rules.hole_card]
    if rules.second_card_after_insurance:
        yield _("Under an ace it comes earlier, face up and straight after insurance.")
    if rules.peek:
        yield {
            "ace": _("The dealer checks for blackjack under an ace."),
            "ten": _("The dealer checks for blackjack under a ten."),
        }.get(" ".join(rules.peek)) or _("The dealer checks for blackjack under an ace or a ten.")
    yield {
        "all": _("A dealer's blackjack takes every stake, doubles and splits too."),
        "original": _("A dealer's blackjack takes only the original bet."),
        "busted-plus-one": _("A dealer's blackjack takes bust hands and one original bet."),
    }[rules.dealer_blackjack_takes]


def _protection(rules: Rules) -> Iterator[str]:
    yield {
        "none": _("There is no insurance."),
        "half": _("Against an ace, you may insure for half your bet. Insurance pays 2:1."),
        "up-to-half": _("Against an ace, you may insure for up to half your bet. It pays 2:1."),
    }[rules.insurance]
    if rules.even_money:
        yield _("With blackjack against an ace, you may take 1:1 at once instead.")
    surrender = rules.surrender if rules.surrender_against else "none"
    yield {
        "none": _("There is no surrender."),
        "late": _(
            "You may surrender half your bet before drawing, unless the dealer has blackjack."
        ),
        "early": _("You may surrender half your bet before drawing, whatever the dealer has."),
    }[surrender]
    if surrender != "none" and rules.surrender_against != "any":
        message = _("Surrender is only against these up cards: {ranks}.")
        yield message.format(ranks=_ranks(rules.surrender_against))


def _doubling(rules: Rules) -> Iterator[str]:
    if not rules.double_on:
        yield _("There is no doubling.")
        return
    if rules.double_on == "any":
        yield _("You may double on any two cards, and get one more card.")
    else:
        message = _("You may double on two cards that make {totals}, and get one more card.")
        yield message.format(totals=_listed(rules.double_on))
    if rules.double_cards == "any":
        yield _("A hand of three cards or more may double in the same way.")
    elif rules.double_cards > 2:
        message = _("A hand of up to {count} cards may double in the same way.")
        yield message.format(count=rules.double_cards)
    if rules.double_ace_as_one:
        yield _("An ace that the hand holds when it doubles counts 1.")
    elif rules.double_on != "any":
        yield _("A hand with an ace may not double.")
    if rules.double_for_less:
        yield _("You may double for less than your bet.")
    if rules.rescue:
        yield _(
            "After its card, a doubled hand under 21 may take the double back and lose the bet."
        )
    if rules.max_hands > 1:
        after_split = rules.double_after_split
        yield _("A split hand may double.") if after_split else _("A split hand may not double.")
        if rules.double_split_ten_ace:
            yield _("A split ten that draws an ace may double as 11.")


def _splitting(rules: Rules) -> Iterator[str]:
    if rules.max_hands == 1:
        yield _("There is no splitting.")
        return
    yield {
        "value": _("You may split two cards of equal value, up to {hands} hands."),
        "rank": _("You may split two cards of the same rank, up to {hands} hands."),
    }[rules.split_by].format(hands=rules.max_hands)
    yield {
        "at-once": _("Both hands get their second card at once."),
        "in-turn": _("Each hand gets its second card in its turn."),
    }[rules.split_deal]
    yield (
        _("Split aces may draw.") if rules.hit_split_aces else _("A split ace gets one card only.")
    )
    yield (
        _("Split aces may split again.")
        if rules.resplit_aces
        else _("Split aces may not split again.")
    )
    if rules.split_21_pushes_blackjack:
        yield _("Two cards that make 21 after a split pay 1:1, and push with a dealer's blackjack.")
    else:
        yield _("21 after a split is not blackjack.")


def _free_stakes(rules: Rules) -> Iterator[str]:
    if rules.free_doubles:
        message = _("The house stakes a double on two cards with no ace that make {totals}.")
        yield message.format(totals=_listed(rules.free_doubles))
    if rules.free_splits:
        message = _("Where a pair of {ranks} may split, the house stakes the new hand.")
        yield message.format(ranks=_ranks(rules.free_splits))
    if rules.free_doubles or rules.free_splits:
        yield _("A free stake is paid if the hand wins, and otherwise costs you nothing.")


def _other_bets(rules: Rules) -> Iterator[str]:
    if rules.bettors_per_seat > 1:
        yield _(
            "Up to {count} people may bet on a seat, and the first decides. The others insure for "
            "themselves, and may decline a double or a split, or else follow it in full."
        ).format(count=rules.bettors_per_seat)
    if rules.tip_bets:
        yield _("A tip bet for the dealer follows the first hand, and is not doubled or insured.")
        if rules.rescue:
            yield _("If a doubled hand takes its double back, the tip bet is lost too.")
    yield from pay_tables.built_in_bets(rules)


def _limits(setup: Setup, rules: Rules) -> Iterator[str]:
    for spot in (spot for spot in rules.spots if spot not in BEHIND):
        low, high = map(money, setup.limits(spot, rules))
        yield _("{bet}: {low} to {high}").format(bet=apart(spot_label(spot)), low=low, high=high)
    if rules.bettors_per_seat > 1:
        for_seat = setup.max_is_for_seat
        yield (
            _("The maximum is for the whole seat.")
            if for_seat
            else _("The limits are for each bettor.")
        )
