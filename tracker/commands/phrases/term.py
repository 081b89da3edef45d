"""One unit of meaning in a line: a word or a phrase, a number, or someone's name."""

from functools import cache
from typing import NamedTuple

from tracker.combat.combatant import Combatant
from tracker.commands.phrases.vocabulary import ALL_ROLES


class Term(NamedTuple):
    roles: frozenset[str]  # Empty for a word that is not known.
    text: str
    value: str = ""  # What a command calls it: a field's key, a condition's name, or a list of tags.
    who: tuple[Combatant, ...] = ()
    start: int = 0
    end: int = 0

    def has(self, roles: str) -> bool:
        """Whether it has any of these, which are joined by `|`."""
        return not self.roles.isdisjoint(_split(roles))

    def taken_as(self, role: str) -> "Term":
        return self._replace(roles=frozenset([role]))


@cache
def _split(roles: str) -> frozenset[str]:
    names = frozenset(filter(None, roles.split("|")))
    assert names <= ALL_ROLES, f"A misspelt role would never match: {names - ALL_ROLES}"
    return names


NOTHING = Term(frozenset(), "")
