"""Bringing combatants onto the roster: new ones, and another save's party."""

from msgspec.structs import replace

from tracker import limits
from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.combatant import Combatant, Side
from tracker.combat.editions import rules_in_force
from tracker.combat.entrant import Entrant
from tracker.combat.figures import figures_of
from tracker.combat.lineup import usual_tie
from tracker.combat.question import Question
from tracker.combat.state import Edition, State
from tracker.dice.notation import Dice, hit_dice, parse
from tracker.engine.handlers.initiative import enter
from tracker.engine.names_and_tags import is_taken, new_names, new_tags
from tracker.engine.options import option
from tracker.engine.play import Handlers, Play, Scope
from tracker.engine.resolver.triggers import edition_with_table
from tracker.engine.resolver.values import Reader
from tracker.refusal import Refusal
from tracker.rulebook.formula import ABILITIES, Name, parts_of

_NAMELESS = Question("name", "That stat block has no name. What is it called?")


def add(play: Play, order: orders.Add) -> None:
    before = play.state
    _require_room(before, len(order.entrants))
    edition = _keep_rules(play, order.rules, before.edition) if order.rules else before.edition
    if order.title and not before.fight and any(_side(entrant) != "party" for entrant in order.entrants):
        play.emit(ev.EncounterNamed(order.title))
    for entrant in order.entrants:
        name = entrant.name or play.ask(_NAMELESS, quietly=True).value
        if entrant.kind == "pc" and is_taken(play.state, name):
            if not order.from_file:
                raise Refusal(f"The name {name} is taken.")
            _pass_over(play, name)
        elif name:
            _recruit(play, replace(entrant, name=name), edition)
    _finish(play, before, order.notes)


def bring_party(play: Play, order: orders.BringParty) -> None:
    before = play.state
    _require_room(before, len(order.travellers))
    groups: dict[int, int] = {}
    for traveller in order.travellers:
        if is_taken(play.state, traveller.combatant.name):
            _pass_over(play, traveller.combatant.name)
        else:
            _welcome(play, traveller, groups.setdefault(traveller.combatant.group, play.state.serial + 1))
    _finish(play, before, order.remarks)


def _require_room(state: State, count: int) -> None:
    if len(state.combatants) + count > limits.COMBATANTS:
        raise Refusal(f"The roster holds at most {limits.COMBATANTS:,} combatants.")


def _pass_over(play: Play, name: str) -> None:
    play.emit(ev.Noted(f"{name} is already here, and stays as they are."))


def _finish(play: Play, before: State, note: str) -> None:
    if note:
        play.emit(ev.Noted(note))
    if before.fight:
        enter(play, [who for who in play.state.combatants if who not in before.combatants])


def _keep_rules(play: Play, source: str, base: int | None) -> int:
    """The edition for rules that a monster or a wound brings along, which the save may have already."""
    edition = Edition(source, base)
    if edition not in play.state.editions:
        play.emit(ev.RulesKept(edition))
    return play.state.editions.index(edition)


def _side(entrant: Entrant) -> Side:
    if entrant.kind == "event":
        return "neither"
    return "party" if entrant.kind == "pc" or entrant.ally else "foes"


def _recruit(play: Play, entrant: Entrant, edition: int) -> None:
    listed = len(entrant.hp) > 1  # One for each, up to the most that the count can be.
    count = max(1, play.throw_openly(parse(entrant.count), "Number appearing"))
    _require_room(play.state, count)
    model = _model(play.state, entrant, edition)
    names = [(entrant.name, 0)] if entrant.kind == "pc" else new_names(play.state, entrant.name, count)
    tags = new_tags(play.state, entrant.name, count)
    for place, (name, number) in enumerate(names):
        who = replace(model, id=model.id + place, name=name, number=number, tag=tags[place])
        hp = 0 if who.kind == "event" else _roll_hp(play, who, entrant.hp[place:] if listed else entrant.hp)
        now = hp if entrant.current_hp is None else min(hp, entrant.current_hp)
        play.emit(ev.Joined(replace(who, hp=now, max_hp=hp)))


def _model(state: State, entrant: Entrant, edition: int) -> Combatant:
    """What the members of a new group have in common."""
    group = state.serial + 1
    figures = figures_of(entrant)
    if state.fight and state.fight.order != "individual" and entrant.kind != "event":
        figures["init"] = None  # A d20 means nothing among sides, checks or seats.
    return Combatant(
        id=group,
        name=entrant.name,
        tag="",
        kind=entrant.kind,
        side=_side(entrant),
        hp=0,
        max_hp=0,
        group=group,
        tie=usual_tie(entrant.kind, group),
        stem="" if entrant.kind == "pc" else entrant.name,
        table_edition=edition_with_table(state, entrant.table, edition),
        **figures,
    )


def _roll_hp(play: Play, who: Combatant, given: tuple[str, ...]) -> int:
    if given:
        dice = parse(given[0])
    elif who.hd:
        dice = hit_dice(who.hd, parse(option(play.state, "hit-die")).high)
    else:
        dice = Dice(bonus=_by_formula(play.state, who))
    if not dice.pools and dice.bonus < 1:
        raise Refusal(f"{who.name} needs at least 1 HP.")
    return max(1, play.throw(dice).total)


def _by_formula(state: State, who: Combatant) -> int:
    formula = rules_in_force(state).pc_hp if who.kind == "pc" else None
    if formula is None:
        raise Refusal(f"{who.name} needs HP, as in `hp 8`{' or `hd 2+1`' if who.kind == 'npc' else ''}.")
    for part in parts_of(formula):
        if isinstance(part, Name) and part.name in ABILITIES and part.name not in who.stats:
            raise Refusal(f"{who.name} needs `{part.name} N` or `hp N`.")
    return Reader(replace(state, combatants={who.id: who}), Scope(who.id, state.edition)).value(formula)


def _welcome(play: Play, traveller: orders.Traveller, group: int) -> None:
    """Ids, keys, editions and hit numbers belong to the save that they come from, so each is given anew."""
    who, new_id, edition = traveller.combatant, play.state.serial + 1, play.state.edition
    wounds = []
    for key, (wound, (first, *patches)) in enumerate(zip(who.wounds, traveller.wound_rules, strict=True), new_id + 1):
        kept = _keep_rules(play, first, None)
        for patch in patches:
            kept = _keep_rules(play, patch, kept)
        wounds.append(replace(wound, key=key, edition=kept, hits=()))
    arrived = replace(
        who,
        id=new_id,
        tag=new_tags(play.state, who.name, 1)[0],
        group=group,
        tie=usual_tie(who.kind, group),
        init=None,
        table_edition=edition,
        wounds=tuple(wounds),
        owed=tuple(replace(owed, edition=edition, hit=0) for owed in who.owed),
    )
    play.emit(ev.Joined(arrived))


HANDLERS: Handlers = {orders.Add: add, orders.BringParty: bring_party}
