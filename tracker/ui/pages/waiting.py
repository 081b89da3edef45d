"""Work that may be slow: done at once if it can be, else behind a progress bar. Keys wait their turn."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Generic, TypeVar

from tracker.storage.log import Progress
from tracker.ui.lines import Line
from tracker.ui.page import Handlers, Page, Shell

_Result = TypeVar("_Result")
_UNNOTICED_SECONDS = 0.4


def wait_for(shell: Shell, label: str, work: Callable[[Progress], _Result], then: Callable[[_Result], None]) -> None:
    page = WaitingPage(shell, label, work, then)
    if wait([page.outcome], _UNNOTICED_SECONDS).done:
        then(page.outcome.result())
    else:
        shell.open_page(page)


class WaitingPage(Page, Generic[_Result]):
    def __init__(
        self, shell: Shell, label: str, work: Callable[[Progress], _Result], then: Callable[[_Result], None]
    ) -> None:
        super().__init__(shell)
        self.outcome: Future[_Result] = Future()
        self._label = label
        self._then = then
        self._done = 0.0
        Thread(target=self._work, args=[work], daemon=True).start()

    def _work(self, work: Callable[[Progress], _Result]) -> None:
        try:
            self.outcome.set_result(work(self._advance))
        except Exception as error:
            self.outcome.set_exception(error)

    def _advance(self, done: float) -> None:
        self._done = done

    def handlers(self) -> Handlers:
        return {}

    def tick(self) -> bool:
        if self.outcome.done():
            self.shell.close_page()
            self._then(self.outcome.result())
        return True

    def draw(self, width: int, height: int) -> list[Line]:
        size = min(40, width - 8)
        filled = int(size * self._done)
        bar: Line = [(" " + "■" * filled, "help"), ("·" * (size - filled), "bar"), (f" {self._done:.0%}", "")]
        return self.framed(self._label, "", [[], bar], [], width, height)
