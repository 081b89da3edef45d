"""The Textual shell: it hands all input to the top page, in order, and draws that page."""

import gc
from collections import deque
from collections.abc import Callable
from pathlib import Path
from threading import Timer

from textual import events
from textual.app import App, ComposeResult

from tracker.faults import report
from tracker.refusal import Refusal
from tracker.ui.canvas import Canvas
from tracker.ui.config import Config
from tracker.ui.lines import Line, block, wrapped
from tracker.ui.page import Page, Shell
from tracker.ui.pages.reading import ReadingPage
from tracker.ui.pages.waiting import WaitingPage
from tracker.views.sentence import Sentence

_TICK_SECONDS = 0.15
_SMALLEST = (30, 8)


class TrackerApp(App[None], inherit_bindings=False):
    CSS_PATH = Path(__file__).with_name("tracker.tcss")
    ENABLE_COMMAND_PALETTE = False
    TITLE = "Wound Tracker"

    def __init__(self, first_page: Callable[[Shell], Page], config: Config) -> None:
        super().__init__()
        self.keymap = config.keymap
        self.theme = config.theme or self.theme
        self.parting_words: list[str] = []
        self.canvas = Canvas()
        self.pages: list[Page] = []
        self._inputs: deque[events.Event] = deque()
        self._stale = True
        self._background: Timer | None = None
        self.open_page(first_page(self))

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self.tick)
        gc.freeze()  # What start-up built lives on, and scanning it would stall a key now and then.

    def on_unmount(self) -> None:
        self._close_pages()

    def open_page(self, page: Page) -> None:
        self.pages.append(page)
        page.opened()

    def close_page(self) -> None:
        if len(self.pages) > 1:
            self.pages.pop().close()

    def start_over(self, page: Page) -> None:
        self._close_pages()
        self.open_page(page)

    def list_saves(self, leaving: Path) -> None:
        from tracker.ui.pages.saves import SavesPage  # Not needed to open one save.

        self.start_over(SavesPage(self, leaving))

    def retype(self, key: str, character: str) -> None:
        self._inputs.appendleft(events.Key(key, character or None))

    def in_background(self, work: Callable[[], object], delay: float = 0) -> None:
        def run() -> None:
            work()
            self.call_later(self.tick, force=True)

        if self._background:
            self._background.cancel()
        self._background = Timer(delay, run)
        self._background.daemon = True
        self._background.start()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste):
            self.take(event)
        else:
            self._stale |= isinstance(event, events.Resize)
            await super().on_event(event)

    def on_idle(self) -> None:
        """Drawing waits for a pause in the input, so that a burst of keys costs one frame."""
        if self._stale and self.pages:
            self._stale = False
            self.canvas.show(self._drawn(*self.size))

    def tick(self, force: bool = False) -> None:
        def look(page: Page) -> None:
            self._stale |= page.tick() or force

        if self.pages:
            self._guarded(look)
            self._take_inputs()
            self.check_idle()

    @property
    def is_waiting(self) -> bool:
        return bool(self.pages) and isinstance(self.pages[-1], WaitingPage)

    def take(self, event: events.Event) -> None:
        self._inputs.append(event)
        self._take_inputs()

    def _take_inputs(self) -> None:
        while self._inputs and self.pages and not self.is_waiting:
            self._guarded(lambda page: self._deliver(page, self._inputs.popleft()))

    def _deliver(self, page: Page, event: events.Event) -> None:
        if isinstance(event, events.MouseMove | events.MouseUp):
            return
        self._stale, page.message = True, None
        match event:
            case events.Key() if "quit" in self.keymap.actions_for(event.key):
                self.leave()
            case events.Key(key="ctrl+j"):  # Enter, typed before the terminal was ours.
                self.retype("enter", "")
            case events.Key() if event.key.startswith("alt+"):
                # Esc and then a key, typed quickly, arrive as one.
                key = event.key.removeprefix("alt+")
                character = key[-1].upper() if key[:-1] == "shift+" else key if len(key) == 1 else ""
                self.retype(key, character)
                self.retype("escape", "")
            case events.Key():
                page.press(event.key, event.character or "" if event.is_printable else "")
            case events.Paste():
                page.paste(event.text)
            case events.MouseDown():
                page.click(event.x, event.y)
            case events.MouseScrollUp() | events.MouseScrollDown():
                page.scroll(event.x, event.y, 1 if isinstance(event, events.MouseScrollDown) else -1)

    def leave(self) -> None:
        self._close_pages()
        self.exit()

    def _close_pages(self) -> None:
        while self.pages:
            self.pages.pop().close()

    def _guarded(self, action: Callable[[Page], None]) -> None:
        """A slip or a bug becomes a message, and play goes on."""
        try:
            action(self.pages[-1])
            return
        except Refusal as refusal:
            problem = str(refusal)
        except Exception as error:
            problem = report(error)
        self._stale = True
        if "\n" in problem:
            self.open_page(ReadingPage.of(self, "That did not work", [Sentence(line) for line in problem.splitlines()]))
        elif self.pages:
            self.pages[-1].message = Sentence(problem, "wound")

    def _drawn(self, width: int, height: int) -> list[Line]:
        if width < _SMALLEST[0] or height < _SMALLEST[1]:
            return block(wrapped("Enlarge the window.", max(2, width), hang=0), height)
        try:
            return block(self.pages[-1].draw(width, height), height)
        except Exception as error:
            return block(wrapped(f"{report(error)} Commands and undo still work.", width, "wound"), height)
