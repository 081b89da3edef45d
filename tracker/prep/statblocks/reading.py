"""From a text with stat blocks in it to an encounter."""

from tracker.prep.encounter import Encounter
from tracker.refusal import Refusal


def read_stat_blocks(text: str, source: str, pcs: bool = False) -> Encounter:
    raise Refusal(f"{source}: stat blocks cannot be read yet.")
