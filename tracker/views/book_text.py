"""A module's own words, made fit to read in a narrow column."""

import re

# A line that the page broke in mid-sentence.
_BROKEN = re.compile(r"(?<=[^\n.!?:])\n *(?=[a-z(])(?![a-z][.)] )")
_STAT_BLOCK = re.compile(r"\b(?:AC|Armou?r Class)\b.{1,40}\b(?:HD|Hit Dice)\b|\bHD\b.{1,40}\bAC\b")


def paragraphs_of(text: str) -> list[str]:
    return [each for each in _BROKEN.sub(" ", text).splitlines() if each.strip()]


def prose_and_figures(note: str) -> tuple[str, str]:
    """A creature's note without its stat block, which their card has already shown; and that block."""
    found = paragraphs_of(note)
    figures = [each for each in found if _STAT_BLOCK.search(each)]
    return "\n".join(each for each in found if each not in figures), "\n".join(figures)
