"""Small games for the storage tests, built from events alone."""

from tracker.combat import events as ev
from tracker.combat.combatant import Combatant
from tracker.storage.save import Save, create

RULES = (ev.RulesAdopted("Test", 'name = "Test"\n[[input]]\n'),)


def joins(who=1, name="Odo"):
    return (ev.Joined(Combatant(who, name, "a", "pc", "party", 9, 9, who, who)),)


def hit(hp, who=1):
    return (ev.Damaged(who, 1, hp), ev.Rolled("damage", "2d6", 7, (3, 4)))


def make(path, hits=3):
    """A save with the rules, Odo, and hits that leave him with 1, 2, 3... HP."""
    create(path, "new", RULES)
    with Save.for_writing(path) as save:
        save.append("pc Odo", joins())
        for hp in range(1, hits + 1):
            save.append(f"hit {hp}", hit(hp))
    return path


def hp(save):
    return save.timeline.state.combatants[1].hp


def texts(save):
    return [save.timeline.step(number).text for number in save.timeline.line()]


def on_disk(path):
    return texts(Save.for_reading(path))


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
