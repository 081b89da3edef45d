"""What the footer of the GM's screen offers, the most useful first."""

from tracker.combat.state import State
from tracker.engine.replies import can_be_rolled

_ALWAYS = [(action, action) for action in ("undo", "history", "load", "rules", "saves", "redo", "quit", "help")]


def footer_hints(state: State, selected: str, typing: bool) -> list[tuple[str, str]]:
    """Each is an action or something to type, with its meaning. `selected` is what to type for the selected row."""
    if typing:
        return [("enter", "run"), ("complete", "complete"), ("cancel", "clear"), *_ALWAYS]
    if state.pending:
        question = state.pending.question
        ways = ([("complete", "roll")] if can_be_rolled(question) else []) + [("skip", "waives")]
        return [*ways, *([("later", "puts it off")] if question.can_wait else []), *_ALWAYS]
    hit = f"{selected} 5" if selected[-1:].isdigit() else f"{selected}5"
    short = [(hit, "hit"), (f"{selected}+2", "heal"), (f"{selected} prone 2", "condition")] if selected else []
    turn = [("enter", "deal" if state.landed else "next")] if state.fight or state.landed else []
    rooms = [("rooms", "rooms")] if state.adventures and not state.fight else []
    return [*rooms, *short[:2], *turn, _ALWAYS[0], *short[2:], *_ALWAYS[1:]]
