import os

import pytest
from hypothesis import settings

from tests.table import Table

# Either would change every snapshot.
os.environ.pop("NO_COLOR", None)
os.environ.pop("TEXTUAL_THEME", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test reads or writes the real saves or settings."""
    monkeypatch.setenv("TRACKER_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("TRACKER_CONFIG", str(tmp_path / "config.toml"))


@pytest.fixture
def table(tmp_path):
    """Makes a Table on a new save: table(script, rules=..., faces=...)."""
    made = []

    def make(script="", rules="die-properly", faces=()):
        made.append(Table(tmp_path / f"table-{len(made) + 1}.toml", rules, faces))
        made[-1].play(script)
        return made[-1]

    yield make
    for each in made:
        each.close()
