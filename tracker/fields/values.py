"""Single figures as books and GMs write them: 2-8, 1 + 1, ½, 6 [13]."""

import re

from tracker import limits
from tracker.combat.figures import THAC0_AT_NO_BONUS
from tracker.dice.notation import hit_dice, parse
from tracker.refusal import Refusal
from tracker.text import clean_name

# To build patterns from. Both expect `plain_signs` text, and no pattern here can backtrack far.
DICE = r"\d{0,4}d(?:\d{1,5}|%)(?:k[hl]\d)?"
RANGE = r"\d{1,4} ?- ?\d{1,4}"

NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "  # noqa: SIM905
        "seventeen eighteen nineteen twenty".split(),
        start=1,
    )
}

_SIGNS = str.maketrans({**dict.fromkeys("‐‑‒–−", "-"), "½": "1/2", "¼": "1/4", "⅛": "1/8", "⁄": "/"})
_COMMON_DICE = (3, 4, 6, 8, 10, 12, 20, 100)
_FRACTIONS = {"0.5": "1/2", ".5": "1/2", "0,5": "1/2", "0.25": "1/4", "0,25": "1/4"}


def plain_signs(text: str) -> str:
    """Typeset dashes and fractions as they are typed."""
    return text if text.isascii() else re.sub(r"(?<=\d)(?=[½¼⅛])", " ", text).translate(_SIGNS)


def dice_text(text: str) -> str:
    """A number, dice or a range, checked, in the notation of `parse`."""
    text = " ".join(plain_signs(text).split())
    if re.fullmatch(RANGE, text):
        return _range_dice(*map(int, text.split("-")))
    dice = parse(text)
    return text.lower().replace(" ", "") if dice.pools else str(dice.bonus)


def _range_dice(low: int, high: int) -> str:
    """The dice that older books mean by a range: 2-8 is 2d4, and 2-7 is 1d6+1."""
    if low >= high:
        raise Refusal(f"{low}-{high} is not a range.")
    span = high - low
    count = next((n for n in range(low, 0, -1) if span % n == 0 and span // n + 1 in _COMMON_DICE), 1)
    return dice_text(f"{count}d{span // count + 1}" + (f"{low - count:+}" if low != count else ""))


def count_text(text: str) -> str:
    count = dice_text(str(NUMBER_WORDS.get(text.lower(), text)))
    dice = parse(count)
    if dice.low < 1 or dice.high > limits.COMBATANTS:
        raise Refusal(f"A count must be from 1 to {limits.COMBATANTS:,}, not {count}.")
    return count


def hp_text(text: str) -> str:
    hp = dice_text(text)
    if not parse(hp).pools and parse(hp).bonus < 1:  # Dice always give at least 1.
        raise Refusal(f"Everyone needs at least 1 HP, not {hp}.")
    return hp


def hit_dice_text(text: str) -> str:
    hd = re.sub(r" ?([+*/-]) ?", r"\1", " ".join(plain_signs(text).lower().split()))
    hd = _FRACTIONS.get(hd, hd)
    if re.fullmatch(r"\d+[-/. ][a-z]{3}\.?|[a-z]{3}[-/. ]\d+|\d+[-/.]\d+[-/.]\d+", hd):
        raise Refusal(f"{text[:40]!r} looks like hit dice that were turned into a date: format the column as text.")
    if " " in hd:
        raise Refusal(f"{text[:40]!r} is not hit dice such as 2, 2+1, 1-1 or 1/2.")
    if is_span(hd):
        raise Refusal(f"{hd} could be a range of hit dice or of HP: pick one number, or give it as HP.")
    if hit_dice(hd).high < 1:
        raise Refusal(f"Hit dice of {hd} give no HP.")
    return hd


def is_span(hd: str) -> bool:
    """1-1 is a die less one, but 6-8 is from six to eight dice, and 1-4 may well be hit points."""
    found = re.fullmatch(r"(\d{1,4})\** ?- ?(\d{1,4}) ?\**", hd)
    return found is not None and int(found[2]) >= max(2, int(found[1]))


def number_or_text(text: str) -> int | str:
    """An armour class or a morale: books also give them in words, or two ways at once."""
    signed = plain_signs(text)
    return int(signed) if re.fullmatch(r"[+-]?[0-9]{1,6}", signed) else clean_name(text, "It")


def bonus_from_thac0(thac0: int) -> int:
    return THAC0_AT_NO_BONUS - thac0


def head_count(count: str | None, hp: tuple[str, ...]) -> str:
    """How many there are. A list of HP gives the number, and must cover a number that is stated."""
    if len(hp) < 2:
        return count or "1"
    if count is None:
        return count_text(str(len(hp)))
    dice = parse(count)
    if len(hp) < dice.high or (len(hp) > dice.high and not dice.pools):
        raise Refusal(f"The count is {count}, but HP are listed for {len(hp)}.")
    return count
