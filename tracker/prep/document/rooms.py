"""Which keyed lines open rooms, unlike the items of a list or a table, and where each room ends."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import count

from msgspec import Struct

from tracker.prep.document.keys import ROOM_SIZE, Key
from tracker.prep.document.lines import BOLD_LINE, Line
from tracker.prep.document.page import Page
from tracker.text import folded

_OPEN_LISTS = 4  # Of one style, that a key might carry on.
_LONGEST_GAP = 10  # In the numbers of one list.
_LEAVES_THE_ROOMS = re.compile(
    r"(?:appendi(?:x|ces)|(?:wandering|random|new) (?:monster|encounter|creature|magic)|bestiary|conclu|epilogue"
    r"|aftermath|pre-?gen|open game licen|monsters and"
    r"|(?:dungeon )?(?:level|part|chapter) (?:\d+|[IVX]+|one|two|three|four)\b)[^.,;]{0,40}",
    re.I,
)


class Span(Struct):
    """A room, as offsets in the page."""

    key: str
    title: str
    line: int
    start: int
    end: int = 0
    is_region: bool = False  # Such as "B. ORC LAIR", which numbered rooms follow.


class _Entry(Struct, eq=False):
    key: Key
    line: Line
    index: int  # Of its line.
    names_a_creature: bool  # As in a table of wandering monsters.
    occupied: bool = False  # A creature comes between it and the next key.


def rooms_in(page: Page, figures: list[int], captions: Collection[int]) -> list[Span]:
    """`figures` are the offsets of the stat blocks, in order. `captions` are the lines that name them."""
    entries = []
    for number, key in page.keys.items():
        index = page.index_of(number)
        line = page.lines[index]
        entries.append(_Entry(key, line, index, number in captions and not ROOM_SIZE.search(line.text)))
    entries = [entry for entry in entries if not (entry.key.bare and entry.names_a_creature and _counts(entry))]
    _mark_occupied(page, entries, figures)
    chosen = _chosen(_lists(entries), page, figures)
    chosen = sorted({*chosen, *_fillers(chosen, entries)}, key=lambda entry: entry.index)
    return _spans(page, _without_chapters(chosen), captions)


def _counts(entry: _Entry) -> bool:
    return not entry.line.level or entry.key.title.lower().endswith(("s", "men", "folk"))


def _mark_occupied(page: Page, entries: list[_Entry], figures: list[int]) -> None:
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        end = following.index if following else len(page.lines)
        if not entry.line.level:
            end = next((at for at in range(entry.index + 1, end) if _leaves_the_rooms(page.lines[at])), end)
        entry.occupied = bisect_left(figures, page.starts[entry.index]) < bisect_left(figures, page.starts[end])


def _lists(entries: list[_Entry]) -> list[list[_Entry]]:
    """Keys that are written alike and count upward. A list inside a room does not break the list of rooms."""
    by_style: dict[tuple[str, str, bool], list[list[_Entry]]] = defaultdict(list)
    for entry in entries:
        lists = by_style[entry.key.style, entry.key.order[0], entry.key.plainly_a_room]
        longest = _LONGEST_GAP * (100 if entry.key.plainly_a_room else 1)
        open_lists = [
            each
            for each in lists[-_OPEN_LISTS:]
            if each[-1].key.order < entry.key.order and _gap(each, entry) <= longest
        ]
        own = min(reversed(open_lists), key=lambda each: _gap(each, entry), default=[])
        lists[-_OPEN_LISTS:] = [*(each for each in lists[-_OPEN_LISTS:] if each is not own), own]
        own.append(entry)
    return sorted((each for lists in by_style.values() for each in lists), key=lambda each: each[0].index)


def _gap(entries: list[_Entry], following: _Entry) -> int:
    return following.key.order[1] - entries[-1].key.order[1]


def _chosen(lists: list[list[_Entry]], page: Page, figures: list[int]) -> list[_Entry]:
    lists = [each for each in lists if not _is_list_of_creatures(each)]
    plain = [each for each in lists if each[0].key.plainly_a_room]
    if not any(_has_creatures(each, page, figures) for each in plain):
        likely = [each for each in lists if each not in plain and _may_be_rooms(each)]
        outermost = min(
            likely, key=lambda each: (not each[0].line.level, not each[0].key.title, -len(each)), default=None
        )
        plain += [each for each in likely if outermost and each[0].key.style == outermost[0].key.style]
    # A list of rumours may look just like the rooms, but nobody is in it.
    lived_in = [each for each in plain if _has_creatures(each, page, figures)]
    taken = {entry.key.key for each in lived_in for entry in each}
    others = [each for each in plain if not _has_creatures(each, page, figures)]
    kept = lived_in + [each for each in others if each[0].line.level or not any(one.key.key in taken for one in each)]
    return [entry for each in kept for entry in each]


def _is_list_of_creatures(entries: list[_Entry]) -> bool:
    named = sum(entry.names_a_creature for entry in entries)
    if entries[0].line.level:
        return named == len(entries)
    return named > 0 and not any(entry.occupied and not entry.names_a_creature for entry in entries[:-1])


def _has_creatures(entries: list[_Entry], page: Page, figures: list[int]) -> bool:
    first, last = (bisect_left(figures, page.starts[entry.index]) for entry in (entries[0], entries[-1]))
    return first < last or entries[-1].occupied


def _may_be_rooms(entries: list[_Entry]) -> bool:
    """Whatever comes after the last item of a list seems to be in it, so another must have a creature."""
    first = entries[0]
    fewest = 3 if first.key.bare and not first.line.level else 2
    if len(entries) < fewest or (first.line.list_depth > 1):
        return False
    return bool(first.line.level) or any(entry.occupied for entry in entries[:-1])


def _fillers(chosen: list[_Entry], entries: list[_Entry]) -> list[_Entry]:
    """Rooms that are written unlike the rest, but whose numbers are missing between their neighbours."""
    rooms = sorted((entry for entry in chosen if not entry.key.is_letter), key=lambda entry: entry.index)
    fillers: list[_Entry] = []
    for before, entry in zip([None, *entries], entries, strict=False):
        at = bisect_right(rooms, entry.index, key=lambda room: room.index)
        if not at or rooms[at - 1] is entry or bool(entry.line.level) < bool(rooms[at - 1].line.level):
            continue
        last = max(rooms[at - 1 : at] + fillers[-1:], key=lambda room: room.index)
        prefix, number, _ = last.key.order
        follows = last.key.order < entry.key.order <= (prefix, number + 1, "z")
        in_a_list = before is not last and before is not None and before.key.style == entry.key.style
        fits = entry.key.order < rooms[at].key.order if at < len(rooms) else bool(entry.key.title)
        if follows and fits and not in_a_list:
            fillers.append(entry)
    return fillers


def _without_chapters(entries: list[_Entry]) -> list[_Entry]:
    """Leave out a numbered heading above the rooms, and whatever a room numbers or letters for itself."""
    numbered = [entry for entry in entries if not entry.key.is_letter]
    if not numbered:
        return entries
    depths = Counter(map(_depth, numbered))
    usual = max(depths, key=lambda depth: (depths[depth], depth))
    keys = {entry.key.key for entry in numbered if _depth(entry) == usual}

    def stays(entry: _Entry) -> bool:
        if entry.key.is_letter:
            return entry.key.alone and _depth(entry) <= usual
        return _depth(entry) == usual or entry.key.key not in keys

    return list(filter(stays, entries))


def _depth(entry: _Entry) -> int:
    return entry.line.level or BOLD_LINE


def _spans(page: Page, entries: list[_Entry], captions: Collection[int]) -> list[Span]:
    spans = []
    for entry, key, following in zip(entries, _distinct_keys(entries), [*entries[1:], None], strict=False):
        is_region = entry.key.is_letter and following is not None and not following.key.is_letter
        end = _end(page, entry, following, captions)
        spans.append(Span(key, entry.key.title, entry.line.number, page.starts[entry.index], end, is_region))
    return spans


def _distinct_keys(entries: list[_Entry]) -> Iterator[str]:
    """Where the numbers start again, as on a second level, the rooms are 2.1, 2.2 and so on. A lone repeat is 7-2."""
    taken: set[str] = set()
    prefixes, prefix = (f"{level}." for level in count(2)), ""
    repeats: Counter[str] = Counter()
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        written = entry.key.key
        goes_on = following is not None and following.key.key != written and folded(prefix + following.key.key) in taken
        if folded(prefix + written) in taken and not entry.key.is_letter and (goes_on or entry.key.order[1] == 1):
            prefix = next(prefixes)
        key = plain = written if entry.key.is_letter else prefix + written
        while folded(key) in taken:
            repeats[plain] += 1
            key = f"{plain}-{repeats[plain] + 1}"
        taken.add(folded(key))
        yield key


def _end(page: Page, entry: _Entry, following: _Entry | None, captions: Collection[int]) -> int:
    stop = following.index if following else len(page.lines)
    depth = _depth(entry)
    for index in range(entry.index + 1, stop):
        line = page.lines[index]
        if 0 < line.level < BOLD_LINE and depth < BOLD_LINE:
            # Between two rooms, a heading like theirs is part of the first.
            ends = line.level < depth or (line.level == depth and (not following or _leaves_the_rooms(line)))
        else:
            is_heading = 0 < line.level < BOLD_LINE and line.number not in captions
            ends = is_heading or (depth == BOLD_LINE and _leaves_the_rooms(line))
        if ends:
            return page.starts[index]
    return min(page.starts[stop], len(page.text))


def _leaves_the_rooms(line: Line) -> bool:
    text = line.text.rstrip(":")
    return bool(_LEAVES_THE_ROOMS.fullmatch(text)) and (bool(line.level) or text.isupper() or text.istitle())
