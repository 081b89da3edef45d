"""Bringing a table into one layout: a line for each entry, with its numbers first."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec.structs import replace

from tracker.rulebook.plain_list.cells import Cell, Line
from tracker.rulebook.plain_list.numbers import Numbers, leading_numbers
from tracker.rulebook.plain_list.vocabulary import UNIT, WORD

_NUMBERS_LAST = re.compile(r"(.{1,80}?) ?(?:\(([^()]{1,14})\)|\.{3,} ?([^.]{1,14}))")
# Where the next entry of the same line may begin.
_NEXT_ENTRY = re.compile(r"(?<=[,;:.] )(?=\d)|(?<=[^\d-] )(?=\d[\d+ -]{0,9}[.):]? [A-Z])")
_NUDGE = 2  # Columns that were copied from a PDF do not line up exactly.


def one_entry_a_line(lines: list[Line]) -> list[Line]:
    return _unstacked(_paired_up(_numbers_first(_turned(lines))))


def _only_numbers(text: str) -> Numbers | None:
    found = leading_numbers(text)
    return found.readings[0] if found and not found.rest else None


def _leading(line: Line) -> Numbers | None:
    found = leading_numbers(line.cells[0].text)
    return found.readings[0] if found else None


def _turned(lines: list[Line]) -> list[Line]:
    """A table with its numbers across the top."""
    for at, (top, under) in enumerate(pairwise(lines)):
        count = sum(_only_numbers(cell.text) is not None for cell in top.cells)
        if count > 2 and count >= len(top.cells) - 1 and len(under.cells) >= count and not _leading(under):
            columns = zip(top.cells[-count:], under.cells[-count:], strict=True)
            label = [replace(top, cells=top.cells[:1])] if count < len(top.cells) else []
            return [*lines[:at], *label, *(replace(under, cells=cells) for cells in columns), *lines[at + 2 :]]
    return lines


def _numbers_first(lines: list[Line]) -> list[Line]:
    """A table whose numbers follow the names: in a later column, in brackets or after a row of dots."""

    def mended(line: Line) -> Line:
        cells = line.cells
        if found := _NUMBERS_LAST.fullmatch(cells[0].text):
            cells = (Cell(0, found[1]), Cell(1, found[2] or found[3]), *cells[1:])
        at = next((at for at, cell in enumerate(cells) if _only_numbers(cell.text)), 0)
        return replace(line, cells=(cells[at], *cells[:at], *cells[at + 1 :])) if at else line

    moved = [mended(line) for line in lines]
    rising = [numbers for line, new in zip(lines, moved, strict=True) if new is not line and (numbers := _leading(new))]
    follows = sum(one.high + 1 == other.low for one, other in pairwise(rising))
    return moved if follows > max(len(rising) / 2, sum(_leading(line) is not None for line in lines)) else lines


def _paired_up(lines: list[Line]) -> list[Line]:
    """A table that was copied column by column: all of its numbers, and then all of its texts."""
    at = 0
    for bare, group in groupby(lines, lambda line: len(line.cells) == 1 and _only_numbers(line.text) is not None):
        numbers = list(group)
        end = at + len(numbers)
        if bare and len(numbers) > 2 and len(texts := lines[end:]) in (len(numbers), len(numbers) + 1):
            pairs = zip(numbers, texts[-len(numbers) :], strict=True)
            return [*lines[:at], *(replace(text, cells=number.cells + text.cells) for number, text in pairs)]
        at = end
    return lines


def _unstacked(lines: list[Line]) -> list[Line]:
    """A table in columns side by side, or run together on one line. No other line begins with the later numbers."""
    taken = {numbers for line in lines if (numbers := _leading(line)) and numbers == _entry_at(line.cells, 0)}
    cut = [replace(line, cells=tuple(piece for cell in line.cells for piece in _pieces(cell))) for line in lines]
    later = {
        (row, at): numbers
        for row, line in enumerate(cut)
        for at in range(1, len(line.cells))
        if (numbers := _entry_at(line.cells, at)) and numbers not in taken
    }
    ordered = sorted({*taken, *later.values()})
    follows = sum(one.high + 1 == other.low and other not in taken for one, other in pairwise(ordered))
    if follows < max(2, len(later) * 0.7):
        return lines
    stacks: dict[int, list[Line]] = {}
    edges: list[int] = []
    for row, line in enumerate(cut):
        starts = [at for at in range(1, len(line.cells)) if (row, at) in later]
        edges = [line.cells[at].column for at in starts] + edges[len(starts) :]
        if not starts and not line.gridded and not line.after_blank:  # A wrapped line goes on in its own column.
            starts = [sum(cell.column < edge - _NUDGE for cell in line.cells) for edge in edges]
        for stack, (start, end) in enumerate(pairwise([0, *starts, len(line.cells)])):
            if start < end:
                part = replace(line, cells=line.cells[start:end]) if starts else lines[row]
                stacks.setdefault(stack, []).append(replace(part, indent=0, after_blank=False) if stack else part)
    return _merged(stacks)


def _merged(stacks: dict[int, list[Line]]) -> list[Line]:
    """What stands below the table stays below all of its columns."""
    first, *others = (stacks[stack] for stack in sorted(stacks))
    bottom = max(line.number for stack in others for line in stack)
    cut = next((at for at, line in enumerate(first) if line.number > bottom and line.after_blank), len(first))
    return [*first[:cut], *(line for stack in others for line in stack), *first[cut:]]


def _pieces(cell: Cell) -> Iterator[Cell]:
    starts = [0]
    for found in _NEXT_ENTRY.finditer(cell.text):
        if WORD.search(cell.text, starts[-1], found.start()):
            starts.append(found.start())
    for start, end in pairwise([*starts, len(cell.text)]):
        yield Cell(cell.column + start, cell.text[start:end].strip().rstrip(",;"))


def _entry_at(cells: tuple[Cell, ...], at: int) -> Numbers | None:
    """The numbers of an entry that begins in this cell: words follow them, and not as in "3 days"."""
    found = leading_numbers(cells[at].text)
    if found is None or (at and _only_numbers(cells[at - 1].text)):
        return None
    words = found.rest or " ".join(cell.text for cell in cells[at + 1 : at + 3])
    return found.readings[0] if WORD.search(words) and not UNIT.match(words) else None
