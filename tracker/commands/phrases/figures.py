"""The meanings that have an amount: a hit, healing, a field's new value and a tally."""

from tracker.combat.state import State
from tracker.commands.phrases.clause import Clause, Party
from tracker.commands.words import quoted
from tracker.fields.table import FIELDS

_HARMS = "strike|deal|attack|damage|take|lose|lower"
_HEALS = "heal|regain|potion"
_HANDS_OVER = "get|give|add|gain|raise"


def hit(clause: Clause, state: State) -> str | None:
    at = clause.amount()
    roles = f"{_HARMS}|{_HANDS_OVER}|set|has|hp|points|means|element|cause|more|half|saving|save|roll|cast|off"
    if at is None or not clause.only(roles) or _is_a_value(clause, at):
        return None
    amount, says_damage = clause[at].text, clause.has("damage")
    takes_away = clause.has("lower") or (clause[0].text in ("take", "knock") and not clause[0].has("who"))
    cast = clause.cast(
        "strike|deal|attack|damage|lower|means|give|cast",
        needs_object="deal|attack|cast|roll",
        target_after="to|off|from" if takes_away else "to|off",
    )
    if cast is None or amount.startswith("+") or not _says_hit(clause, at, cast.target):
        return None
    if amount.startswith("-") and clause.has("strike|deal|attack|take") and not says_damage:
        return None
    # "Attacks the ogre with a 15" is the roll to hit.
    is_to_hit = clause.has("attack|roll") and not (clause[at - 1].has("for") or clause.has("strike|take"))
    if not says_damage and (is_to_hit or _follows(clause, at, "with") or clause.has("roll")):
        return None
    if cast.doer and len(cast.doer.who) > 1 and cast.doer.before.has("from"):  # From each of them, or from all?
        return None
    by = f" by {cast.doer.tags}" if cast.doer and len(cast.doer.who) == 1 else ""
    halved = " save" if clause.has("saving") else " half" if clause.has("half") else ""
    return None if clause.has("save") else f"hit {cast.target.tags} {amount.lstrip('-')}{halved}{by}"


def _says_hit(clause: Clause, at: int, target: Party) -> bool:
    if clause.has("damage"):
        # To remove damage is to heal, and to have it is a total.
        return not clause.has("lower|lose") and (clause.has("take") or not clause.has("has"))
    if clause.has("strike|deal|attack|take|lose") or clause[at].text.startswith("-"):
        return not clause.has("gain|raise")
    if clause.has("lower"):
        return clause.has("hp|points|by|from|off") or not clause.has("remove")
    is_the_subject = any(term.has("means") for term in clause.terms[: target.at])
    is_bare = clause.only("points|more|half|saving|cause") and not clause.has("is")
    return is_bare or (is_the_subject and not clause.has(f"{_HANDS_OVER}|set|has"))


def heal(clause: Clause, state: State) -> str | None:
    roles = f"{_HEALS}|{_HANDS_OVER}|drink|take|lower|set|cast|hp|points|damage|cause|more|full"
    from_means_whom = "|from" if clause.has("lower") else ""
    cast = clause.cast("give|cast|heal|raise|lower", needs_object="cast", target_after=f"to|off{from_means_whom}")
    if cast is None or not clause.only(roles) or _adds_someone(clause, cast.target):
        return None
    if len({who.side for who in cast.target.who}) > 1 and any(term.has("several") for term in cast.target.terms):
        return None  # "Heal everyone" seldom means the foes.
    if not clause.numbers and clause.has("full"):
        missing = max(who.max_hp - who.hp for who in cast.target.who)
        is_said = clause.has(f"{_HEALS}|to") or any(term.text.startswith("full") for term in clause.terms)
        return f"heal {cast.target.tags} {missing}" if is_said else None
    at = clause.amount()
    if at is None or _is_a_value(clause, at) or _follows(clause, at, "with") or clause.has("full"):
        return None
    amount = clause[at].text
    if clause.has("damage") or clause.has("lower"):
        is_said = clause.has("heal|regain") or (clause.has("damage") and clause.has("lower"))
    elif clause.has("take"):
        is_said = clause.has(_HEALS)
    else:
        is_handed = clause.has(_HANDS_OVER) and clause.has("hp")
        is_said = clause.has(f"{_HEALS}|gain|raise") or is_handed or amount.startswith("+")
    return f"heal {cast.target.tags} {amount.lstrip('+')}" if is_said and not amount.startswith("-") else None


def _adds_someone(clause: Clause, target: Party) -> bool:
    """ "Add ogre hp 30" is another ogre."""
    return clause[0].has("add") and not target.before.has("to") and all(who.kind != "pc" for who in target.who)


def _follows(clause: Clause, at: int, roles: str) -> bool:
    return clause[at - 1].has(roles) or (clause[at - 1].has("a") and clause[at - 2].has(roles))


def _is_a_value(clause: Clause, at: int) -> bool:
    """As in "down to 3", which is no amount to take or give."""
    return _follows(clause, at, "to") and clause[at].text[0] not in "+-"


def hit_points(clause: Clause, state: State) -> str | None:
    at, cast = clause.amount(), clause.cast("set|heal|lower|raise")
    if at is None or cast is None or not clause[at].text.isdigit() or _adds_someone(clause, cast.target):
        return None
    if _is_a_value(clause, at):
        is_said = clause.only("hp|points|set|has|left|heal|regain|lower|lose|raise|fall|down")
        is_said = is_said and (clause.has("hp") or not clause.has("fall") or clause.has("down"))
    else:
        is_named = any(term.has("hp") for term in clause.terms[:at]) or (clause.has("hp") and clause.has("has|set|is"))
        is_said = clause.only("hp|points|set|has|left") and (is_named or clause.has("left"))
        is_said = is_said and not clause.has("by|vague")
    if not int(clause[at].text) and any(who.kind == "npc" for who in cast.target.who):
        return None  # They would stay up, which is seldom what is meant.
    return f"set {cast.target.tags} hp {clause[at].text}" if is_said else None


def field(clause: Clause, state: State) -> str | None:
    fields, at = clause.all_with("field"), clause.amount()
    cast = clause.cast("lower", target_after="to|off|for|of|from")
    roles = f"field|set|has|points|lose|lower|take|damage|cause|more|left|{_HANDS_OVER}"
    if len(fields) != 1 or at is None or cast is None or _adds_someone(clause, cast.target):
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
    if (_follows(clause, at, "to") or clause.has("is")) and sign != "+" and not clause.has("by"):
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
    if not clause.only(f"tally|spend|lose|lower|set|has|left|more|regain|{_HANDS_OVER}"):
        return None
    down, up = clause.has("spend|lose|lower"), clause.has(f"regain|{_HANDS_OVER}")
    value = clause[clause.numbers[0]].text if clause.numbers else "1" if down != up else ""
    if not value or (down and up) or (value[0] in "+-" and (down or up)):
        return None
    is_a_value = bool(clause.numbers) and _is_a_value(clause, clause.numbers[0])
    sign = "" if is_a_value else "-" if down else "+" if up else ""
    return f"tally {cast.target.tags} {quoted(names[0].value)} {sign}{value}"
