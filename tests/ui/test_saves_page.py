from pathlib import Path

from tests.ui.driver import Driver
from tracker.game import create_save
from tracker.ui.pages.saves import SavesPage


def test_a_save_in_the_working_folder_is_marked_and_one_key_moves_it_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TRACKER_SAVES", str(tmp_path / "home"))
    create_save(Path("saves/old.toml"), "classic")
    ui = Driver(SavesPage)
    assert ("▶ old (./saves)" in ui.screen, "m moves it" in ui.screen) == (True, True)
    assert ("▶ old  " in ui.type("m").screen, "m moves it" in ui.screen) == (True, False)
    assert [path.parent.name for path in tmp_path.rglob("old.toml")] == ["home"]
