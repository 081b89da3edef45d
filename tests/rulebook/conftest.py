from pathlib import Path
from textwrap import dedent

import pytest

from tracker.refusal import Refusal
from tracker.rulebook.library import flattened
from tracker.rulebook.stored import rules_from


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in the current folder, so that messages hold short names."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="house.toml"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return name

    return write


@pytest.fixture
def load(write):
    return lambda text: rules_from(flattened(write(text)))


@pytest.fixture
def problems(write):
    def problems(text):
        with pytest.raises(Refusal) as refusal:
            flattened(write(text))
        return str(refusal.value).splitlines()

    return problems
