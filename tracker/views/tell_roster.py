"""Sentences for those who join or leave the roster, and for changes to them."""

from collections.abc import Iterator

from tracker.combat import events as ev
from tracker.combat.combatant import Combatant
from tracker.text import listed
from tracker.views.names import routine, together
from tracker.views.scene import Scene
from tracker.views.sentence import Sentence

_MOST_LISTED = 12
_NUMBERS = {
    "hp": "HP",
    "max_hp": "maximum HP",
    "temp_hp": "temporary HP",
    "init": "initiative",
    "init_bonus": "initiative bonus",
    "level": "level",
    "ac": "AC",
    "morale": "morale",
    "save": "save",
    "attack_bonus": "attack bonus",
}
_FLAGS = {
    "hidden": ("is revealed", "is hidden from the players"),
    "kept": ("will leave when the fight ends", "will stay when the fight ends"),
    "surprised": ("is not surprised", "is surprised"),
}
ABSENCES = {"": "is back", "away": "is away", "fled": "flees", "surrendered": "surrenders"}


def roster(scene: Scene) -> Sentence | None:
    match event := scene.event:
        case ev.Joined() if group := joining(scene):
            return Sentence(f"{together(group)} {'join' if len(group) > 1 else 'joins'}{_figures(group)}.")
        case ev.Removed():
            return Sentence(f"{scene[event.who].name} is removed.")
        case ev.Buried():
            return Sentence(f"{scene[event.who].name} moves to the graveyard.", "faint")
        case ev.Edited():
            return _edited(scene, event)
    return None


def joining(scene: Scene) -> list[Combatant]:
    """A whole group, at the first of its members."""
    event, before = scene.event, scene.near(-1)
    if not isinstance(event, ev.Joined) or (
        isinstance(before, ev.Joined) and before.combatant.group == event.combatant.group
    ):
        return []
    return [each.combatant for each in scene.onward(ev.Joined) if each.combatant.group == event.combatant.group]


def _figures(group: list[Combatant]) -> str:
    first, each = group[0], [who.hp for who in group]
    hp = ", ".join(map(str, each)) if len(each) <= _MOST_LISTED else f"{min(each)} to {max(each)}"
    figures = [f"{first.hp} HP each" if len(set(each)) == 1 < len(each) else f"{hp} HP"] * (first.kind != "event")
    figures += [
        f"{label} {value}" for label, value in (("initiative", first.init), ("AC", first.ac)) if value is not None
    ]
    figures += ["an ally"] * (first.kind == "npc" and first.side == "party") + ["hidden"] * first.hidden
    return f": {', '.join(figures)}" if figures else ""


def _edited(scene: Scene, event: ev.Edited) -> Sentence | None:
    """The same change to several combatants is told once."""
    changes, before = list(_changes(scene, event)), scene.near(-1)
    if not changes:
        return None
    if not _is_shared(event):
        return Sentence(f"{scene[event.who].name} {listed(changes)}.")
    if (
        isinstance(before, ev.Edited)
        and _is_shared(before)
        and (before.init, before.surprised) == (event.init, event.surprised)
    ):
        return None
    run = []
    for each in scene.onward(ev.Edited):
        if not _is_shared(each) or (each.init, each.surprised) != (event.init, event.surprised):
            break
        run.append(scene[each.who])
    return Sentence(f"{together(run)}: {'surprised' if event.surprised else f'initiative {event.init}'}.", "faint")


def _is_shared(event: ev.Edited) -> bool:
    return event in (ev.Edited(event.who, init=event.init), ev.Edited(event.who, surprised=True))


def _changes(scene: Scene, event: ev.Edited) -> Iterator[str]:
    who = scene[event.who]
    if event.name is not None:
        yield f"is now called {event.name}"
    if event.kind is not None:
        yield f"is now {'a PC' if event.kind == 'pc' else 'an NPC'}"
    if event.side is not None:
        yield f"goes over to the {event.side}"
    if event.absence is not None:
        yield ABSENCES[event.absence]
    if event.group is not None:
        mates = [other for other in scene.state.combatants.values() if other.group == event.group]
        yield f"now acts with {together(mates)}" if mates else "now has a turn apart"
    for field, texts in _FLAGS.items():
        if getattr(event, field) is not None:
            yield texts[getattr(event, field)]
    if figures := list(_new_figures(who, event)):
        yield f"now has {listed(figures)}"


def _new_figures(who: Combatant, event: ev.Edited) -> Iterator[str]:
    for field, label in _NUMBERS.items():
        old, new = getattr(who, field), getattr(event, field)
        if new is not None:
            yield f"{label} {new}" + (f" (was {old})" if old not in (None, new) else "")
    for stat, value in (event.stats or {}).items():
        if who.stats.get(stat) != value:
            yield f"{stat.upper()} {value}"
    if event.attacks is not None:
        yield f"the attack {routine(event.attacks)}"
    if event.table is not None and event.kind is None:
        yield f"the table {event.table}" if event.table else "no table of their own"
    if event.note is not None:
        yield f"the note: {event.note.splitlines()[0].rstrip('.')}" if event.note else "no note"
