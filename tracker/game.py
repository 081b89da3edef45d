"""The only writer: it decides, saves, and only then moves on."""

from functools import cache
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from tracker.combat import events as ev
from tracker.combat.state import State
from tracker.commands.intents import Answer, Context, Intent, Redo, Rewind, StockBestiary, Undo, WriteFile
from tracker.commands.loading import rules_source
from tracker.commands.parsing import interpret
from tracker.engine.decide import answer, decide
from tracker.rulebook.reading import rules_from
from tracker.storage import disk, folder, save
from tracker.storage.timeline import Step, Timeline
from tracker.text import counted

if TYPE_CHECKING:
    from tracker.prep.bestiary import Bestiary


class Outcome(Struct, frozen=True):
    what: Literal["done", "undone", "redone"]
    step: Step | None = None
    message: str = ""  # For an input that changed a file rather than the game.


def create_save(path: Path, rules: str, options: dict[str, str] | None = None, *, sample: bool = False) -> None:
    source = rules_source(rules)
    settings = [ev.OptionSet(name, value) for name, value in (options or {}).items()]
    save.create(path, "new", [ev.RulesAdopted(rules_from(source).name, source), *settings], sample=sample)


def _open_bestiary() -> "Bestiary":
    from tracker.prep.bestiary import Bestiary  # Not needed at launch.

    return Bestiary(folder.saves_folder() / "bestiary")


class Game:
    def __init__(self, writer: save.Writer, rng: Random | None = None) -> None:
        self.save = writer
        self._rng = rng or Random()
        self._bestiary = cache(_open_bestiary)

    @property
    def timeline(self) -> Timeline:
        return self.save.timeline

    @property
    def state(self) -> State:
        return self.timeline.state

    def context(self, selected: int = 0) -> Context:
        return Context(self.timeline, self._bestiary, selected)

    def play(self, line: str) -> Outcome:
        return self.carry_out(line, interpret(line, self.context()))

    def carry_out(self, line: str, intent: Intent) -> Outcome:
        match intent:
            case Undo():
                return Outcome("undone", self.save.undo())
            case Redo():
                return Outcome("redone", self.save.redo())
            case Rewind():
                return Outcome("done", self.save.rewind(intent.step))
            case WriteFile():
                disk.make_folder(intent.path.parent)
                disk.write_new(intent.path, intent.text.encode())
                return Outcome("done", message=f"Written to {intent.path}.")
            case StockBestiary():
                added = self._bestiary().add(intent.encounter.entrants, intent.encounter.rules)
                return Outcome("done", message=f"Put {counted(added, 'monster')} in the bestiary.")
            case Answer():
                events = answer(self.state, intent.text, self._rng, self.timeline)
            case _:
                events = decide(self.state, intent, self._rng, self.timeline)
        return Outcome("done", self.save.append(line.strip(), events))
