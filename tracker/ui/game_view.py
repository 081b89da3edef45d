"""The main screen between its header and its command line: where each panel goes."""

from collections.abc import Sequence

from tracker.combat import events as ev
from tracker.combat.state import State
from tracker.storage.timeline import Timeline
from tracker.ui.lines import Line, beside, block, inset, paragraphs
from tracker.ui.list_view import ListView
from tracker.ui.log_view import LogView
from tracker.ui.panels.question import question_lines
from tracker.ui.panels.welcome import first_steps
from tracker.ui.panels.wounds import others_hurt, wound_panel
from tracker.views.between_fights import overview

_WIDE = 110  # From here the wound panel has a column to itself.
_NARROW = 60  # Below this there is no room for it.
_USUAL_LIST = 12
_LEAST_LOG = 4
_ROOM_FOR_OTHERS = 6


class GameView:
    def __init__(self, more: str) -> None:
        self.roster = ListView()
        self.log = LogView()
        self._more = more
        self._list_size = 0, 0

    def follow(self, before: State, after: State, events: Sequence[ev.AnyEvent]) -> None:
        self.roster.follow(before, after, events)
        self.log.show_newest()

    def is_on_list(self, x: int, y: int) -> bool:
        return x < self._list_size[0] and 0 <= y < self._list_size[1]

    def click(self, x: int, y: int) -> None:
        if self.is_on_list(x, y) and y < len(self.roster.shown):
            self.roster.select(self.roster.shown[y])

    def draw(self, timeline: Timeline, step: int, width: int, height: int, pinned: list[Line]) -> list[Line]:
        """`pinned` goes at the foot of the log, so that a long message does not move the list."""
        state = timeline.state_at(step)
        panel_width = 0 if width < _NARROW else min(56, width * 38 // 100)
        list_width = width - panel_width - 1 if panel_width else width
        log_width = list_width if width >= _WIDE else width
        # A table to answer from matters more than the list.
        question_room = max(height // 2, min(8, height - 1))
        question = question_lines(state, state.pending.question, log_width, question_room) if state.pending else []
        listing = self._list(state, list_width, height, len(question), len(pinned))
        below = (question + pinned)[: height - len(listing)]
        log = self.log.draw(timeline, step, log_width, height - len(listing) - len(below)) + below
        if not panel_width:
            return listing + log
        if width >= _WIDE:
            return self._with_panel(state, listing + log, list_width, panel_width)
        return self._with_panel(state, listing, list_width, panel_width) + log

    def _list(self, state: State, width: int, height: int, question: int, pinned: int) -> list[Line]:
        comfortable = height * 3 // 5
        listing = self.roster.listing(state, comfortable)
        extras = [] if state.fight else _between_fights(state, width)
        needed = min(len(listing) + 1, len(self.roster.places(state))) + len(extras)
        # Under a question the log keeps a line for the hit that led to it, and more if the list can spare them.
        usual = min(_USUAL_LIST, comfortable, height - question - 2)
        least_below = max(question + 1 if question else _LEAST_LOG, question + pinned)
        room = max(1, min(max(needed, usual), height - least_below))
        self._list_size = width, room
        return block(self.roster.draw(state, listing, width, room) + extras, room, self._more)

    def _with_panel(self, state: State, left: list[Line], width: int, panel_width: int) -> list[Line]:
        who = state.combatants.get(self.roster.selected(state))
        if who is None:
            return beside(left, width, [])
        panel = wound_panel(state, who, panel_width - 2, len(left), self._more)
        if len(left) - len(panel) > _ROOM_FOR_OTHERS:
            panel += block(others_hurt(state, who, panel_width - 2), len(left) - len(panel), "…")
        panel = block(inset(panel), len(left))
        lines = beside(left, width, panel)
        if who.id in self.roster.shown:
            y = self.roster.shown.index(who.id)
            lines[y : y + 1] = beside([left[y]], width, [panel[y]], ("▸", "key"))
        return lines


def _between_fights(state: State, width: int) -> list[Line]:
    sections = [inset(paragraphs(overview(state), width - 2))]
    if not state.fights and not state.pending:
        sections.append(first_steps(state))
    return [line for section in sections if section for line in ([], *section)]
