"""The initiative list."""

from math import ceil

from rich.cells import cell_len

from tracker.ui.lines import Line, clipped, fitted, padded, width_of
from tracker.views.initiative_list import ListRow
from tracker.views.names import hit_points
from tracker.views.sentence import Sentence

_POINTERS = {"now": ("▶", "now"), "next": ("›", "faint"), "": (" ", "")}
_MORE = " …"
_SHORTEST_MARK = 6
_BRACKETS = {"": " ", "first": "╭", "middle": "│", "last": "╰"}


def roster_lines(rows: list[ListRow], width: int, selected: int | None = None) -> list[Line]:
    """The columns are as wide as these rows need, and what is left goes to the marks."""
    init_width = max((len(row.init) for row in rows), default=0)
    tag_width = max((len(row.tag) for row in rows), default=0)
    name_width = min(max((cell_len(row.name) for row in rows), default=0), max(8, width // 3))
    hp_width = max((len(_hp(row)) for row in rows), default=0)
    bar_width = max(4, min(20, (width - name_width - 18) // 3))
    lines = []
    for index, row in enumerate(rows):
        shared = index > 0 and row.bracket in ("middle", "last")
        line: Line = [
            _POINTERS[row.turn],
            (("" if shared else row.init).rjust(init_width + bool(init_width)), "faint"),
            (_BRACKETS[row.bracket], "rule"),
            (row.tag.ljust(tag_width + 1) if tag_width else "", "key"),
            (_name(row.name, name_width), _name_style(row)),
        ]
        line.append((" " * (name_width + 1 - cell_len(line[-1][0])), ""))
        if row.hp:
            line += _hp_bar(*row.hp[:2], bar_width, gone=row.gone)
            line.append((f" {_hp(row):>{hp_width}}", "faint" if row.gone else ""))
        else:
            line[-1] = line[-1][0][1:], ""
        line += _marks(row.marks, width - width_of(line))
        lines.append(fitted(line, width, "selected" if index == selected else ""))
    return lines


def out_of_sight(above: int, below: int, dead: int = 0) -> Line:
    counts = {f"↑ {above} more": above, f"↓ {below} more": below, f"{dead} dead not shown": dead}
    return [("     " + "   ".join(text for text, count in counts.items() if count), "faint")]


def _hp_bar(hp: int, max_hp: int, width: int, *, gone: bool) -> Line:
    # Any HP at all shows, and so does any loss.
    filled = 0 if gone else min(ceil(width * hp / max(1, max_hp)), width - (hp < max_hp))
    tone = "help" if 2 * hp > max_hp else "harm" if 4 * hp > max_hp else "wound"
    return [("■" * filled, tone), ((" " if gone else "·") * (width - filled), "bar")]


def _hp(row: ListRow) -> str:
    return hit_points(*row.hp) if row.hp else ""


def _name_style(row: ListRow) -> str:
    if row.gone:
        return "gone"
    return "now" if row.turn == "now" else "party" if row.party else ""


def _name(name: str, width: int) -> str:
    """A long name keeps its number, which matches a miniature."""
    stem, _, number = name.rpartition(" ")
    if cell_len(name) > width > len(number) + 3 and stem and number.isdigit():
        return f"{padded(stem, width - len(number) - 1)} {number}"
    return clipped(name, width)


def _marks(marks: tuple[Sentence, ...], width: int) -> Line:
    line: Line = []
    for index, mark in enumerate(marks):
        text = f", {mark.text}" if index else f" {mark.text}"
        room = width - width_of(line) - len(_MORE) * (mark is not marks[-1])
        if cell_len(text) > room and room < _SHORTEST_MARK:
            return [*line, (_MORE, "faint")]
        if cell_len(text) > room:
            return [*line, (clipped(text, width - width_of(line)), mark.tone)]
        line.append((text, mark.tone))
    return line
