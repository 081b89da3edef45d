"""Working out a formula whose dice are asked of the players."""

from tracker.combat import events as ev
from tracker.combat.editions import rules_at
from tracker.combat.question import TableLine
from tracker.dice.notation import Dice
from tracker.engine.play import Play, Scope
from tracker.engine.resolver.values import Reader
from tracker.rulebook.formula import ABILITIES, Formula, Name, Template, parts_of


class _Waived(Exception):
    pass


def rolled_value(
    play: Play, scope: Scope, formula: Formula, purpose: str, rows: tuple[TableLine, ...] = ()
) -> int | None:
    """None when the GM skips one of its rolls."""
    try:
        _require_abilities(play, scope, [formula])
        return _reader(play, scope, purpose, rows).value(formula)
    except _Waived:
        return None


def rolled_text(play: Play, scope: Scope, template: Template, purpose: str) -> str | None:
    try:
        _require_abilities(play, scope, [piece for piece in template if not isinstance(piece, str)])
        return _reader(play, scope, purpose, ()).text(template)
    except _Waived:
        return None


def _reader(play: Play, scope: Scope, purpose: str, rows: tuple[TableLine, ...]) -> Reader:
    def throw(dice: Dice) -> int:
        if scope.wound and (scope.wound.hit_each_turn or scope.wound.heal_each_turn):  # Dice that the GM typed.
            return play.throw(dice).total
        total = play.ask_roll(scope.who, dice, purpose, rows)
        if total is None:
            raise _Waived
        return total

    def ask_modifier() -> int:
        return play.ask_number(scope.who, f"{purpose}: modifier" if purpose else "The modifier") or 0

    return Reader(play.state, scope, throw, ask_modifier)


def _require_abilities(play: Play, scope: Scope, formulas: list[Formula]) -> None:
    for part in (part for formula in formulas for part in parts_of(formula)):
        if isinstance(part, Name) and part.name in ABILITIES and not has_score(play, scope, part.name):
            raise _Waived


def has_score(play: Play, scope: Scope, ability: str) -> bool:
    """A missing score is asked for, and kept. False if the GM skips it."""
    who = play[scope.who]
    if ability in who.stats or ability in rules_at(play.state, scope.edition).counters:
        return True
    score = play.ask_number(who.id, f"{ability.upper()} score")
    if score is not None:
        play.emit(ev.Edited(who.id, stats=who.stats | {ability: max(0, score)}))
    return score is not None
