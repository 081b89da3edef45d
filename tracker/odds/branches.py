"""Every way that a piece of play can go: the resolver is run again for each run of answers."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Generic, TypeVar

from msgspec import Struct

from tracker.combat.editions import latest_of, rules_at
from tracker.combat.question import Question, Reply
from tracker.combat.state import State
from tracker.engine.play import Play, Scope
from tracker.engine.resolver.steps import resolve
from tracker.odds.answers import every_reply
from tracker.odds.work_budget import WorkBudget
from tracker.refusal import Refusal
from tracker.rulebook.formula import Name, parts_of
from tracker.rulebook.model import RuleStep, RuleSteps

Outcome = TypeVar("Outcome", bound=Hashable)

_CERTAIN = Fraction(1)
_MOST_QUESTIONS = 30
_ENDLESS = f"The rules can roll over {_MOST_QUESTIONS} times running, or without an end, so there are no exact odds."


class _Again(Struct, frozen=True):
    """Not an outcome: play is back at an earlier question, just as it was then."""

    question_number: int


class _Halt(Exception):
    def __init__(self, at: Question | _Again) -> None:
        self.at = at


def walk(state: State, act: Callable[[Play], Outcome], budget: WorkBudget) -> dict[Outcome, Fraction]:
    """The chance of each thing that `act` returns. Branches that return the same are merged."""
    found = _Walk(state, act, budget).after(())
    return {outcome: chance for outcome, chance in found.items() if not isinstance(outcome, _Again)}


def mixed(cases: Iterable[tuple[Fraction, Mapping[Outcome, Fraction]]]) -> dict[Outcome, Fraction]:
    """The chances of outcomes, from the chance of each case and their chances in it."""
    found: dict[Outcome, Fraction] = {}
    for chance, outcomes in cases:
        for outcome, then in outcomes.items():
            share = chance if then is _CERTAIN else chance * then
            found[outcome] = found[outcome] + share if outcome in found else share
    return found


class _Walk(Generic[Outcome]):
    def __init__(self, state: State, act: Callable[[Play], Outcome], budget: WorkBudget) -> None:
        self._state = state
        self._act = act
        self._budget = budget

    def after(self, replies: tuple[Reply, ...]) -> dict[Outcome | _Again, Fraction]:
        branch = _Branch(self._state, replies, self._budget)
        reached: Outcome | _Again | Question
        try:
            reached = self._act(branch)
        except _Halt as halt:
            reached = halt.at
        # Each event copies the roster.
        self._budget.spend((1 + len(branch.events)) * (1 + len(self._state.combatants) // 100))
        return self._forking(replies, reached) if isinstance(reached, Question) else {reached: _CERTAIN}

    def _forking(self, replies: tuple[Reply, ...], question: Question) -> dict[Outcome | _Again, Fraction]:
        if len(replies) == _MOST_QUESTIONS:
            raise Refusal(_ENDLESS)
        options = every_reply(question)
        self._budget.expect(len(options))
        found = mixed((chance, self.after((*replies, reply))) for reply, chance in options.items())
        # Rolling again shares its chance out among the other results.
        again = found.pop(_Again(len(replies)), 0)
        if again == 1:
            raise Refusal(_ENDLESS)
        return {outcome: chance / (1 - again) for outcome, chance in found.items()} if again else found


class _Branch(Play):
    """One run, and its own answerer: it gives the replies so far, and stops at the next question."""

    def __init__(self, state: State, replies: tuple[Reply, ...], budget: WorkBudget) -> None:
        super().__init__(state, self, resolve)
        self._replies = replies
        self._budget = budget
        self._given = 0
        self._steps_begun = 0
        # The table rolls since which play has only gone from table to table: their number, and the steps begun by then.
        self._idle_since: dict[Question, tuple[int, int]] = {}

    def reply(self, question: Question, automatic: bool) -> Reply:
        if question.rows:
            number, begun = self._idle_since.setdefault(question, (self._given, self._steps_begun))
            if begun < self._steps_begun:
                raise _Halt(_Again(number))
        if self._given == len(self._replies):
            raise _Halt(question)
        self._given += 1
        return self._replies[self._given - 1]

    def run(self, steps: RuleSteps, scope: Scope) -> None:
        if steps:
            self._budget.spend(len(steps))
            self._steps_begun += 1
            if self._idle_since and not _only_leads_on(self.state, steps, scope):
                self._idle_since.clear()
            super().run(steps, scope)
        self._idle_since.clear()


def _only_leads_on(state: State, steps: RuleSteps, scope: Scope) -> bool:
    """Whether these steps change nothing, and have nothing left to do after the table that they may lead to."""
    step = steps[0]
    bare = RuleStep(
        step.guard, step.otherwise, step.label, step.say, table=step.table, then=() if step.table else step.then
    )
    if steps != (bare,):
        return False
    tables = rules_at(state, latest_of(state, scope.edition)).tables
    return not step.table or Name("roll") not in parts_of(tables[step.table].by)
