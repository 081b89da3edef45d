"""The main screen between its header and its command line: where each panel goes."""

from collections.abc import Sequence

from tracker.combat import events as ev
from tracker.combat.state import State
from tracker.storage.timeline import Timeline
from tracker.ui.cards_view import CardsView
from tracker.ui.lines import Line, block, fitted, inset, paragraphs, width_of
from tracker.ui.list_view import ListView
from tracker.ui.log_view import LogView
from tracker.ui.panels.question import question_lines
from tracker.ui.panels.stack import Need, Panel, stacked, wanted
from tracker.ui.panels.welcome import first_steps
from tracker.views.between_fights import overview

_NARROW = 60  # Below this there is no room for cards.
_WIDE = 110  # From here they run the whole height.
_VERY_WIDE = 170  # From here those who act and those who are hurt each have a column.
_WIDEST_CARD = 52
_LEAST_TEXT = 20
_USUAL_LIST = 12
_LEAST_LOG = 4
_BEFALLS = (ev.Healed, ev.WoundTaken, ev.StatusChanged)


class GameView:
    def __init__(self, more: str) -> None:
        self.roster = ListView()
        self.cards = CardsView()
        self.log = LogView()
        self._more = more
        self._list_size = 0, 0

    def follow(self, before: State, after: State, events: Sequence[ev.AnyEvent]) -> None:
        """After an input: select whom it was about, and scroll to the turn if that moved."""
        touched = (ev.subject(event) for event in reversed(events) if event.hit or isinstance(event, _BEFALLS))
        if who := (after.pending.question.who if after.pending else 0) or next(filter(None, touched), 0):
            self.roster.select(who)
        if not after.pending and (before.fight and before.fight.turn) != (after.fight and after.fight.turn):
            self.roster.follow_turn()
        self.cards.follow(before, after, events)
        self.log.show_newest()

    def select(self, who: int) -> None:
        if who:
            self.roster.select(who)
            self.cards.choose(who)

    def move(self, state: State, rows: int) -> None:
        self.select(self.roster.neighbour(state, rows))

    def is_on_list(self, x: int, y: int) -> bool:
        return x < self._list_size[0] and 0 <= y < self._list_size[1]

    def click(self, x: int, y: int) -> None:
        if self.is_on_list(x, y):
            self.select(self.roster.at(x, y))

    def draw(self, timeline: Timeline, step: int, width: int, height: int, pinned: list[Line]) -> list[Line]:
        """`pinned` goes at the foot of the log, so that a long message does not move the list."""
        state = timeline.state_at(step)
        columns = (width >= _NARROW) + (width >= _VERY_WIDE)
        card_width = min(_WIDEST_CARD, width * (38 if columns < 2 else 25) // 100)
        list_width = width - columns * (card_width + 1)
        log_width = list_width if width >= _WIDE else width
        acting, hurt, foes = self.cards.cards(state, self.roster.selected(state), max(_LEAST_TEXT, card_width - 2))
        # A table to answer from matters more than the list.
        question_room = max(height // 2, min(8, height - 1))
        question = question_lines(state, state.pending.question, log_width, question_room) if state.pending else []
        beside_list = wanted(acting + hurt, Need.TEXT) if columns and width < _WIDE else 0
        listing = self._list(state, list_width, height, beside_list, len(question), len(pinned))
        below = (question + pinned)[: height - len(listing)]
        log = self.log.draw(timeline, step, log_width, height - len(listing) - len(below)) + below
        lines, under = (listing + log, []) if width >= _WIDE else (listing, log)
        lines = [line if width_of(line) == list_width else fitted(line, list_width) for line in lines]
        stacks = [[], [acting + hurt + foes], [acting + foes, hurt] if acting else [hurt, foes]][columns]
        for at, stack in enumerate(stacks):
            lines = self._with_cards(lines, stack, card_width, -1 if at else self.roster.selected_line)
        return lines + under

    def _list(self, state: State, width: int, height: int, cards: int, question: int, pinned: int) -> list[Line]:
        comfortable = max(height * 2 // 3, min(_USUAL_LIST + 4, height - _LEAST_LOG))
        listing = self.roster.listing(state, width, comfortable)
        extras = [] if state.fight else _between_fights(state, width)
        needed = max(listing.height + len(extras), min(cards, comfortable - 1))
        # Under a question the log keeps a line for the hit that led to it, and more if the list can spare them.
        usual = min(_USUAL_LIST, comfortable, height - question - 2)
        least_below = max(question + 1 if question else _LEAST_LOG, question + pinned)
        room = max(1, min(max(needed, usual), height - least_below))
        self._list_size = width, room
        return block(self.roster.draw(state, listing, room) + extras, room, self._more)

    def _with_cards(self, left: list[Line], panels: list[Panel], width: int, pointer: int) -> list[Line]:
        cards = stacked(panels, width - 2, len(left), self._more)[: len(left)]
        cards += [(False, [])] * (len(left) - len(cards))
        lines = []
        for y, (line, (is_title, card)) in enumerate(zip(left, cards, strict=True)):
            divider = ("▸", "key") if y == pointer else ("│" if not is_title else "├" if y else "╭", "rule")
            lines.append([*line, divider, *fitted(card if is_title else [(" ", ""), *card], width)])
        return lines


def _between_fights(state: State, width: int) -> list[Line]:
    sections = [inset(paragraphs(overview(state), width - 2))]
    if not state.fights and not state.pending:
        sections.append(first_steps(state))
    return [line for section in sections if section for line in ([], *section)]
