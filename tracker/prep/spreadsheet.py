"""A party or a list of monsters, as a spreadsheet saves or copies it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tracker.combat.entrant import Entrant, Kind
from tracker.prep.attacks import attacks_text, paired_attacks, read_attacks
from tracker.prep.columns import columns_of, fields_in, letters
from tracker.prep.encounter import Encounter
from tracker.prep.fields import BadField, entrant_from
from tracker.prep.figures import plain_signs
from tracker.refusal import Refusal
from tracker.rulebook.formula import ABILITIES
from tracker.text import folded, printable

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_END = "\ud800"  # In no text. Put after it, it comes back as a row of its own unless a quote was left open.
_BLANK = re.compile(r"[\s:=-]*|```\w*")  # Markdown puts a rule under the headings, and fences round the text.
_TOTALS = ("total", "totals", "grand total", "sum", "average")
_NOT_STATED = ("-", "--", "—", "–", "n/a", "na")
_KINDS: dict[str, Kind] = {"pc": "pc", "player": "pc", "player character": "pc", "event": "event"}
_KINDS |= dict.fromkeys(("npc", "monster", "foe", "enemy", "ally", "hireling", "retainer"), "npc")
_ALLIES = ("ally", "hireling", "retainer")

Row = tuple[int, list[str]]


def is_spreadsheet(text: str) -> bool:
    """Whether the text has a row of headings. Those of a stat block have figures among them."""
    found = _header(text)
    return found is not None and not any(re.search(r"(?<![a-zA-Z])\d", cell) for cell in found[1][1])


def read_spreadsheet(text: str, source: str, pcs: bool = False) -> Encounter:
    found = _header(text)
    if found is None:
        raise Refusal(f"{source} has no row of headings: it needs Name and at least one of HP, HD and CON.")
    separator, (header_number, header) = found
    try:
        columns = columns_of(header)
        rows = [row for row in _rows(text, separator) if row[0] > header_number and row[1] != header]
    except Refusal as refusal:
        raise Refusal(f"{source}: {refusal}") from refusal
    rows = [row for row in rows if folded(next(filter(None, row[1]))).rstrip(":") not in _TOTALS]
    if not rows:
        raise Refusal(f"{source} has nobody under its headings.")
    if "count" in columns and _numbers_the_rows(columns["count"], header, rows):
        del columns["count"]
    entrants = []
    for number, cells in rows:
        if any(cells[len(header) :]):
            raise Refusal(f"{source}, row {number}: It has more cells than headings. Quote any with {separator!r} in.")
        try:
            entrants.append(_entrant({field: _cell(cells, column) for field, column in columns.items()}, pcs))
        except BadField as bad:
            column = columns.get(bad.field, columns.get({"hp": "hd", "attack": "damage"}.get(bad.field, "")))
            place = "" if column is None else f", column {letters(column)} ({printable(header[column])})"
            party = " If this is a party, load it with pcs." if bad.field == "hp" and column is None else ""
            raise Refusal(f"{source}, row {number}{place}: {bad}{party}") from bad
    return Encounter(tuple(entrants))


def _header(text: str) -> tuple[str, Row] | None:
    """The separator and the row that give a name and the most other fields; of equals, the first."""
    best, most = None, 1
    for separator in _SEPARATORS:
        with suppress(Refusal):  # Reading the rows in earnest reports it.
            for row in islice(_rows(text, separator), _ROWS_ABOVE_HEADER):
                fields = fields_in(row[1])
                if "name" in fields and len(fields) > most:
                    best, most = (separator, row), len(fields)
                    if fields & {"hp", "hd", "con"}:
                        break
    return best


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that hold something, numbered as a spreadsheet numbers them."""
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    number = 0
    try:
        for number, row in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
            if row == [_END]:
                continue
            if row and row[-1].endswith(_END):
                raise Refusal(f"Row {number} opens a quote that is never closed.")
            if not all(map(_BLANK.fullmatch, row)):
                yield number, [cell.strip() for cell in row]
    except csv.Error as error:
        raise Refusal(f"Row {number + 1} has a cell that is too long, or a quote that is never closed.") from error


def _numbers_the_rows(column: int, header: list[str], rows: list[Row]) -> bool:
    """A column headed # or No. is a count, unless it runs 1, 2, 3."""
    serial = all(_cell(cells, column) == str(index) for index, (_, cells) in enumerate(rows, 1))
    return serial and folded(header[column]).rstrip(".") in ("#", "no", "num", "number")


def _cell(cells: list[str], column: int) -> str:
    cell = cells[column] if column < len(cells) else ""
    if folded(cell) in _NOT_STATED:
        return ""
    # A spreadsheet shows 12 as 12.00, and keeps 1-1 from becoming a date as '1-1 or ="1-1".
    found = re.fullmatch(r"([+-]?\d+)[.,]00?|'([\d+-].*)|=\"(.*)\"", cell)
    return next(group for group in found.groups() if group is not None) if found else cell


def _entrant(fields: dict[str, str], pcs: bool) -> Entrant:
    side = folded(fields.pop("kind", ""))
    if side in _ALLIES:
        fields["ally"] = "yes"
    for field, bonus in (("init", "init-bonus"), ("attack", "attack-bonus")):
        if re.fullmatch(r"[+-]\d+", plain_signs(fields.get(field, ""))) and not fields.get(bonus):
            fields[bonus] = fields.pop(field)
    if fields.get("hp") or fields.get("hd"):  # Then no score is needed, and some games list only modifiers.
        fields |= {ability: "" for ability in ABILITIES if fields.get(ability, "").startswith("+")}
    remarks = [fields.get("note", ""), *_settle_attack(fields)]
    if re.search(r"[^\d+]", fields.get("save", "")):
        remarks.append(f"Save: {fields.pop('save')}")
    fields["note"] = "\n".join(filter(None, remarks))
    return entrant_from(_KINDS.get(side, "pc" if pcs else "npc"), fields)


def _settle_attack(fields: dict[str, str]) -> list[str]:
    """Join the attack and damage cells. What names no damage, such as "by weapon", is returned for the note."""
    attack, damage = fields.pop("attack", ""), fields.pop("damage", "")
    try:
        if routine := paired_attacks(attack, damage):
            fields["attack"] = attacks_text(routine)
            return []
    except Refusal as refusal:
        raise BadField("damage", refusal) from refusal
    with suppress(Refusal):
        if not attack.isdecimal() and read_attacks(attack):
            fields["attack"], attack = attack, ""
    return [f"{label}: {text}" for label, text in (("Attack", attack), ("Damage", damage)) if text]
