"""Time between fights: waiting, rests and game sessions."""

from msgspec.structs import replace

from tracker import limits
from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.length import Length
from tracker.dice.notation import parse
from tracker.engine.handlers.attacks import drop_attacks
from tracker.engine.handlers.fights import bury, warn_of_danger
from tracker.engine.options import round_seconds
from tracker.engine.play import Handlers, Play
from tracker.engine.resolver import timers, wounds
from tracker.engine.resolver.danger import turn_steps
from tracker.engine.resolver.tables import settle_all
from tracker.engine.resolver.triggers import fire
from tracker.game_time import DAY, DUNGEON_TURN, HOUR, SECONDS
from tracker.refusal import Refusal

_SHORTEST_NIGHT = 8 * HOUR


def wait(play: Play, order: orders.Wait) -> None:
    if play.state.fight:
        raise Refusal("In a fight, time passes by turns: `end` it first.")
    seconds = _seconds(play, order.length)
    drop_attacks(play)
    settle_all(play)
    sit_out(play, ev.Waited(seconds, order.short_rest))
    warn_of_danger(play)


def sit_out(play: Play, waited: ev.Waited) -> None:
    play.emit(waited)
    for who in play.state.combatants.values():
        for wound in timers.timed(play.state, who, *timers.DAYS):
            if wound.seconds is None:  # The first release counted days only by rests.
                play.emit(ev.WoundChanged(who.id, replace(wound, seconds=DAY)))
    pass_time(play, waited.seconds)
    for who in play.state.combatants.values():
        if waited.short_rest and who.present:
            fire(play, who.id, "short-rest")
            wounds.expire_at(play, who.id, "short-rest")


def _seconds(play: Play, length: Length) -> int:
    dice = parse(length.dice)
    if length.unit == "turn" or length.unit == "dungeon turn":
        each = DUNGEON_TURN
    else:
        each = round_seconds(play.state) if length.unit == "round" else SECONDS[length.unit]
    if dice.high * each > limits.REST_DAYS * DAY:
        raise Refusal(f"One wait can last at most {limits.REST_DAYS:,} days.")
    return max(1, play.throw_openly(dice, f"{length.unit.capitalize()}s that pass")) * each


def pass_time(play: Play, seconds: int, *, overnight: bool = False) -> None:
    """Round by round while that does anything to anyone, and otherwise straight to the next thing that runs out."""
    a_round, passed, rounds_played = round_seconds(play.state), 0, 0
    settled: set[int] = set()  # Combatants whose rounds change nothing, until something runs out.
    while passed < seconds:
        playing = rounds_played < limits.ROUNDS_PLAYED and _play_round(play, settled)
        rounds_played += playing
        counting = [
            (who.id, wound)
            for who in play.state.combatants.values()
            for wound in timers.timed(play.state, who, "round")
        ]
        due = [(wound.left or 1) * a_round - passed % a_round for _, wound in counting]
        due += [each.seconds or 1 for _, each in timers.on_the_clock(play.state) if not (overnight and each.left)]
        step = min(a_round if playing else seconds, seconds - passed, *due)
        rounds, passed, told = (passed + step) // a_round - passed // a_round, passed + step, len(play.events)
        timers.let_pass(play, step, overnight=overnight)
        for who, wound in counting if rounds else ():
            timers.count_down(play, who, wound, rounds)
        if any(isinstance(event, ev.WoundRemoved) for event in play.events[told:]):
            settled.clear()


def _play_round(play: Play, settled: set[int]) -> bool:
    """Run the steps with which each one's turn would begin. False if nobody has any that still matter."""
    played = False
    for who in play.state.combatants:
        before, told = play[who], len(play.events)
        if who in settled or not before.present or not any(turn_steps(play.state, before)):
            continue
        fire(play, who, "each-turn")
        settle_all(play)
        if play[who] != before or any(map(_could_go_otherwise, play.events[told:])):
            played = True
        else:
            settled.add(who)
    return played


def _could_go_otherwise(event: ev.AnyEvent) -> bool:
    """A roll or an answer that changed nothing is made again next round, unless the GM waived it."""
    return isinstance(event, ev.Rolled | ev.Checked) or (isinstance(event, ev.Answered) and bool(event.reply.value))


def rest(play: Play, order: orders.Rest) -> None:
    if play.state.fight:
        raise Refusal("Nobody can rest in a fight: `end` it first.")
    drop_attacks(play)
    pass_nights(play, order.days)


def pass_nights(play: Play, nights: int) -> None:
    eventful = True
    for _ in range(nights):
        if eventful:
            settle_all(play)
        night = max(_SHORTEST_NIGHT, DAY - play.state.time)
        play.emit(ev.Rested(play.state.day + 1))
        # Once a night changes nothing, the later ones cannot either.
        eventful = eventful and _night(play, night)


def _night(play: Play, seconds: int) -> bool:
    """The time until morning; everyone's saves and other rules; then the wounds whose days are up."""
    before, told = play.state.combatants, len(play.events)
    play.spend(len(before))
    pass_time(play, seconds, overnight=True)
    listed = list(play.state.combatants.values())
    for who in listed:
        if who.present:
            fire(play, who.id, "rest")
    for who in listed:
        if who.present:
            wounds.expire_at(play, who.id, "short-rest")
            wounds.expire_at(play, who.id, "rest")
        for wound in timers.timed(play.state, who, "rest", *timers.DAYS):
            timers.count_down(play, who.id, wound)
        if who.present and play[who.id].temp_hp:
            play.emit(ev.Edited(who.id, temp_hp=0))
    return play.state.combatants != before or not all(isinstance(each, ev.TimePassed) for each in play.events[told:])


def new_session(play: Play, _: orders.NewSession) -> None:
    if not play.state.fight:
        bury(play)
    play.emit(ev.SessionBegan(play.state.session + 1))


HANDLERS: Handlers = {orders.Wait: wait, orders.Rest: rest, orders.NewSession: new_session}
