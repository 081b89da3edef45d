"""Game time on screen, and the place that goes with it."""

from tracker.combat.state import State
from tracker.game_time import MINUTE
from tracker.views.rooms import present_room


def time_of_day(state: State) -> str:
    """Hours and minutes since the day began, as in "0:40". Empty until a minute has passed."""
    hours, minutes = divmod(state.time // MINUTE, 60)
    return f"{hours}:{minutes:02}" if hours or minutes else ""


def where_and_when(state: State) -> list[str]:
    """For the header, which names the day itself between fights. Empty for a GM who keeps no time and has no rooms."""
    day = f"day {state.day}" if state.fight and state.day > 1 else ""
    room = present_room(state)
    return list(filter(None, [room.heading if room else "", time_of_day(state), day]))
