"""The numbers in front of an entry, as people write them and as spreadsheets garble them."""

import re
from datetime import date, timedelta
from math import inf

from msgspec import Struct

from tracker.rulebook.model import in_figures

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_DATE = re.compile(
    rf"(?:\d\d?[-. /]+{_MONTH}\.?|{_MONTH}[-. /]+\d\d?)(?:[-, /]+\d{{2,4}})?"
    r"|\d{1,4}[-./]\d\d?[-./]\d{1,4}(?:[ t]00?:00(?::00)?)?",
    re.IGNORECASE | re.ASCII,
)
_DAY_NUMBER = re.compile(r"4\d{4}", re.ASCII)  # A date in a cell that shows plain numbers.
_DAY_ZERO = date(1899, 12, 30)

_NUMBER = r"-?\d{1,4}(?!\w|\.\d|:\d\d)"
_PENALTY = r"\ -\d+\ (?:to|on|ac|hp|max|str|dex|con|int|wis|cha)\b"  # As in "1 -2 to hit", which is no range.
_FORMS = re.compile(
    rf"""(?:(?:on\ )?(?:a\ )?(?:roll\ of\ |roll\ |result\ )?(?:an?\ )?(?:nat\.?\ ?|natural\ )?|[\[(\#'])
    (?: (?:<=|=<|≤|up\ to)\ ?(?P<at_most>{_NUMBER})
      | (?:<|under|below|less\ than)\ ?(?P<under>{_NUMBER})
      | (?:>=|=>|≥)\ ?(?P<at_least>{_NUMBER})
      | (?:>|over|above|more\ than)\ ?(?P<over>{_NUMBER})
      | (?P<first>{_NUMBER}|\d{{1,4}}(?=\.0$))(?:\.0$)?
        (?: \ ?(?:or|and|&)\ (?P<downward>less|lower|under|below|fewer)\b
          | (?P<upward>\ ?\+(?!\w)|\ ?(?:or|and|&|-)\ ?(?:more|higher|over|above|up|greater)(?=$|[.:)]|\ (?-i:[^a-z])))
          | (?!{_PENALTY})\ ?(?:-{{1,2}}|to|through|thru|~|\.{{2,3}})\ ?(?P<last>{_NUMBER})(?P<onward>\+)?
          | (?P<others>(?:\ ?(?:,|/|&|or|and)\ ?{_NUMBER}){{1,20}})
        )?
    )""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_GLUED = re.compile(r"(?<=\d)(?=[A-Z][a-z])")
_PUNCTUATION = re.compile(r"(?: ?(?:[.):\],;=→]|=>|->|-(?!\w)|(?<! )-|-(?=[^\W\d])))*")


class Numbers(Struct, frozen=True, order=True):
    """An open end is infinite."""

    low: float
    high: float

    def __str__(self) -> str:
        if self.low == -inf:
            return f"{self.high:.0f} or less"
        if self.high == inf:
            return f"{self.low:.0f}+"
        return in_figures(int(self.low), int(self.high))

    def overlaps(self, other: "Numbers") -> bool:
        return self.low <= other.high and other.low <= self.high


class Lead(Struct, frozen=True):
    """The start of a text that begins with numbers."""

    readings: tuple[Numbers, ...]  # More than one only for a date. The likeliest is first.
    punctuated: bool
    rest: str
    was_date: bool = False


def leading_numbers(text: str) -> Lead | None:
    if readings := _ranges_in_date(text):
        return Lead(readings, True, "", was_date=True)
    text = _GLUED.sub(" ", text[:12], count=1) + text[12:]
    found = _FORMS.match(text)
    if found is None:
        return None
    numbers, end = _numbers(found)
    marks = _PUNCTUATION.match(text, end)
    assert marks
    return Lead((numbers,), bool(marks[0]), text[marks.end() :].strip())


def _numbers(found: re.Match[str]) -> tuple[Numbers, int]:
    """With where they end: in "3 - 2 teeth lost", the 2 belongs to the text."""
    if below := found["at_most"] or found["under"]:
        return Numbers(-inf, int(below) - bool(found["under"])), found.end()
    if above := found["at_least"] or found["over"]:
        return Numbers(int(above) + bool(found["over"]), inf), found.end()
    first = _value(found["first"])
    if found["downward"]:
        return Numbers(-inf, first), found.end()
    if found["upward"] or found["onward"]:
        return Numbers(first, inf), found.end()
    if found["last"]:
        low, high = int(found["first"]), _value(found["last"]) or (10 if first > 0 else 0)
        if first < 0 and "--" in found[0]:  # In -5--1, the second dash is a minus.
            high = -abs(high)
        return (Numbers(low, high), found.end()) if low <= high else (Numbers(first, first), found.end("first"))
    others = [_value(other) for other in re.findall(r"\d+", found["others"] or "")]
    if others == list(range(first + 1, first + 1 + len(others))):
        return Numbers(first, first + len(others)), found.end()
    return Numbers(first, first), found.end("first")


def _value(digits: str) -> int:
    """Percentile dice show 100 as 00."""
    return 10 ** len(digits) if digits in ("00", "000") else int(digits)


def _ranges_in_date(text: str) -> tuple[Numbers, ...]:
    """A spreadsheet turns 1-2 into a day and a month, in either order, and 11-15 perhaps into a month and a year."""
    if _DAY_NUMBER.fullmatch(text):
        text = (_DAY_ZERO + timedelta(int(text))).isoformat()
    if not _DATE.fullmatch(text):
        return ()
    words = re.findall(r"[a-z]{3,}|\d+", text.lower())[:3]
    parts = [int(word) if word.isdigit() else _MONTHS.index(word[:3]) + 1 for word in words]
    if parts[0] > 99:
        parts.reverse()
    one, other, *year = parts
    pairs = [(one, other), *((max(one, other), each % 100) for each in year)]
    return tuple(Numbers(*sorted(pair)) for pair in pairs)
