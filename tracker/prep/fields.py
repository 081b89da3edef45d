"""An entrant from named fields of text: the cells of a spreadsheet's row, or the keys of an encounter file."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from tracker import limits
from tracker.combat.entrant import Attack, Entrant, Kind
from tracker.prep import figures
from tracker.prep.attacks import read_attacks
from tracker.refusal import Refusal
from tracker.rulebook.formula import ABILITIES
from tracker.text import clean_name, clean_note, folded

FIELDS = (
    *("name", "count", "hp", "hd", "init", "init-bonus", "level", "ac", "morale", "save", "attack", "attack-bonus"),
    *("thac0", "ally", "hidden", "table", "note", "class", "fighter", *ABILITIES),
)

_YES = ("true", "yes", "y", "x", "1", "✓", "✔")
_NO = ("false", "no", "n", "0")
_NO_HP: tuple[tuple[str, ...], str] = ((), "")
_NO_ATTACK: tuple[tuple[Attack, ...], int | None] = ((), None)

T = TypeVar("T")


class BadField(Refusal):
    """A refusal to which the caller adds the place of the field."""

    def __init__(self, field: str, cause: object) -> None:
        super().__init__(str(cause))
        self.field = field


def entrant_from(kind: Kind, fields: Mapping[str, str]) -> Entrant:
    """Fields that are missing or empty are not stated."""

    def read(field: str, reader: Callable[[str], T], default: T) -> T:
        text = fields.get(field, "").strip()
        try:
            return reader(text) if text else default
        except Refusal as refusal:
            raise BadField(field, refusal) from refusal

    name = read("name", clean_name, "")
    if not name:
        raise BadField("name", "The name is missing.")
    hp, dice_behind_hp = read("hp", _hit_points, _NO_HP)
    hd = read("hd", figures.hit_dice_text, dice_behind_hp)
    count = read("count", lambda text: figures.head_count(figures.count_text(text), hp), "")
    count = count or read("hp", lambda _: figures.head_count(None, hp), "1")
    _check_kind(kind, name, count, has_hp=bool(hp or hd))
    attacks, bonus = read("attack", read_attacks, _NO_ATTACK)
    stats = {ability: read(ability, _score, -1) for ability in ABILITIES}
    stats["fighter"] = 1 if read("fighter", _yes, read("class", _is_fighter, False)) else -1
    return Entrant(
        name=name,
        kind=kind,
        count=count,
        hp=hp,
        hd=hd,
        init=read("init", partial(_signed, what="Initiative"), None),
        init_bonus=read("init-bonus", partial(_signed, what="An initiative bonus"), 0),
        level=read("level", _level, 1),
        ac=read("ac", figures.number_or_text, None),
        morale=read("morale", figures.number_or_text, None),
        save=read("save", lambda text: limits.whole_number(text.removesuffix("+"), "A save"), None),
        attacks=attacks,
        attack_bonus=read("attack-bonus", partial(_signed, what="An attack bonus"), read("thac0", _thac0, bonus)),
        ally=read("ally", _yes, False),
        hidden=read("hidden", _yes, False),
        table=read("table", clean_name, ""),
        note=read("note", clean_note, ""),
        stats={stat: value for stat, value in stats.items() if value >= 0},
    )


def _check_kind(kind: Kind, name: str, count: str, has_hp: bool) -> None:
    if kind == "npc" and not has_hp:
        raise BadField("hp", f"{name} needs HP or hit dice.")
    if kind == "event" and has_hp:
        raise BadField("hp", f"{name} is an event, and so has no HP.")
    if kind == "pc" and count != "1":
        raise BadField("count", f"{name} is a PC, so there cannot be {count} of them.")


def _hit_points(text: str) -> tuple[tuple[str, ...], str]:
    """The HP, and the dice that 27 (6d6+6) gives with them."""
    if both := re.fullmatch(r"(\d{1,7}) ?\((\d{1,4}d[^()]{1,20})\)", text):
        return (figures.hp_text(both[1]),), figures.hit_dice_text(both[2])
    if re.fullmatch(r"\d{1,3},\d{3}", text):
        raise Refusal(f"{text} could be one number or two: leave out the comma, or put a space after it.")
    if re.fullmatch(r"\d{1,7} ?/ ?\d{1,7}", text):
        raise Refusal(f"{text} could be current and maximum HP, or a list: give the maximum alone, or use commas.")
    text = re.sub(r"(?i) ?(?:hp|each)$", "", text)
    return tuple(figures.hp_text(each) for each in re.split(r"[,;]|(?<=\d) (?=\d+(?: |$))", text.rstrip(",;"))), ""


def _signed(text: str, what: str) -> int:
    return limits.whole_number(figures.plain_signs(text), what, -limits.NUMBER)


def _level(text: str) -> int:
    """3, 3rd, or the higher of two classes' 3/4."""
    levels = re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", text).split("/", 2)
    return max(limits.whole_number(level.strip(), "A level") for level in levels)


def _thac0(text: str) -> int:
    return figures.bonus_from_thac0(_signed(re.sub(r" ?[\[(][+-]?\d+[\])]$", "", text), "THAC0"))


def _score(text: str) -> int:
    """16, 16 (+2), or the exceptional strength 18/76."""
    if text.startswith("+"):
        raise Refusal(f"{text[:40]} is a modifier: give the score.")
    return limits.whole_number(
        re.sub(r" ?[(\[][+−-]?\d*[)\]]$|(?<=\d)[ /]{1,3}[+−-]\d$|(?<=^18)/\d\d$", "", text), "An ability score"
    )


def _yes(text: str) -> bool:
    if folded(text) not in _YES + _NO:
        raise Refusal(f"{text[:40]!r} is neither yes nor no.")
    return folded(text) in _YES


def _is_fighter(text: str) -> bool:
    fighter = r"(?<![a-z])(?<!non-)(?:fighter|fighting[ -]man|ftr)(?![a-z])|(?:^|/) ?f ?\d* ?(?:$|/)"
    return re.search(fighter, folded(text)) is not None
