"""Saves that were cut short, and saves that other programs rewrote."""

import errno
import os

import pytest

from tests.storage.games import PLAYED, failing, hit, on_disk, texts
from tracker.combat import events as ev
from tracker.refusal import Refusal
from tracker.storage.save import Save


@pytest.mark.parametrize(
    ("newline", "filling"), [(b"\n", b""), (b"\r\n", b""), (b"\n", b"\0" * 300)], ids=["lf", "crlf", "zeros"]
)
def test_a_cut_at_any_byte_opens_at_the_last_whole_input(path, newline, filling):
    sizes = [path.stat().st_size]
    with Save.for_writing(path) as save:
        save.undo()
        sizes.append(path.stat().st_size)
        save.append('Þ🎲 "end",]', [ev.Edited(1, hp=125, name="Zoë"), ev.Rolled("end", "d6", 1, (1,))])
        sizes.append(path.stat().st_size)
    written = path.read_bytes()
    whole = written.replace(b"\n", newline)
    closed_at = [len(written[: size - 1].replace(b"\n", newline)) for size in sizes]
    histories = [PLAYED, PLAYED[:-1], texts(save)]
    aside = path.with_name("fight-cut.txt")
    for size in range(closed_at[0], len(whole) + 1):
        cut = whole[:size] + filling
        path.write_bytes(cut)
        last = max(index for index, end in enumerate(closed_at) if end <= size)
        with Save.for_writing(path) as save:
            assert texts(save) == histories[last]
            assert path.read_bytes() + (aside.read_bytes() if save.notices else b"") == cut
            if cut[closed_at[last] :].strip():
                assert aside.name in save.notices[0]
            save.append("more", hit(4))
        assert on_disk(path) == [*histories[last], "more"]
        aside.unlink(missing_ok=True)


def test_a_second_cut_does_not_overwrite_the_first(path):
    for _ in range(2):
        path.write_bytes(path.read_bytes()[:-20])
        Save.for_writing(path).close()
    assert b"hit 3" in path.with_name("fight-cut.txt").read_bytes()
    assert b"hit 2" in path.with_name("fight-cut-2.txt").read_bytes()


@pytest.mark.parametrize("step", ["write", "fsync", "ftruncate"])
def test_a_cut_end_stays_in_the_save_until_it_is_safe_elsewhere(path, monkeypatch, step):
    cut = path.read_bytes()[:-20]
    path.write_bytes(cut)
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="No space"):
        patch.setattr(os, step, failing(errno.ENOSPC))
        Save.for_writing(path)
    assert path.read_bytes() == cut
    with Save.for_writing(path) as save:
        assert texts(save) == PLAYED[:-1]


def test_a_cut_in_the_first_input_is_refused(path):
    cut = path.read_bytes()[:100]
    path.write_bytes(cut)
    with pytest.raises(Refusal, match="before its first input is complete"):
        Save.for_writing(path)
    assert path.read_bytes() == cut


REWRITES = {
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "no last newline": lambda data: data.rstrip(),
    "comments": lambda data: b"# Tuesday\n" + data.replace(b"\n", b" # [[input]]\n") + b"# The end",
    "no blank lines": lambda data: data.replace(b"\n\n", b"\n"),
    "indented": lambda data: data.replace(b"\n[[input]]", b"\n  [[ input ]]"),
    "arrays on one line": lambda data: data.replace(b"\n    ", b" ").replace(b",\n]", b" ]"),
    "all at once": lambda data: b"\xef\xbb\xbf# Ours\r\n" + data.rstrip().replace(b"\n", b"\r\n"),
}


@pytest.mark.parametrize("rewrite", REWRITES.values(), ids=REWRITES)
def test_a_rewritten_save_opens_whole_and_takes_input(path, rewrite):
    rewritten = rewrite(path.read_bytes())
    path.write_bytes(rewritten)
    with Save.for_writing(path) as save:
        assert (texts(save), save.notices) == (PLAYED, [])
        save.append("more", hit(4))
    assert on_disk(path) == [*PLAYED, "more"]
    assert path.read_bytes().startswith(rewritten)
