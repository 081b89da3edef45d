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
    if (joined := _JOINED.fullmatch(text)) and joined[2] in (*UNIT_WORDS, *_TURN_WORDS):
        text, word = joined.groups()
    else:
        word = words.accept(*UNIT_WORDS, *_TURN_WORDS, "dungeon")
    dice = parse(dice_text(text))
    if not 1 <= dice.high <= limits.LENGTH:
        raise Refusal(f"A length must be from 1 to {limits.LENGTH:,}.")
    if word == "dungeon":
        words.accept(*_TURN_WORDS)
        return Length(str(dice), "dungeon turn"), True
    return Length(str(dice), "turn" if word in _TURN_WORDS else UNIT_WORDS.get(word, "round")), bool(word)
