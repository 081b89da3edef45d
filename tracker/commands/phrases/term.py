"""One unit of meaning in a line: a word or a phrase, a number, or someone's name."""

from typing import NamedTuple

from tracker.combat.combatant import Combatant


class Term(NamedTuple):
    roles: frozenset[str]  # Empty for a word that is not known.
    text: str
    value: str = ""  # What a command calls it: a field's key, a condition's name, or a list of tags.
    who: tuple[Combatant, ...] = ()
    start: int = 0
    end: int = 0

    def has(self, roles: str) -> bool:
        """Whether it has any of these, which are joined by `|`."""
        return not self.roles.isdisjoint(roles.split("|"))

    def taken_as(self, role: str) -> "Term":
        return self._replace(roles=frozenset([role]))


NOTHING = Term(frozenset(), "")
