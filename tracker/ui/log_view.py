"""The GM's log, and how far it is scrolled."""

from collections.abc import Iterator

from tracker.storage.timeline import Timeline
from tracker.ui.lines import Line, rule
from tracker.ui.panels.log import log_lines
from tracker.views.log.digest import digest
from tracker.views.sentence import Sentence

_STEPS_KEPT = 500


class LogView:
    def __init__(self) -> None:
        self._scrolled = 0
        self._timeline: Timeline | None = None
        self._told: dict[int, list[Sentence]] = {}

    def scroll_back(self, lines: int) -> None:
        self._scrolled = max(0, self._scrolled + lines)

    def show_newest(self) -> None:
        self._scrolled = 0

    def draw(self, timeline: Timeline, step: int, width: int, height: int) -> list[Line]:
        room = max(0, height - 1 if height > 2 else height)
        lines = log_lines(self._steps(timeline, step), width, room + self._scrolled) if room else []
        self._scrolled = max(0, len(lines) - room)
        shown: list[Line] = [[]] * (room - len(lines)) + lines[:room]
        if room >= height:
            return shown
        newest = next(self._steps(timeline, step))
        title = f"Log, {self._scrolled} more below" if self._scrolled else "Log"
        if len(newest) > room and not self._scrolled:  # A fireball's roll must not scroll away unseen.
            title = f"{newest[0].text.rstrip('.')} …"
        return [rule(title, width, "faint"), *shown]

    def _steps(self, timeline: Timeline, head: int) -> Iterator[list[Sentence]]:
        if timeline is not self._timeline or len(self._told) > _STEPS_KEPT + self._scrolled:
            self._timeline, self._told = timeline, {}
        for step in timeline.backwards(head):
            if step.number not in self._told:
                self._told[step.number] = digest(timeline, step)
            yield self._told[step.number]
