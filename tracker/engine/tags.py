"""The letter on each row, which stands for its combatant in short forms."""

from collections.abc import Iterator
from itertools import chain, islice, product

from tracker.combat.state import State
from tracker.text import folded

# No d: `d6` is always a die.
LETTERS = "abcefghijklmnopqrstuvwxyz"
_COMMAND_WORDS = {"pc", "act"}


def new_tags(state: State, name: str, count: int) -> list[str]:
    """For one, the first free letter of the name. For a group, a run of letters, so that ranges work."""
    listed = [who for who in state.combatants.values() if not who.buried]
    taken = {who.tag for who in listed}
    name = folded(name)
    if count == 1:
        own = [letter for letter in name if letter in LETTERS and letter not in taken]
        # Past the initial, a letter that starts someone else's name would mislead.
        initials = {folded(who.name)[0] for who in listed} - {name[0]}
        if clear := [letter for letter in own if letter not in initials]:
            return clear[:1]
    else:
        # `g3` would read as Goblin 3, so no goblin gets g.
        taken.add(name[0])
    free = [letter for letter in LETTERS if letter not in taken]
    for first in range(len(free) - count + 1):
        if "".join(free[first : first + count]) in LETTERS:
            return free[first : first + count]
    return list(islice((tag for tag in chain(free, _longer_tags()) if tag not in taken), count))


def _longer_tags() -> Iterator[str]:
    words = ("".join(letters) for size in (2, 3) for letters in product(LETTERS, repeat=size))
    return (word for word in words if word not in _COMMAND_WORDS)
