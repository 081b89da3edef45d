"""A round's attacks and their alternatives, from what a GM types or a stat block says."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from msgspec.structs import replace

from tracker import limits
from tracker.combat.figures import Attack, routines
from tracker.fields.blows import Blow, choices_in, joined_effects, rider_text
from tracker.fields.damage import EFFECT
from tracker.refusal import Refusal

Attacks = tuple[Attack, ...]

NO_BLOW = re.compile(r"(?i)\b(?:gaze|breath|spells?|magic|special|nil|none|see|weapons?|below)\b")


@lru_cache(maxsize=1_024)
def read_attacks(text: str) -> tuple[Attacks, int | None]:
    """The attacks, and the attack bonus if it is stated."""
    attacks, bonus = stated_attacks(text)
    if not (attacks := effective(attacks)):
        raise Refusal(
            f"There is no damage in {text[:40]!r}: write an attack as d6, as 2 x claw (1d4), bite (1d8 + poison), "
            "or as touch (drains a level)."
        )
    return attacks, bonus


def stated_attacks(text: str) -> tuple[Attacks, int | None]:
    """As `read_attacks`, but with those that have only a name."""
    choices = _sharing_damage(list(map(joined_effects, choices_in(text))))
    first = next((blows for blows in choices if any(blow.does_something for blow in blows)), [])
    return numbered(map(routine_of, choices)), next((blow.bonus for blow in first if blow.bonus is not None), None)


def effective(attacks: Attacks) -> Attacks:
    """Those that do damage or have a rider. An alternative that is then only a part of the usual routine goes too."""
    kept = [[each for each in routine if each.damage or each.rider] for routine in routines(attacks)]
    usual = {replace(each, choice=0) for each in next(iter(kept), [])}
    return numbered(
        routine
        for routine, whole in zip(kept, routines(attacks), strict=True)
        if routine is kept[0]
        or len(routine) == len(whole)
        or not {replace(each, choice=0) for each in routine} <= usual
    )


def attacks_text(attacks: Attacks) -> str:
    """As they are typed."""
    return " or ".join(", ".join(map(_attack_text, routine)) for routine in routines(attacks))


def _attack_text(attack: Attack) -> str:
    does = " + ".join(filter(None, (attack.damage, attack.rider)))
    text = f"{attack.name} ({does})".lstrip() if attack.name or attack.rider else does
    return f"{attack.count} x {text}" if attack.count > 1 else text


def _sharing_damage(choices: list[list[Blow]]) -> list[list[Blow]]:
    """In "knife or sling (d6)", the damage is that of either."""
    kept: list[list[Blow]] = []
    for blows in choices:
        bare = kept and kept[-1] and all(is_bare_weapon(blow) for blow in kept[-1])
        if bare and blows and blows[0].name and blows[0].damages and not blows[0].counted:
            others = kept.pop()
            name = " or ".join(blow.name for blow in (*others, blows[0]))
            blows[0].name, blows[0].count = name[: limits.NAME_LENGTH].strip(), others[0].count
        kept.append(blows)
    return kept


def is_bare_weapon(blow: Blow) -> bool:
    return bool(blow.name) and not (blow.does_something or NO_BLOW.search(blow.name))


def routine_of(blows: list[Blow]) -> list[Attack]:
    names = [blow for blow in blows if blow.name]
    hurts = [blow for blow in blows if blow.damages]
    if names and not names[0].does_something and any(not blow.name or len(blow.damages) > 1 for blow in hurts):
        return in_order([replace(blow, rider="") for blow in names], [replace(blow, name="") for blow in hurts])
    return [attack for blow in blows for attack in _attacks(blow)]


def _attacks(blow: Blow) -> list[Attack]:
    count = blow.count if len(blow.damages) < 2 else 1
    return [Attack(damage, blow.name, count, blow.rider) for damage in blow.damages or [""]]


def _as_rider(hurt: Blow) -> str:
    if EFFECT.search(hurt.name):
        return rider_text(hurt.text)
    return hurt.rider or ("" if NO_BLOW.search(hurt.name) or hurt.text.lower().startswith("by ") else hurt.name)


def in_order(names: list[Blow], hurts: list[Blow]) -> list[Attack]:
    """Give each damage its name and number. In the place of damage, a word such as "paralysis" is a rider."""
    places = [
        place if place.damage else Attack("", rider=_as_rider(hurt))
        for hurt in hurts
        for place in _attacks(hurt)
        for _ in range(place.count)
    ]
    if len(places) > sum(blow.count for blow in names):  # Such as "see below".
        places = [place for place in places if place.damage or place.rider]
    if len(places) > 2 and len({place.damage for place in places}) == 1 and "paraly" in places[-1].rider.lower():
        places = [replace(place, rider=places[-1].rider) for place in places]  # In "1-3/1-3/1-3 + paralysis", all do.
    singly = [replace(blow, count=1) for blow in names for _ in range(blow.count)]
    owners = singly if len(singly) == len(places) else names if len(names) >= len(places) else [Blow()] * len(places)
    return [
        Attack(place.damage, owner.name or place.name, owner.count, place.rider or owner.rider)
        for owner, place in zip(owners, places, strict=False)
    ]


def numbered(choices: Iterable[list[Attack]]) -> Attacks:
    """The routines as one list, in which like attacks are counted together."""
    merged = (
        tuple(
            replace(alike, count=sum(attack.count for attack in run))
            for alike, run in groupby(routine, lambda attack: replace(attack, count=1, choice=0))
        )
        for routine in ([attack for attack in each if attack.count] for each in choices)
    )
    distinct = list(dict.fromkeys(filter(None, merged)))
    if any(sum(attack.count for attack in routine) > limits.ATTACKS for routine in distinct):
        raise Refusal(f"There can be at most {limits.ATTACKS} attacks in a round.")
    return tuple(replace(attack, choice=choice) for choice, routine in enumerate(distinct) for attack in routine)
