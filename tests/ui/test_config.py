import pytest

from tests.ui.driver import REFERENCE
from tracker.refusal import Refusal
from tracker.ui.config import config_path, read_config


def test_keys_and_theme_change_and_the_footer_and_help_follow(app):
    config_path().write_bytes(b'\xef\xbb\xbfTheme = "Textual-Light"\r\n[keys]\r\nundo = ["F5", "Ctrl-K"]\r\n')
    ui = app(REFERENCE, size=(100, 200)).type("o3\no1\n<ctrl+z><f5>")
    assert (ui.scripted["Odo"]["hp"], ui.app.theme, "F5 undo" in ui.lines[-1]) == (6, "textual-light", True)
    assert "F5, ^K" in ui.type("?").screen


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('thme = "nord"', "Did you mean theme?"),
        ('theme = "beige"', "There is no theme beige."),
        ('keys = "f5"', "under a [keys] heading"),
        ('[keys]\ntheme = "nord"', "Put theme above [keys]."),
        ('[keys]\nunod = "f5"', "Did you mean undo?"),
        ('[keys]\nundo = "u"', "u is needed for typing."),
        ('[keys]\nundo = "ctrl+i"', "not a key that a terminal can send"),
        ('[keys]\nundo = "ctrl+y"', "ctrl+y is the key of both undo and redo."),
        ("theme = ", "line 1"),
    ],
)
def test_a_bad_config_is_refused_with_its_file_and_cause(text, reason):
    config_path().write_text(text + "\n", encoding="utf-8")
    with pytest.raises(Refusal) as refusal:
        read_config()
    assert str(config_path()) in str(refusal.value)
    assert reason in str(refusal.value)
