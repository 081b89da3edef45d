"""The real program, with its output piped to something that stops reading, or that does not speak UTF-8."""

import os
import subprocess
import sys
from subprocess import DEVNULL, PIPE

import pytest

TRACKER = [sys.executable, "-m", "tracker"]


def into_a_closed_pipe(*arguments, script=b""):
    reading, writing = os.pipe()
    os.close(reading)
    try:
        return subprocess.run([*TRACKER, *arguments], input=script, stdout=writing, stderr=PIPE, check=False)
    finally:
        os.close(writing)


@pytest.mark.parametrize("arguments", [["log", "game"], ["rules", "show", "die-properly"], ["--help"]], ids=str)
def test_a_closed_pipe_is_no_error(tracker, arguments):
    done = into_a_closed_pipe(*arguments)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_script_that_is_cut_short_by_a_closed_pipe_says_so(tracker):
    done = into_a_closed_pipe("run", "game", script=b"pc Odo hp 9\nhit odo 1\n")
    assert (done.returncode, b"the rest of the script was not played" in done.stderr) == (1, True)
    assert "9/9" in tracker("show", "game")


def test_output_is_utf_8_whatever_the_systems_encoding(tracker, monkeypatch):
    tracker("run", "game", script="pc Zoë hp 9\nhit zoë 2")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    done = subprocess.run([*TRACKER, "log", "game"], stdin=DEVNULL, capture_output=True, check=True)
    assert "Zoë takes 2: 9 → 7 HP" in done.stdout.decode()


@pytest.mark.parametrize("form", [[], ["--json"]], ids=str)
def test_a_long_reading_into_a_closed_pipe_is_no_error(tmp_path, form):
    (tmp_path / "many.txt").write_text("Orc: AC 6, HD 1, #AT 1, D 1d6, ML 8\n\n" * 400, encoding="utf-8")
    done = into_a_closed_pipe("read", "many.txt", *form)
    assert (done.returncode, done.stderr) == (0, b"")
