"""Taking a field's name and its text from the words of a command."""

from tracker.combat.editions import rules_in_force
from tracker.combat.state import State
from tracker.commands.words import Words
from tracker.fields.table import Field, field_called


def field_typed(word: str, state: State) -> Field | None:
    """None also for a counter: a rule file's own word wins over the program's."""
    return None if word in rules_in_force(state).counters else field_called(word)


def text_of(field: Field, words: Words) -> str:
    if field.typed_as == "flag":
        return words.accept("yes", "no") or "yes"
    if field.typed_as == "rest of line":
        return words.rest(f"the {field.key}")
    text = words.text(field.key)
    return f"{text} {words.text(field.key)}" if words.peek().startswith("[") else text  # As in `ac 6 [13]`.
