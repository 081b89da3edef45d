"""A module's own words, made fit to read in a narrow column."""

import re

# A line that the page broke in mid-sentence.
_BROKEN = re.compile(r"(?<=[^\n.!?:])\n *(?=[a-z(])(?![a-z][.)] )")
_STAT_BLOCK = re.compile(r"\b(?:AC|Armou?r Class)\b.{1,40}\b(?:HD|Hit Dice)\b|\bHD\b.{1,40}\bAC\b")
_WORD = re.compile(r"[^\W\d]{4}")
_PROSE_BEGINS = re.compile(r"(?<=[.\d)]) (?=[A-Z][a-z]* [a-z])")


def paragraphs_of(text: str) -> list[str]:
    return [each for each in _BROKEN.sub(" ", text).splitlines() if each.strip()]


def prose_and_figures(note: str) -> tuple[str, str]:
    """A creature's note without its stat block, which their card has already shown; and that block."""
    prose, figures = [], []
    for paragraph in paragraphs_of(note):
        if found := _STAT_BLOCK.search(paragraph):
            end = _PROSE_BEGINS.search(paragraph, found.end())
            figures.append(paragraph[: end.start() if end else None])
            prose += [paragraph[end.end() :]] if end else []
        else:  # A block often runs on in a line of numbers, such as each one's HP.
            (figures if figures and not _WORD.search(paragraph) else prose).append(paragraph)
    return "\n".join(prose), "\n".join(figures)
