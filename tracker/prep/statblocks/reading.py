"""From a text with stat blocks in it to an encounter."""

import re
from bisect import bisect_right

from tracker import limits
from tracker.combat.entrant import Entrant
from tracker.fields.values import count_text, head_count, number_or_text
from tracker.prep.reading import Creature, Reading, Room, Skipped
from tracker.prep.statblocks.blocks import Block, blocks_in
from tracker.prep.statblocks.markup import Page
from tracker.prep.statblocks.offence import offence
from tracker.prep.statblocks.vitals import vitals
from tracker.refusal import Refusal
from tracker.rulebook.formula import ABILITIES
from tracker.text import clean_name, clean_note

_FIGURE = r"[+-]?\d{1,3}(?![\dd])"
# A second figure is kept, as in 6 [13], 3/7 and 10 (6); a remark, as in 15 (chain mail), is not.
_RATING = re.compile(
    rf"\[?{_FIGURE}[%\]]?(?: ?[(\[]{_FIGURE}(?: ?/ ?{_FIGURE})?[)\]]|(?: ?[/-] ?| or | to ){_FIGURE}){{0,4}}"
)
_RATING_IN_WORDS = re.compile(r"[^\W\d][^,;.()]{0,40}(?:\([\d -]{1,8}\))?")
_WEAPON_AFTER = re.compile(r"(?<!^as) (?:[A-Z][a-z]+ )?[^\s,;]+ \(?(?:\+\d|\d*d\d).*")
_SAVE = re.compile(r"(?:D(?:eath)? ?(?=\d+,? W))?(\d{1,2})(?!\d|d\d| ?[a-z]|-\d| ?HD)")
_ROOM = re.compile(r"(\d{1,3}[a-z]?)\. ([A-Z][^:.(]*)(?:$|[:.](?! AC))")
_MOST_ARMOUR = 3  # In Into the Odd and its kin, armour is taken off damage.


def read_stat_blocks(text: str, source: str, pcs: bool = False) -> Reading:
    try:
        page = Page(text)
        blocks = blocks_in(page)
    except Refusal as refusal:
        raise Refusal(f"{source}: {refusal}") from refusal
    if not blocks:
        raise Refusal(f"{source} has no stat block: one needs hit dice or HP, as in Orc: AC 6, HD 1, ML 8.")
    creatures, skipped = [], []
    keys = [(page.starts[n], found) for n, line in enumerate(page.lines) if (found := _ROOM.match(line.text))]
    stops = [*(start for start, _ in keys[1:]), len(page.text)]
    rooms = {
        found[1]: Room(found[1], found[2].strip()[:60], _note(page, start, stop), page.line_at(start).number)
        for (start, found), stop in zip(keys, stops, strict=False)
    }
    ends = [*(block.head.start for block in blocks[1:]), len(page.text)]
    for block, end in zip(blocks, ends, strict=True):
        line, index = page.line_at(block.start).number, bisect_right(keys, block.start, key=lambda key: key[0])
        room = keys[index - 1][1][1] if index else None
        try:
            end = min(end, keys[index][0]) if index < len(keys) else end
            creatures.append(Creature(_entrant(page, block, end, pcs), line, room))
        except Refusal as refusal:
            whose = f" ({block.head.name})" if block.head.name else ""
            skipped.append(Skipped(line, str(refusal), page.line_at(block.start).text, f"line {line}{whose}", room))
    notes = _note(page, 0, blocks[0].head.start)
    return Reading(source, tuple(creatures), tuple(skipped), tuple(rooms.values()), notes=notes)


def _entrant(page: Page, block: Block, end: int, pcs: bool) -> Entrant:
    text_after = page.text[block.end : min(end, block.end + limits.NOTE_LENGTH)]
    stated_count = _count(block, text_after)
    hd, hp = vitals(block, stated_count)
    if stated_count and not stated_count.isdecimal() and len(set(hp)) == 1:
        hp = hp[:1]  # However many are rolled, they are alike.
    count = head_count(stated_count, hp)
    if pcs and count != "1":
        raise Refusal(f"A PC is one person, so there cannot be {count} of them.")
    attacks, bonus = offence(block, page.text[block.start : block.end], text_after)
    level = _whole(block.value("level"), r"\d{1,3}")
    return Entrant(
        name=block.head.name and clean_name(block.head.name),
        kind="pc" if pcs else "npc",
        count=count,
        hp=hp,
        hd=hd,
        init_bonus=_whole(block.value("init"), r"[+-]\d{1,2}") or 0,
        level=1 if level is None else level,
        ac=_armour(block),
        morale=_rating(block.value("morale") or re.sub(r"(?i).*(?:%|nil|none|standard).*", "", block.value("mr"))),
        save=_save(block.value("save"), hd),
        attacks=attacks,
        attack_bonus=bonus,
        note=_note(page, block.head.start, end),
        stats={name: score for name in ABILITIES if (score := _score(page, block, name)) is not None},
    )


def _count(block: Block, text_after: str) -> str | None:
    after = re.match(r"[)\]] ?[x×] ?(\d+)\b", text_after)
    written = block.head.count or (after and after[1])
    return count_text(written) if written else None


def _whole(value: str, pattern: str) -> int | None:
    found = re.match(rf"{pattern}(?![\dd]|-\d)", value)
    return int(found[0]) if found else None


def _rating(value: str) -> int | str | None:
    found = _RATING.match(value) or _RATING_IN_WORDS.match(_WEAPON_AFTER.sub("", value[:80]))
    return number_or_text(found[0].strip()) if found else None


def _armour(block: Block) -> int | str | None:
    ac, ascending = _rating(block.value("ac")), _rating(block.value("aac"))
    if ac is None or ascending is None:
        soaks = isinstance(ac, int) and 0 <= ac <= _MOST_ARMOUR and "hd" not in block.fields
        if soaks and block.fields["ac"].label.spelling in ("armor", "armour", "arm"):
            return f"armor {ac}"
        return ascending if ac is None else ac
    return f"{ac} [{ascending}]"


def _save(value: str, hd: str) -> int | None:
    """The number to roll. Books that give a class and level, such as F2, give none."""
    found = _SAVE.match(value)
    # A weak monster's "Save 2" is the level that it saves at.
    plausible = found and 10 - (_whole(hd, r"\d+") or 1) <= int(found[1]) <= 20
    return int(found[1]) if found and plausible else None


def _score(page: Page, block: Block, ability: str) -> int | None:
    if ability not in block.fields:
        return None
    label = block.fields[ability].label
    under_a_row_of_labels = page.text[max(0, label.start - 4) : label.start].upper() == "WIS "
    return None if under_a_row_of_labels else _whole(block.value(ability), r"\d{1,2}")


def _note(page: Page, start: int, end: int) -> str:
    """The GM's own lines; or, where blocks share a line, this one's part of it."""
    first, last = page.index_at(start), page.index_at(end)
    at_the_end = end == len(page.text)
    numbers = [page.lines[index].number for index in (first - 1, first, last - 1, last)]
    starts_line = start == 0 or (start == page.starts[first] and numbers[0] != numbers[1])
    if starts_line and (at_the_end or (end == page.starts[last] and numbers[2] != numbers[3])):
        text = "\n".join(page.original[numbers[1] - 1 : None if at_the_end else numbers[3] - 1])
    else:
        text = page.text[start:end].lstrip(" ).,;")
    # What follows the last block may be the rest of a book.
    return clean_note(text if len(text) <= limits.NOTE_LENGTH else text[: limits.NOTE_LENGTH - 1] + "…")
