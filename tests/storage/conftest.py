import pytest

from tests.storage.games import make


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    monkeypatch.setenv("TRACKER_SAVES", str(tmp_path / "saves"))
    return tmp_path / "saves"


@pytest.fixture
def path(saves):
    return make(saves / "fight.toml")
