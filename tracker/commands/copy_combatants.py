"""Combatants taken from a state to be used again: a fight's foes, fresh; or another save's party, as it is."""

from typing import Any

import tomli
from msgspec.structs import replace

from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.combatant import Combatant, Wound
from tracker.combat.editions import rule_of, rules_at, rules_in_force, sources
from tracker.combat.entrant import Entrant
from tracker.combat.evolve import evolve
from tracker.combat.figures import figures_of
from tracker.combat.state import State
from tracker.engine.history import History, moments
from tracker.engine.resolver.values import PC_TABLES, wound_name
from tracker.prep.encounter import Encounter
from tracker.refusal import Refusal
from tracker.text import counted, listed


def fight_as_it_began(past: History, number: int) -> State:
    for step in past.backwards():
        if any(isinstance(event, ev.FightBegan) for event in step.events):
            before = past.state_at(step.base)
            if before.fights == number - 1:
                return next(
                    evolve(*moment) for moment in moments(before, step.events) if isinstance(moment[1], ev.FightBegan)
                )
    raise Refusal(f"There is no fight {number}.")


def foes_of(state: State) -> Encounter:
    """At full HP and unhurt. Those who differ only in HP and share a turn are one entry."""
    rolled = state.fight is not None and state.fight.round > 0
    foes = [who for who in state.combatants.values() if who.side != "party" and who.kind != "pc" and not who.buried]
    if not foes:
        raise Refusal("There are no foes to use.")
    entries: list[tuple[int, Entrant, list[str]]] = []
    for who in foes:
        entrant = _entrant(replace(who, init=None) if rolled and who.kind == "npc" else who)
        if not entries or entries[-1][:2] != (who.group, entrant):
            entries.append((who.group, entrant, []))
        entries[-1][2].append(str(who.max_hp))
    entrants = (
        entrant if entrant.kind == "event" else replace(entrant, count=str(len(hp)), hp=tuple(hp))
        for _, entrant, hp in entries
    )
    title = state.fight.title if state.fight else state.encounter
    return Encounter(tuple(entrants), title, rules=_own_rules(state, foes))


def _entrant(who: Combatant) -> Entrant:
    renamed = who.name not in (who.stem, f"{who.stem} {who.number}")
    return Entrant(who.name if renamed else who.stem, who.kind, **figures_of(who))


def _own_rules(state: State, foes: list[Combatant]) -> str:
    """The tables and wounds that the foes brought with them."""
    import tomli_w  # Not needed at launch.

    merged: dict[str, dict[str, Any]] = {}
    for who in foes:
        edition = state.editions[who.table_edition]
        if who.table and edition.base is not None:
            own = tomli.loads(edition.source)
            if own.get("tables", {}).get(who.table, {}).get("replace"):
                for section, entries in own.items():
                    merged.setdefault(section, {}).update(entries)
    return tomli_w.dumps(merged)


def party_of(other: State, here: State, origin: str) -> orders.BringParty:
    if other.pending:
        raise Refusal(f"{origin} has an open question: answer it there first.")
    living = [who for who in other.combatants.values() if who.side == "party" and not who.gone]
    if not living:
        raise Refusal(f"{origin} has no living party.")
    travellers = tuple(_traveller(other, here, who) for who in living)
    noted = [who.name for who, each in zip(living, travellers, strict=True) if each.combatant.note != who.note]
    remarks = f"{origin} plays by other rules: what {listed(noted)} carried comes as notes." if noted else ""
    return orders.BringParty(travellers, remarks)


def _traveller(other: State, here: State, who: Combatant) -> orders.Traveller:
    rules, theirs = rules_in_force(here), rules_in_force(other)
    fitting = {wound: found for wound in who.wounds if (found := _rules_for(other, here, wound))}
    owed = tuple(owed for owed in who.owed if owed.table in rules.tables)
    notes = [_as_note(other, who, wound) for wound in who.wounds if wound not in fitting]
    notes += [
        f"{theirs.counters[name].name if name in theirs.counters else name}: {value}"
        for name, value in who.counters.items()
        if value and name not in rules.counters
    ]
    notes += [f"Owes a pick on the table {each.table}" for each in who.owed if each not in owed]
    held_down = [wound for wound in who.wounds if rule_of(other, wound).down]
    gets_up = (held_down or who.withdrawn) and not fitting.keys() & held_down
    arrived = replace(
        who,
        carried=(*fitting, *who.conditions),
        owed=owed,
        counters={name: value for name, value in who.counters.items() if name in rules.counters},
        note="\n".join(filter(None, [*notes, who.note])),
        status="up" if gets_up else who.status,
        absence="" if who.withdrawn else who.absence,
        table=who.table if who.table in (PC_TABLES, *rules.tables) else "",
    )
    return orders.Traveller(arrived, tuple(fitting.values()))


def _rules_for(other: State, here: State, wound: Wound) -> tuple[str, ...]:
    """The rules to carry a wound under; none if it belongs to another rule set."""
    if rules_in_force(here).wounds.get(wound.id) == rule_of(other, wound):
        return sources(here, here.edition)
    return sources(other, wound.edition) if rules_at(other, wound.edition).name == rules_in_force(here).name else ()


def _as_note(other: State, who: Combatant, wound: Wound) -> str:
    lasts = rule_of(other, wound).lasts
    amount = f": {wound.amount}" if wound.amount else ""
    left = f" ({counted(wound.left, lasts.unit)} left)" if lasts and wound.left else ""
    return f"{wound_name(other, who, wound)}{amount}{left}"
