"""The GM's initiative list: which row is selected, and how far it is scrolled."""

from collections.abc import Sequence

from tracker.combat import events as ev
from tracker.combat.lineup import slots
from tracker.combat.state import State
from tracker.ui.lines import Line, window
from tracker.ui.panels.roster import out_of_sight, roster_lines
from tracker.views import initiative_list

_BEFALLS = (ev.Healed, ev.WoundTaken, ev.StatusChanged)


class ListView:
    def __init__(self) -> None:
        self.shown: list[int] = []  # Who is on each line, as last drawn.
        self._selected = 0
        self._top = 0
        self._follow_turn = True
        self._state: State | None = None
        self._places: list[initiative_list.Place] = []

    def places(self, state: State) -> list[initiative_list.Place]:
        if state is not self._state:
            self._state, self._places = state, initiative_list.places(state, slots(state))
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

    def move(self, state: State, rows: int) -> None:
        if ids := [place.who.id for place in self.places(state)]:
            self.select(ids[(ids.index(self.selected(state)) + rows) % len(ids)])

    def follow(self, before: State, after: State, events: Sequence[ev.AnyEvent]) -> None:
        """After an input: select whom it was about, and scroll to the turn if that moved."""
        touched = (ev.subject(event) for event in reversed(events) if event.hit or isinstance(event, _BEFALLS))
        if who := (after.pending.question.who if after.pending else 0) or next(filter(None, touched), 0):
            self.select(who)
        if not after.pending and (before.fight and before.fight.turn) != (after.fight and after.fight.turn):
            self._follow_turn = True

    def listing(self, state: State, comfortable: int) -> list[initiative_list.Place]:
        """A longer list than is comfortable leaves out its dead foes."""
        everyone = self.places(state)
        return (
            initiative_list.without_fallen_foes(everyone, self.selected(state))
            if len(everyone) > comfortable
            else everyone
        )

    def draw(self, state: State, listing: list[initiative_list.Place], width: int, height: int) -> list[Line]:
        dead, selected = len(self.places(state)) - len(listing), self.selected(state)
        partial = bool(dead) or len(listing) > height
        room = max(1, height - 1) if partial else height
        at = next((at for at, place in enumerate(listing) if place.who.id == selected), 0)
        now = [at for at, place in enumerate(listing) if place.turn == "now" and self._follow_turn]
        self._top = window(self._top, *((now[0], now[-1] + 1) if now else (at, at)), room, len(listing))
        shown = listing[self._top : self._top + room]
        self.shown = [place.who.id for place in shown]
        lines = roster_lines([initiative_list.row(state, place) for place in shown], width, at - self._top)
        if partial:
            lines.append(out_of_sight(self._top, len(listing) - self._top - len(shown), dead))
        return lines[:height]
