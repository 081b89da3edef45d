"""From a typed line to what it means."""

from msgspec.structs import replace

from tracker import limits
from tracker.commands.catalogue import COMMANDS
from tracker.commands.command import Command
from tracker.commands.parsed_line import Context, ParsedLine
from tracker.commands.short_forms import expanded
from tracker.commands.words import Incomplete, Words
from tracker.commands.wounds import answer
from tracker.refusal import Refusal
from tracker.text import folded, suggestion


def command_of(line: str) -> Command | None:
    return COMMANDS.get(folded(next(iter(line.split(maxsplit=1)), "")))


def interpret(line: str, context: Context) -> ParsedLine:
    if len(line) > limits.COMMAND_LENGTH:
        raise Refusal(f"A command can have at most {limits.COMMAND_LENGTH:,} characters.")
    line = line.strip()
    command, pending = command_of(line), context.state.pending
    if pending and line and (command is None or folded(line) in ("roll", *pending.question.answers)):
        return answer(Words(line), context)
    if command is None and (longer := expanded(line, context.state, context.selected)):
        line, command, context = longer, command_of(longer), replace(context, tags_first=True)
    words = Words(line)
    verb = words.keyword("a command")
    if command is None:
        raise Refusal(f"There is no command {verb[:40]!r}.{_by_tag(verb, context) or suggestion(verb, COMMANDS)}")
    try:
        parsed = command.parse(words, context)
    except Incomplete as missing:
        raise Incomplete(f"{missing} For example: {command.example}") from None
    words.finish()
    return parsed


def _by_tag(word: str, context: Context) -> str:
    """For a line that starts with someone's name."""
    named = (who for who in context.state.combatants.values() if who.tag and folded(who.name) == word)
    return next((f" To hit {who.name}, type {who.tag}5 or hit {word} 5." for who in named), "")
