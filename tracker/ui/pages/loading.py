"""Seeing what a file or a paste holds before it joins the game."""

from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress

from tracker.combat import orders
from tracker.commands.completion import completions
from tracker.commands.file_names import find_file
from tracker.commands.loading import order_for
from tracker.commands.parsed_line import ParsedLine, StockBestiary
from tracker.commands.parsing import interpret
from tracker.commands.words import quoted, split
from tracker.game import Game
from tracker.prep.encounter import Encounter
from tracker.refusal import Refusal
from tracker.text import counted
from tracker.ui.editor import Editor
from tracker.ui.lines import Line, beside, block, choice, fitted, inset, paragraphs, rule, window
from tracker.ui.page import Handlers, Page, Shell
from tracker.views.preview import understood
from tracker.views.sentence import Sentence

CarryOut = Callable[[str, ParsedLine], None]
_LARGEST_PREVIEWED = 100_000


class _LoadingPage(Page):
    def __init__(self, shell: Shell, game: Game, carry_out: CarryOut) -> None:
        super().__init__(shell)
        self._game = game
        self._carry_out = carry_out
        self._as_pcs = False

    @abstractmethod
    def _order(self) -> tuple[str, ParsedLine]:
        """The command as the log will have it, and what it means."""

    def handlers(self) -> Handlers:
        return {"cancel": self.shell.close_page, "enter": self._add, "as-pcs": self._switch, "to-bestiary": self._stock}

    def _add(self) -> None:
        self._carry_out(*self._order())
        self.shell.close_page()

    def _switch(self) -> None:
        self._as_pcs = not self._as_pcs

    def _stock(self) -> None:
        line, order = self._order()
        if not isinstance(order, orders.Add):
            raise Refusal("A save's party cannot go in the bestiary.")
        self._carry_out(line, StockBestiary(Encounter(order.entrants, rules=order.rules)))
        self.shell.close_page()

    def _contents(self) -> list[Sentence]:
        try:
            _, order = self._order()
        except Refusal as refusal:
            return [Sentence(line, "wound") for line in f"✗ {refusal}".splitlines()]
        if isinstance(order, orders.BringParty):
            party = (Sentence(f"• {each.combatant.name}") for each in order.travellers)
            return [Sentence("A save. Its living party:", "strong"), *party, Sentence(order.remarks, "faint")]
        return understood(Encounter(order.entrants, order.title, order.notes)) if isinstance(order, orders.Add) else []

    def _footer(self, width: int) -> Line:
        keys = [("enter", "add them"), ("as-pcs", "as NPCs" if self._as_pcs else "as PCs")]
        return self.footer([*keys, ("to-bestiary", "to the bestiary"), ("cancel", "back")], width)


class PastePage(_LoadingPage):
    def __init__(self, shell: Shell, game: Game, carry_out: CarryOut, text: str) -> None:
        """Refuses text that cannot be read."""
        super().__init__(shell, game, carry_out)
        self._text = text
        self._top = 0
        self._orders: dict[bool, orders.Add] = {}  # As NPCs and as PCs: a long paste is slow to read.
        self._order()
        self._shown = self._contents()

    def _order(self) -> tuple[str, ParsedLine]:
        from tracker.prep.loading import read_pasted  # Not needed at launch.

        if self._as_pcs not in self._orders:
            encounter = read_pasted(self._text, self._as_pcs)
            self._orders[self._as_pcs] = order_for(encounter, self._game.context(), "The paste")
        return "paste", self._orders[self._as_pcs]

    def handlers(self) -> Handlers:
        return super().handlers() | {"up": lambda: self._scroll(-1), "down": lambda: self._scroll(1)}

    def _scroll(self, rows: int) -> None:
        self._top = max(0, min(len(self._shown) - 1, self._top + rows))

    def _switch(self) -> None:
        super()._switch()
        self._shown, self._top = self._contents(), 0

    def draw(self, width: int, height: int) -> list[Line]:
        pasted = self._text.strip().splitlines()
        read = paragraphs(self._shown[self._top : self._top + height], width - 2)
        source = paragraphs((Sentence(line[:2000], "faint") for line in pasted[:height]), width - 2)
        body = [[], *inset(read), [], rule(f"From {counted(len(pasted), 'line')}", width, "faint"), *inset(source)]
        return self.framed("Pasted: this is what was understood", "", body, [self._footer(width)], width, height)


class BrowserPage(_LoadingPage):
    def __init__(self, shell: Shell, game: Game, carry_out: CarryOut) -> None:
        super().__init__(shell, game, carry_out)
        self._filter = Editor()
        self._files: list[str] = []
        self._at = self._top = 0
        self._shown: tuple[object, list[Sentence]] = None, []
        self._list_files()

    @property
    def is_typing(self) -> bool:
        return True

    def handlers(self) -> Handlers:
        moves: Handlers = {"up": lambda: self._move(-1), "down": lambda: self._move(1), "complete": self._descend}
        return super().handlers() | moves

    def type(self, key: str, character: str) -> None:
        self._filter.press(key, character)
        self._list_files()

    def click(self, x: int, y: int) -> None:
        if 0 <= self._top + y - 1 < len(self._files):
            self._at = self._top + y - 1

    def _list_files(self) -> None:
        found = completions(f'load "{self._filter.text}', self._game.context())
        own = self._game.save.path.name
        self._files, self._at = [name for name in (split(line)[-1].text for line in found) if name != own], 0

    @property
    def _chosen(self) -> str:
        return self._files[self._at] if self._files else self._filter.text

    def _move(self, rows: int) -> None:
        self._at = (self._at + rows) % max(1, len(self._files))

    def _descend(self) -> None:
        self._filter.set(self._chosen)
        self._list_files()

    def _add(self) -> None:
        if self._chosen.endswith("/"):
            self._descend()
        else:
            super()._add()

    def _order(self) -> tuple[str, ParsedLine]:
        line = f"load {quoted(self._chosen)}{' pcs' if self._as_pcs else ''}"
        return line, interpret(line, self._game.context())

    def _preview(self) -> list[Sentence]:
        if not self._files or self._chosen.endswith("/"):
            return [Sentence("A folder." if self._files else "No file's name starts like that.", "faint")]
        with suppress(OSError):
            if find_file(self._chosen).stat().st_size > _LARGEST_PREVIEWED:
                return [Sentence("Too large to preview, but it can be loaded.", "faint")]
        return self._contents()

    def draw(self, width: int, height: int) -> list[Line]:
        room, left = height - 3, width // 3
        if self._shown[0] != (self._chosen, self._as_pcs):
            self._shown = (self._chosen, self._as_pcs), self._preview()
        self._top = window(self._top, self._at, self._at, room, len(self._files))
        names = [
            choice(name, left, chosen=at == self._at)
            for at, name in enumerate(self._files[self._top : self._top + room], self._top)
        ]
        preview = block(inset(paragraphs(self._shown[1][:height], width - left - 3)), room, " …")
        prompt = fitted([(" load ", "key"), *self._filter.line(width - 6)], width)
        body = beside(block(names, room), left, preview)
        return self.framed("Load a file", "type a name or a path", body, [prompt, self._footer(width)], width, height)
