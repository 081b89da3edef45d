"""Bringing combatants onto the roster: names, numbers, tags and HP."""

from msgspec.structs import replace

from tracker import limits
from tracker.combat import events as ev
from tracker.combat import orders
from tracker.combat.combatant import Combatant, Side
from tracker.combat.editions import rules_at, rules_in_force
from tracker.combat.entrant import Entrant
from tracker.combat.lineup import usual_tie
from tracker.combat.question import Question
from tracker.combat.state import Edition, State
from tracker.dice.notation import hit_dice, parse
from tracker.engine.initiative import enter
from tracker.engine.options import option
from tracker.engine.play import Play, Scope
from tracker.engine.tags import new_tags
from tracker.engine.triggers import PC_TABLES
from tracker.engine.values import Reader
from tracker.refusal import Refusal
from tracker.rulebook.formula import ABILITIES, Name, parts_of
from tracker.text import folded, listed, suggestion


def add(play: Play, order: orders.Add) -> None:
    before = set(play.state.combatants)
    edition = _keep_rules(play, (order.rules,), play.state.edition) if order.rules else play.state.edition
    if order.title and not play.state.fight and any(e.kind != "pc" and not e.ally for e in order.entrants):
        play.emit(ev.EncounterNamed(order.title))
    for entrant in order.entrants:
        if entrant.kind == "pc" and order.from_file and is_taken(play.state, entrant.name):
            play.emit(ev.Noted(f"{entrant.name} is already here, and stays as they are."))
        else:
            _recruit(play, entrant, edition)
    if order.notes:
        play.emit(ev.Noted(order.notes))
    _enter_newcomers(play, before)


def _enter_newcomers(play: Play, before: set[int]) -> None:
    if play.state.fight:
        enter(play, [who for who in play.state.combatants if who not in before])


def _keep_rules(play: Play, sources: tuple[str, ...], base: int | None = None) -> int:
    """The edition for rules that a monster or a wound brings along, which the save may have already."""
    for source in sources:
        edition = Edition(source, base)
        if edition not in play.state.editions:
            play.emit(ev.RulesKept(edition))
        base = play.state.editions.index(edition)
    return base or 0


def is_taken(state: State, name: str) -> bool:
    return any(folded(who.name) == folded(name) for who in state.combatants.values())


def edition_with_table(state: State, table: str, preferred: int) -> int:
    """The rules that have a table: those preferred, else the newest that a monster once brought."""
    if table in ("", PC_TABLES):
        return 0
    for edition in (preferred, *reversed(range(len(state.editions)))):
        if table in rules_at(state, edition).tables:
            return edition
    known = [PC_TABLES, *rules_at(state, preferred).tables]
    raise Refusal(f"There is no table {table}.{suggestion(table, known) or f' There are: {listed(known)}.'}")


def _recruit(play: Play, entrant: Entrant, edition: int) -> None:
    stem = (
        entrant.name
        or play.ask(Question("name", "That stat block has no name. What is it called?"), quietly=True).value
    )
    if not stem:
        return
    if entrant.kind == "pc" and is_taken(play.state, stem):
        raise Refusal(f"The name {stem} is taken.")
    count = (
        len(entrant.hp) if len(entrant.hp) > 1 else max(1, play.throw_openly(parse(entrant.count), "Number appearing"))
    )
    _require_room(play.state, count)
    group = play.state.serial + 1
    side: Side = "neither" if entrant.kind == "event" else "party" if entrant.kind == "pc" or entrant.ally else "foes"
    model = Combatant(
        group, stem, "", entrant.kind, side, 0, 0, group, usual_tie(entrant.kind, group),
        init=entrant.init, init_bonus=entrant.init_bonus, level=entrant.level, hd=entrant.hd, ac=entrant.ac,
        morale=entrant.morale, save=entrant.save, attacks=entrant.attacks, attack_bonus=entrant.attack_bonus,
        table=entrant.table, table_edition=edition_with_table(play.state, entrant.table, edition),
        hidden=entrant.hidden, note=entrant.note, stats=entrant.stats,
    )  # fmt: skip
    if play.state.fight and play.state.fight.order != "individual" and entrant.kind != "event":
        model = replace(model, init=None)
    names = _names(play.state, stem, count)
    for place, tag in enumerate(new_tags(play.state, stem, count)):
        name, number = names[place]
        who = replace(model, id=group + place, name=name, tag=tag)
        if entrant.kind != "pc":
            who = replace(who, stem=stem, number=number)
        hp = _hit_points(play, entrant, who, place)
        play.emit(ev.Joined(replace(who, name=stem if entrant.kind == "pc" else name, hp=hp, max_hp=hp)))


