"""The tally of a fight: who was defeated, their XP, and what they carried."""

import re

from tracker.combat import adventure
from tracker.combat import events as ev
from tracker.combat.combatant import Combatant
from tracker.engine.play import Play
from tracker.engine.xp_table import xp_of

_SHORT_NOTE = 200
_FIGURE = re.compile(r"\b(?:AC|HD|HP|hp|Hit Dice|Armou?r Class):? ?-?\d")
_TREASURE = re.compile(
    r"\d ?[cspeg]p\b|\b(?:carr(?:y|ies|ying)|wear(?:s|ing)?|keeps?|worth|gold|silver|coins?|gems?|keys?"
    r"|potions?|scrolls?|treasure|hoard)\b",
    re.IGNORECASE,
)


def award_xp(play: Play) -> None:
    everyone = (*play.state.combatants.values(), *play.fight.removed)
    foes = (who for who in everyone if who.side == "foes" and who.kind == "npc")
    defeated = [who for who in foes if who.status != "up" and not who.xp_awarded and not who.buried]
    if not defeated:
        return
    sharers = (who.id for who in everyone if who.kind == "pc" and who.side == "party" and who.present)
    play.emit(ev.XpAwarded(tuple(map(_award, defeated)), tuple(sharers)))
    _tell_of_treasure(play, defeated)


def _tell_of_treasure(play: Play, defeated: list[Combatant]) -> None:
    """What they carried, and then what else is in each room that is now cleared."""
    carriers = {who.note: who for who in reversed(defeated) if who.note and who.absence != "fled"}
    for note, who in reversed(carriers.items()):
        is_own_words = len(note) <= _SHORT_NOTE and not _FIGURE.search(note)
        if carried := " ".join(note.split() if is_own_words else _about_treasure(note)):
            shared = sum(other.note == note for other in defeated) > 1
            play.emit(ev.Noted(f"{who.stem if shared else who.name}: {carried}"))
    for room_id in dict.fromkeys(who.room for who in defeated if who.room):
        room = adventure.room_by_id(play.state, room_id)
        if room is None or adventure.progress(play.state, room) != "cleared":
            continue
        carried_by_some = {sentence for each in room.creatures for sentence in _about_treasure(each.note)}
        if found := " ".join(each for each in _about_treasure(room.text) if each not in carried_by_some):
            play.emit(ev.Noted(f"Room {room.key}: {found}"))


def _award(who: Combatant) -> ev.Award:
    if who.status == "dead":
        return ev.Award(who.id, "slain", xp_of(who))
    if who.absence == "fled" or who.absence == "surrendered":
        return ev.Award(who.id, who.absence, xp_of(who))
    return ev.Award(who.id, "felled", xp_of(who))


def _about_treasure(text: str) -> list[str]:
    sentences = (" ".join(each.split()) for each in re.split(r"(?<=[.!?])\s|\n\n", text))
    return list(filter(_TREASURE.search, sentences))
