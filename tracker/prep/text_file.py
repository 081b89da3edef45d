"""A text as a module, a bestiary or a note has it: rooms, and creatures in stat blocks, tables and YAML."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from msgspec.structs import replace

from tracker import limits
from tracker.prep.document.page import Page
from tracker.prep.document.passages import bounded, passage
from tracker.prep.document.room_lists import Sighting
from tracker.prep.document.rooms import Span, rooms_in
from tracker.prep.reading import Creature, NobodyFound, Reading, Room, Skipped
from tracker.prep.sheets.rows import read_rows
from tracker.prep.statblocks.blocks import Block, blocks_in
from tracker.prep.statblocks.figures import read_block
from tracker.prep.statblocks.heads import Head
from tracker.prep.statblocks.naming import from_caption
from tracker.prep.statblocks.own_text import end_of_entry
from tracker.prep.statblocks.records import column_blocks, yaml_block
from tracker.prep.statblocks.side_by_side import apart
from tracker.refusal import Refusal
from tracker.text import folded

_LONGEST_QUOTE = 200


def read_text_file(text: str, source: str, pcs: bool = False) -> Reading:
    try:
        page = Page(text)
        blocks, title, bad_yaml = _blocks(page)
        rows = [
            each for table in page.tables if not table.by_column for each in _rows(table.header[1], table.rows, pcs)
        ]
        if len(blocks) + len(rows) > limits.STAT_BLOCKS:
            raise Refusal(f"It has more than {limits.STAT_BLOCKS:,} stat blocks: split it up.")
    except Refusal as refusal:
        raise Refusal(f"{source}: {refusal}") from refusal
    if not (blocks or rows or bad_yaml):
        raise NobodyFound(f"{source} has no stat block: one needs hit dice or HP, as in Orc: AC 6, HD 1, ML 8.")
    placed = [(page.start_of(each.line), each) for each in (*rows, *bad_yaml)]
    sightings = [*(_sighting(page, block) for block in blocks), *(Sighting(at) for at, _ in placed)]
    spans = rooms_in(page, sorted(sightings, key=lambda each: each.start))
    found = [replace(each, room=span.key) if (span := _span_at(spans, at)) else each for at, each in placed]
    heads = sorted({block.head.start for block in blocks} | {at for at, _ in placed} | {len(page.text)})
    for block in blocks:
        found += _read(page, block, spans, heads[min(bisect_right(heads, block.start), len(heads) - 1)], pcs)
    found.sort(key=lambda each: each.line)
    tables = (page.start_of(table.header[0]) for table in page.tables)
    return Reading(
        source,
        tuple(each for each in found if isinstance(each, Creature)),
        tuple(each for each in found if isinstance(each, Skipped)),
        tuple(Room(span.key, span.title, _description(page, span), span.line) for span in spans),
        title=(title or _first_heading(page))[: limits.NAME_LENGTH].strip() if len(spans) > 1 else "",
        notes=passage(page, 0, min(heads[0], *tables, *(span.start for span in spans if len(spans) > 1), heads[0])),
    )


def _rows(header: list[str], rows: list[tuple[int, list[str]]], pcs: bool) -> list[Creature | Skipped]:
    """A row with no figures, such as "Noises" among wandering monsters, is nobody."""
    rows = [(number, cells) for number, cells in rows if re.search(r"\d", " ".join(cells[cells[0][:1].isdigit() :]))]
    table = read_rows(header, rows, pcs, row_is_called="line")
    return [*table.creatures, *table.skipped]


def _blocks(page: Page) -> tuple[list[Block], str, list[Skipped]]:
    """Every stat block in the order of the text, the title in its front matter, and the YAML that is broken."""
    blocks = blocks_in(page) + [
        block for table in page.tables if table.by_column for block in column_blocks(page, table)
    ]
    front_matter, skipped = None, []
    for source in page.yaml:
        try:
            block = yaml_block(page, source)
        except Refusal as refusal:
            if re.search(r"(?im)^(?:hp|hd|hit.?dice) ?:", source.text):
                skipped.append(Skipped(source.lines.start, str(refusal)))
            continue
        if source.is_front_matter:
            front_matter = block
        elif block.fields.keys() & {"hd", "hp", "ac"}:
            blocks.append(block)
    # Under a note's YAML, "an elder (8 HD)" is part of its description.
    first_yaml = min((block.start for block in blocks if block.own_text), default=len(page.text))
    blocks = [each for each in blocks if not (each.start > first_yaml and each.head.in_prose and len(each.fields) < 3)]
    blocks.sort(key=lambda block: block.start)
    if front_matter:
        _apply(front_matter, blocks)
    return blocks, front_matter.head.name if front_matter else "", skipped


def _apply(front_matter: Block, blocks: list[Block]) -> None:
    """Front matter names the note's creature, and its figures may be repeated below."""
    name = front_matter.head.name
    if blocks and not blocks[0].head.name:
        blocks[0].head = Head(0, name, titled=True)
    if front_matter.fields.keys() & {"hd", "hp"}:
        same = next((block for block in blocks if folded(name) in folded(block.head.name) or len(blocks) == 1), None)
        if same:
            same.fields = front_matter.fields | same.fields
        else:
            blocks.insert(0, front_matter)


