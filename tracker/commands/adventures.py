"""From what was read of a module to the adventure that a save holds."""

from collections import defaultdict

from tracker.combat import orders
from tracker.combat.entrant import Entrant
from tracker.combat.room import Adventure, Room
from tracker.combat.state import State
from tracker.prep.reading import Reading
from tracker.text import folded, printable

_LONGEST_QUOTE = 200


def adventure_order(reading: Reading, state: State) -> orders.LoadAdventure:
    number = next((n for n, known in enumerate(state.adventures) if _is_same(known, reading)), len(state.adventures))
    creatures: dict[str, list[Entrant]] = defaultdict(list)
    doubts: dict[str, list[str]] = defaultdict(list)
    for creature in reading.creatures:
        creatures[creature.room or ""].append(creature.entrant)
        if creature.doubt:
            doubts[creature.room or ""].append(
                _quoting(f"{creature.entrant.name}: {creature.doubt}", creature.source_line)
            )
    for skipped in reading.skipped:
        doubts[skipped.room or ""].append(_quoting(f"Skipped {skipped}", skipped.source_line))
    parts = [*((room.key, room.title, room.text) for room in reading.rooms), ("", "", reading.notes)]
    rooms = tuple(
        Room(f"{number}/{folded(key)}", key, title, text, tuple(creatures[key]), tuple(doubts[key]))
        for key, title, text in parts
    )
    return orders.LoadAdventure(number, Adventure(reading.source, reading.title, rooms, reading.rules))


def _is_same(known: Adventure, reading: Reading) -> bool:
    """An edited file keeps most of its room titles. Its name says less: two modules can both be `dungeon.md`."""
    old = {(folded(room.key), folded(room.title)) for room in known.rooms if room.key}
    new = {(folded(room.key), folded(room.title)) for room in reading.rooms}
    same_file = folded(known.source) == folded(reading.source)
    shared = {(key, title) for key, title in old & new if title or same_file}
    if same_file and (shared or folded(known.title) == folded(reading.title) != ""):
        return True
    return 2 * len(shared) > min(len(old), len(new))


def _quoting(text: str, source_line: str) -> str:
    return f"{text} «{printable(source_line.strip()[:_LONGEST_QUOTE])}»" if source_line.strip() else text
