"""From a file's name, as the GM typed it, to its path."""

from pathlib import Path

from tracker.refusal import Refusal
from tracker.storage import folder
from tracker.text import printable


def search_folders() -> list[Path]:
    saves = folder.saves_folder()
    return [Path(), saves / "encounters", saves]


def as_path(typed: str) -> Path:
    if printable(typed) != typed:
        raise Refusal("A file's name cannot hold control characters.")
    return Path(typed).expanduser() if typed.startswith(("~/", "~\\")) else Path(typed)


def find_file(typed: str) -> Path:
    """As typed, or in the saves folder; the .toml may be left off."""
    path = as_path(typed)
    tries = [place / name for name in (path, f"{path}.toml") for place in search_folders()]
    try:
        return next((each for each in tries if each.is_file()), path)
    except OSError as error:
        raise Refusal(f"Cannot look for {typed[:80]}: {error.strerror}.") from error
