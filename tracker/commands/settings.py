"""The command that changes a save's options and rules."""

from tracker.combat import orders
from tracker.commands.command import Command
from tracker.commands.file_names import find_file
from tracker.commands.parsed_line import Context
from tracker.commands.words import Words
from tracker.engine.options import choices
from tracker.text import listed


def option(words: Words, context: Context) -> orders.SetOption | orders.AdoptRules:
    name = words.keyword(f"an option: {listed([*choices(context.state), 'rules'], 'or')}")
    if name == "rules":
        return orders.AdoptRules(rules_source(words.rest("a rule set or a file")))
    return orders.SetOption(name, words.keyword(listed(choices(context.state).get(name, ["a value"]), "or")))


COMMANDS = (
    Command("option OPTION VALUE", "option order side", "Change a setting of this save", option),
)  # fmt: skip


def rules_source(name_or_file: str) -> str:
    from tracker.rulebook.library import flattened

    return flattened(str(find_file(name_or_file)) if name_or_file.lower().endswith(".toml") else name_or_file)
