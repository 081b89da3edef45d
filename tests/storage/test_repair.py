import pytest

from tests.storage.games import PLAYED, edit, hit, hp, joins, line_of, on_disk
from tracker.combat import events as ev
from tracker.combat.orders import Next
from tracker.combat.question import Question
from tracker.refusal import Refusal
from tracker.storage.repair import repair
from tracker.storage.save import Save

WITHOUT_HIT_2 = ["new", "pc Odo", "hit 1", "hit 3"]


def record_bytes(path, number):
    return b"\n[[input]]" + path.read_bytes().split(b"\n[[input]]")[number]


def test_records_after_the_damage_are_kept_in_a_new_file(path):
    edit(path, b"hp = 2", b"hp = ")
    damaged = path.read_bytes()
    result = repair(path)
    assert (result.path.name, result.kept, on_disk(result.path)) == ("fight-repaired.toml", 4, WITHOUT_HIT_2)
    [lost] = result.lost
    assert lost.startswith(f"Line {line_of(path, b'number = 4') - 1} (hit 2): it is not valid TOML")
    assert repair(path).path.name == "fight-repaired-2.toml"
    assert path.read_bytes() == damaged


def test_a_damaged_opening_line_spares_the_record_before_it(path):
    edit(path, b"[[input]]\nnumber = 4", b"[[inp\nnumber = 4")
    result = repair(path)
    assert (on_disk(result.path), len(result.lost)) == (WITHOUT_HIT_2, 1)


def test_a_deleted_record_is_reported(path):
    edit(path, record_bytes(path, 4), b"")
    result = repair(path)
    assert on_disk(result.path) == WITHOUT_HIT_2
    assert result.lost == [f"Before line {line_of(path, b'number = 5') - 1}: the file has no input 4."]


def test_a_doubled_record_or_a_damaged_header_loses_nothing(path):
    edit(path, record_bytes(path, 4), record_bytes(path, 4) * 2)
    edit(path, b"format = 1", b"form")
    result = repair(path)
    assert (on_disk(result.path), result.lost) == (PLAYED, [])


def test_what_depends_on_a_lost_record_is_lost_and_moves_are_renumbered(path):
    with Save.for_writing(path) as save:
        save.append("pc Wick", joins(2, "Wick"))
        save.append("hit wick", hit(1, who=2))
        save.undo()
        step = save.append("hit 4", hit(4))
        save.append("hit 5", hit(5))
        save.undo()
        save.redo()
        save.rewind(step.number)
    edit(path, b'"Wick"', b"Wick")
    result = repair(path)
    assert [line.split("(")[1].split(")")[0] for line in result.lost] == ["pc Wick", "hit wick", "undo"]
    with Save.for_writing(result.path) as save:
        assert hp(save) == 4
        save.undo()
        assert hp(save) == 5


def test_a_question_whose_answer_was_lost_is_closed(path):
    with Save.for_writing(path) as save:
        save.append("next", [ev.Asked(Question("roll", "Roll"), Next())])
        save.append("answer 4", [ev.Resumed()])
        save.append("hit 5", hit(5))
    edit(path, b"resumed", b"")
    repaired = Save.for_reading(repair(path).path)
    assert (hp(repaired), repaired.timeline.state.pending) == (5, None)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(b"format = 1", b"format = 2", "Update tracker"), (b"rules-adopted", b"", "holds the rules")],
)
def test_what_cannot_be_repaired_is_refused(path, saves, old, new, cause):
    edit(path, old, new)
    with pytest.raises(Refusal, match=cause):
        repair(path)
    assert list(saves.glob("*.toml")) == [path]
