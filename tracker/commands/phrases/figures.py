"""The meanings that change another number: a field, such as AC, or a tally."""

from tracker.combat.state import State
from tracker.commands.phrases.clause import HANDS_OVER, Clause
from tracker.commands.words import quoted
from tracker.fields.table import FIELDS


def field(clause: Clause, state: State) -> str | None:
    fields, at = clause.all_with("field"), clause.amount()
    cast = clause.cast("lower", target_after="to|off|for|of|from")
    roles = f"field|set|has|points|lose|lower|take|damage|cause|more|left|{HANDS_OVER}"
    if len(fields) != 1 or at is None or cast is None or clause.adds_another(cast.target):
        return None
    key, value, tags = fields[0].value, clause[at].text, cast.target.tags
    if not clause.only(f"{roles}|roll" if key == "init" else roles):
        return None
    if key == "temp-hp" and value[0] != "-" and not clause.has("lose|lower|damage|raise|more"):
        return f"temp {tags} {value.lstrip('+')}"
    sign = _direction(clause, at, key)
    if sign is None or clause[at - 1].text == "-" or not value.lstrip("+-").isdigit():
        return None
    if not sign:
        return f"set {tags} {key} {value}"
    if key not in FIELDS or FIELDS[key].least is not None:
        return f"set {tags} {key} {sign}{value.lstrip('+-')}"
    # `set` takes a signed AC or initiative as its value, so the sum is done here.
    old = {getattr(who, FIELDS[key].attribute) for who in cast.target.who}
    if len(old) > 1 or key == "thac0" or not isinstance(number := old.pop(), int):
        return None
    return f"set {tags} {key} {number + int(sign + value.lstrip('+-'))}"


def _direction(clause: Clause, at: int, key: str) -> str | None:
    """The sign of a change; empty for a new value; None if it could be either."""
    sign = clause[at].text[0] if clause[at].text[0] in "+-" else ""
    if (clause.follows(at, "to") or clause.has("is")) and sign != "+" and not clause.has("by"):
        return ""
    down, up = clause.has("lose|lower|damage"), clause.has("gain|raise|add|more")
    if key.endswith("-bonus") and not (down or up):
        return ""
    if key == "ac" and sign and not (down or up):
        return None  # An AC can be negative, and a bonus to it can go either way.
    if down or up or sign:
        signs = {each for each, said in (("-", down), ("+", up), (sign, sign)) if said}
        return signs.pop() if len(signs) == 1 else None
    return None if clause.has("by|take") or (key != "init" and clause.has("get|give") and key != "ac") else ""


def tally(clause: Clause, state: State) -> str | None:
    names, cast = clause.all_with("tally"), clause.cast("", target_after="to|off|for|of|from")
    if len(names) != 1 or cast is None or len(clause.numbers) > 1:
        return None
    if not clause.only(f"tally|spend|lose|lower|set|has|left|more|regain|{HANDS_OVER}"):
        return None
    down, up = clause.has("spend|lose|lower"), clause.has(f"regain|{HANDS_OVER}")
    value = clause[clause.numbers[0]].text if clause.numbers else "1" if down != up else ""
    if not value or (down and up) or (value[0] in "+-" and (down or up)):
        return None
    is_a_value = bool(clause.numbers) and clause.is_a_value(clause.numbers[0])
    sign = "" if is_a_value else "-" if down else "+" if up else ""
    return f"tally {cast.target.tags} {quoted(names[0].value)} {sign}{value}"
