"""The labels of stat blocks, and how to tell one from the same word in a name or a sentence."""

import re
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from msgspec import Struct

from tracker.rulebook.formula import ABILITIES

CORE = frozenset(("ac", "hd", "hp"))  # Nothing is a stat block without one, and no block has one twice.

_SPELLINGS = {
    "ac": "AC, DAC, armor class, armour class, armor, armour, arm, defense, defence, def",
    "aac": "AAC, ascending AC",
    "hd": "HD, hit dice, hit die, hitdice",
    "hp": "HP, hps, HTK, hit points, hit point, hitpoints, hit protection, health, hits",
    "level": "LV, LVL, level",
    "morale": "ML, MRL, mrle, mor, morale",
    "mr": "MR",  # Morale in some books, and magic resistance in others.
    "attack": "AT, At, att, atts, atk, atks, attk, attack, attacks, #AT, #att, #atk, #attacks, no of attacks, "
    "number of attacks, no attacks, weapon, weapons, melee, melee attacks, melee attack",
    "damage": "D, DG, dm, dam, dmg, damage, damage/attack, damage per attack, dmg/att",
    "thac0": "TH, THAC0, THACO, THAC, to hit AC 0",
    "bonus": "AB, BAB, BHB, attack bonus, atk bonus, to hit, to-hit, base attack",
    "save": "SV, ST, save, saves, save as, saves as, saving throw, saving throws",
    "init": "init, initiative",
    "str": "STR, strength",
    "dex": "DEX, dexterity",
    "con": "CON, constitution",
    "int": "INT, intelligence",
    "wis": "WIS, wisdom",
    "cha": "CHA, charisma",
    "wil": "WIL, will, willpower",
    "move": "MV, mov, movement, move, speed",
    "xp": "XP, XPV, EXP, XP value, CL/XP, HDE/XP, level/XP, level/XP value, challenge level/XP, experience",
    "special": "SA, SD, SP, SQ, special, special attacks, special attack, special defenses, special defences, "
    "special abilities, special qualities",
    # The rest are not read, but they end the value before them and show that this is a stat block.
    "other": "AL, align, alignment, challenge level, challenge rating, CR, NA, #APP, #appearing, no appearing, "
    "number appearing, no enc, no encountered, number encountered, #enc, TT, HC, treasure type, hoard class, SZ, "
    "magic resistance, in lair, lair probability, psionic ability, attack/defense modes, climate/terrain, "
    "activity cycle, damage resistances, damage immunities, damage vulnerabilities, condition immunities, "
    "proficiency bonus, frequency, missile attacks, ranged attacks, size, treasure, organization, organisation, diet, "
    "challenge, senses, skills, languages, stats, type, source, rarity, habitat, environment, Act, No",
}
_EVERYDAY_WORDS = frozenset(
    "move speed size special treasure organization organisation diet challenge senses skills languages stats act no "  # noqa: SIM905
    "type source rarity habitat environment experience armor armour attack health weapon melee".split()
)
_CASE_MATTERS = {"d": ("D",), "at": ("AT", "At"), "st": ("ST",), "th": ("TH",), "no": ("No",), "act": ("Act",)}


@lru_cache(maxsize=1_024)
def _squeezed(spelling: str) -> str:
    return re.sub(r"[\s.]", "", spelling).lower()


_FIELDS = {_squeezed(each): field for field, spellings in _SPELLINGS.items() for each in spellings.split(", ")}
# In reverse order a spelling comes before any that it starts with. Grouping by initial makes the search quick.
_EVERY_SPELLING = sorted(", ".join(_SPELLINGS.values()).lower().split(", "), reverse=True)
_WORDS = "|".join(
    f"{initial}(?:{'|'.join(each[1:] for each in group)})" for initial, group in groupby(_EVERY_SPELLING, itemgetter(0))
)
_WORDS = _WORDS.replace(" ", r"\.?\s").replace("#", "# ?").replace("/", " ?/ ?")

# Into the Odd and its kin put the number first: 5 HP, 1 Armor.
_NUMBER_FIRST = (
    r"(\d{1,4}(?:d\d{1,3})?(?:[+/-]\d{1,3})?\*{0,3})(?: |(?:(?<=, \d)|(?<=, \d\d))\n)?"
    r"(hp|hit\spoints?|hit\sprotection|hd|hit\sdic?e|armou?r|ac|str|dex|wil|cha|morale)\b"
)
_NUMBER_FIRST_LABEL = re.compile(
    rf"{_NUMBER_FIRST}(?=(?:\s{_NUMBER_FIRST}){{0,8}}"
    r"(?: ?(?:[,;.()\]\n—]|$)| each\b|(?<=wil|dex) [a-z ]{2,30}\(\d?d\d|: (?:AC|hp)\b))",
    re.I,
)
_CANDIDATE = re.compile(
    rf"(?<![\w#'’/+-])(?:(?=\d){_NUMBER_FIRST}|(?=[a-z#])(?P<word>{_WORDS})(?![^\W\d]|['’]s))", re.I
)
_WORD_LABEL = re.compile(rf"({_WORDS})(?![^\W\d])\.?( ?[:=])?", re.I)

