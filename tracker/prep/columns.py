"""What the columns of a spreadsheet hold, going by their headings."""

import re

from tracker.refusal import Refusal
from tracker.text import folded

# Where a sheet has several headings for one field, the earliest here wins.
_HEADINGS = {
    "name": "character name, char name, pc name, monster name, creature name, npc name, character, name, names, "
    "monster, monsters, creature, combatant, enemy, foe, hero, char, npc, pc, player name, player",
    "kind": "kind, pc npc, pc or npc, side, type",
    "count": "count, quantity, qty, how many, amount, number, num, no, #",
    "hp": "max hp, hp max, maximum hp, hp maximum, max hit points, maximum hit points, hit points max, "
    "hit point maximum, max health, total hp, hp, hps, hit points, hit point, hit pts, health, health points, "
    "hit protection, hits, average hp, avg hp, current hp",
    "hd": "hd, hit dice, hit die",
    "init": "init, initiative, ini",
    "init-bonus": "init bonus, initiative bonus, init mod, initiative mod, initiative modifier",
    "level": "level, lvl, lv, lev",
    "ac": "ac, armor class, armour class, aac, dac, defence, defense, armor, armour",
    "morale": "morale, ml, mor",
    "save": "save, saves, saving throw, saving throws, sv, save as",
    "attack": "attack, attacks, atk, att, #at, #att, no of attacks, weapon",
    "damage": "damage, dmg, dam",
    "attack-bonus": "attack bonus, atk bonus, to hit, ab, bab",
    "thac0": "thac0, thaco",
    "ally": "ally, allied, friendly",
    "hidden": "hidden",
    "table": "critical table, crit table, table",
    "note": "note, notes, comment, comments, special, description",
    "class": "class, character class, class level, profession",
    "fighter": "fighter, is fighter",
    "str": "str, strength, str score, strength score",
    "dex": "dex, dexterity, dex score, dexterity score",
    "con": "con, constitution, con score, constitution score",
    "int": "int, intelligence, int score, intelligence score",
    "wis": "wis, wisdom, wis score, wisdom score",
    "cha": "cha, charisma, cha score, charisma score",
}


def _squeezed(heading: str) -> str:
    return re.sub(r"[^\w#]|_", "", folded(heading))


_FIELDS = {
    _squeezed(heading): (field, rank)
    for field, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(","))
}


def field_of(heading: str) -> tuple[str, int] | None:
    """The field and the rank of a heading. A remark in brackets counts only if it is known: HP (max)."""
    if len(heading) > 60:
        return None
    bare = heading if re.search(r"(?i)\b(?:mod|bonus|temp)", heading) else re.sub(r"[(\[].*", "", heading)
    return _FIELDS.get(_squeezed(heading)) or _FIELDS.get(_squeezed(bare))


def fields_in(row: list[str]) -> set[str]:
    return {found[0] for found in map(field_of, row) if found}


def columns_of(header: list[str]) -> dict[str, int]:
    """The column that holds each field."""
    known = sorted((found, column) for column, found in enumerate(map(field_of, header)) if found)
    columns: dict[str, int] = {}
    for (field, rank), column in known:
        first = columns.setdefault(field, column)
        if first != column and field_of(header[first]) == (field, rank):
            raise Refusal(f"Columns {letters(first)} and {letters(column)} are both {header[column]!r}: rename one.")
    return columns


def letters(column: int) -> str:
    """A column as a spreadsheet names it: 0 is A, and 26 is AA."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
