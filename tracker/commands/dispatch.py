"""A line that starts with a command's word, handed to that command's parser."""

from tracker.commands.catalogue import COMMANDS
from tracker.commands.command import Command
from tracker.commands.parsed_line import Context, ParsedLine
from tracker.commands.words import Incomplete, Words
from tracker.text import folded


def command_of(line: str) -> Command | None:
    return COMMANDS.get(folded(next(iter(line.split(maxsplit=1)), "")))


def parsed_command(line: str, context: Context) -> ParsedLine:
    words = Words(line)
    command = COMMANDS[words.keyword("a command")]
    try:
        parsed = command.parse(words, context)
    except Incomplete as missing:
        raise Incomplete(f"{missing} For example: {command.example}") from None
    words.finish()
    return parsed
