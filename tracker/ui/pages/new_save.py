"""Starting a save: its name, its rule set, and how severity is counted."""

from collections.abc import Callable
from pathlib import Path

from tracker.game import create_save
from tracker.refusal import Refusal
from tracker.rulebook.formula import Name
from tracker.rulebook.library import flattened, shipped_names
from tracker.rulebook.stored import rules_from
from tracker.storage import folder
from tracker.ui.editor import Editor
from tracker.ui.lines import Line, fitted, inset, wrapped
from tracker.ui.page import Handlers, Page, Shell

_SEVERITIES = {
    "whole": ("The whole hit", "As the rules are written: 5 damage with 2 HP left has severity 5."),
    "excess": ("Only the excess", "Gentler, and common at many tables: 5 damage with 2 HP left has severity 3."),
}
_NAME, _RULES, _SEVERITY = range(3)


class NewSavePage(Page):
    def __init__(self, shell: Shell, then_open: Callable[[Path], None]) -> None:
        super().__init__(shell)
        self._then_open = then_open
        self._rules = {name: rules_from(flattened(name)) for name in shipped_names()}
        self._name = Editor()
        self._usual = folder.free_name("campaign")
        self._field = _NAME
        self._chosen = {_RULES: 0, _SEVERITY: 0}

    @property
    def is_typing(self) -> bool:
        return self._field == _NAME

    def handlers(self) -> Handlers:
        moves: Handlers = {"up": lambda: self._move(-1), "down": lambda: self._move(1)}
        return moves | {"enter": self._go_on, "complete": self._go_on, "cancel": self._go_back}

    def type(self, key: str, character: str) -> None:
        if self.is_typing:
            self._name.press(key, character)

    def _options(self, field: int) -> list[tuple[str, str]]:
        if field == _RULES:
            return [(rules.name, rules.about) for rules in self._rules.values()]
        tables = list(self._rules.values())[self._chosen[_RULES]].tables.values()
        return list(_SEVERITIES.values()) if any(table.by == Name("severity") for table in tables) else []

    def _move(self, rows: int) -> None:
        if self._field != _NAME:
            self._chosen[self._field] = (self._chosen[self._field] + rows) % len(self._options(self._field))

    def _go_back(self) -> None:
        if self._field == _NAME:
            self.shell.close_page()
        self._field -= 1

    def _go_on(self) -> None:
        path = folder.locate(self._name.text.strip()) if self._name.text.strip() else self._usual
        if path.exists():
            raise Refusal(f"There is already a save called {path.stem}.")
        if self._field == _NAME or (self._field == _RULES and self._options(_SEVERITY)):
            self._field += 1
            return
        options = {"severity": list(_SEVERITIES)[self._chosen[_SEVERITY]]} if self._field == _SEVERITY else {}
        create_save(path, list(self._rules)[self._chosen[_RULES]], options)
        self._then_open(path)

    def draw(self, width: int, height: int) -> list[Line]:
        typed = self._name.line(width - 20) if self.is_typing else [(self._name.text, "")]
        body: list[Line] = [
            [],
            self._title("Name", _NAME),
            [("   ", ""), *typed, ("" if self._name.text else self._usual.stem, "faint")],
        ]
        for field, title in ((_RULES, "Rules"), (_SEVERITY, "A hit's severity")):
            options = self._options(field)
            body += [[], self._title(title, field)] if options else []
            for at, (name, _) in enumerate(options):
                chosen = at == self._chosen[field]
                line = [(f"   {'(•)' if chosen else '( )'} {name}", "")]
                body.append(fitted(line, min(width, 44), ("selected" if chosen and field == self._field else "")))
        if self._field != _NAME:
            about = self._options(self._field)[self._chosen[self._field]][1]
            body += [[], *inset(wrapped(about, min(width - 2, 78), "faint", hang=0))]
        footer = self.footer([("enter", "go on"), ("down", "choose"), ("cancel", "back")], width)
        return self.framed("A new save", "these can be changed later", body, [footer], width, height)

    def _title(self, text: str, field: int) -> Line:
        return [(" ▶ " if field == self._field else "   ", "now"), (text, "heading")]
