"""The widget that shows a page. It draws by line, and repaints only the lines that changed."""

from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tracker.text import printable
from tracker.ui.lines import Line


class Canvas(Widget):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {
        "plain", "faint", "strong", "heading", "harm", "wound", "help", "ask", "key", "rule", "bar", "band",
        "selected", "cursor", "party", "gone", "now", "acting", "acting-band", "marked", "special", "past", "prompt",
    }  # fmt: skip

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._styles: dict[str, Style] = {}

    def show(self, lines: list[Line]) -> None:
        old, self.lines = self.lines, lines
        if len(old) != len(lines):
            self.refresh()
        elif changed := [Region(0, y, self.size.width, 1) for y, line in enumerate(lines) if line != old[y]]:
            self.refresh(*changed)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._styles.clear()

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else []
        # The last guard against a terminal escape in anyone's text.
        segments = [Segment(printable(text), self._style(names)) for text, names in line if text]
        return Strip(segments).adjust_cell_length(self.size.width, self._style(""))

    def _style(self, names: str) -> Style:
        if names not in self._styles:
            self._styles[names] = sum(map(self._own_style, names.split()), self.rich_style)
        return self._styles[names]

    def _own_style(self, name: str) -> Style:
        """Blended with the background, but without it unless the class has its own, so that styles can be layered."""
        whole, rules = self.get_component_rich_style(name), self.get_component_styles(name)
        own = Style(
            color=whole.color if rules.has_rule("color") else None,
            bgcolor=whole.bgcolor if rules.has_rule("background") else None,
        )
        return own + rules.text_style
