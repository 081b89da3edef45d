"""The main screen between its header and its command line: where the panels go, and what is scrolled."""

from collections.abc import Iterator

from tracker.combat.lineup import slots
from tracker.combat.state import State
from tracker.storage.timeline import Timeline
from tracker.ui.lines import Line, beside, block, fitted, inset, paragraphs, rule, width_of, window
from tracker.ui.panels.log import log_lines
from tracker.ui.panels.question import question_lines
from tracker.ui.panels.roster import roster_lines
from tracker.ui.panels.welcome import first_steps
from tracker.ui.panels.wounds import others_hurt, wound_panel
from tracker.views import board
from tracker.views.narration import narrate_step
from tracker.views.overview import overview
from tracker.views.sentence import Sentence

_WIDE = 110  # From here the wound panel has a column to itself.
_NARROW = 60  # Below this there is no room for it.
_USUAL_LIST = 12
_LEAST_LOG = 4
_STEPS_KEPT = 500


def header(parts: list[str], aside: str, width: int) -> Line:
    left: Line = [(f" {parts[0]}", "strong")]
    for part in parts[1:]:
        left.append((f"  › {part}", "") if part.startswith("next ") else (f"  ▶ {part}", "now"))
    gap = width - width_of(left) - 2
    fitting = next((text for text in (aside, aside.partition(" · ")[0]) if width_of([(text, "")]) < gap), "")
    return fitted([*left, (" " * (gap + 1 - width_of([(fitting, "")])), ""), (fitting, "faint")], width, "band")


