"""Finding rule sets, shipped or the GM's own, and making them stand alone."""

from pathlib import Path

import tomli_w

from tracker.refusal import Refusal
from tracker.rulebook.document import document
from tracker.rulebook.problems import Problems, Source

DEFAULT = "die-properly"
_SHIPPED = Path(__file__).parent / "shipped"


def shipped_names() -> list[str]:
    return sorted((path.stem for path in _SHIPPED.glob("*.toml")), key=lambda name: (name != DEFAULT, name))


def flattened(name_or_file: str) -> str:
    if name_or_file.lower() not in shipped_names():
        raise Refusal(f"There is no rule set {name_or_file}.")
    path = _SHIPPED / f"{name_or_file.lower()}.toml"
    return tomli_w.dumps(document(Source(path.name, path.read_text("utf-8")), Problems()))
