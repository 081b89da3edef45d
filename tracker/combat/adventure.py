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


def then_and_now(state: State, room: Room) -> list[tuple[Entrant | None, Entrant]]:
    """Each creature beside what it was when the party met it, if it has. Those renamed since are paired in order."""
    creatures, left = creatures_of(state, room), list(state.visits.get(room.id, Visit()).met)
    same_name = []
    for creature in creatures:
        same_name.append(next((each for each in left if _name(each) == _name(creature)), None))
        if (found := same_name[-1]) is not None:
            left.remove(found)
    renamed = iter(left)
    return [(was or next(renamed, None), now) for was, now in zip(same_name, creatures, strict=True)]


def unmet(state: State, room: Room) -> list[Entrant]:
    """The creatures that have not yet been on the list, with any that a group has gained since it was."""
    new = (now if was is None else _gained(was, now) for was, now in then_and_now(state, room))
    return [each for each in new if each]


def _gained(was: Entrant, now: Entrant) -> Entrant | None:
    if not (was.count.isdigit() and now.count.isdigit() and int(now.count) > int(was.count)):
        return None
    hp = now.hp[int(was.count) :] if len(now.hp) > 1 else now.hp
    return replace(now, count=str(int(now.count) - int(was.count)), hp=hp, current_hp=None)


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
