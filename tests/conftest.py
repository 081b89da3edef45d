import os

import pytest
from hypothesis import settings

from tests.scripted_game import ScriptedGame

# Each would change the snapshots.
for name in ("NO_COLOR", "TEXTUAL_THEME", "TERM_PROGRAM"):
    os.environ.pop(name, None)
os.environ["COLORTERM"] = "truecolor"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test reads or writes the real saves or settings."""
    monkeypatch.chdir(tmp_path)  # What is in ./saves is listed too.
    monkeypatch.setenv("TRACKER_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("TRACKER_CONFIG", str(tmp_path / "config.toml"))


@pytest.fixture(autouse=True)
def take_faults(tmp_path):
    """The app logs a bug and plays on, so any fault left in its log fails the test.

    A test that expects a fault calls this, which returns the log and empties it.
    """

    def take():
        logs = list(tmp_path.rglob("faults.log"))
        text = "".join(log.read_text(encoding="utf-8") for log in logs)
        for log in logs:
            log.unlink()
        return text

    yield take
    if unexpected := take():
        pytest.fail(f"The program logged a fault:\n{unexpected}", pytrace=False)


@pytest.fixture
def new_game(tmp_path):
    """Makes a ScriptedGame on a new save: table(script, rules=..., faces=...)."""
    made = []

    def make(script="", rules="die-properly", faces=()):
        made.append(ScriptedGame(tmp_path / f"table-{len(made) + 1}.toml", rules, faces))
        made[-1].play(script)
        return made[-1]

    yield make
    for each in made:
        each.close()
