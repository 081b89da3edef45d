from fractions import Fraction

import pytest

from tracker.combat import orders
from tracker.combat.entrant import Entrant
from tracker.dice.notation import parse
from tracker.odds import deadliness as counting
from tracker.odds.deadliness import Toll, Trial, deadliness


@pytest.fixture
def tolls(new_game):
    def count(rules, hp, dice, hits, *, fights=400, seed=1, progress=lambda done: None):
        pc = orders.Add((Entrant("Odo", "pc", hp=(hp,)),))
        return deadliness(new_game("", rules).state, pc, Trial(parse(dice), hits, fights, seed), progress)

    return count


def test_hits_add_up(tolls):
    # 2d6 reaches 8 in 15 ways of 36; 3d6 falls short in 35 of 216.
    assert [toll.dead for toll in tolls("classic", "8", "d6", 3)] == [0, Fraction(15, 36), Fraction(181, 216)]


def test_rolled_hp(tolls):
    assert tolls("classic", "d4", "3", 1) == [Toll(Fraction(3, 4), 0, Fraction(3, 4))]


def test_death_saves_are_rolled_between_hits(tolls):
    # Down after two hits. The save gives two failures (1/20), one (8/20) or none. The third hit adds one or two:
    # 1/20 + 8/20 * 1/2. On a 20 they are up with 1 HP, and it only puts them down again.
    assert tolls("death-saves", "2", "1", 2)[1] == Toll(1, 0, 0)
    assert tolls("death-saves", "2", "1", 3)[2] == Toll(1, 0, Fraction(1, 4))


def test_a_countdown_runs_between_hits(tolls, house):
    rules = house(
        '[pcs]\nwhen-hit.wound = "stand"\n[wounds.stand]\n'
        'invincible = true\nlasts = "3 turns"\nwhen-over.status = "dead"'
    )
    assert tolls(rules, "8", "1", 4) == [Toll(0, 1, 0)] * 3 + [Toll(1, 0, 1)]


def test_an_ally_stands_by(tolls):
    # All six Risky entries are available. One knocks out; that, the scar and the fingers are for good.
    assert tolls("deadly-consequences", "1", "2", 1) == [Toll(Fraction(1, 6), Fraction(1, 2), 0)]


def test_a_simulation_is_repeatable_and_within_its_margin(tolls, monkeypatch):
    exact = tolls("death-saves", "8", "d6", 6)
    monkeypatch.setattr(counting, "_EXACT_WORK", 1000)
    shown = []
    sampled = tolls("death-saves", "8", "d6", 6, progress=shown.append)
    assert (exact[-1].margin, sampled[0], shown[-1]) == (0, exact[0], 1)
    assert 0 < sampled[-1].margin <= 1.96 * 0.5 / 20
    assert all(abs(one.dead - other.dead) <= one.margin for one, other in zip(sampled, exact, strict=True))
    assert sampled == tolls("death-saves", "8", "d6", 6) != tolls("death-saves", "8", "d6", 6, seed=2)


def test_what_cannot_be_counted_is_simulated(tolls):
    (toll,) = tolls("classic", "5001", "d10000", 1)
    assert abs(toll.dead - Fraction(1, 2)) < toll.margin
