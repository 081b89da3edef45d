"""A line cut into words, numbers and signs, however it was spaced."""

import re
from functools import lru_cache
from typing import NamedTuple

from tracker.text import folded

_DIE = r"\d*d(?:\d+|%)(?:[kd][hl]\d+)?"
_AMOUNT = rf"(?:{_DIE}|\d+)(?:(?:[+-]|[ ][+][ ])(?:{_DIE}|\d+))*"
NUMBER = re.compile(rf"[+-]?{_AMOUNT}", re.ASCII | re.IGNORECASE)
_TOKEN = re.compile(
    rf"""
      "(?:\\"|[^"])*"
    | \d+(?:st|nd|th)\b | 3rd\b
    | \d+[.,]\d{{3}}\b | \d*\.\d+                       # Neither is an amount, and neither may pass for two.
    | (?:[+]\ ?|-)?{_AMOUNT}
    | -*> | => | [+-]= | '(?:s|re)\b
    | [^\W\d_]+ (?: (?:[-_]|'(?!(?:s|re)\b)) [^\W\d_]+ )* (?: \* | [-_]?\d+(?:-\d+)?(?![\dd]) )?
    | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PLAIN = str.maketrans("’‘“”−", "''\"\"-")


class Token(NamedTuple):
    key: str  # As it is looked up: folded, and with a space for a hyphen inside a word.
    start: int
    end: int


def tokens_of(line: str) -> list[Token]:
    found = _TOKEN.finditer(line.translate(_PLAIN))
    return [Token(key_of(each[0]), *each.span()) for each in found]


@lru_cache(maxsize=1024)
def key_of(text: str) -> str:
    text = folded(text)
    if NUMBER.fullmatch(text.replace(" ", "")) and "+" in text:
        return text.replace(" ", "")
    return re.sub(r"_|(?<=[^\W\d])-(?=[^\W\d])", " ", text.strip('"').replace('\\"', '"')) or text
