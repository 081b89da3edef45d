"""A length of game time as it is typed: `3`, `2d4 rounds`, `40 minutes`, `1h`."""

import re

from tracker import limits
from tracker.combat.length import Length
from tracker.commands.words import Words
from tracker.dice.notation import parse
from tracker.fields.values import dice_text
from tracker.game_time import UNIT_WORDS
from tracker.refusal import Refusal

_STARTS = re.compile(r"[+-]?\d|d[\d%]")
_JOINED = re.compile(r"(.*\d)([a-z]+)")
_TURN_WORDS = ("turn", "turns")


def comes_next(words: Words) -> bool:
    return bool(_STARTS.match(words.peek()))


def length(words: Words) -> tuple[Length, bool]:
    """In rounds, unless a unit follows. Also says whether one did."""
    text = words.keyword("a length")
    if minutes := _in_minutes(text, words):
        return Length(str(limits.whole_number(str(minutes), "A length in minutes", 1, limits.LENGTH)), "minute"), True
    if (joined := _JOINED.fullmatch(text)) and joined[2] in (*UNIT_WORDS, *_TURN_WORDS):
        text, word = joined.groups()
    else:
        word = words.accept(*UNIT_WORDS, *_TURN_WORDS, "dungeon")
    if not word and words.peek().rstrip("s") in ("second", "sec", "month", "year"):
        raise Refusal("A length is in rounds, minutes, hours, days or weeks.")
    dice = parse(dice_text(text))
    if not 1 <= dice.high <= limits.LENGTH:
        raise Refusal(f"A length must be from 1 to {limits.LENGTH:,}.")
    if word == "dungeon":
        words.accept(*_TURN_WORDS)
        return Length(str(dice), "dungeon turn"), True
    return Length(str(dice), "turn" if word in _TURN_WORDS else UNIT_WORDS.get(word, "round")), bool(word)


def _in_minutes(text: str, words: Words) -> int:
    """For hours with a part of one, as in `1h30m` or `1.5 hours`. Otherwise 0."""
    if both := re.fullmatch(r"(\d{1,4})h(\d\d?)(?:m|min)?", text):
        return int(both[1]) * 60 + int(both[2])
    fraction = re.fullmatch(r"(\d{1,4}\.\d\d?)([a-z]*)", text)
    if fraction and UNIT_WORDS.get(fraction[2] or words.peek()) == "hour":
        words.accept(*([] if fraction[2] else UNIT_WORDS))
        return round(float(fraction[1]) * 60)
    return 0