def _require_room(state: State, count: int) -> None:
    if len(state.combatants) + count > limits.COMBATANTS:
        raise Refusal(f"The roster holds at most {limits.COMBATANTS:,} combatants.")


def _names(state: State, stem: str, count: int) -> list[tuple[str, int]]:
    """Numbers match the miniatures, so none is given twice in a fight. A lone first one shows no number."""
    taken = {folded(who.name) for who in state.combatants.values()}
    number = state.numbers.get(folded(stem), 0) or int(folded(stem) in taken)
    if count == 1 and not number:
        return [(stem, 1)]
    names: list[tuple[str, int]] = []
    while len(names) < count:
        number += 1
        if folded(f"{stem} {number}") not in taken:
            names.append((f"{stem} {number}", number))
    return names


def _hit_points(play: Play, entrant: Entrant, who: Combatant, place: int) -> int:
    if entrant.kind == "event":
        return 0
    if entrant.hp:
        dice = parse(entrant.hp[place if len(entrant.hp) > 1 else 0])
    elif entrant.hd:
        dice = hit_dice(entrant.hd, parse(option(play.state, "hit-die")).high)
    else:
        return _by_formula(play.state, who)
    if not dice.pools and dice.bonus < 1:
        raise Refusal(f"{who.name} needs at least 1 HP.")
    return max(1, play.throw(dice).total)


def _by_formula(state: State, who: Combatant) -> int:
    formula = rules_in_force(state).pc_hp if who.kind == "pc" else None
    if formula is None:
        raise Refusal(f"{who.name} needs HP, as in `hp 8`{' or `hd 2+1`' * (who.kind == 'npc')}.")
    for part in parts_of(formula):
        if isinstance(part, Name) and part.name in ABILITIES and part.name not in who.stats:
            raise Refusal(f"{who.name} needs `{part.name} N` or `hp N`.")
    hp = Reader(replace(state, combatants={who.id: who}), Scope(who.id, state.edition)).value(formula)
    if hp < 1:
        raise Refusal(f"{who.name} needs at least 1 HP.")
    return hp


def bring_party(play: Play, order: orders.BringParty) -> None:
    before = set(play.state.combatants)
    _require_room(play.state, len(order.travellers))
    for traveller in order.travellers:
        who = traveller.combatant
        if is_taken(play.state, who.name):
            play.emit(ev.Noted(f"{who.name} is already here, and stays as they are."))
            continue
        new_id = play.state.serial + 1
        wounds = tuple(
            replace(wound, key=new_id + place, edition=_keep_rules(play, rules))
            for place, (wound, rules) in enumerate(zip(who.wounds, traveller.wound_rules, strict=True), 1)
        )
        tag = new_tags(play.state, who.name, 1)[0]
        owed = tuple(replace(owed, edition=play.state.edition, hit=0) for owed in who.owed)
        who = replace(who, id=new_id, group=new_id, tie=usual_tie(who.kind, new_id), tag=tag, wounds=wounds, owed=owed)
        play.emit(ev.Joined(replace(who, init=None, table_edition=play.state.edition)))
    if order.remarks:
        play.emit(ev.Noted(order.remarks))
    _enter_newcomers(play, before)