_CAPITALS_THEN_A_VALUE = re.compile(r"[A-Z]+ [A-Z]?[a-z]|Size (?:Tiny|Small|Medium|Man|Large|Huge|Garg)")
_NUMBER = r"[+-]?\d"
_SHAPES = {
    field: re.compile(rf"\s{{0,2}}(?:[—-] )?(?:{shape})", re.I)
    for field, shape in {
        "ac": rf"\[?{_NUMBER}|(?:as|none|no armou?r|unarmou?red|leather|chain|plate)\b",
        "hd": r"[<\d]|d\d",
        "hp": r"\d|d\d",
        "level": r"\d(?![\w ,'-]{0,40}[a-z] ?[:(] ?(?:AC|HD|HP))",  # Not the name in "Level 2 Fighter: AC 4".
        "attack": rf"[\[(]?{_NUMBER}|d\d|[a-z][a-z ,/-]{{1,30}}[(\[]?(?:[+-]\d|\d*d\d|\d+-\d)|(?:by|as) weapon",
        "damage": r"\d*d\d|\d+ ?- ?\d|[12](?!\d)|by\b|weapon",
        "save": rf"{_NUMBER}|[a-z]{{1,7}} ?[+-]?\d|NM\b",
        "figure": rf"\[?{_NUMBER}",
    }.items()
}


class Label(Struct, frozen=True, gc=False):
    field: str
    spelling: str
    start: int
    end: int
    leads_line: bool
    number: str = ""  # The value, where it comes before the label.


def field_labelled(cell: str) -> str:
    """The field, if the text is a label and nothing else."""
    return _FIELDS.get(_squeezed(cell).rstrip(":"), "") if len(cell) < 40 else ""


def is_label(cell: str) -> bool:
    return bool(field_labelled(cell))


def next_label(text: str, start: int, stop: int, in_block: bool = False) -> Label | None:
    while found := _CANDIDATE.search(text, start, stop):
        if label := label_at(text, found.start(), in_block):
            return label
        start = found.start() + 1
    return None


def label_at(text: str, at: int, in_block: bool) -> Label | None:
    """The label that starts here, if any. Among other labels it takes less to be one."""
    before = text[max(0, at - 2) : at].rstrip(" ")[-1:]
    leads_line = before in ("", "\n")
    set_off = leads_line or before in ",;:([.—" or text.endswith(" - ", 0, at)
    if found := _NUMBER_FIRST_LABEL.match(text, at):
        spelling = _squeezed(found[2])
        follows_word = in_block and not set_off
        return None if follows_word else Label(_FIELDS[spelling], spelling, at, found.end(), leads_line, found[1])
    found = _WORD_LABEL.match(text, at)
    if found is None or _squeezed(found[1]) not in _FIELDS:
        return None
    spelling = _squeezed(found[1])
    label = Label(_FIELDS[spelling], spelling, at, found.end(), leads_line)
    if found[1] not in _CASE_MATTERS.get(spelling, (found[1],)) or _ends_a_name(text, label, in_block):
        return None
    if spelling == "damage" and text[max(0, at - 9) : at].lower() == "critical ":  # In Cairn, that is an effect.
        return None
    if found[2]:
        return label if set_off or in_block or found[1].isupper() or _fits(text, label) else None
    return label if _needs_no_colon(text, label, found[1], set_off, in_block) else None


def _ends_a_name(text: str, label: Label, in_block: bool) -> bool:
    """As Armor does in "Animated Armor: 5 HP"."""
    if in_block or label.leads_line or not label.spelling.startswith("arm"):
        return False
    return text.startswith("\n", label.end) or _NUMBER_FIRST_LABEL.match(text, label.end + 1) is not None


def _fits(text: str, label: Label) -> bool:
    return _SHAPES.get(label.field, _SHAPES["figure"]).match(text, label.end) is not None


def _needs_no_colon(text: str, label: Label, written: str, set_off: bool, in_block: bool) -> bool:
    short = len(label.spelling) <= 3 or label.spelling in ("thac0", "thaco") or "#" in label.spelling
    if label.spelling in ("weapon", "weapons", "melee", "hits", "will") and not (set_off and written[0].isupper()):
        return False
    if _fits(text, label):
        if (
            label.field in ("attack", "save")
            and label.spelling[-2:] != "as"
            and not (in_block or re.match(r"\s?(?:[\d+]|\(\d/)", text[label.end : label.end + 4]))
        ):
            return set_off and short  # Or else "Attack Dog (2d4)" would lose its name.
        return short or set_off or written[0].isupper()
    if label.field == "hp" and not set_off:  # It is the unit in "HD 1 HP".
        return False
    if label.field in (*ABILITIES, "wil", "level") or written.islower() or label.spelling in _CASE_MATTERS:
        return label.field in ("attack", "damage") and written[0].isupper() and in_block and _is_terse(text, label)
    if label.spelling in _EVERYDAY_WORDS:
        # "SIZE Large" and "Size Large" are figures, but "TREASURE GOLEM" and "Speed Demon" are names.
        has_value = _CAPITALS_THEN_A_VALUE.match(text, label.start) is not None
        return (in_block and set_off and not label.leads_line) or (label.leads_line and has_value)
    is_unread = label.field in ("other", "move", "xp", "special") or label.spelling.endswith("as")
    return (in_block and (set_off or short)) or (set_off and (label.field in CORE or is_unread))


def _is_terse(text: str, label: Label) -> bool:
    """Whether a few words follow, as in "At Touch/spit" or "D Paralysis;", and not a sentence or a score."""
    return re.match(r"\s[^\W\d][^ \n]*(?: [^ \n]+)?(?:[,;\n]|$)", text[label.end : label.end + 60]) is not None
