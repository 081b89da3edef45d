"""Sentences for turns, fights, rests and settings."""

from tracker.combat import events as ev
from tracker.views.log.scene import Scene
from tracker.views.names import together
from tracker.views.sentence import Sentence


def turns(scene: Scene) -> Sentence | None:
    match event := scene.event:
        case ev.RoundBegan():
            return Sentence(f"Round {event.round}", "heading")
        case ev.TurnBegan() if not _is_lost(scene, event):
            return Sentence(f"Turn: {together(scene[who] for who in event.who)}.", "faint")
        case ev.TurnLost():
            return Sentence(f"{scene[event.who].name} loses the turn: {event.reason}.")
        case ev.TurnHeld():
            return Sentence(f"Holding the turn: {together(scene[who] for who in event.who)}.")
        case ev.TurnResumed():
            return Sentence(f"Acting now: {together(scene[who] for who in event.who)}.")
        case ev.TurnMissed():
            return Sentence(f"Waiting for the next round: {together(scene[who] for who in event.who)}.", "faint")
    return None


def _is_lost(scene: Scene, event: ev.TurnBegan) -> bool:
    return len(event.who) == 1 and isinstance(scene.near(1), ev.TurnLost)


def campaign(scene: Scene) -> Sentence | None:
    match event := scene.event:
        case ev.FightBegan():
            return Sentence(f"Fight {scene.state.fights + 1}{f': {event.title}' if event.title else ''}", "heading")
        case ev.FightEnded():
            return Sentence("The fight is over", "heading")
        case ev.Rested() if not isinstance(scene.near(1), ev.Rested):
            return Sentence(f"A rest, until day {event.day}", "heading")
        case ev.SessionBegan():
            return Sentence(f"Game session {event.number}", "heading")
        case ev.OptionSet():
            return Sentence(f"Option {event.name}: {event.value}.", "faint")
        case ev.RulesAdopted():
            return Sentence(f"Rules: {event.name}.")
        case ev.Noted():
            return Sentence(f"Note: {event.text}")
    return None
