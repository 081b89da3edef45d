"""Every action that has a key, once. The keys, footer, help, config file and the manual's table come from here."""

from typing import Literal

from msgspec import Struct

Screen = Literal["anywhere", "game", "history", "saves", "loading"]


class Action(Struct, frozen=True):
    id: str
    keys: tuple[str, ...]
    screen: Screen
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
    Action("undo", ("ctrl+z",), "game", "Undo, and say what was taken back"),
    Action("redo", ("ctrl+y",), "game", "Redo"),
    Action("recall", ("ctrl+p",), "game", "Recall the previous command"),
    Action("recall-next", ("ctrl+n",), "game", "Recall the next command"),
    Action("help", ("question_mark", "f1"), "game", "Help", typed=True),
    Action("rules", ("f2",), "game", "The rules in force", typed=True),
    Action("sheet", ("ctrl+t", "f3"), "game", "All about the selected combatant", typed=True),
    Action("party", ("f4",), "game", "The whole party, and what is due", typed=True),
    Action("graveyard", ("ctrl+g",), "game", "The dead and retired", typed=True),
    Action("history", ("ctrl+r",), "game", "Step back through the game", typed=True),
    Action("find", ("ctrl+f",), "game", "Search the log", typed=True),
    Action("load", ("ctrl+o",), "game", "Browse for a file to load", typed=True),
    Action("saves", ("ctrl+l",), "game", "The list of saves", typed=True),
    Action("save", ("ctrl+s",), "game", "Nothing: every input is saved as it happens", typed=True),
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
