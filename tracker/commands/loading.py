"""The commands that read and write GMs' files. Their readers are imported on first use, to keep launch quick."""

from pathlib import Path

from tracker.combat import orders
from tracker.combat.editions import sources
from tracker.commands import copy_combatants
from tracker.commands.command import Command
from tracker.commands.file_names import as_path, find_file
from tracker.commands.parsed_line import Context, StockBestiary, WriteFile
from tracker.commands.words import Words
from tracker.files import read_text
from tracker.prep.encounter import Encounter
from tracker.refusal import Refusal
from tracker.storage import folder
from tracker.storage.save import Save
from tracker.text import printable


def _file_and_pcs(words: Words) -> tuple[Path, bool]:
    pcs = len(words.left) > 1 and words.left[-1].raw.lower() == "pcs"
    named = words.left[:-1] if pcs else words.left
    typed = " ".join(word.text for word in named) or words.text("a file")
    words.left = []
    return find_file(typed), pcs


def load(words: Words, context: Context) -> orders.Add | orders.BringParty:
    from tracker.prep.loading import read_file

    path, pcs = _file_and_pcs(words)
    if not folder.is_save(path):
        encounter = read_file(path, pcs)
        return order_for(encounter, context, path.name, read_text(path) if encounter.rules else "")
    with Save.for_reading(path) as other:
        return copy_combatants.party_of(other.timeline.state, context.state, printable(path.stem))


def order_for(encounter: Encounter, context: Context, origin: str, origin_text: str = "") -> orders.Add:
    if encounter.rules:
        from tracker.rulebook.library import checked_patch

        checked_patch(sources(context.state, context.state.edition), encounter.rules, origin, origin_text)
    return orders.Add(encounter.entrants, encounter.title, encounter.notes, encounter.rules, from_file=True)


def again(words: Words, context: Context) -> orders.Add:
    return order_for(_foes(words, context), context, "That fight")


def write(words: Words, context: Context) -> WriteFile:
    from tracker.prep.encounter_file import written
    from tracker.rulebook.compose.patches import house_rule_file

    rules = len(words.left) > 1 and words.accept("rules")
    path = as_path(words.text("a file"))
    if not path.name:
        raise Refusal("Give the file a name.")
    if path.suffix.lower() != ".toml":
        bare = len(path.parts) == 1 and not rules
        path = (folder.saves_folder() / "encounters" if bare else path.parent) / f"{path.name}.toml"
    if rules:
        base, *patches = sources(context.state, context.state.edition)
        return WriteFile(path, house_rule_file(base, patches))
    return WriteFile(path, written(_foes(words, context)))


def _foes(words: Words, context: Context) -> Encounter:
    state = context.state
    if words:
        return copy_combatants.foes_of(
            copy_combatants.fight_as_it_began(context.timeline, words.number("a fight's number", 1))
        )
    if state.fights and not any(not who.stays for who in state.combatants.values()):
        return copy_combatants.foes_of(copy_combatants.fight_as_it_began(context.timeline, state.fights))
    return copy_combatants.foes_of(state)


def bestiary(words: Words, context: Context) -> StockBestiary:
    from tracker.prep.loading import read_file

    return StockBestiary(read_file(find_file(words.rest("a file"))))


COMMANDS = (
    Command("load FILE [pcs]", "load ambush.toml",
            "Add an encounter, a spreadsheet, stat blocks or another save's party", load),
    Command("again [FIGHT]", "again 1", "Add the present foes, or a past fight's, fresh", again),
    Command("write [rules] FILE [FIGHT]", "write ford", "Write the foes, or the rules, to a file", write),
    Command("bestiary FILE", "bestiary monsters.csv", "Put a file's monsters in your bestiary", bestiary),
)  # fmt: skip
