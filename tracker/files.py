"""Reading the files that GMs keep for themselves."""

from pathlib import Path

from tracker import limits
from tracker.refusal import Refusal


def read_text(path: Path, most_bytes: int = limits.FILE_BYTES) -> str:
    """The text of a file, however an editor or a spreadsheet encoded it."""
    import chardet  # Slow to import, and not needed to open a save.

    try:
        if not path.is_file():
            raise Refusal(f"{path} is not a file." if path.exists() else f"There is no file {path}.")
        if path.stat().st_size > most_bytes:
            raise Refusal(f"{path.name} is too large: the limit is {most_bytes:,} bytes.")
        raw = path.read_bytes()
        found = chardet.detect(raw, max_bytes=most_bytes, include_encodings=["utf-8", "utf-8-sig", "utf-16", "cp1252"])
        if found["encoding"] is None:
            raise Refusal(f"{path.name} is not a text file.")
        return raw.decode(found["encoding"])
    except UnicodeDecodeError as error:
        raise Refusal(f"{path.name} is not readable text: save it as UTF-8.") from error
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from error
