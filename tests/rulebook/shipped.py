from tracker.rulebook.library import flattened
from tracker.rulebook.stored import rules_from


def shipped(name):
    return rules_from(flattened(name))


def outline(table):
    return {entry.numbers: entry.name for entry in table.entries}
