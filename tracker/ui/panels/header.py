"""The top line: the round, who acts and who is next."""

from rich.cells import cell_len

from tracker.ui.lines import Line, apart, width_of
from tracker.views.initiative_list import Headline


def header(headline: Headline, asides: list[str], width: int) -> Line:
    """The asides go at the right, as many as fit."""
    left: Line = [(f" {headline.title}", "strong")]
    if headline.now:
        left += [(" ", ""), (f" ▶ {headline.now} ", "acting")]
    if headline.coming:
        left.append((f"{'' if headline.now else ' '} › next {headline.coming}", ""))
    while asides and cell_len(" · ".join(asides)) + 3 > width - width_of(left):
        asides = asides[:-1]
    return apart(left, [(f"{' · '.join(asides)} ", "faint")], width, "band")
