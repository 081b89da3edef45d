"""Whom a recap is for. The players get an event only where their own log tells of it."""

from tracker.combat import events as ev
from tracker.combat.combatant import Combatant
from tracker.storage.timeline import Step, Timeline
from tracker.views import players
from tracker.views.names import together
from tracker.views.narration import sentence_for
from tracker.views.scene import Scene
from tracker.views.tell_roster import joining


class Audience:
    """The GM, who may know everything."""

    def sees(self, step: Step, scene: Scene) -> bool:
        return True

    def knows(self, who: Combatant) -> bool:
        return True


class Players(Audience):
    def __init__(self, timeline: Timeline) -> None:
        self._told = {step.number: {each.text for each in told} for step, told in players.log_backwards(timeline)}
        self._met = {place.who.id for place in players.places(timeline.state)}

    def sees(self, step: Step, scene: Scene) -> bool:
        """Whether their log has its sentence. Whoever that names is known from then on."""
        if isinstance(scene.event, ev.Joined):
            self._meet(step, [who for who in joining(scene) if not who.hidden])
            return self.knows(scene.event.combatant)
        event, sentence = scene.event, sentence_for(scene)
        if sentence is None and isinstance(event, ev.WoundTaken):  # The table entry before it has said it.
            sentence = sentence_for(Scene(scene.state, scene.events, scene.index - 1))
        if sentence is None or sentence.text not in self._told[step.number]:
            return False
        self._met.update(event.who if isinstance(event, ev.TurnBegan) else [ev.subject(event)])
        return True

    def knows(self, who: Combatant) -> bool:
        return who.id in self._met and not who.hidden

    def _meet(self, step: Step, group: list[Combatant]) -> None:
        if {f"{together(group)} arrives.", f"{together(group)} arrive."} & self._told[step.number]:
            self._met.update(who.id for who in group)
