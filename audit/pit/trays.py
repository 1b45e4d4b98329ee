"""What each open table's tray should hold by the record, exactly and roughly."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from audit.inbox.public import counts_trays, written
from audit.models import Shift, Tray
from tables.models import House, Staff
from tables.wording.labels import FIGURES
from tables.wording.money import money


class Level(NamedTuple):
    shift: Shift
    tray: Tray

    @property
    def result(self) -> int:
        """What play has brought the house in this shift, with its rulings, as far as is known."""
        if self.shift.hand_win is None:
            return self.tray.estimated_win or 0
        return self.shift.hand_win + self.tray.adjustments

    @property
    def full(self) -> int:
        """The opener, or the fills if it opened empty. It is 0 if its level is unknown."""
        return 0 if self.tray.opener is None else self.tray.opener or self.tray.fills

    @property
    def expected(self) -> int:
        played = (self.shift.hand_win or 0) + self.tray.adjustments
        return (self.tray.opener or 0) + self.tray.moved + played

    @property
    def percent(self) -> int:
        """How full it is, to the nearest 10%."""
        return max(0, round(10 * self.expected / self.full) * 10)

    @property
    def step(self) -> int:
        """A round amount near a tenth of a full tray. Those who count are told nothing finer."""
        power = int(10 ** (len(str(self.full // 10)) - 1))
        return max((n * power for n in (1, 2, 5) if n * power <= self.full // 10), default=1)

    def fill_to(self, least: int = 0) -> int:
        """Return the fill that would restore it, rounded up to a whole step."""
        return max(0, -((self.expected - max(self.full, least)) // self.step) * self.step)

    def in_words(self, reader: Staff) -> str:
        if not self.full:
            return _("not counted")
        if counts_trays(reader):
            return _("about {share} of the opener").format(share=f"{self.percent}%")
        return money(self.expected)

    def drop_in_words(self, reader: Staff) -> str:
        return written(self.tray.buy_ins, counts_trays(reader))

    def win_in_words(self, reader: Staff) -> tuple[str, str]:
        """Return the name and the amount of the hand win, or at a counted table the estimate."""
        if (win := self.shift.hand_win) is not None:
            if not counts_trays(reader):
                return str(FIGURES["hand_win"]), money(win)
            rough = round(win / self.step) * self.step
            return str(FIGURES["hand_win"]), written(rough, True) if rough else _("about even")
        if self.tray.estimated_win is None or self.tray.counted is None:
            return str(FIGURES["estimated_win"]), _("not counted")
        time = f"{self.tray.counted.astimezone(House.current().zone):%H:%M}"
        return _("Estimated win at {time}").format(time=time), money(self.tray.estimated_win)

    def facts(self, reader: Staff) -> list[tuple[str, str]]:
        facts = [self.win_in_words(reader), (str(FIGURES["drop"]), self.drop_in_words(reader))]
        if not self.shift.game:
            facts.append((_("The tray should hold"), self.in_words(reader)))
        if self.full and (fill := self.fill_to()):
            facts.append((_("A fill that would restore it"), money(fill)))
        return facts


def levels(shifts: Iterable[Shift]) -> dict[str, Level]:
    """Return the level of each of these shifts that is open, by its table."""
    by_id = {shift.pk: shift for shift in shifts}
    trays = Tray.objects.filter(pk__in=by_id)
    return {tray.table: Level(by_id[tray.pk], tray) for tray in trays}
