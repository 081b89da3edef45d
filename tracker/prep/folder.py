"""A folder of notes, such as an Obsidian vault, as one bestiary."""

import os
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from tracker import limits
from tracker.prep.reading import Creature, NobodyFound, Reading, Skipped
from tracker.refusal import Refusal
from tracker.text import printable

_MOST_ENTRIES = 10 * limits.STAT_BLOCKS  # Of any kind, so that a whole disk is refused quickly.


def read_folder(folder: Path, suffixes: Collection[str], read_file: Callable[[Path], Reading]) -> Reading:
    """Notes with no creature are passed over. A creature with no name has its file's."""
    source = printable(folder.resolve().name)
    creatures: list[Creature] = []
    skipped: list[Skipped] = []
    for path in _files(folder, suffixes, source):
        file = printable(path.relative_to(folder).as_posix())
        try:
            reading = read_file(path)
        except NobodyFound:
            continue
        except Refusal as refusal:
            skipped.append(Skipped(0, str(refusal), file=file))
            continue
        if reading.rules:
            skipped.append(Skipped(0, "It has tables or wounds of its own: load it by itself.", file=file))
            continue
        creatures += [replace(_named(each, path), room=None, file=file) for each in reading.creatures]
        skipped += [replace(each, room=None, file=file) for each in reading.skipped]
        if len(creatures) > limits.STAT_BLOCKS:
            raise Refusal(f"{source} has more than {limits.STAT_BLOCKS:,} stat blocks: read a folder inside it.")
    if not (creatures or skipped):
        raise NobodyFound(f"No file in {source} has a stat block.")
    return Reading(source, tuple(creatures), tuple(skipped))


def _files(folder: Path, suffixes: Collection[str], source: str) -> list[Path]:
    try:
        everything = list(islice(_entries(folder), _MOST_ENTRIES))
        files = sorted(path for path in everything if path.suffix.lower() in suffixes and path.is_file())
        size = sum(path.stat().st_size for path in files)
    except OSError as error:
        raise Refusal(f"Cannot read {source}: {error.strerror}.") from error
    if len(everything) == _MOST_ENTRIES or len(files) > limits.STAT_BLOCKS or size > limits.FILE_BYTES:
        raise Refusal(
            f"{source} is too large: the limit is {limits.STAT_BLOCKS:,} files and {limits.FILE_BYTES:,} bytes."
        )
    return files


def _entries(folder: Path) -> Iterator[Path]:
    """Without what is hidden, such as .git, which can be far larger than the notes."""
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, name) for name in (*folders, *files) if not name.startswith("."))


def _named(creature: Creature, path: Path) -> Creature:
    if creature.entrant.name:
        return creature
    name = " ".join(printable(path.stem).split())[: limits.NAME_LENGTH].strip()
    return replace(creature, entrant=replace(creature.entrant, name=name))
