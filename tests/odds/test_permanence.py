import pytest

from tracker.odds.permanence import permanent_wounds
from tracker.rulebook.library import flattened
from tracker.rulebook.stored import rules_from


def test_the_shipped_rules():
    assert permanent_wounds(rules_from(flattened("die-properly"))) == {"fingers", "eye", "arm-lost", "leg-lost"}
    glog = rules_from(flattened("deadly-consequences"))
    assert permanent_wounds(glog) == set(glog.wounds)
    assert not permanent_wounds(rules_from(flattened("death-saves")))
    assert not permanent_wounds(rules_from(flattened("strength-damage")))


@pytest.mark.parametrize(
    ("rule", "permanent"),
    [
        ("", True),
        ('cure = "one"', False),
        ('lasts = "2 rests"', False),
        ('counts-as = "bruise"', False),
        ('actions.bind.clear = "this"', False),
        ('rest = { save = "to live", fail = { status = "dead", clear = "this" } }', True),
        ('rest = { if = "hp = 0", status = "dead", else.clear = "this" }', False),
        ('until = "rest"\nwhen-over.wound = "stump"', True),
        ('until = "rest"\nwhen-over.wound = "bruise"', False),
        ('until = "rest"\nwhen-over = { if = "d6 = 1", wound = "stump" }', False),
        ('until = "rest"\nwhen-over.status = "dead"', True),
        ('until = "rest"\nwhen-over.status = "dead"\ncure = "one"', False),
        ('[wounds.peg]\nreplaces = "gash"', True),
        ('[wounds.stitches]\nreplaces = "gash"\nuntil = "rest"', False),
        ('[everyone]\nwhen-healed.clear = "gash"', False),
    ],
)
def test_what_makes_a_wound_permanent(house, rule, permanent):
    rules = rules_from(flattened(house(f'[wounds.stump]\n[wounds.bruise]\ncure = "all"\n[wounds.gash]\n{rule}')))
    assert ("gash" in permanent_wounds(rules)) == permanent
