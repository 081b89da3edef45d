"""Encounter files: TOML that a GM writes by hand, or that is written for another group."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

import tomli
import tomli_w
from msgspec import to_builtins
from msgspec.structs import replace

from tracker import limits
from tracker.combat.entrant import Entrant
from tracker.combat.figures import Attack, Kind
from tracker.fields.attacks import attacks_text, read_attacks
from tracker.fields.entrants import FILE_KEYS, BadField, entrant_from
from tracker.fields.table import FIELDS, field_called
from tracker.fields.values import dice_text
from tracker.prep.encounter import Encounter
from tracker.refusal import Refusal
from tracker.rulebook.formula import ABILITIES
from tracker.text import clean_name, clean_note, folded, listed, printable, suggestion

_KINDS: tuple[Kind, ...] = ("npc", "pc", "event")
_TOP_KEYS = ("name", "notes", *_KINDS, "tables", "wounds")
_ENTRY_KEYS = (*FILE_KEYS, "counters")
_OTHER_SPELLINGS = {"title": "name", "note": "notes"}
_HEADER = re.compile(r"[ \t]*\[\[ *(npc|pc|event) *\]\]", re.I)


def read_encounter(text: str, source: str, pcs: bool = False) -> Encounter:
    """`pcs` makes PCs of the NPCs, unless the file tells the two apart itself."""
    try:
        document = _keyed(_parsed(text), _TOP_KEYS)
        title, notes = _text(document, "name"), clean_note(_text(document, "notes"))
        title = title and clean_name(title)
        entries, rules = _entries(document, text), _rules(document)
    except Refusal as refusal:
        raise Refusal(f"{source}: {refusal}") from refusal
    if not entries:
        raise Refusal(f"{source} has nobody in it: begin each entry with [[npc]], [[pc]] or [[event]].")
    if len(entries) > limits.STAT_BLOCKS:
        raise Refusal(f"{source} has more than {limits.STAT_BLOCKS:,} entries: split it up.")
    entrants = []
    for kind, place, entry in entries:
        try:
            entrants.append(_entrant("pc" if pcs and kind == "npc" and "pc" not in document else kind, entry))
        except Refusal as refusal:
            key = f", {refusal.field}" if isinstance(refusal, BadField) else ""
            raise Refusal(f"{source}, {place}{key}: {refusal}") from refusal
    return Encounter(tuple(entrants), title, notes, rules)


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


def _keyed(table: dict[str, Any], valid: Collection[str]) -> dict[str, Any]:
    """The table under its proper keys, whatever their letter case and hyphens."""
    proper: dict[str, Any] = {}
    for given, value in table.items():
        key = re.sub("[_ ]", "-", folded(given))
        if key not in valid:
            field = field_called(key)
            key = _OTHER_SPELLINGS.get(key) or (field.key if field and field.key in valid else key)
        if key not in valid:
            advice = suggestion(key, valid) or f" The keys here are {listed(valid, most=len(valid))}."
            raise Refusal(f"Unknown key {given[:40]!r}.{advice}")
        if key in proper:
            raise Refusal(f"The key {key} is given twice.")
        proper[key] = value
    return proper


def _entries(document: dict[str, Any], text: str) -> list[tuple[Kind, str, dict[str, Any]]]:
    """Each entry with its kind and its place, in the file's order."""
    headers = [(n, found[1].lower()) for n, line in enumerate(text.split("\n"), 1) if (found := _HEADER.match(line))]
    entries = []
    for kind in (kind for key in document for kind in _KINDS if kind == key):
        tables = document[kind] if isinstance(document[kind], list) else [document[kind]]
        if not all(isinstance(table, dict) for table in tables):
            raise Refusal(f"Begin each {kind} with a line of its own: [[{kind}]].")
        lines = [line for line, header in headers if header == kind]
        for index, table in enumerate(tables):
            line = lines[index] if len(lines) == len(tables) else 0  # Inline tables have no header.
            entries.append((line, kind, f"the {kind} at line {line}" if line else f"{kind} {index + 1}", table))
    return [entry[1:] for entry in sorted(entries, key=lambda entry: entry[0])]


