"""Visiting every step of a rule set."""

from collections.abc import Iterator

from tracker.rulebook.model import RuleStep, RuleSteps, WoundRule


def every_step(steps: RuleSteps) -> Iterator[RuleStep]:
    """The steps and all those nested in them, without following tables or wounds."""
    for step in steps:
        yield step
        answers = step.question.answers.values() if step.question else ()
        for inner in (step.otherwise, *answers, step.ally, step.then):
            yield from every_step(inner)


def steps_of(wound: WoundRule) -> Iterator[RuleStep]:
    for steps in (*wound.triggers.values(), *(action.steps for action in wound.actions.values())):
        yield from every_step(steps)
