"""The manual's examples are run, and do what it says. Each begins with a comment that names its file."""

import re
from pathlib import Path

import pytest

from tests.rulebook.shipped import outline, shipped
from tracker.prep.encounter_file import read_encounter
from tracker.refusal import Refusal
from tracker.rulebook.check.ids import COMMAND_WORDS, PROGRAM_OPTIONS, RESERVED
from tracker.rulebook.describe.rules import describe
from tracker.rulebook.library import checked_patch, flattened, shipped_names
from tracker.rulebook.model import BOTH_PARTS, MODIFIERS, PAIRED_PARTS, SINGLE_PARTS
from tracker.rulebook.parse.formulas import parse_formula
from tracker.rulebook.parse.rule_set import FILE_KEYS
from tracker.rulebook.parse.steps import STEP_KEYS
from tracker.rulebook.parse.tables import ENTRY_KEYS, TABLE_KEYS
from tracker.rulebook.parse.wounds import WOUND_KEYS
from tracker.rulebook.stored import rules_from

DOCS = Path(__file__).parents[2] / "docs"
TUTORIAL, REFERENCE = ((DOCS / page).read_text("utf-8") for page in ("house-rules.md", "rule-language.md"))
BLOCKS = re.findall(r"```toml\n(.*?)```\n(?:\n```text\n(.*?)\n```)?", TUTORIAL + REFERENCE, re.DOTALL)
EXAMPLES = {text.split()[1]: (text, report) for text, report in BLOCKS}


@pytest.fixture
def example(write):
    return lambda name: rules_from(flattened(write(EXAMPLES[name][0], name)))


def test_no_two_examples_share_a_name():
    assert len(EXAMPLES) == (TUTORIAL + REFERENCE).count("```toml")


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(example, name):
    text, report = EXAMPLES[name]
    if report:
        with pytest.raises(Refusal) as refusal:
            example(name)
        assert str(refusal.value) == report
    elif "[[npc]]" in text:
        encounter = read_encounter(text, name)
        for base in map(flattened, shipped_names()):
            checked_patch((base,), encounter.rules, name, text)
            assert encounter.entrants[0].table in rules_from(base, encounter.rules).tables
    else:
        assert describe(example(name))[0].title.lower() == name.removesuffix(".toml")


def test_the_seventh_consequence(example):
    assert outline(example("teeth.toml").tables["risky"])["7"] == "Toothless (+1 DD)"


def test_the_moved_band(example):
    bands = {"1-4": "Flesh wound", "5": "Serious injury", "6+": "Mortal blow"}
    assert outline(example("gentler.toml").tables["severity"]) == bands


def test_the_changed_wound(example):
    wound = example("quick-arms.toml").wounds["arm-out"]
    assert (wound.lasts.length, wound.cure) == (parse_formula("3"), "one")


def test_the_borrowed_npcs(example):
    rules = example("mixed.toml")
    assert rules.tables["npc"] == shipped("die-properly").tables["npc"]
    assert "fight-ends" in rules.npcs
    assert "before-hit" not in {**rules.everyone, **rules.npcs}


def test_the_reference_has_every_word_of_the_language():
    documented = set(re.findall(r"[a-z][a-z0-]*", " ".join(re.findall(r"`([^`\n]+)`", REFERENCE))))
    keys = {*FILE_KEYS, *STEP_KEYS, *TABLE_KEYS, *ENTRY_KEYS, *WOUND_KEYS}
    words = {*RESERVED, *COMMAND_WORDS, *PROGRAM_OPTIONS, *MODIFIERS, *PAIRED_PARTS, *BOTH_PARTS, *SINGLE_PARTS}
    assert (keys | words) - documented == set()
