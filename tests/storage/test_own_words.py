"""House rules from the first release, in a save and as a file, that use words which the program has gained since."""

import shutil
from pathlib import Path

import pytest

from tracker.engine.options import option
from tracker.game import Game
from tracker.rulebook.check import ids
from tracker.rulebook.parse.formulas import KEYWORDS
from tracker.rulebook.stored import rules_from
from tracker.storage.save import Save
from tracker.views.json_state import state_json

RULES = Path(__file__).with_name("format-1-own-words-rules.toml")


@pytest.fixture
def game(tmp_path):
    with Save.for_writing(Path(shutil.copy(RULES.with_name("format-1-own-words.toml"), tmp_path))) as save:
        yield Game(save)


def test_the_save_opens_and_its_question_can_be_answered(game):
    game.play("answer 1")
    ann = state_json(game.state)["combatants"][0]
    assert [wound["id"] for wound in ann["wounds"]] == ["healed", "asleep"]
    assert ann["counters"] == {"xp": 22, "minutes": 3, "move": 2, "ml": 2, "class": 0}


def test_its_option_does_not_set_the_programs(game):
    assert (state_json(game.state)["options"]["reroll"], option(game.state, "order")) == ("yes", "individual")


def test_the_rule_file_loads_and_its_own_words_win(new_game):
    t = new_game("option reroll yes; pc Ann hp 4 xp 7 ml 1 class 2; set ann move 5; hit ann 4; 4; a tally", RULES)
    assert t.has("Ann", "xp", "ml", "class", "move", "morale") == (14, 1, 2, 5, None)
    t.play("hit ann 1; 1; a wait")
    assert (t.has("Ann", "xp", "minutes"), t.wounds("Ann")) == ((19, 4), ["healed"])


def test_stored_rules_are_not_held_to_the_words_that_new_files_are(game, monkeypatch):
    monkeypatch.setattr(ids, "COMMAND_WORDS", (*ids.COMMAND_WORDS, "xp"))
    rules_from.cache_clear()
    assert Save.for_reading(game.save.path).timeline.state == game.state


def test_the_reserved_words_never_grow():
    sizes = [len(words) for words in (ids.PROGRAM_OPTIONS, ids.COMMAND_WORDS, ids.RESERVED)]
    assert (sizes, set(KEYWORDS) - set(ids.RESERVED)) == ([7, 16, 31], set())
