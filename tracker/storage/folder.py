"""The saves folder: finding, listing, renaming and copying saves."""

import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from tracker.combat.state import State
from tracker.refusal import Refusal
from tracker.storage import cache, disk
from tracker.storage.layout import record_starts
from tracker.storage.lock import Lock
from tracker.storage.log import Progress, parse
from tracker.storage.record import Unreadable, decode_header
from tracker.text import clean_name, printable

_SUFFIX = ".toml"
_OPENING_BYTES = 65_536
_FORMAT_LINE = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*format[ \t]*=[ \t]*\d", re.MULTILINE)
_SAMPLE_LINE = re.compile(rb"^[ \t]*sample[ \t]*=.*\n", re.MULTILINE)
# What Windows does not allow is refused everywhere, so that a save can move between laptops.
_BAD_NAME = re.compile(r'[<>:"/\\|?*]|^\.|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)', re.IGNORECASE)


class Listing(Struct, frozen=True):
    path: Path
    name: str
    state: State | None
    last_played: datetime
    is_sample: bool = False
    problem: str = ""  # Why there is no state.


def saves_folder() -> Path:
    if chosen := os.environ.get("TRACKER_SAVES"):
        return _expanded(chosen)
    if Path("saves").is_dir():
        return Path("saves")
    from platformdirs import user_data_path  # Slow to import, and often not needed.

    return user_data_path("wound-tracker", appauthor=False) / "saves"


def locate(save: str) -> Path:
    """SAVE as the GM gives it: a path that ends in .toml, or a bare name in the saves folder."""
    if save.lower().endswith(_SUFFIX) and "\0" not in save:
        return _expanded(save)
    if "/" in save or os.sep in save:
        raise Refusal(f"The path of a save ends in {_SUFFIX}, and {printable(save)} does not.")
    as_typed = saves_folder() / f"{save}{_SUFFIX}"
    return as_typed if os.path.lexists(as_typed) else saves_folder() / _file_name(save)


def free_name(stem: str) -> Path:
    return disk.unused(saves_folder() / _file_name(stem))


def is_save(path: Path) -> bool:
    """Whether a file starts like a save, damaged or not."""
    try:
        return _looks_like_save(_opening(path))
    except Refusal:
        return False


def require_save(path: Path) -> None:
    if not _looks_like_save(_opening(path)):
        raise Refusal(f"{path.name} is not a save: a save is UTF-8 text that starts with format = 1.")


def is_sample(path: Path) -> bool:
    try:
        return decode_header(_header_of(_opening(path))).sample == path.resolve().stem
    except Unreadable:
        return False


def list_saves(progress: Progress | None = None) -> list[Listing]:
    """The most recently played comes first."""
    folder = saves_folder()
    with disk.refusing(f"read the folder {folder}"):
        paths = sorted(folder.iterdir()) if folder.exists() else []
    listings = (
        _listing(path, progress) for path in paths if path.suffix.lower() == _SUFFIX and not path.name.startswith(".")
    )
    return sorted(filter(None, listings), key=lambda listing: listing.last_played, reverse=True)


def rename(path: Path, new_name: str) -> Path:
    target = path.with_name(_file_name(new_name))
    require_save(path)
    lock = Lock(path)
    try:
        with disk.refusing(f"rename {path.name}"):
            old_cache = disk.companion(path, cache.SUFFIX)
            if target.name.casefold() == path.name.casefold() and target.exists() and target.samefile(path):
                path.rename(target)  # Only the letter case changes, on a disk that ignores it.
            else:
                disk.move(path, target)
        with suppress(OSError):
            old_cache.replace(disk.companion(target, cache.SUFFIX))
    finally:
        lock.release()
    return target


def copy(path: Path, new_name: str) -> Path:
    return _copy(path, path.with_name(_file_name(new_name)))


def copy_of_sample(path: Path) -> Path:
    """A numbered copy beside it or, if that cannot be written, in the saves folder."""
    with suppress(Refusal):
        return _copy(path, disk.numbered(path))
    folder = saves_folder()
    disk.make_folder(folder)
    return _copy(path, disk.numbered(folder / path.name))


def _copy(path: Path, target: Path) -> Path:
    require_save(path)
    data, _ = disk.read(path)
    header = _header_of(data)
    disk.write_new(target, _SAMPLE_LINE.sub(b"", header) + data[len(header) :])
    if cached := cache.load(path, data):
        cache.store(target, cached)
    return target


def _listing(path: Path, progress: Progress | None) -> Listing | None:
    try:
        if path.is_dir() or not _looks_like_save(_opening(path)):
            return None
        data, _ = disk.read(path)
        log = parse(path, data, cache.load(path, data), progress)
    except (Refusal, OSError) as problem:
        changed = 0.0
        with suppress(OSError):
            changed = path.lstat().st_mtime
        return Listing(path, printable(path.stem), None, datetime.fromtimestamp(changed, UTC), problem=str(problem))
    return Listing(path, printable(path.stem), log.timeline.state, log.last_played, log.is_sample_at(path))


def _opening(path: Path) -> bytes:
    disk.require_file(path)
    with disk.refusing(f"read {path}"), path.open("rb") as file:
        return file.read(_OPENING_BYTES)


def _looks_like_save(opening: bytes) -> bool:
    return bool(_FORMAT_LINE.search(opening) or record_starts(b"\n" + opening))


def _header_of(data: bytes) -> bytes:
    starts = record_starts(data[:_OPENING_BYTES])
    return data[: starts[0]] if starts else b""


def _file_name(name: str) -> str:
    stem = clean_name(name[: -len(_SUFFIX)] if name.lower().endswith(_SUFFIX) else name, "The name of a save")
    if found := _BAD_NAME.search(stem):
        raise Refusal(f"A save cannot be called {stem}: {found[0]} cannot stand there in a file name.")
    return f"{stem}{_SUFFIX}"


def _expanded(path: str) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on a name such as ~old.toml.
