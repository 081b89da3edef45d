from random import Random

import pytest

import tracker
from tests.storage.games import edit, hit, hp, make
from tracker.combat import events as ev
from tracker.refusal import Refusal
from tracker.storage import cache, log
from tracker.storage.disk import companion
from tracker.storage.record import decode_record
from tracker.storage.save import Save

RECORDS = 122


@pytest.fixture
def path(saves):
    return make(saves / "long.toml", hits=RECORDS - 2)


@pytest.fixture
def parsed(monkeypatch):
    records = []
    monkeypatch.setattr(log, "decode_record", lambda raw: records.append(raw) or decode_record(raw))
    return records


def test_only_what_the_cache_does_not_cover_is_parsed(path, parsed):
    with Save.for_writing(path) as save:
        assert (hp(save), parsed) == (120, [])
        save.append("more", hit(5))
        assert (hp(Save.for_reading(path)), len(parsed)) == (5, 1)


def test_a_long_parse_is_cached_at_once_and_gives_the_same_timeline(path, parsed):
    cached = Save.for_reading(path).timeline.history
    companion(path, cache.SUFFIX).unlink()
    with Save.for_writing(path) as save:
        assert save.timeline.history == cached == Save.for_reading(path).timeline.history
    assert len(parsed) == RECORDS


def test_an_edit_to_the_save_wins_over_the_cache(path):
    edit(path, b"hp = 120", b"hp = 999")
    assert hp(Save.for_reading(path)) == 999
    edit(path, b"damaged", b"tickled")
    with pytest.raises(Refusal, match="tickled"):
        Save.for_reading(path)


def test_a_save_shorter_than_its_cache_wins(path):
    path.write_bytes(path.read_bytes()[:-20])
    assert hp(Save.for_reading(path)) == 119


def test_a_line_added_to_the_last_cached_record_is_still_damage(path):
    path.write_bytes(path.read_bytes() + b"luck = 1\n")
    with pytest.raises(Refusal, match="unknown field `luck`"):
        Save.for_reading(path)


def test_a_damaged_cache_changes_nothing(path):
    rng = Random(1)
    file = companion(path, cache.SUFFIX)
    good, expected = file.read_bytes(), Save.for_reading(path).timeline.history
    for at in [0, 4, *rng.sample(range(len(good)), 15)]:
        for damaged in (good[:at], good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :]):
            file.write_bytes(damaged)
            assert Save.for_reading(path).timeline.history == expected


def test_another_version_does_not_trust_the_cache(path, parsed, monkeypatch):
    monkeypatch.setattr(tracker, "__version__", "99")
    monkeypatch.setattr(cache, "_program", cache._program.__wrapped__)
    assert (hp(Save.for_reading(path)), len(parsed)) == (120, RECORDS)


def test_a_cache_that_cannot_be_written_is_no_error(path):
    companion(path, cache.SUFFIX).unlink()
    companion(path, cache.SUFFIX).mkdir()
    with Save.for_writing(path) as save:
        assert (save.undo().text, save.notices) == ("hit 120", [])


def test_the_saves_folder_shows_only_saves(path, saves):
    assert [each for each in saves.iterdir() if not each.name.startswith(".")] == [path]


def test_a_few_long_records_are_cached_too(saves, parsed):
    path = make(saves / "short.toml")
    with Save.for_writing(path) as save:
        save.append("note", [ev.Noted("A long room. " * 1_800)])
    parsed.clear()
    assert (hp(Save.for_reading(path)), parsed) == (3, [])