def _sighting(page: Page, block: Block) -> Sighting:
    if block.head.in_prose or re.match(r"[)\]]\s[a-z]", page.text[block.end : block.end + 3]):
        return Sighting(block.start)
    return Sighting(block.start, page.line_at(block.head.start).number, block.head.name, block.head.titled)


def _span_at(spans: list[Span], offset: int) -> Span | None:
    at = bisect_right(spans, offset, key=lambda span: span.start)
    return spans[at - 1] if at and offset <= spans[at - 1].end - (at < len(spans)) else None


def _read(page: Page, block: Block, spans: list[Span], next_head: int, pcs: bool) -> Iterator[Creature | Skipped]:
    span = _span_at(spans, block.start)
    following = bisect_right(spans, block.start, key=lambda each: each.start)
    limit = min(next_head, span.end if span else spans[following].start if following < len(spans) else next_head)
    if span and block.head.start <= span.start:
        block.head = _head_in_room(page, block.head, span)
    end = end_of_entry(page, block, max(limit, block.end), in_room=span is not None)
    roams = span and span.is_region and re.match(r"(?i)wandering|random|patrol", block.head.name)
    room = span.key if span and not roams else None
    line = page.line_at(block.start if block.head.in_prose else block.head.start).number
    quote = block.quoted()[:_LONGEST_QUOTE]
    text = passage(page, block.head.start, end)
    try:
        for one in apart(page, block):
            entrant, doubt = read_block(page, one, end, bounded(f"{one.own_text}\n\n{text}"), pcs)
            yield Creature(entrant, line, room, doubt, quote if doubt else "")
    except Refusal as refusal:
        whose = f" ({block.head.name})" if block.head.name else ""
        yield Skipped(line, str(refusal), quote, f"line {line}{whose}", room)


def _head_in_room(page: Page, head: Head, span: Span) -> Head:
    """A room's key is not a count, and what comes before the room is not this creature's."""
    if head.count == span.key and page.text.startswith(f"{span.key} {head.name}", span.start):
        return Head(span.start, *from_caption(span.title), titled=head.titled)
    return replace(head, start=span.start)


def _description(page: Page, span: Span) -> str:
    """Without the key and the title, which are shown apart."""
    text = passage(page, span.start, span.end)
    if page.line_at(span.start).level:
        return text.partition("\n")[2].lstrip()
    at = text.find(span.title, 0, 100) if span.title else -1
    rest = text[at + len(span.title) :] if at >= 0 else re.sub(r"^(?:[A-Za-z]+ )?\S*\d\S*", "", text)
    return rest.lstrip(" \n:.-—")


def _first_heading(page: Page) -> str:
    return next((line.text for line in page.lines[:20] if line.level == 1 and line.number not in page.keys), "")
