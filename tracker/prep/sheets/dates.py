"""Figures that a spreadsheet has turned into dates, as it does with 1-8 and 1/2."""

import re

_MONTH = (
    r"(?:jan(?:uary|v)?|f[eé][bv](?:ruary|r)?|m[aä]r(?:ch|s|z)?|mrz|a[bpv]r(?:il)?|ma[yig]|jun[ei]?|jul[yi]?|jui[nl]"
    r"|aug(?:ust)?|ago|ao[uû]t|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|d[eéi][cz](?:ember)?|ene|gen)\.?"
)
_DAY = r"(?:[012]?\d|3[01])"
_YEAR = r"(?:(?:19|20)\d\d|[23]\d)"
_DATE = re.compile(
    rf"(?:{_DAY}([/.-]) ?{_DAY}\1 ?{_YEAR}|(?:19|20)\d\d[/.-]{_DAY}[/.-]{_DAY}|{_DAY}\.{_DAY}\."
    rf"|{_DAY}[-./ ]{{1,2}}{_MONTH}(?:[-./, ]{{1,2}}\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,4}}(?:,? \d{{4}})?|\d+月\d+日)"
    r"(?:[ T]\d\d?:\d\d.{0,12})?",
    re.I,
)
_DAY_NUMBERS = range(36_526, 62_000)  # How a spreadsheet stores the days from 2000 to 2069.


def is_date(cell: str, may_be_large: bool) -> bool:
    as_number = not may_be_large and len(cell) == 5 and cell.isdecimal() and int(cell) in _DAY_NUMBERS
    return as_number or _DATE.fullmatch(cell) is not None
