"""A rest that heals twice, because a trigger of one side does not replace that of everyone."""

from collections.abc import Iterator

from tracker.rulebook.formula import Name, parts_of
from tracker.rulebook.model import RuleSteps, Trigger
from tracker.rulebook.parse.rule_set import Draft
from tracker.rulebook.problems import Place

_RESTS: tuple[Trigger, ...] = ("rest", "short-rest")


def healed_twice(draft: Draft) -> Iterator[tuple[Place, str]]:
    rules, document = draft.rules, draft.document
    for side, triggers in (("pcs", rules.pcs), ("npcs", rules.npcs)):
        for rest in _RESTS:
            if _heals_anyone(triggers.get(rest, ())) and _heals_anyone(rules.everyone.get(rest, ())):
                place = document.child(side).place_of(rest)
                if place.source == document.place.source != document.child("everyone").place_of(rest).source:
                    harm = f"The inherited everyone.{rest} heals too, and comes first."
                    mend = f"To replace it, move this under [everyone]. To keep both, write also.{rest} there."
                    yield place, f"{harm} {mend}"


def _heals_anyone(steps: RuleSteps) -> bool:
    """Whoever is hurt, rather than only someone in a special plight."""
    for step in steps:
        tested = {part.name for part in parts_of(step.guard) if isinstance(part, Name)} if step.guard else set()
        heals = step.heal or "hp" in dict(step.set)
        if heals and (tested in (set(), {"hp", "max-hp"}) or _heals_anyone(step.otherwise)):
            return True
    return False
