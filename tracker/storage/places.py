"""Where saves are kept: one home for all that is new, and ./saves for what is already there."""

import os
import re
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from tracker.files import expanded, unfit_part
from tracker.refusal import Refusal
from tracker.text import clean_name, folded, printable

SUFFIX = ".toml"
LOCAL = Path("saves")


def saves_folder() -> Path:
    """The home of new saves and the bestiary, whatever the working folder."""
    if chosen := os.environ.get("TRACKER_SAVES"):
        return expanded(chosen)
    from platformdirs import user_data_path  # Slow to import, and often not needed.

    return user_data_path("wound-tracker", appauthor=False) / "saves"


def known_folders() -> list[Path]:
    """The home and ./saves. Where both have a name, the first has the file that is meant."""
    home = saves_folder()
    with suppress(OSError):
        if LOCAL.is_dir() and os.access(LOCAL, os.R_OK) and not (home.exists() and LOCAL.samefile(home)):
            return [home, LOCAL] if os.environ.get("TRACKER_SAVES") else [LOCAL, home]
    return [home]


def kept_file(relative: Path) -> Path:
    """A file such as encounters/ford.toml: where it is, or else its place in the home."""
    tries = (folder / relative for folder in known_folders())
    return next(filter(os.path.lexists, tries), saves_folder() / relative)


def locate(save: str) -> Path:
    """SAVE as the GM gives it: a path that ends in .toml, or a name. A name that is not taken is in the home."""
    if save.lower().endswith(SUFFIX) and "\0" not in save:
        return expanded(save)
    if "/" in save or os.sep in save:
        raise Refusal(f"The path of a save ends in {SUFFIX}, and {printable(save)} does not.")
    return next(iter(called(save)), None) or saves_folder() / file_name(save)


def called(name: str) -> list[Path]:
    """The files that go by a name in any letter case, the exact name first."""
    wanted = folded(" ".join(name.split()) + SUFFIX)
    found = (path for path in named_files() if path.stem == name or folded(path.name) == wanted)
    return sorted(found, key=lambda path: path.stem != name)


def named_files() -> list[Path]:
    """Every file that a bare name can stand for."""
    found = []
    for folder in known_folders():
        with suppress(OSError):
            found += sorted(folder.iterdir())
    return [path for path in found if path.suffix.lower() == SUFFIX]


def new_path(name: str, *, instead_of: Path | None = None) -> Path:
    """The path in the home for a name that no save has, apart from the one that it is to replace."""
    path = saves_folder() / file_name(name)
    if taken := next((other for other in called(path.stem) if other != instead_of), None):
        raise Refusal(f"{taken} already exists: choose another name.")
    return path


def free_name(stem: str, *, numbered: bool = False) -> Path:
    """In the home, the first of stem, stem-2, stem-3... that no save has."""
    names = chain([] if numbered else [stem], (f"{stem}-{number}" for number in count(2)))
    return new_path(next(name for name in names if not called(name)))


def file_name(name: str) -> str:
    stem = clean_name(re.sub(r"(?i)\.toml$", "", name), "The name of a save")
    if unfit := "." if stem.startswith(".") else unfit_part(stem):
        raise Refusal(f"A save cannot be called {stem}: {unfit} cannot stand there in a file name.")
    return f"{stem}{SUFFIX}"
