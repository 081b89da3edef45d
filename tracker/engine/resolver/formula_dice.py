"""Working out a formula whose dice are asked of the players."""

from tracker.combat.question import TableLine
from tracker.dice.notation import Dice
from tracker.engine.play import Play, Scope
from tracker.engine.resolver.values import Reader
from tracker.rulebook.formula import Formula, Template


class _Waived(Exception):
    pass


def rolled_value(
    play: Play, scope: Scope, formula: Formula, purpose: str, rows: tuple[TableLine, ...] = ()
) -> int | None:
    """None when the GM skips one of its rolls."""
    try:
        return _reader(play, scope, purpose, rows).value(formula)
    except _Waived:
        return None


def rolled_text(play: Play, scope: Scope, template: Template, purpose: str) -> str | None:
    try:
        return _reader(play, scope, purpose, ()).text(template)
    except _Waived:
        return None


def _reader(play: Play, scope: Scope, purpose: str, rows: tuple[TableLine, ...]) -> Reader:
    def throw(dice: Dice) -> int:
        total = play.ask_roll(scope.who, dice, purpose, rows)
        if total is None:
            raise _Waived
        return total

    return Reader(play.state, scope, throw)
