"""Many attacks at once, in a line for each target. The full log has the working of each roll."""

from collections.abc import Iterator, Sequence

from tracker.combat import events as ev
from tracker.combat.state import State
from tracker.text import capitalised, listed, printable
from tracker.views.sentence import Sentence


def volley(state: State, attacks: Sequence[ev.Attacked]) -> Iterator[Sentence]:
    for target in dict.fromkeys(each.target for each in attacks):
        at_them = [each for each in attacks if each.target == target]
        hits = [_hit(state, each) for each in at_them if each.check.success]
        missed = [str(each.check.total) for each in at_them if not each.check.success]
        misses = [f"{listed(missed, most=8)} {'miss' if len(missed) > 1 else 'misses'}"] if missed else []
        text = f"At {state.combatants[target].name}, {at_them[0].armour}: {'; '.join(hits + misses)}."
        yield Sentence(printable(text), "strong" if hits else "faint")
    for rider in dict.fromkeys(each.rider for each in attacks if each.rider):
        struck = dict.fromkeys(state.combatants[each.target].name for each in attacks if each.rider == rider)
        yield Sentence(printable(f"{capitalised(rider)}: {listed(struck)}."), "wound")


def _hit(state: State, attack: ev.Attacked) -> str:
    roll = "natural 20" if attack.check.faces == (20,) else str(attack.check.total)
    how = ", ".join(filter(None, [attack.weapon, roll]))
    return f"{state.combatants[attack.check.who].name} hits{f' for {attack.damage}' if attack.damage else ''} ({how})"