class TableView:
    def __init__(self, more: str) -> None:
        self.log_scroll = 0
        self._more = more
        self._selected = 0
        self._top = 0
        self._follow_turn = True
        self._state: State | None = None
        self._places: list[board.Place] = []
        self._told: dict[int, list[Sentence]] = {}
        self._timeline: Timeline | None = None
        self._rows_at: dict[int, int] = {}
        self._list_size = 0, 0

    def places(self, state: State) -> list[board.Place]:
        if state is not self._state:
            self._state, self._places = state, board.places(state, slots(state))
        return self._places

    def selected(self, state: State) -> int:
        """The GM's choice; else whoever was last hit, or acts, or is first."""
        for who in (self._selected, state.last_hit):
            if who in state.combatants and not state.combatants[who].buried:
                return who
        listing = self.places(state)
        return next((place.who.id for place in listing if place.turn == "now"), listing[0].who.id if listing else 0)

    def select(self, who: int) -> None:
        self._selected, self._follow_turn = who, False

    def follow(self, before: State, after: State, about: int) -> None:
        """After an input: show whom it was about, and scroll to the turn if that moved."""
        self.log_scroll = 0
        if who := (after.pending.question.who if after.pending else 0) or about:
            self.select(who)
        if not after.pending and (before.fight and before.fight.turn) != (after.fight and after.fight.turn):
            self._follow_turn = True

    def move(self, state: State, rows: int) -> None:
        if ids := [place.who.id for place in self.places(state)]:
            self.select(ids[(ids.index(self.selected(state)) + rows) % len(ids)])

    def is_on_list(self, x: int, y: int) -> bool:
        return x < self._list_size[0] and y < self._list_size[1]

    def click(self, x: int, y: int) -> None:
        if self.is_on_list(x, y) and y in self._rows_at:
            self.select(self._rows_at[y])

    def draw(self, timeline: Timeline, step: int, width: int, height: int, pinned: list[Line]) -> list[Line]:
        """`pinned` goes at the foot of the log, so that a long message does not move the list."""
        state = timeline.state_at(step)
        panel_width = 0 if width < _NARROW else min(56, width * 38 // 100)
        list_width = width - panel_width - bool(panel_width)
        log_width = list_width if width >= _WIDE else width
        question = question_lines(state, state.pending.question, log_width, height // 2) if state.pending else []
        extras = [] if state.fight else self._between_fights(state, list_width)
        needed = len(self.places(state)) + len(extras)
        # Under a question the log keeps a line for the hit that led to it, and more if the list can spare them.
        usual = min(_USUAL_LIST, height * 3 // 5, height - len(question) - 2)
        least_below = max(len(question) + 1 if question else _LEAST_LOG, len(question) + len(pinned))
        list_height = max(1, min(max(needed, usual), height - least_below))
        listing = block(self._list(state, list_width, list_height) + extras, list_height, self._more)
        self._list_size = list_width, list_height

        below = (question + pinned)[: height - list_height]
        log = self._log(timeline, step, log_width, height - list_height - len(below)) + below
        if not panel_width:
            return listing + log
        if width >= _WIDE:
            return self._with_panel(state, listing + log, list_width, panel_width)
        return self._with_panel(state, listing, list_width, panel_width) + log

    def _with_panel(self, state: State, left: list[Line], width: int, panel_width: int) -> list[Line]:
        who = state.combatants.get(self.selected(state))
        panel = wound_panel(state, who, panel_width - 2, len(left), self._more) if who else []
        if who and len(left) - len(panel) > _USUAL_LIST // 2:
            panel += block(others_hurt(state, who, panel_width - 2), len(left) - len(panel), "…")
        lines = beside(left, width, block(inset(panel), len(left)))
        for y, listed in self._rows_at.items():
            if who and listed == who.id and y < len(lines):
                lines[y] = [("▸", "key") if span == ("│", "rule") else span for span in lines[y]]
        return lines

    def _list(self, state: State, width: int, height: int) -> list[Line]:
        everyone, selected = self.places(state), self.selected(state)
        crowded = len(everyone) > height
        listing = board.without_fallen_foes(everyone, selected) if crowded else everyone
        ids, room = [place.who.id for place in listing], max(1, height - crowded)
        self._top = window(self._top, *self._to_show(listing, ids.index(selected)), room, len(ids)) if crowded else 0
        shown = listing[self._top : self._top + room]
        self._rows_at = {y: place.who.id for y, place in enumerate(shown)}
        at = ids.index(selected) - self._top if ids else None
        lines = roster_lines([board.row(state, place) for place in shown], width, at)
        out_of_sight = {
            "↑ {} more": self._top,
            "↓ {} more": len(listing) - self._top - len(shown),
            "{} dead not shown": len(everyone) - len(listing),
        }
        more = "   ".join(text.format(count) for text, count in out_of_sight.items() if count)
        return [*lines, [(f"     {more}", "faint")]][:height] if crowded else lines

    def _to_show(self, listing: list[board.Place], selected: int) -> tuple[int, int]:
        now = [index for index, place in enumerate(listing) if place.turn == "now"]
        return (now[0], now[-1] + 1) if now and self._follow_turn else (selected, selected)

    def _between_fights(self, state: State, width: int) -> list[Line]:
        lines = inset(paragraphs(overview(state), width - 2))
        if not state.fights and not state.pending:
            lines += [[]] * bool(lines) + first_steps(state)
        return [[], *lines] if lines else []

    def _log(self, timeline: Timeline, step: int, width: int, height: int) -> list[Line]:
        titled = height > 2
        room = max(0, height - titled)
        lines = log_lines(self._steps(timeline, step), width, room + self.log_scroll) if room else []
        self.log_scroll = max(0, len(lines) - room)
        newest = next(self._steps(timeline, step))
        title = f"Log, {self.log_scroll} more below" if self.log_scroll else "Log"
        if len(newest) > room > 0 and not self.log_scroll:  # A fireball's roll must not scroll away unseen.
            title = f"{newest[0].text.rstrip('.')} …"
        return [rule(title, width, "faint")] * titled + [[]] * (room - len(lines)) + lines[:room]

    def _steps(self, timeline: Timeline, head: int) -> Iterator[list[Sentence]]:
        if timeline is not self._timeline or len(self._told) > _STEPS_KEPT + self.log_scroll:
            self._timeline, self._told = timeline, {}
        for step in timeline.backwards(head):
            if step.number not in self._told:
                self._told[step.number] = narrate_step(timeline, step)
            yield self._told[step.number]
