"""What newcomers are called: a name, a number, and the tag that stands for them in short forms."""

from collections.abc import Iterator
from itertools import count, islice, product
from typing import NamedTuple

from tracker.combat.combatant import Combatant
from tracker.combat.figures import Kind
from tracker.combat.state import State
from tracker.text import folded

# No d: `d6` is always a die.
_LETTERS = "abcefghijklmnopqrstuvwxyz"
_COMMAND_WORDS = {"pc", "act"}


class Identity(NamedTuple):
    """These are fields of `Combatant`."""

    name: str
    stem: str
    number: int
    tag: str
    group_letter: str = ""


def identities(state: State, name: str, kind: Kind, how_many: int) -> list[Identity]:
    tags = new_tags(state, name, how_many)
    if kind == "pc":
        return [Identity(name, "", 0, tags[0])]
    names = _new_names(state, name, how_many)
    return [Identity(numbered, name, number, tag) for (numbered, number), tag in zip(names, tags, strict=True)]


def group_letter(state: State, who: Combatant) -> str:
    """The letter that names them together with their number, as in `k3`. Empty if none does."""
    return who.group_letter


def is_taken(state: State, name: str) -> bool:
    return folded(name) in _names(state)


def _names(state: State) -> set[str]:
    return {folded(who.name) for who in state.combatants.values()}


def _new_names(state: State, stem: str, how_many: int) -> list[tuple[str, int]]:
    """Names with their numbers, which match miniatures and so are never reused in a fight. A lone NPC shows none."""
    taken = _names(state)
    last = state.numbers.get(folded(stem), 0) or int(folded(stem) in taken)
    if how_many == 1 and not last:
        return [(stem, 1)]
    numbered = ((f"{stem} {number}", number) for number in count(last + 1))
    return list(islice((each for each in numbered if folded(each[0]) not in taken), how_many))


def new_tags(state: State, name: str, how_many: int) -> list[str]:
    """For one, the first free letter of the name. For a group, a run of letters if there is one."""
    listed = [who for who in state.combatants.values() if not who.buried]
    taken, name = {who.tag for who in listed}, folded(name)
    if how_many > 1:
        taken.add(name[0])  # `g3` would read as Goblin 3, so no goblin gets g.
    free = "".join(letter for letter in _LETTERS if letter not in taken)
    if how_many > len(free):  # A horde leaves the letters to those who come after it.
        return list(islice((tag for tag in _longer_tags() if tag not in taken), how_many))
    # History the initial, a letter that starts someone else's name would mislead.
    initials = {folded(who.name)[0] for who in listed} - {name[0]}
    own = [letter for letter in name if letter in free and letter not in initials] if how_many == 1 else []
    runs = (free[first : first + how_many] for first in range(len(free) - how_many + 1))
    return own[:1] or list(next((run for run in runs if run in _LETTERS), free[:how_many]))


def _longer_tags() -> Iterator[str]:
    words = ("".join(letters) for size in (2, 3) for letters in product(_LETTERS, repeat=size))
    return (word for word in words if word not in _COMMAND_WORDS)
