"""Through a real pty, where keys can arrive in bursts and the process can be killed."""

import sys
from pathlib import Path

import pytest

from tests.terminal import TRACKER, Terminal
from tests.ui.driver import REFERENCE
from tracker.storage.save import Save
from tracker.views.json_state import state_json

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")

FIGHT_KEYS = (Path(__file__).parents[1] / "reference-fight.keys").read_bytes()
SETUP_KEYS = "pc Brenna 24 15\rpc Odo 9 11\rpc Wick 11 7\rpc Sela 10 4\rnpc Goblin x6 5 12\rnpc Ogre 22 8\rstart\r"


@pytest.fixture
def save(new_game):
    def closed(script="", **options):
        made = new_game(script, **options)
        made.close()
        return made.path

    return closed


def opened(path, **options):
    terminal = Terminal([*TRACKER, "open", str(path)], **options)
    terminal.wait_for("❯")
    return terminal


def on_disk(path):
    return state_json(Save.for_reading(path).timeline.state)


def hp(path):
    return {who["name"]: who["hp"] for who in on_disk(path)["combatants"]}


def test_the_reference_fight_takes_at_most_75_keys(save):
    path = save(REFERENCE)
    with opened(path) as terminal:
        terminal.send(FIGHT_KEYS)
        terminal.wait_for("Round 3  ▶ Brenna", "poisoned 1")
    assert len(FIGHT_KEYS) <= 75
    goblins = {f"Goblin {number}": left for number, left in enumerate([1, 2, 2, 2, 3, 4], 1)}
    assert hp(path) == {"Brenna": 10, "Odo": 8, "Wick": 7, "Sela": 4, "Ogre": 3} | goblins


def test_its_set_up_takes_at_most_130_keys_even_if_typed_before_the_app_is_up(save):
    path = save()
    with Terminal([*TRACKER, "open", str(path)]) as terminal:
        terminal.send(SETUP_KEYS)
        terminal.wait_for("Round 1  ▶ Brenna")
    assert len(SETUP_KEYS) <= 130
    figures = ("name", "tag", "hp", "init")
    typed, reference = (
        [[who[key] for key in figures] for who in on_disk(each)["combatants"]] for each in (path, save(REFERENCE))
    )
    assert typed == reference


def test_keys_typed_ahead_keep_their_order_through_questions_pages_undo_and_quit(save):
    path = save("pc Odo con 3; npc Ogre hp 500")
    burst = "g1\r" * 100 + "\x1a" * 10 + "o4\r2\rl\r" + "?g2\r" + "\x12\x1b[D\r" + "g3\r" * 20 + "\x11"
    with opened(path) as terminal:
        terminal.send(burst)
        assert terminal.quit() == 0
    assert hp(path) == {"Odo": 0, "Ogre": 500 - 90 - 2 - 60}
    assert on_disk(path)["combatants"][0]["wounds"][0]["name"] == "Left arm out"


@pytest.mark.parametrize(
    ("rules", "answer", "wound"), [("die-properly", "1", "staggered"), ("deadly-consequences", "1", "knocked out")]
)
def test_a_question_outlives_a_kill(save, rules, answer, wound):
    path = save("pc Odo hp 3", rules=rules)
    with opened(path) as terminal:
        terminal.send("o5\r")
        terminal.wait_for("to have it rolled")
    with opened(path) as terminal:
        terminal.wait_for("to have it rolled")
        terminal.send(f"{answer}\r")
        terminal.wait_for(wound)
        terminal.send("\x1a\x1a")
        terminal.wait_for("3/3")


def test_a_second_writer_is_refused_while_a_watcher_follows(save):
    path = save("pc Odo hp 9 init 9; npc Orc hp 77 init 3; npc Spy hp 5 init 1 hidden; start")
    with opened(path) as gm, Terminal([*TRACKER, "watch", str(path)]) as players:
        with Terminal([*TRACKER, "open", str(path)], size=(200, 24)) as second:
            second.wait_for("tracker: ", path.name)
            assert second.process.wait() == 1
        players.wait_for("9/9", "unhurt")
        gm.send("o2\rhit orc 50\rhit spy 1\r")
        players.wait_for("7/9", "badly hurt")
        assert not {"Spy", "77", "27", "50"} & set(players.text.replace("/", " ").split())


def test_a_paste_never_runs_as_commands(save):
    path = save("pc Odo hp 9")
    with opened(path) as terminal:
        terminal.send("\x1b[200~kill odo\rremove odo\r\x1b[201~")
        terminal.wait_for("✗")
        terminal.send("\x1b[200~Bog Imp: AC 7, HD 1 (4hp), ML 6\r\x1b[201~")
        terminal.wait_for("what was understood", "morale 6")
        terminal.send("\r")
        terminal.wait_for("4/4")
    assert hp(path) == {"Odo": 9, "Bog Imp": 4}


def test_the_demo_survives_resizing_and_can_be_played_again():
    for _ in range(2):
        with Terminal([*TRACKER, "demo"]) as terminal:
            terminal.wait_for("19/24")
            for size in [(20, 5), (1, 1), (200, 60)]:
                terminal.resize(size)
                terminal.show(terminal.read(0.2))
            terminal.send("b4\r")
            terminal.wait_for("15/24")
            assert terminal.quit() == 0


def test_alt_keys_edit_the_line_and_do_not_erase_it(save):
    path = save("pc Odo hp 30")
    with opened(path) as terminal:
        for keys, shown in [("hit odo 2", "odo 2"), ("\x1b\x7f3", "odo 3"), ("\x1b\x1b[D1", "odo 13"), ("\r", "17/30")]:
            terminal.send(keys)
            terminal.wait_for(shown)


def test_a_save_that_does_not_open_gives_its_reason_and_no_screen(save):
    path = save("pc Odo hp 9; hit odo 1")
    path.write_bytes(path.read_bytes().replace(b'"joined"', b'"jioned"'))
    with Terminal([*TRACKER, "open", str(path)], size=(400, 24)) as terminal:
        terminal.wait_for("is damaged at line")
        assert terminal.process.wait() == 1
