"""A real writer process, killed at random moments."""

import multiprocessing
import time
from contextlib import suppress
from random import Random

import pytest

from tests.storage.games import hit, make
from tracker.combat.events import Noted
from tracker.refusal import Refusal
from tracker.storage.save import Save

PROCESSES = multiprocessing.get_context("fork" if "fork" in multiprocessing.get_all_start_methods() else "spawn")


def scripted(number):
    """The events of a record, or None for an undo. Some records span several pages of the disk."""
    return None if number % 7 == 0 else (*hit(number), Noted("é" * (5_000 if number % 25 == 0 else 5)))


def play_for_ever(path, acknowledge):
    while True:
        with Save.for_writing(path) as save:
            for _ in range(10):
                events = scripted(save.timeline.length + 1)
                save.append("play", events) if events else save.undo()
                acknowledge.send(save.timeline.length)


def started(writing, path):
    """A process that has sent its first word, and the pipe that holds it."""
    listen, acknowledge = PROCESSES.Pipe(duplex=False)
    writer = PROCESSES.Process(target=writing, args=(path, acknowledge), daemon=True)
    writer.start()
    acknowledge.close()
    assert listen.poll(60)
    return writer, listen


@pytest.mark.parametrize("seed", range(10))
def test_every_acknowledged_input_outlives_a_kill_and_none_is_half_there(saves, seed):
    rng = Random(seed)
    path = make(saves / "fight.toml", hits=0)
    for _ in range(21):
        writer, listen = started(play_for_ever, path)
        time.sleep(rng.uniform(0, 0.012))
        writer.kill()
        writer.join()
        acknowledged = listen.recv()
        with listen, suppress(EOFError, BrokenPipeError):
            while True:
                acknowledged = listen.recv()
        records = list(Save.for_reading(path).timeline.records())
        assert len(records) in (acknowledged, acknowledged + 1)
        assert all((record.events or None) == scripted(record.number) for record in records[2:])


def hold_open(path, acknowledge):
    with Save.for_writing(path):
        acknowledge.send("open")
        time.sleep(60)


def test_a_writer_in_another_process_holds_the_save_until_it_dies(path):
    writer, _ = started(hold_open, path)
    with pytest.raises(Refusal, match="already open"):
        Save.for_writing(path)
    writer.kill()
    writer.join()
    with Save.for_writing(path) as save:
        assert save.undo().text == "hit 3"
