"""Lines that start with a row's tag, written out as the commands that they stand for."""

import re

from tracker.combat.editions import rules_in_force
from tracker.combat.state import State
from tracker.commands.catalogue import COMMANDS
from tracker.engine.resolver.effects import actions
from tracker.refusal import Refusal

_TAG = r"[a-ce-z]{1,3}"
_TAGS = rf"{_TAG}(?:\*|-{_TAG})?(?:,{_TAG}(?:\*|-{_TAG})?)*"
_AMOUNT = r"(?:\d|d[\d%])[\dd%khlx+-]*"
_BLOW = re.compile(rf"({_TAGS})? ?([+-]?)({_AMOUNT})(?:( ?/ ?| half ?)({_TAGS})?)?( by .+)?", re.ASCII | re.IGNORECASE)
_PHRASE = re.compile(rf"({_TAGS}) +(\S+)(.*)", re.ASCII | re.IGNORECASE | re.DOTALL)
_LOOKALIKES = {
    **dict.fromkeys(("dead", "dies", "killed"), "kill"),
    **dict.fromkeys(("fled", "flees"), "flee"),
    **dict.fromkeys(("surrendered", "surrenders"), "surrender"),
    **{status: f"set status {status}" for status in ("up", "down", "retired")},
    "hidden": "hide",
    "holding": "hold",
    "surprised": "surprise",
}

EXAMPLES = (
    ("o5", "Hit the row tagged o for 5; dice work too: od6"),
    ("o+2", "Heal it by 2"),
    ("e-g3  e,o3  e*3", "Hit the rows from e to g, a list, or e's whole group"),
    ("e*14/f,g", "The same, with half damage for f and g"),
    ("-5  +2", "Hit or heal the selected row"),
    ("o poisoned 2", "Give a condition; o -poisoned removes it"),
    ("o help", "Take an action that a wound offers"),
    ("e* attack o", "A command, with the tags first"),
    ("3  l  pass", "Answer a question: a number, a word, or its start"),
)


def expanded(line: str, state: State, selected: int) -> str | None:
    """The command that a short form stands for, with tags as its targets. None if it is not one."""
    tagged = {who.tag: who for who in state.combatants.values() if who.tag}

    def are_tags(text: str) -> bool:
        return all(tag in tagged for tag in re.findall(_TAG, text.lower()))

    if blow := _BLOW.fullmatch(line):
        # A bare number is never a hit: it is too easily an answer typed twice.
        tags = blow[1] or (state.combatants[selected].tag if blow[2] and selected in state.combatants else "")
        if tags and are_tags(tags):
            half = f" half {blow[5] or ''}" if blow[4] else ""
            return f"{'heal' if blow[2] == '+' else 'hit'} {tags} {blow[3]}{half}{blow[6] or ''}"
    if (phrase := _PHRASE.fullmatch(line)) and are_tags(phrase[1]):
        tags, verb, rest = phrase[1].lower(), phrase[2].lower(), phrase[3]
        if tags in tagged and verb in actions(state, tagged[tags]):
            return f"do {tags} {verb}{rest}"
        if verb in COMMANDS:
            takes_targets = any(slot.startswith("WHO") for slot in COMMANDS[verb].slots)
            return f"{verb} {tags}{':' if verb == 'note' else ''}{rest}" if takes_targets else None
        if verb.lstrip('-"')[:1].isalpha():
            if not rest:
                _refuse_lookalike(tags, verb, state)
            return f"cond {tags} {phrase[2]}{rest}"
    return None


def _refuse_lookalike(tags: str, word: str, state: State) -> None:
    """A condition called "dead" would read like the real thing, and do nothing."""
    meant = _LOOKALIKES.get(word) or (f"wound {word}" if word in rules_in_force(state).wounds else "")
    if meant:
        raise Refusal(f"For the real thing, type {tags} {meant}. For a condition of that name, {tags} cond {word}.")
