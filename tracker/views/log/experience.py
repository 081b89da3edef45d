"""The sentence for the tally of a fight."""

from tracker.combat import events as ev
from tracker.text import capitalised, listed
from tracker.views.log.scene import Scene
from tracker.views.names import together
from tracker.views.sentence import Sentence

_MOST_NAMED = 6


def experience(scene: Scene) -> Sentence | None:
    event, fight = scene.event, scene.state.fight
    if not isinstance(event, ev.XpAwarded) or fight is None:
        return None
    foes = scene.state.combatants | {who.id: who for who in fight.removed}
    by_fate: dict[str, list[int]] = {}
    for award in event.awards:
        by_fate.setdefault(award.how, []).append(award.who)
    told = [f"{capitalised(how)}: {together(foes[who] for who in ids)}." for how, ids in by_fate.items()]
    unknown = [foes[award.who] for award in event.awards if award.xp is None]
    if len(unknown) < len(event.awards):
        told.append(f"{event.total} XP{shares(scene, event)}.")
        told += [f"Not counted, with no hit dice or XP: {together(unknown)}."] if unknown else []
    return Sentence(" ".join(told), "strong")


def shares(scene: Scene, event: ev.XpAwarded) -> str:
    names = [scene[who].name for who in event.sharers]
    if len(names) < 2:
        return "".join(f" for {name}" for name in names)
    sharers = listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} PCs"
    return f": {event.total // len(names)} XP each for {sharers}"
