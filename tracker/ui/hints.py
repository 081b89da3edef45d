"""What the GM's screen suggests, given how the game stands."""

import re
from collections.abc import Sequence

from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.combatant import Combatant
from tracker.combat.state import State
from tracker.commands.catalogue import COMMANDS
from tracker.commands.intents import Intent
from tracker.engine.replies import can_be_rolled
from tracker.text import listed
from tracker.ui.actions import ACTIONS, Keymap
from tracker.ui.lines import Line
from tracker.views import asking, board
from tracker.views.names import together
from tracker.views.sentence import Sentence

_WORDS = {action.id: action.summary for action in ACTIONS if action.typed}
_COMMAND_IN_QUOTES = re.compile(f"`({'|'.join(COMMANDS)})`")
_HAPPENS_TO_SOMEONE = (ev.Damaged, ev.Healed, ev.WoundTaken, ev.ConditionGiven, ev.HitStruck)


def empty_line_command(state: State) -> str:
    if state.pending:
        return ""
    return "apply" if state.landed else "next" if state.fight else ""


def tagged(state: State, word: str) -> Combatant | None:
    return next((who for who in state.combatants.values() if word and who.tag == word), None)


def foes_up(state: State) -> int:
    return sum(who.side == "foes" and who.able for who in state.combatants.values())


def about(events: Sequence[ev.AnyEvent], intent: Intent) -> int:
    """Whom the wound panel should turn to after an input: the last who was hit, or the one named."""
    named = intent.who if isinstance(intent, orders.Do | orders.Cure | orders.Revive | orders.RemoveWound) else 0
    return affected(events) or named


def affected(events: Sequence[ev.AnyEvent]) -> int:
    touched = (ev.subject(event) for event in reversed(events) if event.hit or isinstance(event, _HAPPENS_TO_SOMEONE))
    return next(filter(None, touched), 0)


def idle(state: State, listing: list[board.Place], keymap: Keymap) -> Sentence:
    """For an empty command line."""
    enter = keymap.label("enter")
    if state.pending:
        question = state.pending.question
        rolls = f", or {keymap.label('complete')} to have it rolled" * can_be_rolled(question)
        return Sentence(f"Type {asking.expected(question)}{rolls}.", "ask")
    if state.landed:
        by_target: dict[int, list[str]] = {}
        for each in state.landed:
            by_target.setdefault(each.target, []).append(str(each.damage))
        hits = (f"{listed(amounts)} to {state.combatants[who].name}" for who, amounts in by_target.items())
        return Sentence(f"{enter}: deal {'; '.join(hits)}. `next` drops it.", "ask")
    if state.fight and not foes_up(state):
        return Sentence(f"No foe is up: `end` ends the fight. {enter}: next turn.", "faint")
    if state.fight:
        coming = together(place.who for place in listing if place.turn == "next")
        return Sentence(f"{enter}: next turn{f', {coming}' * bool(coming)}", "faint")
    if foes_up(state):
        return Sentence("`start` begins the fight.", "faint")
    between = "`npc` or `load` adds foes · `rest` ends the day · `session` starts the next"
    return Sentence(between if state.fights else "", "faint")


def of_word(state: State, word: str) -> Sentence | None:
    """For a first word that is not yet a command: the row that it tags, and the commands that it starts."""
    if word in _WORDS or word.startswith("find "):
        return Sentence(f"Enter: {_WORDS[word.split()[0]]}", "ask")
    if state.pending or not word.isalpha() or word in COMMANDS:
        return None
    starts = [name for name in (*COMMANDS, *_WORDS) if name.startswith(word)]
    who = tagged(state, word)
    row = [f"{who.name}: {word}5 hits, {word}+2 heals"] if who else []
    return Sentence(" · ".join(row + list(dict.fromkeys(starts))), "faint") if row or starts else None


def reminders(state: State, keymap: Keymap, *, offering_session: bool) -> list[str]:
    due = [
        f"Morale is due for the {side}: `morale` rolls it." for side in (state.fight.morale_due if state.fight else ())
    ]
    offer = (
        f"It has been a while. `session` begins game session {state.session + 1}; {keymap.label('cancel')} carries on."
    )
    return [] if state.pending else due[:1] + [offer] * offering_session


def footer(state: State, selected: int) -> list[tuple[str, str]]:
    always = [("undo", "undo"), ("history", "history"), ("load", "load"), ("rules", "rules"), ("saves", "saves")]
    always += [("redo", "redo"), ("quit", "quit"), ("help", "help")]
    if state.pending:
        question = state.pending.question
        ways = [("complete", "roll")] * can_be_rolled(question) + [("skip", "waives")]
        return [*ways, *[("later", "puts it off")] * question.can_wait, *always]
    who = state.combatants.get(selected)
    short = [(f"{who.tag}5", "hit"), (f"{who.tag}+2", "heal"), (f"{who.tag} prone 2", "condition")] if who else []
    return [*short, *[("enter", "next")] * bool(state.fight), *always]


def with_commands_marked(lines: list[Line]) -> list[Line]:
    """A hint's commands look like keys, and lose their quotes."""
    return [
        [
            (piece, "key" if at % 2 else style)
            for text, style in line
            for at, piece in enumerate(_COMMAND_IN_QUOTES.split(text))
        ]
        for line in lines
    ]
