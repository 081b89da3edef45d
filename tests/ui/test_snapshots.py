import pytest

from tests.ui.scenes import SCENES, scene


@pytest.fixture(autouse=True)
def in_a_bare_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRACKER_SAVES", "saves")


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, name, size):
    assert snap_compare(scene(name), terminal_size=size)


def test_light_theme(snap_compare):
    assert snap_compare(scene("maimed", "textual-light"), terminal_size=(120, 40))


def test_no_colour(snap_compare, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert snap_compare(scene("maimed"), terminal_size=(120, 40))
