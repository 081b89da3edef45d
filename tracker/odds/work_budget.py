"""Bounding a count by the work done, never by the clock, so that the same question always gets the same answer."""

from collections.abc import Callable

from tracker.refusal import Refusal


class Abandoned(Exception):
    """Whoever asked no longer wants the answer."""


class WorkBudget:
    """A unit of work is about one event or one step of a rule."""

    def __init__(self, allowed: int, give_up: Callable[[], bool] = lambda: False) -> None:
        self._left = allowed
        self._give_up = give_up

    def spend(self, work: int) -> None:
        self.expect(work)
        self._left -= work

    def expect(self, work: int) -> None:
        """Stop now if this much more cannot be afforded."""
        if self._give_up():
            raise Abandoned
        if work > self._left:
            raise Refusal("There are too many outcomes to count exactly: try fewer or smaller dice.")
