from pathlib import Path

import platformdirs
import pytest

from tests.storage.games import PLAYED, make, on_disk
from tracker.refusal import Refusal
from tracker.storage.folder import copy, list_saves, move_home, rename
from tracker.storage.places import free_name, kept_file, locate, saves_folder
from tracker.storage.save import Save


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The user's data folder, for a GM who has not set TRACKER_SAVES and works in a folder that has ./saves."""
    monkeypatch.delenv("TRACKER_SAVES")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, appauthor: tmp_path / "data" / name)
    make(Path("saves/old.toml"))
    return tmp_path / "data" / "wound-tracker" / "saves"


def test_a_new_save_is_found_from_any_folder(home, tmp_path, monkeypatch):
    assert make(locate("tuesday")) == home / "tuesday.toml"
    monkeypatch.chdir(tmp_path / "data")
    assert (saves_folder(), on_disk(locate("Tuesday"))) == (home, PLAYED)


def test_the_home_can_be_chosen(home, monkeypatch):
    monkeypatch.setenv("TRACKER_SAVES", "~/games")
    assert locate("tuesday") == Path.home() / "games" / "tuesday.toml"


def test_a_save_in_the_local_folder_is_listed_and_opens_where_it_is(home):
    make(locate("new"))
    assert {listing.path for listing in list_saves()} == {Path("saves/old.toml"), home / "new.toml"}
    assert locate("old") == Path("saves/old.toml")


def test_no_twin_is_made_of_a_save_in_either_folder(home):
    new = make(locate("new"))
    for twin in (lambda: make(locate("OLD")), lambda: copy(new, "old"), lambda: rename(locate("old"), "new")):
        with pytest.raises(Refusal, match="already exists"):
            twin()
    assert free_name("old") == home / "old-2.toml"


def test_a_copy_goes_to_the_home_and_a_renamed_save_stays(home):
    assert copy(locate("old"), "spare") == home / "spare.toml"
    assert rename(locate("old"), "older") == Path("saves/older.toml")


def test_a_save_is_moved_home_unless_it_is_open(home):
    with Save.for_writing(locate("old")), pytest.raises(Refusal, match="already open"):
        move_home(locate("old"))
    assert move_home(locate("old")) == locate("old") == home / "old.toml"
    assert (on_disk(locate("old")), Path("saves/old.toml").exists()) == (PLAYED, False)


def test_a_folder_that_is_both_home_and_local_is_listed_once(saves):
    make(saves / "one.toml")
    assert [listing.name for listing in list_saves()] == ["one"]


def test_a_kept_file_stays_where_it_is_and_a_new_one_goes_to_the_home(home):
    assert (kept_file(Path("old.toml")), kept_file(Path("ford.toml"))) == (Path("saves/old.toml"), home / "ford.toml")


@pytest.mark.parametrize("name", ["NUL", "nul.toml.toml", "con .x", "COM1", "lpt²", "a:b"])
def test_a_name_that_windows_would_not_take_is_refused_on_every_system(name):
    with pytest.raises(Refusal, match="cannot stand there"):
        free_name(name)


@pytest.mark.parametrize("name", ["~old", "~", "null", "console"])
def test_a_name_that_only_looks_special_is_a_name(name, saves):
    assert on_disk(make(locate(name))) == on_disk(saves / f"{name}.toml")
