import pytest

from tables.blackjack.presets import PRESETS, preset
from tables.errors import Malformed
from tables.files import rule_files


def rules_with(line):
    return rule_files.read(f'preset = "las-vegas"\n{line}'.encode(), 2)[1]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ('blackjack_pays = "6/5"', 'blackjack_pays = "6:5"'),
        ('blackjack_pays = "3 to 2"', 'blackjack_pays = "3:2"'),
        ('reshuffle_after = "75%"', "reshuffle_after = 0.75"),
        ('reshuffle_after = "62,5 %"', "reshuffle_after = 0.625"),
        ('double_on = "9-11"', "double_on = [9, 10, 11]"),
        ("Max-Hands = 3", "max_hands = 3"),
    ],
)
def test_a_rule_as_people_write_it_is_the_clean_rule(typed, clean):
    assert rules_with(typed) == rules_with(clean)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_preset_comes_back_from_notepad_as_it_went_out(encoding):
    for name in PRESETS:
        text = rule_files.write("Kväll", preset(name)).replace("\n", "\r\n")
        assert rule_files.read(text.encode(encoding), 2) == ("Kväll", preset(name))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('smallest_chip = "1.000"', "two ways"),
        ('max_hands = 2\n"Max hands" = 3', "given twice"),
        ('double_on = "11-9"', "double_on"),
        ('reshuffle_after = "750%"', "reshuffle_after"),
    ],
)
def test_a_doubtful_rule_is_refused_by_its_name(line, message):
    with pytest.raises(Malformed, match=message):
        rules_with(line)
