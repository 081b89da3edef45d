"""Every action that has a key, once. The keys, footer, help, config file and the manual's table come from here."""

from typing import Literal

from msgspec import Struct

Scope = Literal["anywhere", "table", "history", "saves", "loading"]


class Action(Struct, frozen=True):
    id: str
    keys: tuple[str, ...]
    scope: Scope
    summary: str
    typed: bool = False  # Its id also works as a command.


ACTIONS = (
    Action("enter", ("enter",), "anywhere", "Run the line; when it is empty, pass the turn or apply attacks"),
    Action("cancel", ("escape",), "anywhere", "Clear the line, or go back"),
    Action("up", ("up",), "anywhere", "Select the row above; with text typed, recall a command that starts so"),
    Action("down", ("down",), "anywhere", "Select the row below"),
    Action("page-up", ("pageup",), "anywhere", "Scroll the log, or the page, back"),
    Action("page-down", ("pagedown",), "anywhere", "Scroll it forward"),
    Action("complete", ("tab",), "anywhere", "Complete the word; on an empty line, roll the open question"),
    Action("quit", ("ctrl+q", "ctrl+c"), "anywhere", "Leave; everything is already saved", typed=True),
    Action("undo", ("ctrl+z",), "table", "Undo, and say what was taken back"),
    Action("redo", ("ctrl+y",), "table", "Redo"),
    Action("recall", ("ctrl+p",), "table", "Recall the previous command"),
    Action("recall-next", ("ctrl+n",), "table", "Recall the next command"),
    Action("help", ("question_mark", "f1"), "table", "Help", typed=True),
    Action("rules", ("f2",), "table", "The rules in force", typed=True),
    Action("sheet", ("ctrl+t", "f3"), "table", "All about the selected combatant", typed=True),
    Action("party", ("f4",), "table", "The whole party, and what is due", typed=True),
    Action("graveyard", ("ctrl+g",), "table", "The dead and retired", typed=True),
    Action("history", ("ctrl+r",), "table", "Step back through the game", typed=True),
    Action("find", ("ctrl+f",), "table", "Search the log", typed=True),
    Action("load", ("ctrl+o",), "table", "Browse for a file to load", typed=True),
    Action("saves", ("ctrl+l",), "table", "The list of saves", typed=True),
    Action("save", ("ctrl+s",), "table", "Nothing: every input is saved as it happens", typed=True),
    Action("step-back", ("left",), "history", "One step back"),
    Action("step-on", ("right",), "history", "One step on"),
    Action("search", ("slash", "ctrl+f"), "history", "Search the log"),
    Action("search-on", ("n",), "history", "The next older match"),
    Action("rewind", ("r",), "history", "Rewind to this step"),
    Action("strike", ("s",), "history", "Strike this step's hit"),
    Action("new", ("n",), "saves", "Start a save"),
    Action("rename", ("r",), "saves", "Rename the save"),
    Action("copy", ("c",), "saves", "Copy the save"),
    Action("demo", ("d",), "saves", "Try the demo"),
    Action("as-pcs", ("ctrl+p",), "loading", "Read them as PCs, or as NPCs again"),
    Action("to-bestiary", ("ctrl+t",), "loading", "Put them in the bestiary"),
)
TYPED = {action.id: action.summary for action in ACTIONS if action.typed}

_LABELS = {
    "question_mark": "?", "slash": "/", "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn",
    "up": "↑", "down": "↓", "left": "←", "right": "→",
}  # fmt: skip


def key_label(key: str) -> str:
    if key.startswith("ctrl+") and len(key) == len("ctrl+z"):
        return f"^{key[-1].upper()}"
    return _LABELS.get(key, key if len(key) == 1 else key.title())


class Keymap:
    def __init__(self, changed: dict[str, tuple[str, ...]] | None = None) -> None:
        self.keys = {action.id: action.keys for action in ACTIONS} | (changed or {})

    def actions_for(self, key: str) -> list[str]:
        return [action for action, keys in self.keys.items() if key in keys]

    def label(self, action: str) -> str:
        return key_label(self.keys[action][0])

    def ways_to(self, action: Action) -> str:
        keys = ", ".join(map(key_label, self.keys[action.id]))
        return f"{keys}, {action.id}" if action.typed else keys
