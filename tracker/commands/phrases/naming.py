"""Whom the words at one place in a line name: `odo`, `bre`, `goblin 2`, `second goblin`, `goblins 1 and 3`, `g2`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from tracker.combat.combatant import Combatant
from tracker.commands.parsed_line import Context
from tracker.commands.phrases.tokens import tokens_of
from tracker.commands.phrases.vocabulary import ORDINALS
from tracker.commands.short_forms import leading_tags
from tracker.commands.targets import name_and_number, several
from tracker.commands.words import Words, quoted
from tracker.engine.names_and_tags import group_letters
from tracker.plurals import singular
from tracker.refusal import Refusal
from tracker.text import folded

_LONGEST_NAME = 6  # In tokens.
_NUMBERS = re.compile(r"(\d{1,7})(?:-(\d{1,7}))?", re.ASCII)
_GLUED = re.compile(r"(.*?[^\d -])([ -]?)(\d{1,7}(?:-\d{1,7})?)")
_BEFORE_A_NUMBER = ("#", "number", "no", "nr", "num", ".")
_BETWEEN_NUMBERS = (",", "and", "&")
_THROUGH = ("to", "through", "thru")
_ALL = ("all", "each", "every")
_SIDES = {"party": ("party",), "foes": ("foes",), "everyone": ("party", "foes")}


class Named(NamedTuple):
    size: int  # How many tokens it takes.
    who: tuple[Combatant, ...]
    tags: str  # The same as a command's WHO.
    role: str = "who"  # Or `several` for a kind or a side; or `unsure`, where it could be any one of `who`.
    is_exact: bool = True  # The start of a name is not, and gives way to any other word.


class Names:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._letters = group_letters(context.state)
        by_name = defaultdict(list)
        for who in context.state.combatants.values():
            by_name[name_and_number(who)[0]].append(who)
        self._kinds: dict[str, list[Combatant]] = defaultdict(list)
        for name, members in by_name.items():
            self._kinds[" ".join(token.key for token in tokens_of(name))] += members

    def words(self) -> list[str]:
        return [word for name in self._kinds for word in name.split()]

    def at(self, keys: Sequence[str]) -> Named | None:
        """Those whom the first of these tokens name."""
        if keys[0] in _SIDES and keys[0] not in self._kinds:
            return self._sides(_SIDES[keys[0]])
        if keys[0] in _ALL and (every := self._after_all(keys)):
            return every
        places, size = _ordinals(keys)
        found = self._by_tags(keys[0]) if self._context.tags_first and not places else None
        if found and keys[0] not in self._kinds:
            return found
        for length in range(min(_LONGEST_NAME, len(keys) - size), 0, -1):
            if found := self._by_name(keys[size : size + length], keys[size + length :], places):
                return found._replace(size=size + length + found.size)
        return None if places else self._by_tags(keys[0])

    def _after_all(self, keys: Sequence[str]) -> Named | None:
        """After "each" or "every", the singular means them all."""
        found = self.at([f"{keys[1]}*", *keys[2:]]) if len(keys) > 1 else None
        return found._replace(size=found.size + 1) if found and found.role == "several" else None

    def _sides(self, sides: tuple[str, ...]) -> Named | None:
        who = tuple(who for who in self._context.state.combatants.values() if who.side in sides and who.present)
        return Named(1, who, ",".join(dict.fromkeys(each.side for each in who)), "several") if who else None

    def _by_tags(self, key: str) -> Named | None:
        tags, state = key.replace(" ", "-"), self._context.state
        if leading_tags(tags, state) != tags:
            return None
        try:
            found = several(Words(tags), replace(self._context, tags_first=True))
        except Refusal:
            return None
        is_a_word = len(tags) > 1 and tags.isalpha()  # A horde's tag in an old save may be `ac` or `at`.
        return Named(1, tuple(state.combatants[who] for who in found), tags, is_exact=not is_a_word)

    def _by_name(self, keys: Sequence[str], after: Sequence[str], places: list[int]) -> Named | None:
        """Its size counts only the tokens that it takes from `after`."""
        name = " ".join(keys)
        if name not in self._kinds and not keys[-1][0].isdigit() and (glued := _GLUED.fullmatch(name)):
            return None if places else self._by_glued_number(*glued.groups())
        kinds, is_exact, is_plural = self._look_up(name)
        numbers, size = (places, 0) if places else _numbers(after, is_plural=is_plural)
        if found := self._members(kinds, numbers):
            return found._replace(size=size, is_exact=is_exact)
        if places or not kinds:
            return None
        if name.endswith("*") and len(kinds) > 1:
            return Named(0, tuple(chain(*kinds)), "", "unsure", is_exact)
        return self._whole_kind(kinds, is_plural=is_plural, before_a_number=bool(numbers))._replace(is_exact=is_exact)

    def _by_glued_number(self, name: str, joint: str, number: str) -> Named | None:
        """`gob2`, `goblin_2` and `goblin-2` are names, but `ogre-2` and `goblins-2` are hits."""
        kinds, _, is_plural = self._look_up(name)
        if joint == "-" and (is_plural or any(who.name == who.stem for who in chain(*kinds))):
            return None
        return self._members(kinds, _numbers([number], is_plural=False)[0])

    def _members(self, kinds: list[list[Combatant]], numbers: list[int]) -> Named | None:
        """None unless each number is the number of exactly one. A lone ogre has none."""
        numbered = (who for kind in kinds for who in kind if len(kind) > 1 or who.name != name_and_number(who)[0])
        chosen = [who for who in numbered if name_and_number(who)[1] in numbers and not who.buried] if numbers else []
        if not chosen or sorted(name_and_number(who)[1] for who in chosen) != sorted(numbers):
            return None
        return Named(0, tuple(chosen), ",".join(map(self._handle, chosen)))

    def _look_up(self, name: str) -> tuple[list[list[Combatant]], bool, bool]:
        """The kinds of that name, whether it is their whole name, and whether it means all of them."""
        kinds, is_exact = self._kinds_called(name.rstrip("*"))
        if not kinds and singular(name) != name:
            return *self._kinds_called(singular(name)), True
        return kinds, is_exact, name.endswith("*")

    def _whole_kind(self, kinds: list[list[Combatant]], *, is_plural: bool, before_a_number: bool) -> Named:
        if is_plural and len(groups := [kind for kind in kinds if len(kind) > 1] or kinds) == 1:
            listed = [who for who in groups[0] if not who.buried] or groups[0]
            letter = self._letters.get(folded(name_and_number(listed[0])[0]))
            return Named(0, tuple(listed), f"{letter}*" if letter else self._handle(listed[0]), "several")
        members = [who for kind in kinds for who in kind]
        unnumbered = [who for who in members if who.name == name_and_number(who)[0]]
        # "The goblin" is the last one standing, but in "goblin 4" the 4 may be a slip for their number.
        likely = unnumbered or ([] if before_a_number else [who for who in members if not who.gone])
        if len(kinds) == len(likely) == 1:
            return Named(0, tuple(likely), self._handle(likely[0]))
        return Named(0, tuple(members), "", "unsure")

    def _kinds_called(self, name: str) -> tuple[list[list[Combatant]], bool]:
        """By their whole name, or else its start, or else a later word of it. The graveyard needs the whole."""
        if name in self._kinds:
            return [self._kinds[name]], True
        listed = {key: kind for key, kind in self._kinds.items() if not all(who.buried for who in kind)}
        may_start = name[-1:].isalpha() and (len(name) > 1 or not self._context.tags_first)
        starting = [kind for key, kind in listed.items() if may_start and key.startswith(name)]
        return starting or [kind for key, kind in listed.items() if len(name) > 2 and f" {name}" in key], False

    def _handle(self, who: Combatant) -> str:
        name, number = name_and_number(who)
        letter = self._letters.get(folded(name)) if name != who.name and who.tag else ""
        return f"{letter}{number}" if letter else who.tag or quoted(who.name)


def _ordinals(keys: Sequence[str]) -> tuple[list[int], int]:
    """As in "first and third". Also says how many tokens they take."""
    places, size = [], 0
    for at, key in enumerate(keys):
        if place := ORDINALS.get(key) or (re.fullmatch(r"\d{1,4}(?:st|nd|rd|th)", key, re.ASCII) and int(key[:-2])):
            places.append(place)
            size = at + 1
        elif not places or key not in (*_BETWEEN_NUMBERS, "the"):
            break
    return places, size


def _numbers(keys: Sequence[str], *, is_plural: bool) -> tuple[list[int], int]:
    """The members' numbers after a name. A plural needs several, since "goblins 2" hits them all for 2."""
    numbers: list[int] = []
    between = _BETWEEN_NUMBERS + _THROUGH * is_plural
    size = 0
    for at, key in enumerate(keys):
        if (found := _NUMBERS.fullmatch(key)) and (at > size or not numbers or is_plural):
            runs_on = at and keys[at - 1] in _THROUGH
            low, high = numbers[-1] + 1 if runs_on else int(found[1]), int(found[2] or found[1])
            is_an_amount = numbers and keys[at + 1 : at + 2] and keys[at + 1] in ("damage", "dmg", "hp", "points")
            if is_an_amount or not 0 <= high - low < 100:
                break
            numbers += range(low, high + 1)
            size = at + 1
        elif key not in (*_BEFORE_A_NUMBER, *(between if numbers else ())):
            break
    return ([], 0) if is_plural and len(numbers) < 2 else (numbers, size)
