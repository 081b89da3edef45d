"""Bugs: a message for the GM, and a log file for whoever mends them."""

import traceback
from datetime import datetime

from tracker import __version__
from tracker.storage.places import saves_folder
from tracker.text import printable


def report(error: Exception, doing: str = "") -> str:
    summary = printable(f"Something went wrong inside the program ({type(error).__name__}). Your save is safe.")
    path = saves_folder() / "faults.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            print(f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S} tracker {__version__} {doing!r}", file=file)
            traceback.print_exception(error, file=file)
    except OSError as failure:
        return f"{summary} The details could not be written: {failure.strerror}."
    return f"{summary} Details are in {printable(str(path))}."
