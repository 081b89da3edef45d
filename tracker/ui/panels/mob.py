"""The lines under a folded mob's row."""

from tracker.ui.lines import Line
from tracker.views.initiative_list import Member
from tracker.views.names import hp_tone

_MOST_CELL_LINES = 3

# For each line, the column at which each member begins, and their id.
Cells = list[list[tuple[int, int]]]


def member_cells(
    members: tuple[Member, ...], selected: int, indent: int, width: int, *, whole: bool
) -> tuple[list[Line], Cells]:
    """The number and HP of each member who is up."""
    lines: list[Line] = []
    starts: Cells = []
    at = width
    for member in (each for each in members if each.up):
        label, hp = f"{member.label}:", str(member.hp)
        if at + len(label + hp) > width:
            lines.append([])
            starts.append([])
            at = indent
        chosen = "cursor" if member.who == selected else ""
        tone = hp_tone(member.hp, member.max_hp)
        gap = " " * (at + len(label + hp) < width)
        number_style = "ask marked" if member.troubled else "faint"
        lines[-1] += [(label, chosen or number_style), (hp, chosen or f"strong {tone}"), (gap, "")]
        starts[-1].append((at, member.who))
        at += len(label + hp) + 1
    return (lines, starts) if whole or len(lines) <= _MOST_CELL_LINES else _around(selected, lines, starts)


def _around(selected: int, lines: list[Line], starts: Cells) -> tuple[list[Line], Cells]:
    """A few lines of a horde, which must not push the party out of sight."""
    at = next((at for at, line in enumerate(starts) if any(who == selected for _, who in line)), 0)
    top = min(at, len(lines) - _MOST_CELL_LINES + 1)
    shown = slice(top, top + _MOST_CELL_LINES - 1)
    more = sum(map(len, starts)) - sum(map(len, starts[shown]))
    return [*lines[shown], [(f"… {more} more: select one to see it", "faint")]], [*starts[shown], []]
