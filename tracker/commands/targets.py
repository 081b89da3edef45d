"""WHO: a name, its start, `gob3`, a tag, `g3`; and lists, ranges and groups of them."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

from tracker import limits
from tracker.combat.combatant import Combatant
from tracker.combat.lineup import slots
from tracker.combat.state import State
from tracker.commands.parsed_line import Context
from tracker.commands.words import Word, Words
from tracker.engine.names_and_tags import group_letters
from tracker.plurals import singular
from tracker.refusal import Refusal
from tracker.text import folded, listed, suggestion

_NUMBERED = re.compile(r"(.{0,99}?[^\d ]) ?(\d{1,7})(?:-(\d{1,7}))?", re.ASCII)
_TAG_RANGE = re.compile(r"([a-z]{1,3})-([a-z]{1,3})")
_MEMBERS = re.compile(r"([a-z]{1,3})(?:\*|(\d{1,7})(?:-(\d{1,7}))?)", re.ASCII)
_ONLY_NUMBERS = re.compile(r"\d+(?:-\d+)?", re.ASCII)
_SIDES = ("party", "foes")
_LONGEST_NAME = 5  # In words, without quotes.


def one(words: Words, context: Context, *, then: int = 0) -> int:
    """One combatant. `then` is how many more words the command needs."""
    word = _take(words, context, then)
    found = _resolve(word, context)
    if len(found) > 1:
        raise Refusal(f"Name only one here, not {listed(who.name for who in found)}.")
    return found[0].id


def several(words: Words, context: Context, *, then: int = 0, absent_too: bool = False) -> tuple[int, ...]:
    return tuple(dict.fromkeys(who.id for who in _resolve(_take(words, context, then), context, absent_too)))


def _take(words: Words, context: Context, then: int) -> Word:
    """The next word; or the next few, where they are a whole name without its quotes, or a list with spaces."""
    for size in range(min(_LONGEST_NAME, len(words.left) - then), 1, -1):
        joined = " ".join(word.raw for word in words.left[:size])
        if not context.tags_first and _named(folded(joined), context):
            del words.left[:size]
            return Word(joined, 0)
    word = words.word("who")
    while word.raw.endswith(",") and len(words.left) > then:
        word = Word(word.raw + words.word("who").raw, 0)
    return word


def _resolve(word: Word, context: Context, absent_too: bool = False) -> list[Combatant]:
    typed = folded(word.text)
    if not context.tags_first and (whole := _named(typed, context)):
        return whole
    if len(pieces := word.pieces) > limits.LIST_ITEMS:
        raise Refusal(f"A list has at most {limits.LIST_ITEMS} items: use a range or a group.")
    found = [who for piece in _written_out(pieces) for who in _piece(piece, context, absent_too)]
    if not found:
        raise Refusal("Missing: who.")
    return found


def _written_out(pieces: list[str]) -> Iterator[str]:
    """`k1,3,5` is `k1,k3,k5`."""
    start = ""
    for piece in map(folded, pieces):
        if start and _ONLY_NUMBERS.fullmatch(piece):
            piece = start + piece
        start = numbered[1] if (numbered := _NUMBERED.fullmatch(piece)) else ""
        yield piece


def _named(typed: str, context: Context) -> list[Combatant]:
    return [who for who in context.state.combatants.values() if folded(who.name) == typed]


def _piece(typed: str, context: Context, absent_too: bool) -> list[Combatant]:
    # The graveyard answers only to a whole name.
    listing = [who for who in context.state.combatants.values() if not who.buried or folded(who.name) == typed]
    if _TAG_RANGE.fullmatch(typed):  # It takes the rows between two tags, as they stand on screen.
        places = {who.id: at for at, who in enumerate(chain.from_iterable(slots(context.state)))}
        listing.sort(key=lambda who: places.get(who.id, -1))
    by_letter = partial(_by_group_letter, context.state)
    ways = (_by_tag, by_letter, _by_name) if context.tags_first else (_by_name, _by_tag, by_letter)
    for way in (*ways, _by_later_word, _by_plural) if typed else ():
        found, many = way(typed, listing)
        if found and many:
            standing = [who for who in found if not who.gone and (absent_too or who.absence not in ("away", "fled"))]
            if not standing:
                raise Refusal(f"Nobody is left of {typed[:40]}.")
            return standing
        if found:
            return [_only(typed, found)]
    raise Refusal(f"Nobody is called {typed[:40]}.{suggestion(typed, [folded(who.name) for who in listing])}")


def _only(typed: str, found: list[Combatant]) -> Combatant:
    if len(found) > 1:
        raise Refusal(f"{typed} could be {listed((who.name for who in found), 'or', most=8)}.")
    return found[0]


def _by_tag(typed: str, listing: list[Combatant]) -> tuple[list[Combatant], bool]:
    tagged = {who.tag: who for who in listing}
    if typed.endswith("*") and typed[:-1] in tagged:
        return [who for who in listing if who.group == tagged[typed[:-1]].group], True
    if (span := _TAG_RANGE.fullmatch(typed)) and span[1] in tagged and span[2] in tagged:
        first, last = sorted(listing.index(tagged[tag]) for tag in span.groups())
        return listing[first : last + 1], True
    return [tagged[typed]] if typed in tagged else [], False


def _by_group_letter(state: State, typed: str, listing: list[Combatant]) -> tuple[list[Combatant], bool]:
    """`k3`, `k1-3` or `k*`."""
    found = _MEMBERS.fullmatch(typed)
    stem = found and next((stem for stem, letter in group_letters(state).items() if letter == found[1]), "")
    if not found or not stem:
        return [], False
    members = [who for who in listing if folded(name_and_number(who)[0]) == stem]
    if not found[2]:
        return members, True
    low, high = sorted((int(found[2]), int(found[3] or found[2])))
    if inside := [who for who in members if low <= name_and_number(who)[1] <= high]:
        return inside, bool(found[3])
    raise Refusal(f"There is no {name_and_number(members[0])[0]} {typed.removeprefix(found[1])}.")


def _by_plural(typed: str, listing: list[Combatant]) -> tuple[list[Combatant], bool]:
    """`goblins` is all of them, and `goblins2` is Goblin 2."""
    name = typed.rstrip("*0123456789- ")
    one = singular(name)
    return _matching(one + (typed.removeprefix(name) or "*"), listing, "") if one != name else ([], False)


def _by_name(typed: str, listing: list[Combatant]) -> tuple[list[Combatant], bool]:
    if whole := [who for who in listing if folded(who.name) == typed]:
        return whole, False
    if typed in _SIDES:
        return [who for who in listing if who.side == typed], True
    return _matching(typed, listing, "")


def _by_later_word(typed: str, listing: list[Combatant]) -> tuple[list[Combatant], bool]:
    """`ghoul2` for Marsh Ghoul 2."""
    return _matching(typed, listing, " ") if len(typed) > 2 else ([], False)


def _matching(typed: str, listing: list[Combatant], after: str) -> tuple[list[Combatant], bool]:
    def starting(start: str) -> list[Combatant]:
        return [
            who
            for who in listing
            if (after + start in folded(who.name) if after else folded(who.name).startswith(start))
        ]

    if typed.endswith("*"):
        return _one_kind(typed, typed[:-1].strip(), starting(typed[:-1].strip())), True
    if numbered := _NUMBERED.fullmatch(typed):
        low, high = sorted((int(numbered[2]), int(numbered[3] or numbered[2])))
        inside = [who for who in starting(numbered[1]) if low <= name_and_number(who)[1] <= high]
        # A lone Ogre is `ogre1`, but a lone Goblin Boss is no rival to Goblin 1.
        kinds = {name_and_number(who)[0] for who in inside if who.name != name_and_number(who)[0]}
        if found := _one_kind(
            typed, numbered[1], [who for who in inside if not kinds or name_and_number(who)[0] in kinds]
        ):
            return sorted(found, key=lambda who: name_and_number(who)[1]), bool(numbered[3])
        # `Goblin 1` must not fall to Goblin 12 once Goblin 1 is gone.
        return [who for who in starting(typed) if not name_and_number(who)[1]], False
    return starting(typed), False


def name_and_number(who: Combatant) -> tuple[str, int]:
    """A name without its number, and the number."""
    stem, _, number = who.name.rpartition(" ")
    if stem and number.isascii() and number.isdigit():
        return stem, int(number)
    return who.name, who.number if who.name == who.stem else 0


def _one_kind(typed: str, start: str, found: list[Combatant]) -> list[Combatant]:
    kinds = {folded(name_and_number(who)[0]): name_and_number(who)[0] for who in found}
    if len(kinds) > 1 and start not in kinds:
        raise Refusal(f"{typed} could be {listed(kinds.values(), 'or', most=8)}.")
    return [who for who in found if len(kinds) == 1 or folded(name_and_number(who)[0]) == start]


def some_or_none(words: Words, context: Context) -> tuple[int, ...]:
    return several(words, context) if words else ()
