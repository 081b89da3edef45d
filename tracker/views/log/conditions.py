"""Sentences for conditions and tallies. The same thing happening to several is told once."""

from tracker.combat import events as ev
from tracker.combat.combatant import Wound
from tracker.engine.resolver.timers import time_left
from tracker.text import counted
from tracker.views.log.scene import Scene
from tracker.views.names import together
from tracker.views.sentence import Sentence

_PLAIN_ADJECTIVES = (
    *("ablaze", "afraid", "asleep", "blind", "deaf", "drunk", "held", "invisible", "mute", "on fire", "prone"),
    *("sick", "slow", "stuck", "unconscious", "weak"),
)


def conditions(scene: Scene) -> Sentence | None:
    event = scene.event
    if isinstance(event, ev.Tallied):
        who = scene[event.who]
        if event.value is None:
            return Sentence(f"{who.name} no longer counts {event.name}.")
        old = who.tallies.get(event.name)
        return Sentence(f"{who.name}: {event.name} {'' if old is None else f'{old} → '}{event.value}.")
    if _change(scene, event) is None or not (run := scene.alike(lambda each: _change(scene, each))):
        return None
    name, how = _change(scene, event) or ("", None)
    names, verb = together(scene[ev.subject(each)] for each in run), "are" if len(run) > 1 else "is"
    if how is None:
        return Sentence(
            f"{names} {verb} no longer {name}." if _is_adjective(name) else f"{names}: {name} ends.", "help"
        )
    return Sentence(f"{names} {verb} {name}{how}." if _is_adjective(name) else f"{names}: {name}{how}.")


def _change(scene: Scene, event: ev.AnyEvent) -> tuple[str, str | None] | None:
    """The name of the condition that an event gives or ends; and, if it gives it, its length and effect in words."""
    match event:
        case ev.WoundTaken() | ev.WoundChanged(again=True) if event.wound.condition:
            return event.wound.condition, _terms(scene, event.wound)
        case ev.WoundRemoved() if event.who in scene.state.combatants:
            # The later events of a run have not happened yet, and the one before it has.
            carried = scene[event.who].wound(event.key) or scene.previous_state.combatants[event.who].wound(event.key)
            return (carried.condition, None) if carried and carried.condition else None
        case ev.ConditionGiven(condition=old):
            return old.name, f" for {counted(old.turns, 'round')}" if old.turns else ""
        case ev.ConditionEnded():
            return event.name, None
    return None


def _terms(scene: Scene, condition: Wound) -> str:
    left = time_left(scene.state, condition)
    each_round = {"damage": condition.hit_each_turn, "HP back": condition.heal_each_turn}
    return (left and f" for {left}") + "".join(
        f", {dice} {what} each round" for what, dice in each_round.items() if dice
    )


def _is_adjective(name: str) -> bool:
    """Whether "Odo is NAME" reads well, as it does not for a torch."""
    return name.lower().endswith(("ed", "ing", "en")) or name.lower() in _PLAIN_ADJECTIVES
