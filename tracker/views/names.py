"""What combatants and wounds are called on screen."""

from collections.abc import Iterable
from itertools import groupby

from tracker.combat.combatant import Combatant, Wound
from tracker.combat.figures import Attack
from tracker.combat.state import State
from tracker.engine.resolver.values import wound_name
from tracker.text import listed


def together(combatants: Iterable[Combatant]) -> str:
    """As in "Goblin 1-3, 5 and Ogre"."""
    parts = []
    for stem, members in groupby(combatants, _numbered_stem):
        group = list(members)
        parts += [f"{stem} {_runs([who.number for who in group])}"] if stem else [who.name for who in group]
    return listed(parts, most=6)


def _numbered_stem(who: Combatant) -> str:
    return who.stem if who.name == f"{who.stem} {who.number}" else ""


def _runs(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda item: item[1] - item[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def wound_label(state: State, who: Combatant, wound: Wound) -> str:
    name = wound_name(state, who, wound) + (f": {wound.amount}" if wound.amount else "")
    return f"{name} ({', '.join(wound.marks)})" if wound.marks else name


def hit_points(hp: int, max_hp: int, temp_hp: int) -> str:
    return f"{hp}/{max_hp}+{temp_hp}" if temp_hp else f"{hp}/{max_hp}"


def times(name: str, count: int | str) -> str:
    return name if str(count) == "1" else f"{name} ×{count}"


def routine(attacks: tuple[Attack, ...]) -> str:
    return ", ".join(times(f"{each.name} {each.damage}".strip(), each.count) for each in attacks)


def uncapitalised(text: str) -> str:
    return text if text[:2].isupper() and len(text.split()[0]) > 1 else text[:1].lower() + text[1:]
