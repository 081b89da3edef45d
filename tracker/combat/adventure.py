"""Looking things up in the save's adventure: a room, who is in it now, and how far the party has got with it."""

from typing import Literal

from msgspec.structs import replace

from tracker.combat.combatant import Combatant
from tracker.combat.entrant import Entrant
from tracker.combat.room import Adventure, Room, Visit
from tracker.combat.state import State
from tracker.text import folded

Progress = Literal["untouched", "visited", "cleared"]


def in_play(state: State) -> Adventure | None:
    """The adventure that was loaded last."""
    return state.adventures[state.adventure] if state.adventures else None


def rooms(state: State) -> tuple[Room, ...]:
    adventure = in_play(state)
    return adventure.rooms if adventure else ()


def room_by_id(state: State, room_id: str) -> Room | None:
    every_room = (room for adventure in state.adventures for room in adventure.rooms)
    return next((room for room in every_room if room.id == room_id), None)


def without_text(entrant: Entrant) -> Entrant:
    """How a creature is remembered and recognised: its text is long, and may be reworded."""
    return replace(entrant, note="")


def creatures_of(state: State, room: Room) -> list[Entrant]:
    """As the file has them, with the GM's mends."""
    creatures = list(room.creatures)
    for mend in state.mends:
        if mend.room != room.id:
            continue
        known = [without_text(each) for each in creatures]
        if mend.was in known:
            place = known.index(mend.was)
            creatures[place : place + 1] = (
                [replace(mend.now, note=mend.now.note or creatures[place].note)] if mend.now else []
            )
        elif mend.was is None and mend.now and _name(mend.now) not in map(_name, creatures):
            creatures.append(mend.now)
    return creatures


def unmet(state: State, room: Room) -> list[Entrant]:
    """The creatures that have not yet been on the list. One whose name was mended since has been."""
    creatures, met = creatures_of(state, room), state.visits.get(room.id, Visit()).met
    names, new = [_name(each) for each in met], []
    for creature in creatures:
        if _name(creature) in names:
            names.remove(_name(creature))
        else:
            new.append(creature)
    return new[len(names) :]


def waiting(state: State, room: Room) -> list[Combatant]:
    return [who for survivors in state.visits.get(room.id, Visit()).waiting for who in survivors.combatants]


def on_the_list(state: State, room: Room) -> list[Combatant]:
    return [who for who in state.combatants.values() if who.room == room.id and not who.stays]


def progress(state: State, room: Room) -> Progress:
    visit = state.visits.get(room.id)
    if visit is None:
        return "untouched"
    held = visit.waiting or unmet(state, room) or any(who.able for who in on_the_list(state, room))
    return "cleared" if visit.met and not held else "visited"


def creatures_named(state: State, name: str) -> list[Entrant]:
    """Those outside any room come first, since that is where a book describes a kind of monster."""
    wanted = folded(name)
    return [each for each in every_creature(state) if _name(each) == wanted]


def every_creature(state: State) -> list[Entrant]:
    return [
        each for room in sorted(rooms(state), key=lambda room: bool(room.key)) for each in creatures_of(state, room)
    ]


def _name(entrant: Entrant) -> str:
    return folded(entrant.name)
