"""The disk fails, or another program changes the file, while a save is being played."""

import errno
import os
import shutil

import pytest

from tests.storage.games import PLAYED, edit, failing, hit, hp, on_disk, swap_in, texts
from tracker.refusal import Refusal
from tracker.storage.save import Save

REAL_WRITE = os.write


def fills_up(descriptor, data):
    if len(data) < 60:
        failing(errno.ENOSPC)()
    return REAL_WRITE(descriptor, data[:30])


FAULTS = {
    "read-only": {"open": failing(errno.EROFS)},
    "no permission": {"open": failing(errno.EACCES)},
    "stat": {"stat": failing(errno.EIO)},
    "fstat": {"fstat": failing(errno.EIO)},
    "disk full": {"write": failing(errno.ENOSPC)},
    "partial write": {"write": fills_up},
    "fsync": {"fsync": failing(errno.EIO)},
    "partial write that stays": {"write": fills_up, "ftruncate": failing(errno.EIO)},
    "whole write that stays": {"fsync": failing(errno.EIO), "ftruncate": failing(errno.EIO)},
}


@pytest.fixture
def save(path):
    with Save.for_writing(path) as save:
        yield save


def refused_twice(save, monkeypatch, fault):
    with monkeypatch.context() as patch:
        for name, stand_in in fault.items():
            patch.setattr(os, name, stand_in)
        for attempt in (lambda: save.append("lost", hit(8)), save.undo):
            with pytest.raises(Refusal, match="not played"):
                attempt()
    assert (texts(save), hp(save)) == (PLAYED, 3)


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_play_goes_on_when_a_fault_clears(save, monkeypatch, fault):
    refused_twice(save, monkeypatch, fault)
    if "ftruncate" not in fault:
        assert on_disk(save.path) == PLAYED
    save.append("hit 4", hit(4))
    assert texts(save) == on_disk(save.path) == [*PLAYED, "hit 4"]


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_refused_input_is_not_there_after_closing(save, monkeypatch, fault):
    before = save.path.read_bytes()
    refused_twice(save, monkeypatch, fault)
    save.close()
    assert save.path.read_bytes() == before


def test_the_timeline_waits_for_fsync(save, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda _: seen.append((hp(save), on_disk(save.path)[-1])))
    save.append("hit 4", hit(4))
    assert seen == [(3, "hit 4")]


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let go of a folder with an open lock.")
def test_play_goes_on_when_the_folder_comes_back_and_is_locked_again(save, saves, tmp_path):
    shutil.copytree(saves, tmp_path / "backup")
    shutil.rmtree(saves)
    with pytest.raises(Refusal, match="is gone"):
        save.undo()
    assert (texts(save), saves.exists()) == (PLAYED, False)
    (tmp_path / "backup").rename(saves)
    save.undo()
    assert on_disk(save.path) == PLAYED[:-1]
    with pytest.raises(Refusal, match="already open"):
        Save.for_writing(save.path)


def test_a_deleted_save_is_kept_once(save, saves):
    save.path.unlink()
    for _ in range(2):
        with pytest.raises(Refusal, match=r"is gone.*fight-kept\.toml"):
            save.undo()
    [kept] = saves.glob("*.toml")
    kept.rename(save.path)
    save.undo()
    assert texts(save) == on_disk(save.path) == PLAYED[:-1]


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_a_file_replaced_by_the_same_inputs_just_carries_on(save, saves, newline):
    swap_in(save.path, save.path.read_bytes().replace(b"\n", newline))
    save.append("hit 4", hit(4))
    assert on_disk(save.path) == [*PLAYED, "hit 4"]
    assert list(saves.glob("*.toml")) == [save.path]


@pytest.mark.parametrize("replace", [swap_in, lambda path, data: path.write_bytes(data)], ids=["swapped", "in place"])
def test_an_older_file_is_shown_and_our_version_is_kept(save, saves, replace):
    older = save.path.read_bytes()
    save.append("hit 4", hit(4))
    replace(save.path, older)
    with pytest.raises(Refusal, match=r"Another program changed.*fight-kept\.toml"):
        save.append("lost", hit(8))
    assert texts(save) == PLAYED
    assert on_disk(saves / "fight-kept.toml") == [*PLAYED, "hit 4"]
    save.append("hit 5", hit(5))
    assert on_disk(save.path) == [*PLAYED, "hit 5"]


def test_a_changed_file_of_the_same_size_is_noticed(save):
    swap_in(save.path, save.path.read_bytes().replace(b"hp = 3", b"hp = 7"))
    with pytest.raises(Refusal, match="fight-kept"):
        save.undo()
    assert hp(save) == 7


def test_a_file_that_was_played_further_elsewhere_is_shown(save, saves, tmp_path):
    with Save.for_writing(shutil.copy(save.path, tmp_path / "laptop.toml")) as elsewhere:
        elsewhere.append("hit 4", hit(4))
    swap_in(save.path, elsewhere.path.read_bytes())
    with pytest.raises(Refusal, match="You now see what the file holds"):
        save.undo()
    assert (hp(save), list(saves.glob("*.toml"))) == (4, [save.path])


def test_a_damaged_replacement_is_left_alone_until_it_is_mended(save, saves):
    edit(save.path, b"damaged", b"tickled!")
    damaged = save.path.read_bytes()
    for _ in range(2):
        with pytest.raises(Refusal, match=r"damaged at line.*fight-kept\.toml"):
            save.undo()
    assert (save.path.read_bytes(), on_disk(saves / "fight-kept.toml")) == (damaged, PLAYED)
    edit(save.path, b"tickled!", b"damaged")
    assert save.undo().text == "hit 3"


def test_our_version_is_not_dropped_while_it_cannot_be_kept(save, saves, monkeypatch):
    swap_in(save.path, save.path.read_bytes()[:-20])
    refused_twice(save, monkeypatch, FAULTS["disk full"])
    with pytest.raises(Refusal, match="fight-kept"):
        save.undo()
    assert (texts(save), on_disk(saves / "fight-kept.toml")) == (PLAYED[:-1], PLAYED)


@pytest.mark.skipif(os.name == "nt", reason="Windows does not replace an open file.")
@pytest.mark.parametrize("step", ["open", "write", "fsync"])
def test_a_file_replaced_in_the_middle_of_a_write_does_not_swallow_the_input(save, monkeypatch, step):
    real = getattr(os, step)

    def after_a_swap(*arguments):
        swap_in(save.path, save.path.read_bytes())
        return real(*arguments)

    with monkeypatch.context() as patch, pytest.raises(Refusal, match="just now"):
        patch.setattr(os, step, after_a_swap)
        save.append("lost", hit(8))
    save.append("hit 4", hit(4))
    assert texts(save) == on_disk(save.path) == [*PLAYED, "hit 4"]


def test_inputs_that_the_file_lost_after_the_last_one_are_kept_on_closing(save, saves):
    older = save.path.read_bytes()
    save.append("hit 4", hit(4))
    swap_in(save.path, older)
    save.close()
    assert "fight-kept.toml" in save.notices[-1]
    assert (on_disk(save.path), on_disk(saves / "fight-kept.toml")) == (PLAYED, [*PLAYED, "hit 4"])
