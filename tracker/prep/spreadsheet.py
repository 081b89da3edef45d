"""A party or a list of monsters, as a spreadsheet saves or copies it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tracker import limits
from tracker.fields.entrants import BadField
from tracker.prep.cells import Cells, entrant_of, plain, restore_signs
from tracker.prep.columns import columns_of, fields_in, letters
from tracker.prep.reading import Creature, Reading, Skipped
from tracker.refusal import Refusal
from tracker.text import clean_note, folded, printable

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_MOST_COLUMNS = 1_024
_END = "\ud800"  # In no text. Put after it, it comes back as a row of its own unless a quote was left open.
_BLANK = re.compile(r"[\s:=-]*|```\w*")  # Markdown puts a rule under the headings, and fences round the text.
_TOTAL = re.compile(r"(?:(?:grand|party|group) )?(?:totals?|sum|average):?", re.I)
_NOTE_LABEL = re.compile(r"(?:notes?|nb|n\.b\.)(?::|$)", re.I)
_NO_NAME = re.compile(r"^[*#(†]|: |[.!]$|(?: \S+){4}")
_STAT_BLOCK = re.compile(r"\b(?:HD|HP|hit dice|hit points)\W{0,6}\d|\d HP\b", re.I)

SheetRow = tuple[int, list[str]]


def is_spreadsheet(text: str) -> bool:
    """Whether the text has a row of headings. Those of a stat block have figures among them."""
    found = _header(text)
    if found is None or any(re.search(r"(?<![a-zA-Z])\d", cell) for cell in found[1][1]):
        return False
    separator, (_, header) = found
    for number, cells in _rows(text, separator):
        if len(cells) != len(header) and _STAT_BLOCK.search(cells[0] if len(cells) > 2 else " ".join(cells)):
            raise Refusal(f"There is a table, and a stat block on line {number}: load them one at a time.")
    return True


def read_spreadsheet(text: str, source: str, pcs: bool = False) -> Reading:
    found = _header(text)
    if found is None:
        raise Refusal(f"{source} has no row of headings: it needs Name and at least one of HP, HD and CON.")
    separator, (header_number, header) = found
    try:
        columns = columns_of(header)
        rows = [row for row in _rows(text, separator) if row[0] > header_number and row[1] != header]
    except Refusal as refusal:
        raise Refusal(f"{source}: {refusal}") from refusal
    notes = {number: " ".join(filter(None, cells)) for number, cells in rows if _is_remark(cells)}
    rows = [row for row in rows if row[0] not in notes and not _TOTAL.fullmatch(next(filter(None, row[1])))]
    if len(rows) > limits.STAT_BLOCKS:
        raise Refusal(f"{source} has more than {limits.STAT_BLOCKS:,} rows: split it up.")
    if "count" in columns and _numbers_the_rows(columns["count"][0], header, rows):
        del columns["count"][0]
    filled: dict[int, Cells] = {}
    creatures, skipped = [], []

    def skip(number: int, cells: list[str], bad: BadField) -> None:
        column, why = _explained(bad, cells, header, columns)
        skipped.append(Skipped(number, why, printable(separator.join(cells))[:200], f"row {number}{column}"))

    for number, cells in rows:
        try:
            if any(cells[len(header) :]):
                raise BadField("", f"It has more cells than headings. Quote any with {separator!r} in.")
            filled[number] = _by_field(cells, header, columns)
        except BadField as bad:
            skip(number, cells, bad)
    restore_signs(list(filled.values()))
    for number, cells in rows:
        try:
            if filled.get(number):
                creatures.append(Creature(entrant_of(filled[number], pcs), number))
        except BadField as bad:
            skip(number, cells, bad)
    if not (creatures or skipped):
        raise Refusal(f"{source} has nobody under its headings.")
    skipped.sort(key=lambda each: each.line)
    remarks = clean_note("\n".join(notes.values())[: limits.NOTE_LENGTH])
    return Reading(source, tuple(creatures), tuple(skipped), notes=remarks)


def _header(text: str) -> tuple[str, SheetRow] | None:
    """The separator and the row that give a name and the most other fields; of equals, the first."""
    best, most = None, 1
    for separator in _SEPARATORS:
        with suppress(Refusal):  # Reading the rows in earnest reports it.
            for row in islice(_rows(text, separator), _ROWS_ABOVE_HEADER):
                fields = fields_in(row[1]) if len(row[1]) <= _MOST_COLUMNS else set()
                if "name" in fields and len(fields) > most:
                    best, most = (separator, row), len(fields)
                    if fields & {"hp", "hd", "con"}:
                        break
    return best


def _rows(text: str, separator: str) -> Iterator[SheetRow]:
    """The rows that hold something, numbered as a spreadsheet numbers them."""
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    number = 0
    try:
        for number, row in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
            if row == [_END]:
                continue
            if row and row[-1].endswith(_END):
                raise Refusal(f"Row {number} opens a quote that is never closed.")
            if not _BLANK.fullmatch("".join(row)):
                yield number, [cell.strip() for cell in row]
    except csv.Error as error:
        raise Refusal(f"Row {number + 1} has a cell that is too long, or a quote that is never closed.") from error


def _is_remark(cells: list[str]) -> bool:
    """A row headed Notes, or one with a single cell that is plainly no name."""
    first, *others = filter(None, cells)
    if _NOTE_LABEL.match(first):
        return not any(map(str.isdecimal, others))
    return not others and _NO_NAME.search(first) is not None


def _numbers_the_rows(column: int, header: list[str], rows: list[SheetRow]) -> bool:
    """A column headed # or No. is a count, unless it runs 1, 2, 3."""
    serial = all(list(_filled(cells, [column]).values()) == [str(index)] for index, (_, cells) in enumerate(rows, 1))
    return serial and folded(header[column]).rstrip(".") in ("#", "no", "num", "number")


def _filled(cells: list[str], columns: list[int]) -> dict[int, str]:
    return {column: cell for column in columns if column < len(cells) and (cell := plain(cells[column]))}


def _by_field(cells: list[str], header: list[str], columns: dict[str, list[int]]) -> Cells:
    """Each field from the best of its columns that is filled in. Notes add up, and a second weapon is a spare."""
    fields = {}
    for field, candidates in columns.items():
        if filled := _filled(cells, candidates):
            best, *others = filled
            fields[field] = "\n".join(filled.values()) if field == "note" else filled[best]
            twins = (each for each in others if folded(header[each]) == folded(header[best]))
            rival = next((each for each in twins if filled[each] != filled[best]), None)
            if rival is not None and field not in ("note", "attack", "damage"):
                raise BadField(
                    "", f"Columns {letters(best)} and {letters(rival)} are both {header[rival]!r}: rename one."
                )
    return fields


def _explained(bad: BadField, cells: list[str], header: list[str], columns: dict[str, list[int]]) -> tuple[str, str]:
    """The column of a bad cell, and what is wrong with it."""
    candidates = columns.get(bad.field) or columns.get({"hp": "hd", "attack": "damage"}.get(bad.field, ""))
    if not candidates:
        return "", str(bad) + (" If this is a party, load it with pcs." if bad.field == "hp" else "")
    column = next(iter(_filled(cells, candidates)), candidates[0])
    return f", column {letters(column)} ({printable(header[column])})", str(bad)
