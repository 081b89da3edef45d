"""How a PC fares over a run of hits: counted exactly while that is quick, and simulated from there on."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import sqrt
from random import Random

from msgspec import Struct

from tracker.combat import orders
from tracker.combat.state import State
from tracker.dice.notation import Dice
from tracker.dice.rolling import roll
from tracker.engine.handlers import roster
from tracker.engine.play import Play
from tracker.engine.resolver import hits
from tracker.engine.resolver.steps import new_play
from tracker.odds import sample_fight
from tracker.odds.answers import Sampler, totals
from tracker.odds.branches import mixed, walk
from tracker.odds.exact import after_hit
from tracker.odds.sample_fight import PC, Plight
from tracker.odds.state_key import StateKey
from tracker.odds.work_budget import WorkBudget
from tracker.refusal import Refusal

_EXACT_WORK = 100_000
_STANDARD_ERRORS = 1.96  # 95% confidence.

# Once the PC is dead or retired, nothing but their plight is left to know.
_Prospects = dict[StateKey | Plight, Fraction]


class Trial(Struct, frozen=True):
    damage: Dice
    hits: int
    fights: int  # How many to simulate, if it comes to that.
    seed: int


class Toll(Struct, frozen=True):
    """The chances just after one of the hits."""

    out: Fraction  # Down, retired or dead.
    maimed: Fraction  # Alive, with a permanent wound.
    dead: Fraction
    margin: float = 0  # Of error, at its widest; 0 when exact.


def deadliness(state: State, pc: orders.Add, trial: Trial, progress: Callable[[float], None]) -> list[Toll]:
    """One toll for each hit. The state has rules and options, and nobody in it."""

    def recruit(play: Play) -> StateKey:
        roster.add(play, pc)
        return StateKey(sample_fight.staged(play.state), state)

    stages = walk(state, recruit, WorkBudget(_EXACT_WORK))
    stage = next(iter(stages)).state
    prospects: _Prospects = dict(stages.items())
    budget, tolls = WorkBudget(_EXACT_WORK), list[Toll]()
    while len(tolls) < trial.hits:
        try:
            prospects = _next_round(stage, prospects, trial.damage, budget, first=not tolls)
        except Refusal:  # A simulation may still manage; where the fault is in the rules, it meets it too.
            return tolls + _simulated(stage, prospects, trial, len(tolls), progress)
        tolls.append(_toll((_plight(each), chance) for each, chance in prospects.items()))
    return tolls


def _next_round(stage: State, prospects: _Prospects, damage: Dice, budget: WorkBudget, *, first: bool) -> _Prospects:
    def summed_up(state: State) -> StateKey | Plight:
        if state.combatants[PC].gone:
            return sample_fight.plight(state)
        return StateKey(sample_fight.without_history(sample_fight.carried_over(stage, state)), stage)

    def turn(play: Play) -> StateKey | Plight:
        sample_fight.take_turn(play)
        return summed_up(play.state)

    if not first:
        prospects = _onward(prospects, lambda state: walk(state, turn, budget))
    amounts = totals(damage)
    return _onward(prospects, lambda state: after_hit(state, PC, amounts, summed_up, budget))


def _onward(prospects: _Prospects, happen: Callable[[State], _Prospects]) -> _Prospects:
    return mixed(
        (chance, happen(each.state) if isinstance(each, StateKey) else {each: Fraction(1)})
        for each, chance in prospects.items()
    )


def _simulated(
    stage: State, prospects: _Prospects, trial: Trial, done: int, progress: Callable[[float], None]
) -> list[Toll]:
    """Only the fights that are still open are sampled. The share of those that are over stays exact."""
    over = [(each, chance) for each, chance in prospects.items() if isinstance(each, Plight)]
    still_open = {each: chance for each, chance in prospects.items() if isinstance(each, StateKey)}
    share, rng = sum(still_open.values(), Fraction()), Random(trial.seed)
    counts = [Counter[Plight]() for _ in range(done, trial.hits)]
    starts = rng.choices(list(still_open), [float(chance / share) for chance in still_open.values()], k=trial.fights)
    for number, start in enumerate(starts, 1):
        for count, plight in zip(counts, _one_fight(stage, start.state, trial, done, rng), strict=True):
            count[plight] += 1
        progress(number / trial.fights)
    margin = _STANDARD_ERRORS * float(share) / (2 * sqrt(trial.fights))
    return [
        _toll([*over, *((plight, share * times / trial.fights) for plight, times in count.items())], margin)
        for count in counts
    ]


def _one_fight(stage: State, state: State, trial: Trial, done: int, rng: Random) -> Iterator[Plight]:
    for number in range(done, trial.hits):
        if number and not state.combatants[PC].gone:
            play = new_play(sample_fight.carried_over(stage, state), Sampler(rng))
            sample_fight.take_turn(play)
            state = play.state
        if not state.combatants[PC].gone:
            play = new_play(sample_fight.carried_over(stage, state), Sampler(rng))
            hits.hit(play, PC, roll(trial.damage, rng).total)
            state = play.state
        yield sample_fight.plight(state)


def _plight(prospect: StateKey | Plight) -> Plight:
    return sample_fight.plight(prospect.state) if isinstance(prospect, StateKey) else prospect


def _toll(plights: Iterable[tuple[Plight, Fraction]], margin: float = 0) -> Toll:
    out = maimed = dead = Fraction()
    for plight, chance in plights:
        out += chance * plight.out
        maimed += chance * plight.maimed
        dead += chance * plight.dead
    return Toll(out, maimed, dead, margin)
