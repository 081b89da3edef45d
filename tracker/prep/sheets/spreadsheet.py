"""A party or a list of monsters, as a spreadsheet saves or copies it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from tracker.prep.reading import NobodyFound, Reading
from tracker.prep.sheets.columns import fields_in
from tracker.prep.sheets.rows import SheetRow, read_rows
from tracker.refusal import Refusal

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_MOST_COLUMNS = 1_024
_END = "\ud800"  # In no text. Put after it, it comes back as a row of its own unless a quote was left open.
_BLANK = re.compile(r"[\s:=-]*|```\w*")  # Markdown puts a rule under the headings, and fences round the text.
_STAT_BLOCK = re.compile(r"\b(?:HD|HP|hit dice|hit points)\W{0,6}\d|\d HP\b", re.I)


def is_spreadsheet(text: str) -> bool:
    """Whether a text is cells and little else. A table drawn with bars is read as part of its document."""
    found = _header(text)
    if found is None or found[0] == "|" or any(re.search(r"(?<![a-zA-Z])(?<![a-z] )\d", cell) for cell in found[1][1]):
        return False
    separator, (_, header) = found
    for number, cells in _rows(text, separator):
        if len(cells) != len(header) and _STAT_BLOCK.search(cells[0] if len(cells) > 2 else " ".join(cells)):
            if separator == "\t" or not fields_in(header) & {"hp", "hd", "con"}:
                return False
            raise Refusal(f"There is a table, and a stat block on line {number}: load them one at a time.")
    return True


def read_spreadsheet(text: str, source: str, pcs: bool = False) -> Reading:
    found = _header(text)
    if found is None:
        raise NobodyFound(f"{source} has no row of headings: it needs Name and at least one of HP, HD and CON.")
    separator, (header_number, header) = found
    try:
        reading = read_rows(header, [row for row in _rows(text, separator) if row[0] > header_number], pcs)
    except Refusal as refusal:
        raise Refusal(f"{source}: {refusal}") from refusal
    if not (reading.creatures or reading.skipped):
        raise NobodyFound(f"{source} has nobody under its headings.")
    return replace(reading, source=source)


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
