"""Playing a sample's script into a new save."""

from contextlib import chdir
from pathlib import Path
from random import Random

from tracker.game import Game, create_save
from tracker.refusal import Refusal
from tracker.storage.save import Writer
from tracker.text import listed

_SCRIPTS = Path(__file__).parent


def sample_names() -> list[str]:
    return sorted(script.stem for script in _SCRIPTS.glob("*.txt"))


def make_sample(path: Path, rules: str, *, protected: bool = False) -> None:
    """A protected sample is never played itself: opening it makes a copy."""
    if rules not in sample_names():
        raise Refusal(f"There is a sample fight for {listed(sample_names())}, but none for {rules}.")
    create_save(path, rules, sample=protected)
    with Writer(path.resolve(), None) as writer, chdir(_SCRIPTS):  # The script loads the adventure beside it.
        game = Game(writer, Random(1))
        for line in (_SCRIPTS / f"{rules}.txt").read_text(encoding="utf-8").splitlines():
            game.play(line)
