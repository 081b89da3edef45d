"""Writing Markdown in which users' text stays text, on a blog or in a chat."""

import re
from collections.abc import Iterator, Sequence

from tracker.text import printable

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$^{}=]")
# Backslashes do not stop links, mentions and :emoji:, which are found afterwards. A zero-width space does.
_MAGIC = re.compile(r"[@#:/](?=\S)|(?<=\S)\.(?=\w)")
_LIST_MARKER = re.compile(r"^(\d+(?=[.)])|(?=[-+]))")


def escaped(text: str) -> str:
    inert = _MAGIC.sub("\\g<0>\u200b", " ".join(printable(text).split()))
    return _LIST_MARKER.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", inert))


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Names and then figures, padded so that it also reads where tables are not drawn."""
    cells = [[escaped(cell) for cell in row] for row in (header, *rows)]
    first, *others = (max(3, *map(len, column)) for column in zip(*cells, strict=True))
    cells.insert(1, ["-" * first, *("-" * (width - 1) + ":" for width in others)])
    for name, *figures in cells:
        yield f"| {' | '.join([name.ljust(first), *map(str.rjust, figures, others)])} |"
