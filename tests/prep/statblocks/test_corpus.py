"""Invented monsters in published formats, model-labelled.

A case is `=== title`, the text, and a line for each monster in it:

    --> name | count | hit dice | HP | AC | morale | attacks | attack bonus | save

Empty cells at the end may be left off. `--> refused: WORDS` stands for a refusal that holds those words.
"""

import pytest

from tests.prep.statblocks.cases import CASES, figures
from tracker.prep.loading import read_paste
from tracker.refusal import Refusal

READABLE = [case for case in CASES if not case.refusal]


@pytest.mark.parametrize("case", READABLE, ids=str)
def test_the_figures_are_read(case):
    assert figures(read_paste(case.text)) == case.expected


@pytest.mark.parametrize("case", [case for case in CASES if case.refusal], ids=str)
def test_what_is_uncertain_is_refused(case):
    with pytest.raises(Refusal) as refusal:
        read_paste(case.text).whole()
    assert case.refusal in str(refusal.value)


@pytest.mark.parametrize(
    "resaved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(", ", ",  ").replace("\n", "  \n"),
        lambda text: "\n\n" + "\n".join(f"> {line}" for line in text.split("\n")) + "\n\n",
    ],
    ids=["crlf", "cr", "bom", "no-break spaces", "extra spaces", "quoted"],
)
def test_the_way_it_was_saved_changes_nothing(resaved):
    cases = [case for case in READABLE if "front matter" not in case.title]  # That must be the first line.
    assert {str(case): figures(read_paste(resaved(case.text))) for case in cases} == {
        str(case): case.expected for case in cases
    }
