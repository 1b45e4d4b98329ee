"""What a person needs to judge a finding for themselves: points to draw, and rounds to watch."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from audit.protection.survey import counting, hole_card, mistakes, results, short_shoe, side_counts
from audit.protection.survey.rounds import SurveyedRound
from audit.protection.survey.shoe import SurveyedShoe
from audit.protection.survey.subjects import Who

LISTED = 20  # rounds


class Sight(NamedTuple):
    """One point of a chart, and perhaps a round to go with it."""

    point: tuple[float | str, ...]
    round: SurveyedRound | None = None
    bet: int = 0
    worth: float = 0  # to the players


def exhibit(
    kind: str, pattern: str, who: Who, shoes: Iterable[SurveyedShoe]
) -> dict[str, list[object]]:
    """Return a chart's points and the rounds that were worth most, in order, as JSON."""
    sights_in = _SIGHTS.get(pattern, _SIGHTS[kind])
    sights = [sight for shoe in shoes for sight in sights_in(shoe, who)]
    way = 1 if sum(sight.worth for sight in sights) >= 0 else -1
    places = sorted(range(len(sights)), key=lambda place: -way * sights[place].worth)
    listed = sorted([place for place in places if sights[place].round][:LISTED])
    return {
        "points": [sight.point for sight in sights if sight.point],
        "rounds": [
            (each.round.id, each.bet, round(each.worth))
            for each in map(sights.__getitem__, listed)
            if each.round
        ],
    }


def _counting(shoe: SurveyedShoe, who: Who) -> Iterator[Sight]:
    """Yield the players' advantage before each round, and the bet."""
    stakes = shoe.stakes.get(who, {})
    for place, gain in enumerate(shoe.gains.tolist()):
        bet, round = stakes[place].wagered if place in stakes else 0, shoe.rounds[place]
        point = gain - round.game.house_edge, bet
        yield Sight(point, round if bet else None, bet, bet * gain)


def _fives(shoe: SurveyedShoe, who: Who) -> Iterator[Sight]:
    """Yield the count of aces and fives before each round, and the bet."""
    for count, sight in zip(shoe.gone @ counting.ACE_FIVE, _counting(shoe, who), strict=True):
        yield sight._replace(point=(int(count), sight.bet))


def _sides(shoe: SurveyedShoe, who: Who) -> Iterator[Sight]:
    """Yield, for each side bet and round, the bet's advantage, what was put on it, and its spot."""
    for bet in side_counts.placed_by(who, shoe):
        each = zip(shoe.rounds, bet.advantages.tolist(), bet.amounts.tolist(), strict=True)
        for round, advantage, amount in each:
            point = advantage, amount, bet.spot
            yield Sight(point, round if amount else None, amount, amount * advantage)


def _hole_card(shoe: SurveyedShoe, who: Who) -> Iterator[Sight]:
    """Yield, for each choice against the book, whether the hole card suited it and its chance."""
    for place, reading in hole_card.readings(shoe, who) if who in shoe.stakes else ():
        if not reading.is_by_the_book:
            [chances] = hole_card.left_after(shoe, [place], [reading.hole]) * reading.possible
            suits, bet = reading.gain > 0, shoe.stakes[who][place].wagered
            point = int(suits[reading.hole]), float(chances @ suits / chances.sum())
            yield Sight(point, shoe.rounds[place], bet, float(reading.gain[reading.hole]))


def _short_shoe(shoe: SurveyedShoe, who: Who) -> Iterator[Sight]:
    """Yield, for each group of cards, how many came, how many were expected, and the variance."""
    sample, seen = short_shoe.seen(shoe)
    for name, count in seen.items():
        yield Sight((name, count, *short_shoe.expected(name, shoe.game.rules, sample)))
    yield Sight((), shoe.rounds[0])


def _mistakes(shoe: SurveyedShoe, who: Who) -> Iterator[Sight]:
    """Yield, for each corrected round, the bettor's gain and the other seats' mean gain."""
    for round in shoe.rounds:
        own = [seat for seat, sitter in round.sitters.items() if sitter == who.bettor]
        if own and round.dealer == who.dealer and any(round.gains.values()):
            gain, others = mistakes.gain_of(who.bettor, round), round.sitters.keys() - own
            usual = sum(round.gains.get(seat, 0) for seat in others) / max(len(others), 1)
            bet = sum(round.bets[seat] for seat in own)
            yield Sight((gain, usual), round if gain else None, bet, gain)


def _results(shoe: SurveyedShoe, who: Who) -> Iterator[Sight]:
    """Yield each round's luck, and what was bet."""
    own = results.lucks(shoe).get(who)
    for round, luck, bet in () if own is None else zip(shoe.rounds, *own.tolist(), strict=True):
        if bet:
            yield Sight((luck, bet), round, int(bet), luck)


# By the kind of finding, or by a pattern that has a chart of its own.
_SIGHTS: dict[str, Callable[[SurveyedShoe, Who], Iterator[Sight]]] = {
    "counting": _counting,
    "fives": _fives,
    "sides": _sides,
    "hole-card": _hole_card,
    "short-shoe": _short_shoe,
    "mistakes": _mistakes,
    "results": _results,
}
