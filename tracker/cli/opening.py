"""Opening the save that an argument names."""

from tracker.cli.output import ProgressBar, print_notices
from tracker.storage.folder import locate
from tracker.storage.save import Reader, Save, Writer


def to_read(save: str) -> Reader:
    with ProgressBar("Reading the save") as progress:
        reader = Save.for_reading(locate(save), progress)
    print_notices(reader.notices)
    return reader


def to_write(save: str) -> Writer:
    with ProgressBar("Reading the save") as progress:
        return Save.for_writing(locate(save), progress)
