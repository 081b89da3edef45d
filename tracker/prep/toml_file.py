"""Our own TOML: one encounter, or an adventure with a [[room]] for each."""

import re
from collections import defaultdict
from typing import Any

import tomli
import tomli_w

from tracker import limits
from tracker.combat.figures import Kind
from tracker.fields.entrants import BadField
from tracker.prep.reading import Creature, NobodyFound, Reading, Room, Skipped
from tracker.prep.toml_entries import entrant_of, keyed, text_at
from tracker.refusal import Refusal
from tracker.text import clean_name, clean_note, folded, printable

Table = dict[str, Any]
Entry = tuple[int, Kind, str, Table, str | None]  # Its line, kind, place in words, keys and room.

_KINDS: tuple[Kind, ...] = ("npc", "pc", "event")
_TOP_KEYS = ("name", "notes", *_KINDS, "room", "tables", "wounds")
_ROOM_KEYS = ("key", "name", "notes", "npc", "event")
_HEADER = re.compile(r"[ \t]*\[\[ *(room|(?:room\.)?(?:npc|pc|event)) *\]\]", re.I)


def read_toml(text: str, source: str, pcs: bool = False) -> Reading:
    """`pcs` makes PCs of the NPCs, unless the file tells the two apart itself."""
    try:
        document = keyed(_parsed(text), _TOP_KEYS)
        title, notes, rules = _name(document), clean_note(text_at(document, "notes")), _rules(document)
        rooms, entries = _contents(document, _header_lines(text))
    except Refusal as refusal:
        raise Refusal(f"{source}: {refusal}") from refusal
    if not entries:
        raise NobodyFound(f"{source} has nobody in it: begin each entry with [[npc]], [[pc]] or [[event]].")
    if max(len(entries), len(rooms)) > limits.STAT_BLOCKS:
        raise Refusal(f"{source} has more than {limits.STAT_BLOCKS:,} entries: split it up.")
    creatures, skipped = [], []
    for line, kind, place, table, room in entries:
        try:
            entrant = entrant_of("pc" if pcs and kind == "npc" and "pc" not in document else kind, table)
            creatures.append(Creature(entrant, line, room))
        except Refusal as refusal:
            key = f", {refusal.field}" if isinstance(refusal, BadField) else ""
            skipped.append(Skipped(line, str(refusal), where=place + key, room=room))
    return Reading(source, tuple(creatures), tuple(skipped), tuple(rooms), title, notes, rules)


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1].strip()[:60]
        hint = ' Text and dice go in straight quotes, as in hd = "1+1".' if re.search(r"= *[^\"' ]", line) else ""
        raise Refusal(
            f"Line {error.lineno} is not valid TOML ({printable(error.msg[:80])}): {line!r}.{hint}"
        ) from error
    except (ValueError, RecursionError) as error:
        raise Refusal("It holds a number that is too long, or brackets that are nested too deeply.") from error


def _name(table: Table) -> str:
    name = text_at(table, "name")
    return name and clean_name(name)


def _header_lines(text: str) -> dict[str, list[int]]:
    """Where each kind of header stands, which the TOML parser does not say."""
    lines = defaultdict(list)
    for number, line in enumerate(text.split("\n"), 1):
        if found := _HEADER.match(line):
            lines[found[1].lower()].append(number)
    return lines


def _contents(document: Table, headers: dict[str, list[int]]) -> tuple[list[Room], list[Entry]]:
    """The rooms, and every entry in the file's order."""
    rooms: dict[str, Room] = {}
    holders: list[tuple[str | None, Table]] = []
    for line, place, table in _placed("room", _tables(document, "room"), headers):
        try:
            table = keyed(table, _ROOM_KEYS)
            key = clean_name(text_at(table, "key") or str(len(rooms) + 1), "A room's key")
            if folded(key) in rooms:
                raise Refusal(f"An earlier room has the key {key}.")
            rooms[folded(key)] = Room(key, _name(table), clean_note(text_at(table, "notes")), line)
        except Refusal as refusal:
            raise Refusal(f"In {place}: {refusal}") from refusal
        holders.append((key, table))
    entries = _entries([(None, document)], "", headers) + _entries(holders, "room.", headers)
    if holders and any(line > headers["room"][0] for line in headers["npc"] if headers["room"]):
        raise Refusal("Under a [[room]], begin each NPC with [[room.npc]]. Put those who have no room above the first.")
    return list(rooms.values()), sorted(entries, key=lambda entry: entry[0])


def _entries(holders: list[tuple[str | None, Table]], prefix: str, headers: dict[str, list[int]]) -> list[Entry]:
    entries: list[Entry] = []
    for kind in _KINDS:
        held = [(room, table) for room, holder in holders for table in _tables(holder, kind, prefix)]
        placed = _placed(prefix + kind, [table for _, table in held], headers)
        entries += [
            (line, kind, place, table, room) for (room, table), (line, place, _) in zip(held, placed, strict=True)
        ]
    return entries


def _tables(holder: Table, key: str, prefix: str = "") -> list[Table]:
    value = holder.get(key, [])
    tables = value if isinstance(value, list) else [value]
    if not all(isinstance(table, dict) for table in tables):
        raise Refusal(f"Begin each {key} with a line of its own: [[{prefix}{key}]].")
    return tables


def _placed(header: str, tables: list[Table], headers: dict[str, list[int]]) -> list[tuple[int, str, Table]]:
    if len(headers[header]) != len(tables):  # Inline tables have no header.
        return [(0, f"{header} {number}", table) for number, table in enumerate(tables, 1)]
    return [(line, f"the {header} at line {line}", table) for line, table in zip(headers[header], tables, strict=True)]


def _rules(document: dict[str, Any]) -> str:
    rules: dict[str, Any] = {key: document[key] for key in ("tables", "wounds") if key in document}
    for key, named in rules.items():
        if not (isinstance(named, dict) and all(isinstance(each, dict) for each in named.values())):
            raise Refusal(f"Begin each of the {key} with its name: [{key}.NAME].")
    # Loading the file again, or under rules with a table of that name, must not mix two tables' entries.
    for table in rules.get("tables", {}).values():
        table["replace"] = True
    try:
        text = tomli_w.dumps(rules)
    except (ValueError, RecursionError) as error:
        raise Refusal("Its tables hold a number that is too long, or are nested too deeply.") from error
    if len(text) > limits.RULE_FILE_BYTES:
        raise Refusal(f"Its tables and wounds are too large: the limit is {limits.RULE_FILE_BYTES:,} bytes.")
    return text
