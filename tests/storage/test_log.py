"""Damage is refused with its line, and the file is left alone."""

from random import Random

import pytest

from tests.storage.games import edit, line_of, make
from tracker.combat import events as ev
from tracker.combat.combatant import Wound
from tracker.refusal import Refusal
from tracker.rulebook.library import flattened
from tracker.storage import log
from tracker.storage.repair import repair
from tracker.storage.save import Save

HIT = b'{ event = "damaged", who = 1, amount = 1, hp = 2 }'
LAST_HIT = HIT.replace(b"2", b"3")
RECORD = b"[[input]]\nnumber = 4"
LAST_RECORD = b"[[input]]\nnumber = 5"
TURN = b'{event = "fight-began", title = ""}, {event = "removed", who = 1}, {event = "turn-resumed", who = [1]}'
ASKED = b'{ event = "asked", question = { kind = "roll", text = "", who = 8 }, order = { order = "next" } }'

# What is replaced, by what, what marks the line to be named, and the cause.
DAMAGE = [
    (HIT, HIT[:-9], HIT, "not valid TOML"),
    (HIT, b"\0" * 40, HIT, "not valid TOML"),
    (HIT, b"\xff", HIT, "not UTF-8"),
    (HIT, b"<<<<<<< HEAD", HIT, "not valid TOML"),
    (HIT, HIT.replace(b"damaged", b"tickled"), HIT, "knows no event 'tickled'"),
    (HIT, HIT.replace(b"hp = 2", b"hp = 2, luck = 1"), HIT, "unknown field `luck`.*a later version"),
    (HIT, HIT.replace(b", hp = 2", b""), HIT, "lacks the field `hp`"),
    (HIT, HIT.replace(b"2", b'"two"'), HIT, "expected `int`, got `str` in `hp`"),
    (HIT, HIT.replace(b"2", b"9" * 30), RECORD, "too large"),
    (HIT, HIT.replace(b"2", b"9" * 5_000), RECORD, "too long"),
    (HIT, b"[" * 5_000, RECORD, "deeply nested"),
    (HIT, HIT.replace(b"who = 1", b"who = 7"), RECORD, "not there"),
    (HIT, b'{ event = "round-began", round = 2 }', RECORD, "none is under way"),
    (HIT, TURN, RECORD, "not there"),
    (HIT, b'{ event = "said", text = "Ow", who = 8 }', RECORD, "combatant 8"),
    (HIT, ASKED, RECORD, "combatant 8"),
    (HIT, b'{ event = "wound-taken", who = 1, wound = { key = 2, id = "eye", edition = 1 } }', RECORD, "edition 1"),
    (HIT, b'{ event = "edited", who = 1, table_edition = -1 }', RECORD, "edition -1"),
    (HIT, b'{ event = "rules-kept", edition = { source = "", base = 1 } }', RECORD, "edition 1"),
    (b'"rules-adopted", name = "Test", source', b'"noted", text', b"[[input]]", "no rules"),
    (RECORD, RECORD.replace(b"4", b"5"), RECORD, "input 4 should come here, not input 5"),
    (RECORD, RECORD.replace(b"4", b"3"), RECORD, "input 4 should come here, not input 3"),
    (RECORD, RECORD + b"\nundo = 3", RECORD, "more than one"),
    (b"format = 1", b"format = 1\nowner = 2", b"format", "unknown field `owner`"),
    (b"format = 1", b"", b"format", "lacks the field `format`"),
    (b"format = 1", b"format = 2\nowner = 2", b"format", "format 2.*Update tracker"),
    # A last record that was written to its end was shown to the GM, so it is never taken for a cut.
    (LAST_HIT, LAST_HIT[:-9], LAST_HIT, "not valid TOML"),
    (LAST_HIT, LAST_HIT.replace(b"damaged", b"tickled"), LAST_HIT, "knows no event"),
    (b'"hit 3"', b'"""hit 3', LAST_RECORD, "never finished"),
    (LAST_RECORD, LAST_RECORD[1:], LAST_RECORD, "not valid TOML"),
]


@pytest.mark.parametrize(("old", "new", "place", "cause"), DAMAGE, ids=range(len(DAMAGE)))
def test_damage_is_refused_with_its_line(path, old, new, place, cause):
    line = line_of(path, place)
    edit(path, old, new)
    damaged = path.read_bytes()
    for opener in (Save.for_reading, Save.for_writing, Save.for_writing):
        with pytest.raises(Refusal, match=f"line {line}: .*{cause}"):
            opener(path)
    assert path.read_bytes() == damaged


@pytest.mark.parametrize("move", ["undo = 4", "redo = 5", "rewind = 6", "rewind = -1"])
def test_a_move_that_cannot_be_made_is_damage(path, move):
    with Save.for_writing(path) as save:
        save.undo()
    edit(path, b"undo = 5", move.encode())
    with pytest.raises(Refusal, match=f"damaged at line {line_of(path, b'number = 6') - 1}"):
        Save.for_reading(path)


@pytest.mark.parametrize(
    ("old", "new", "record", "cause"),
    [(b'id = "flesh"', b'id = "itch"', 7, "no wound 'itch'"), (b"[wounds.", b"[", 6, "cannot be read")],
)
def test_a_wound_without_its_rules_is_damage(path, old, new, record, cause):
    with Save.for_writing(path) as save:
        save.append("rules", [ev.RulesAdopted("Real", flattened("die-properly"))])
        save.append("wound", [ev.WoundTaken(1, Wound(2, "flesh", edition=1))])
    edit(path, old, new)
    with pytest.raises(Refusal, match=f"line {line_of(path, b'number = %d' % record) - 1}: .*{cause}"):
        Save.for_reading(path)


def test_mangled_bytes_give_a_save_or_a_refusal_and_any_repair_opens(path):
    rng = Random(1)
    good = path.read_bytes()
    repaired = 0
    for _ in range(300):
        at, source = rng.randrange(len(good)), rng.randrange(len(good))
        patch = rng.choice([b"", rng.randbytes(2), good[source : source + rng.randrange(200)]])
        path.write_bytes(good[:at] + patch + good[at + rng.choice([0, 1, 30]) :])
        try:
            assert Save.for_reading(path).timeline.state.editions
        except Refusal:
            if at > good.index(b"\n[[input]]\nnumber = 2"):
                result = repair(path)
                assert Save.for_reading(result.path).timeline.length == result.kept
                result.path.unlink()
                repaired += 1
    assert repaired > 100


def test_a_long_parse_reports_its_progress(saves, monkeypatch):
    monkeypatch.setattr(log, "_RECORDS_A_REPORT", 5)
    reports = []
    Save.for_reading(make(saves / "long.toml", hits=18), reports.append)
    assert reports == [0.25, 0.5, 0.75, 1]
