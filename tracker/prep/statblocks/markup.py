"""Plain lines from Markdown, HTML, tables and the text of a PDF."""

import html
import re
from bisect import bisect_right
from itertools import accumulate, pairwise

from msgspec import Struct

from tracker.fields.values import plain_signs
from tracker.prep.statblocks.labels import is_label
from tracker.text import printable

TICK = "☐"

_TYPESET = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "：": ":", "Ø": "0"}
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff`")
)
_STAR = "\0"  # Stands in for an escaped star while emphasis is removed.
_BREAK = re.compile(r"<br ?/?>|</(?:p|div|tr|li|dd|h[1-6])>", re.I)
_TAGS = [
    (re.compile(pattern, re.I), plain)
    for pattern, plain in (
        (r"<h[1-6][^<>]{0,200}>", "# "),
        (r"(?<!\S)\{\|.*|(?<!\S)\|\}", ""),
        (r"</?(?:b|strong)>|\[/?b\]|(?<!_)__(?!_)|'''", "**"),
        (r"</t[dh]> ?(?=<t[dh])", "|"),
        (r"</?[a-z!][^<>]{0,300}>|!\[[^\[\]]{0,200}\]\([^()]{0,300}\)|\{\{[\w,]{0,40}|\}\}", ""),
        (
            r"\[([^\[\]]{1,200})\]\((?=[^()]*[a-z]{3})[^() ]{1,300}\)|\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]]{1,200})\]\]",
            r"\1\2",
        ),
        (r"\\\*", _STAR),
        (r"\\(?=[^\w\s]|$)", ""),
    )
]
_MARGIN = re.compile(r"(?:[>\s]|[-*+](?=\s)|[•▶►●◦·▪‣]){0,40}")
_BOLD = re.compile(r"(?<![\w*])\*{2,3}([^*]{1,200})\*\*\*?")
_ITALIC = re.compile(r"(?<![\w*])[*_]([^*_]{1,400})[*_]")
_MAY_HAVE_TAGS = re.compile(r"[<\[\\_{}]|'''")
_ENTITY = re.compile(r"&#?\w{1,10};")  # A longer number is past what `html` can convert.
_HEADING = re.compile(r"#{1,6} |[#=]{2,6}|#(?=[A-Z][a-z]{3})")
_CONTENT = re.compile(rf"[\w{TICK}|]")
_TITLE = re.compile(
    r"(?:title|name|(?:new )?(?:monster|creature)(?: of the \w+| \w+day)?) ?: ?"
    r"[\"']?(?!.*\b(?:AC|HD|HP)\b)(.{1,100}?)[\"']?",
    re.I,
)
# Other ways of printing a label or a figure, and what OCR makes of a 1.
_RESPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"(?:(?:[☐□❏❑❒☑☒■◻▢⬜○◯\ue000-\uf8ff]|\[ ?\]) ?)+", f" {TICK} "),
        (r"\.(?: ?\.){3,} ?", ": "),
        (r": ?:", ":"),
        (r" [•·] | - (?=[A-Z][a-z]+ \d*d\d)", "; "),
        (r"—(?<=\d—)(?=\d)", "-"),
        (r"\x1b\[[\d;]{0,20}m", ""),
        (r"(?i:\b(?:(a)\. ?(c)|(h)\. ?([dp]))\b\.?)", r"\1\2\3\4"),
        (r" \((?:AC|HD|HP|hp|ML|MV)\)(?=:| \d)", ""),
        (r"l(?:(?<![\w'’-]l)(?=d?\d|[-+/]\d|[;,]| ?$)|(?<=\dl)\b)", "1"),
    )
]
_KEEPS_HYPHEN = ("half", "two", "one", "man", "will")


def line_count(text: str) -> int:
    return len(text.splitlines()) + len(_BREAK.findall(text))


class Line(Struct):
    number: int  # In the GM's text.
    text: str
    heading: bool = False
    italic: bool = False
    bold: tuple[str, ...] = ()


class Page:
    """The plain lines as one text, and the way back from a place in it to its line."""

    def __init__(self, original: str) -> None:
        self.original = re.split(r"\r\n|[\n\r\f\v\x85\u2028\u2029]", original)
        self.lines = [_line(number, part) for number, raw in enumerate(self.original, 1) for part in _parts(raw)]
        _flatten_tables(self.lines)
        _join_broken_words(self.lines)
        self.text = "\n".join(line.text for line in self.lines)
        self.starts = list(accumulate((len(line.text) + 1 for line in self.lines), initial=0))

    def index_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def line_at(self, offset: int) -> Line:
        return self.lines[self.index_at(offset)]


def _parts(raw: str) -> list[str]:
    if "<" not in raw:
        return [raw]
    if raw.lstrip().startswith("|"):
        return [_BREAK.sub(" ", raw)]
    return [part for part in _BREAK.split(raw) if part.strip()] or [""]


def _line(number: int, text: str) -> Line:
    line = Line(number, _without_tags(text.replace(_STAR, " ")))
    if not line.text:
        return line
    if marked := _HEADING.match(line.text):
        line.text, line.heading = line.text[marked.end() :].strip("#= "), True
    if "*" in line.text or "_" in line.text:
        _take_emphasis(line)
    text = line.text.replace(_STAR, "*")
    for pattern, plain in _RESPELLINGS:
        text = pattern.sub(plain, text)
    text = printable(" ".join(text.split()))
    if title := _TITLE.fullmatch(text):
        text, line.heading = title[1], True
    line.text = text if _CONTENT.search(text) else ""
    return line


def _without_tags(text: str) -> str:
    if _MAY_HAVE_TAGS.search(text):
        for pattern, plain in _TAGS:
            text = pattern.sub(plain, text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = plain_signs(text.translate(_TYPESET)).strip().replace("\t", "|")
    return _MARGIN.sub("", " ".join(text.split()), count=1)


def _take_emphasis(line: Line) -> None:
    line.bold = tuple(span.strip(" :._") for span in _BOLD.findall(line.text))
    line.heading = line.heading or bool(_BOLD.fullmatch(line.text) and not is_label(line.bold[0]))
    line.italic = _ITALIC.fullmatch(line.text) is not None
    line.text = re.sub(r"(?<![\d*])\*+", "", _ITALIC.sub(r"\1", _BOLD.sub(r"\1", line.text))).replace("_", " ")


def _flatten_tables(lines: list[Line]) -> None:
    """Make each row read "AC: 6; HD: 1", whether its labels are beside its values or in a row above."""
    header: list[str] = []
    for line in lines:
        if "|" not in line.text:
            header = []
            continue
        cells = [cell.strip() for cell in line.text.removeprefix("|").removesuffix("|").split("|")]
        if not any(cell.strip("-: ") for cell in cells):
            line.text = ""
        elif _is_header(cells):
            header, line.text = cells, ""
        elif len(header) == len(cells):
            pairs = [(label.rstrip(":"), cell) for label, cell in zip(header, cells, strict=True) if cell]
            line.text = "; ".join(f"{label}: {cell}" if is_label(label) else cell for label, cell in pairs)
        else:
            line.text = _beside_labels([cell for cell in cells if cell])


def _is_header(cells: list[str]) -> bool:
    labels = [is_label(cell) for cell in cells]
    return any(map(all, pairwise(labels))) and not any(cell[:1].isdigit() for cell in cells)


def _beside_labels(cells: list[str]) -> str:
    """Several values after one label belong to several monsters: "or" keeps them from being taken as one."""
    pieces = [cells[0].rstrip(":")]
    for previous, cell in pairwise(cells):
        pieces.append(": " if is_label(previous) else " or " if is_label(cells[0]) and not is_label(cell) else "; ")
        pieces.append(cell.rstrip(":"))
    return "".join(pieces)


def _join_broken_words(lines: list[Line]) -> None:
    for line, following in pairwise(lines):
        broken = line.text.endswith("-") and re.search(r"([^\W\d]{2,})-$", line.text[-30:])
        if broken and following.text[:1].islower():
            rest, _, following.text = following.text.partition(" ")
            line.text = (line.text if broken[1].lower() in _KEEPS_HYPHEN else line.text[:-1]) + rest
