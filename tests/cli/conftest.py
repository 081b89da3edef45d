import io

import pytest

from tracker.cli.main import main


@pytest.fixture
def tracker(capsys, monkeypatch):
    """Runs the program beside a save called game. It returns what is printed, or the error if `status` is not 0."""

    def call(*arguments, script=b"", status=0):
        monkeypatch.setattr(
            "sys.stdin", io.TextIOWrapper(io.BytesIO(script.encode() if isinstance(script, str) else script))
        )
        assert main(list(map(str, arguments))) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    call("new", "game")
    return call