def _entrant(kind: Kind, table: dict[str, Any]) -> Entrant:
    entry = _keyed(table, _ENTRY_KEYS)
    counters = _counters(entry.pop("counters", {}))
    attacks = entry.get("attack")
    spelt_out = isinstance(attacks, list) and all(isinstance(attack, dict) for attack in attacks)
    routine = tuple(map(_attack, entry.pop("attack"))) if spelt_out else ()
    entrant = entrant_from(kind, {key: _text(entry, key) for key in entry})
    return replace(entrant, attacks=routine or entrant.attacks, stats=entrant.stats | counters)


def _text(table: dict[str, Any], key: str) -> str:
    """A value as text, so that 5 and "5" are read alike."""
    value = table.get(key, "")
    values = value if isinstance(value, list) and key in ("hp", "attack", "note", "notes") else [value]
    if not all(isinstance(each, str | int | float) for each in values):
        raise BadField(key, f"The value of {key} must be text or a number.")
    if any(isinstance(each, int) and abs(each) > limits.NUMBER for each in values):
        raise BadField(key, f"A number can be at most {limits.NUMBER:,}.")
    texts = (str(each).removesuffix(".0") if isinstance(each, float) else str(each) for each in values)
    return ("\n" if key.startswith("note") else ", ").join(texts)


def _attack(table: dict[str, Any]) -> Attack:
    attack = _keyed(table, ("damage", "name", "count"))
    name = _text(attack, "name")
    count = limits.whole_number(_text(attack, "count") or "1", "The number of attacks", 1, limits.DICE)
    return Attack(dice_text(_text(attack, "damage")), name and clean_name(name), count)


def _counters(table: object) -> dict[str, int]:
    if not isinstance(table, dict):
        raise BadField("counters", "Write them as counters = { trauma = 2 }.")
    names = {key: folded(clean_name(key, "A counter's name")) for key in table}
    return {name: limits.whole_number(_text(table, key), f"The counter {name}") for key, name in names.items()}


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


def written(encounter: Encounter) -> str:
    """The text of a file that `read_encounter` reads as this encounter."""
    heading = {key: text for key, text in (("name", encounter.title), ("notes", encounter.notes)) if text}
    rules = tomli.loads(encounter.rules)
    for table in rules.get("tables", {}).values():
        table.pop("replace", None)
    parts = [_lines(heading), *map(written_entry, encounter.entrants), tomli_w.dumps(rules)]
    return "\n".join(part for part in parts if part)


def written_entry(entrant: Entrant) -> str:
    values = to_builtins(entrant)
    keys = {FIELDS[key].attribute: key for key in reversed(FILE_KEYS)}  # Of two keys for one value, the first.
    stated = {key: values[attribute] for attribute, key in keys.items() if attribute in values}
    hp = [_number_or_dice(each) for each in entrant.hp]
    counters = {stat: value for stat, value in entrant.stats.items() if stat not in (*ABILITIES, "fighter")}
    stated |= {stat: value for stat, value in entrant.stats.items() if stat in ABILITIES}
    reworded = {
        "count": entrant.count != "1" and _number_or_dice(entrant.count),
        "hp": hp[0] if len(hp) == 1 else hp,
        "attack": _written_attacks(entrant.attacks),
        "fighter": bool(entrant.stats.get("fighter")),
        "counters": counters,
    }
    stated |= {key: value for key, value in reworded.items() if value}
    return f"[[{entrant.kind}]]\n" + _lines({key: stated[key] for key in _ENTRY_KEYS if key in stated})


def _number_or_dice(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def _written_attacks(routine: tuple[Attack, ...]) -> object:
    """As they are typed, unless an odd name would then be read as something else."""
    with suppress(Refusal):
        if read_attacks(attacks_text(routine)) == (routine, None):
            return attacks_text(routine)
    return to_builtins(list(routine))


def _lines(table: Mapping[str, object]) -> str:
    return "".join(f"{_pair(key, value)}\n" for key, value in table.items())


def _pair(key: str, value: object) -> str:
    return f"{key if re.fullmatch('[a-z0-9-]+', key) else _value(key)} = {_value(value)}"


def _value(value: object) -> str:
    """Lists and tables stay on one line, where tomli_w would spread them out."""
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair(*item) for item in value.items())} }}"
    return tomli_w.dumps({"x": value}, multiline_strings=True).removeprefix("x = ").removesuffix("\n")
