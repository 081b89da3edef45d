"""All that the players may know. It is built from what is allowed, so a new field or event stays secret."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from tracker.combat import events as ev
from tracker.combat.combatant import Combatant
from tracker.combat.lineup import Slot, slots
from tracker.combat.question import Question
from tracker.combat.state import State
from tracker.storage.timeline import HistoryStep, Timeline
from tracker.text import printable
from tracker.views import initiative_list
from tracker.views.ailments import standing
from tracker.views.json_state import Json, health_json, question_json
from tracker.views.log.roster import ABSENCES, joining
from tracker.views.log.scene import Scene, scenes
from tracker.views.log.sentences import sentence_for
from tracker.views.names import together
from tracker.views.sentence import Sentence
from tracker.views.sheet import marks

_ABOUT_ANYONE = (ev.StatusChanged, ev.Removed)
_ABOUT_THE_PARTY = (
    ev.Damaged, ev.Healed, ev.WoundTaken, ev.WoundChanged, ev.WoundRemoved, ev.CounterChanged, ev.ConditionGiven,
    ev.ConditionEnded, ev.EntryTaken, ev.PickOwed, ev.Rolled, ev.Checked, ev.Answered, ev.Said, ev.TurnLost,
    ev.HitStruck, ev.Tallied,
)  # fmt: skip
_ABOUT_NOBODY = (ev.RoundBegan, ev.FightEnded, ev.Rested, ev.SessionBegan, ev.Waited)


def places(state: State) -> list[initiative_list.Place]:
    order = [seen for slot in slots(state) if (seen := [who for who in slot if not who.hidden])]
    return initiative_list.places(_without_hidden_turn(state, order), order)


def _without_hidden_turn(state: State, order: list[Slot]) -> State:
    """During a hidden turn, show the previous visible turn (or the first one), so that no gap gives it away."""
    fight = state.fight
    if fight is None or not fight.turn or not all(state.combatants[who].hidden for who in fight.turn):
        return state
    done = [ids for slot in order if (ids := tuple(who.id for who in slot if who.able and who.id in fight.acted))]
    turn = done[-1] if done else tuple(who.id for who in initiative_list.up_next(state, order))
    return replace(state, fight=replace(fight, turn=turn, acted=fight.acted.union(turn)))


def rows(state: State, listing: list[initiative_list.Place], most: int) -> list[initiative_list.ListRow]:
    """If there are too many, each group of foes shares a row, so that the party stays in sight."""
    if len(listing) <= most:
        return [row(state, place) for place in listing]
    groups = groupby(listing, lambda place: place.who.id if place.who.side == "party" else -place.who.group)
    return [
        row(state, group[0]) if len(group) == 1 else _group_row(group) for group in (list(each) for _, each in groups)
    ]


def _group_row(group: list[initiative_list.Place]) -> initiative_list.ListRow:
    tally = Counter(health(place.who) for place in sorted(group, key=lambda place: not place.who.able))
    turn = max((place.turn for place in group), key=("", "next", "now").index)
    told = tuple(Sentence(f"{count} {text}", "plain" if text == "unhurt" else "wound") for text, count in tally.items())
    gone = all(place.who.gone for place in group)
    return initiative_list.ListRow(together(place.who for place in group), turn, "", party=False, gone=gone, marks=told)


def row(state: State, place: initiative_list.Place) -> initiative_list.ListRow:
    who = place.who
    shown = initiative_list.ListRow(who.name, place.turn, place.bracket, who.side == "party", who.gone)
    if who.side == "party":
        told = tuple(marks(state, replace(who, kept=False)))
        return replace(shown, hp=(who.hp, who.max_hp, who.temp_hp), marks=told)
    return replace(shown, marks=(Sentence(health(who), "plain" if who.hp == who.max_hp and who.able else "wound"),))


def health(who: Combatant) -> str:
    if standing(who) or who.kind == "event":
        return standing(who)
    if who.hp == who.max_hp and not who.wounds:
        return "unhurt"
    return "hurt" if 2 * who.hp > who.max_hp else "badly hurt" if 4 * who.hp > who.max_hp else "barely standing"


def question(state: State) -> Question | None:
    """The open question, if it is one for a player."""
    asked = state.pending.question if state.pending else None
    who = state.combatants.get(asked.who) if asked else None
    if asked is None or who is None or who.side != "party" or who.hidden:
        return None
    hidden = {other.name for other in state.combatants.values() if other.hidden}
    return replace(asked, answers=tuple(answer for answer in asked.answers if answer not in hidden))


def players_json(state: State) -> Json:
    asked, listing = question(state), places(state)
    return {
        "round": state.fight.round if state.fight else 0,
        "turn": [place.who.name for place in listing if place.turn == "now"],
        "question": question_json(state, asked),
        "combatants": [
            {"name": who.name, "kind": who.kind, "status": who.status}
            | (health_json(state, who) if who.side == "party" else {"health": health(who)})
            for who in (place.who for place in listing)
        ],
    }


def secrets_backwards(timeline: Timeline) -> Iterator[tuple[HistoryStep, set[int]]]:
    """Each step, with those who were hidden when last on the roster: their earlier lines stay secret too."""
    last_seen_hidden: dict[int, bool] = {}
    for step in timeline.backwards():
        involved = timeline.state_at(step.base).combatants | timeline.state_at(step.number).combatants
        yield step, {who.id for who in involved.values() if last_seen_hidden.setdefault(who.id, who.hidden)}


def log_backwards(timeline: Timeline, session: int | None = None) -> Iterator[list[Sentence]]:
    for step, secret in secrets_backwards(timeline):
        if session and timeline.state_at(step.number).session != session:
            continue
        told = (_sentence(scene, secret) for scene in scenes(timeline.state_at(step.base), step.events))
        yield [each._replace(text=printable(each.text)) for each in told if each]


def is_seen(who: Combatant, secret: set[int]) -> bool:
    return not who.hidden and who.id not in secret


def may_read(scene: Scene, secret: set[int]) -> bool:
    """Whether the players get the same sentence for this event as the GM."""
    event, who = scene.event, scene.state.combatants.get(ev.subject(scene.event))
    if who is None or not is_seen(who, secret):
        return isinstance(event, _ABOUT_NOBODY)
    return isinstance(event, _ABOUT_ANYONE) or (who.side == "party" and isinstance(event, _ABOUT_THE_PARTY))


def _sentence(scene: Scene, secret: set[int]) -> Sentence | None:
    """Some events that they may not read are told in fewer words."""
    if may_read(scene, secret):
        return sentence_for(scene)
    match event := scene.event:
        case ev.FightBegan():
            return Sentence("A fight begins", "heading")
        case ev.Joined() if group := [who for who in joining(scene) if is_seen(who, secret) and who.kind != "event"]:
            return Sentence(f"{together(group)} {'arrive' if len(group) > 1 else 'arrives'}.")
        case ev.TurnBegan() if group := [scene[who] for who in event.who if is_seen(scene[who], secret)]:
            return Sentence(f"Turn: {together(group)}.", "faint")
        case ev.Edited(hidden=False) if scene[event.who].hidden and event.who not in secret:
            return Sentence(f"{scene[event.who].name} appears.", "strong")
        case ev.Edited() if event.absence is not None and is_seen(scene[event.who], secret):
            return Sentence(f"{scene[event.who].name} {ABSENCES[event.absence]}.")
        case ev.Damaged() if is_seen(scene[event.who], secret):
            return Sentence(f"{scene[event.who].name} is hit.", "harm")
    return None
