"""Text in any layout, as numbered lines of cells, without its markup."""

import csv
import html
import io
import re
import unicodedata

from msgspec import Struct

from tracker.refusal import Refusal
from tracker.rulebook.plain_list.numbers import leading_numbers
from tracker.text import printable

_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−﹘﹣"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\u200e\u200f\u2060\ufeff"))
# Spaces of other widths, ligatures, and wide or styled letters and digits.
_TYPESET = re.compile("[\xa0\u2000-\u200a\u202f\u2026\u3000\ufb00-\ufb06\uff01-\uff5e\U0001d400-\U0001d7ff]")
_FRONT_MATTER = re.compile(r"\A---\n(?:(?:\w[\w -]*:|[ -] ).*\n)+---\n")
_RULED_LINE = re.compile(r"[\s|:+=_*~`─━═│┌┐└┘├┤┬┴┼-]*|\s*```\w*")
_QUOTE_MARK = re.compile(r"^ *>", re.MULTILINE)
_LINE_START = re.compile(
    r"[> ]*(?:\[!\w+\][+-]? *)?(?:(?P<heading>#{1,6} +)|(?P<bullet>[-*+] +(?:\[.\] )?|[•◦‣▪●○■·\uf0b7\uf0a7]\s*))?"
)
_MARKUP = (
    (re.compile(r"</?(?:b|strong)>|\[/?b\]", re.IGNORECASE), "**"),
    (re.compile(r"\[\^\w{1,20}\]"), "†"),
    (re.compile(r"~~[^~]{1,200}~~ ?"), ""),
    (re.compile(r"<br ?/?>", re.IGNORECASE), " "),
    (re.compile(r"</t[dh]>", re.IGNORECASE), "\t"),
    (re.compile(r"</?[a-zA-Z][^<>]{0,200}>|\[\[(?:[^\[\]|]{0,80}\|)?|\]\]"), ""),
    (re.compile(r"!?\[([^\[\]]{0,200})\]\([^()]{0,400}\)"), r"\1"),
    # A bold name ends its cell, unless the sentence runs on.
    (re.compile(r"(?<=[^\s*_(])(?:\*\*+|__)(?= [^a-z])"), "\t"),
    (re.compile(r"\*\*+|__|`|(?<!\w)[*_](?=\S)|(?<=\S)[*_](?!\w)"), ""),
    (re.compile(r"\\(?=[^\w\s])|\\$"), ""),
)
_CELL = re.compile(r"[^\s|│]+(?: [^\s|│]+)*")


class Cell(Struct, frozen=True):
    column: int  # Where it starts: a character in a text, or a column in a sheet.
    text: str


class Line(Struct, frozen=True):
    number: int
    cells: tuple[Cell, ...]
    indent: int = 0
    bullet: bool = False
    heading: bool = False
    after_blank: bool = False
    gridded: bool = False  # A row of a sheet, or of a table with bars.

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)


def text_lines(text: str) -> list[Line]:
    """A cell ends at a tab, a bar, two spaces or the end of a bold name."""
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), _plain(text))
    if len(_QUOTE_MARK.findall(text)) == 1:  # One alone is no quotation, but the last entry's "more than".
        text = re.sub(r"(?m)^( *)>(=?) ?(?=\d)", lambda found: found[1] + ("≥" if found[2] else "over "), text)
    lines: list[Line] = []
    for number, written in enumerate(text.split("\n"), 1):
        start = _LINE_START.match(written.replace("\t", " "))
        assert start
        if not _RULED_LINE.fullmatch(written) and (cells := _cells(written[start.end() :], start.end())):
            indent = len(written.expandtabs(4)) - len(written.expandtabs(4).lstrip())
            apart = not lines or lines[-1].number < number - 1
            bars = "|" in written and len(cells) > 1
            lines.append(Line(number, cells, indent, bool(start["bullet"]), bool(start["heading"]), apart, bars))
    return lines


def is_sheet(text: str) -> bool:
    """Whether it is comma-separated values, though its name does not say so."""
    return all(re.search(r"[,;](?! )", line) for line in text.splitlines() if line.strip())


def sheet_lines(text: str) -> list[Line]:
    """The separator is the one that sets the most numbers apart."""
    sheets = [_rows(_plain(text), separator) for separator in "\t;,"]
    return max(sheets, key=lambda lines: (sum(map(_has_number_cell, lines)), any(line.gridded for line in lines)))


def _plain(text: str) -> str:
    text = _TYPESET.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text.replace("\xad\n", "-\n"))
    return "\n".join(unicodedata.normalize("NFC", text).translate(_DASHES | _INVISIBLE).splitlines())


def _cells(text: str, offset: int = 0) -> tuple[Cell, ...]:
    for markup, plain in _MARKUP:
        text = markup.sub(plain, text)
    return tuple(Cell(offset + cell.start(), printable(html.unescape(cell[0]))) for cell in _CELL.finditer(text))


def _rows(text: str, separator: str) -> list[Line]:
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise Refusal("A cell is too long, or a quote is never closed.") from error
    lines: list[Line] = []
    for number, row in enumerate(rows, 1):
        texts = (" ".join(cell.text for cell in _cells(written)) for written in row)
        cells = tuple(Cell(column, each) for column, each in enumerate(texts) if each)
        if cells and not _RULED_LINE.fullmatch("".join(row)):
            apart = not lines or lines[-1].number < number - 1
            lines.append(Line(number, cells, after_blank=apart, gridded=len(row) > 1))
    return lines


def _has_number_cell(line: Line) -> bool:
    return len(line.cells) > 1 and any((found := leading_numbers(cell.text)) and not found.rest for cell in line.cells)
