"""Every command, by topic. Parsing, help, completion and the manual's table are all made from this."""

from tracker.commands import adding, blows, edits, loading, mistakes, rooms, settings, sharing, time, turns, wounds
from tracker.commands.command import Command

TOPICS: dict[str, tuple[Command, ...]] = {
    "Setting up": (*adding.COMMANDS, *loading.COMMANDS, *rooms.COMMANDS, *settings.COMMANDS, *sharing.COMMANDS),
    "Turns": turns.COMMANDS,
    "Blows": blows.COMMANDS,
    "Wounds and conditions": wounds.COMMANDS,
    "Between fights": time.COMMANDS,
    "Overruling": edits.COMMANDS,
    "Mistakes": mistakes.COMMANDS,
}
COMMANDS = {command.name: command for commands in TOPICS.values() for command in commands}
