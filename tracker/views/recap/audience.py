"""Whom a recap is for. The players get an event only where their own log tells of it."""

from tracker.combat import events as ev
from tracker.combat.combatant import Combatant
from tracker.storage.timeline import HistoryStep, Timeline
from tracker.views import players
from tracker.views.log.scene import Scene


class Audience:
    """The GM, who may know everything."""

    def turn_to(self, step: HistoryStep) -> None:
        return

    def sees(self, scene: Scene) -> bool:
        return True

    def knows(self, who: Combatant) -> bool:
        return True


class Players(Audience):
    def __init__(self, timeline: Timeline) -> None:
        self._secrets = {step.number: secret for step, secret in players.secrets_backwards(timeline) if secret}
        self._secret: set[int] = set()

    def turn_to(self, step: HistoryStep) -> None:
        self._secret = self._secrets.get(step.number, set())

    def sees(self, scene: Scene) -> bool:
        match event := scene.event:
            case ev.Joined():
                return self.knows(event.combatant)
            case ev.TurnBegan():
                return all(self.knows(scene[who]) for who in event.who)
            case ev.Edited() if event.absence is not None:
                return self.knows(scene[event.who])
        return players.may_read(scene, self._secret)

    def knows(self, who: Combatant) -> bool:
        return players.is_seen(who, self._secret)
