"""From a file or a paste to an encounter, whole or not at all."""

from pathlib import Path

from tracker import limits
from tracker.files import read_text
from tracker.prep.encounter import Encounter
from tracker.prep.encounter_file import read_encounter
from tracker.prep.reading import Creature, Reading
from tracker.prep.spreadsheet import is_spreadsheet, read_spreadsheet
from tracker.prep.statblocks.markup import line_count
from tracker.prep.statblocks.reading import read_stat_blocks
from tracker.refusal import Refusal
from tracker.text import printable

LOADABLE = (".toml", ".csv", ".tsv", ".txt", ".md", ".stats")

_SAVE_AS = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods", ".numbers"), "save the sheet as CSV, or paste its cells"),
    **dict.fromkeys((".pdf", ".docx", ".doc", ".odt", ".rtf", ".pages"), "save it as plain text, or paste from it"),
}


def reading_of(path: Path, pcs: bool = False) -> Reading:
    return _reading(read_file(path, pcs), printable(path.name))


def reading_of_paste(text: str, pcs: bool = False) -> Reading:
    return _reading(read_pasted(text, pcs), "The paste")


def _reading(found: Encounter, source: str) -> Reading:
    creatures = tuple(map(Creature, found.entrants))
    return Reading(source, creatures, title=found.title, notes=found.notes, rules=found.rules)


def read_file(path: Path, pcs: bool = False) -> Encounter:
    suffix, source = path.suffix.lower(), printable(path.name)
    if suffix in _SAVE_AS:
        raise Refusal(f"{source} cannot be read as it is: {_SAVE_AS[suffix]}.")
    text = read_text(path)
    if suffix == ".toml":
        return read_encounter(text, source, pcs)
    _check_size(text, source)
    return (read_spreadsheet if suffix in (".csv", ".tsv") else _read_plain)(text, source, pcs)


def read_pasted(text: str, pcs: bool = False) -> Encounter:
    _check_size(text, "The paste")
    return _read_plain(text, "The paste", pcs)


def _check_size(text: str, source: str) -> None:
    if len(text) > limits.STAT_BLOCK_CHARACTERS:
        raise Refusal(f"{source} is too large: the limit is {limits.STAT_BLOCK_CHARACTERS:,} characters.")
    if line_count(text) > limits.STAT_BLOCK_LINES:
        raise Refusal(f"{source} has more than {limits.STAT_BLOCK_LINES:,} lines: split it up.")


def _read_plain(text: str, source: str, pcs: bool) -> Encounter:
    return (read_spreadsheet if is_spreadsheet(text) else read_stat_blocks)(text, source, pcs)
