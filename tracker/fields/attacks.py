"""A round's attacks and their alternatives, from what a GM types or a stat block says."""

import re
from collections.abc import Iterable
from itertools import chain, groupby

from msgspec.structs import replace

from tracker import limits
from tracker.combat.figures import Attack, routines
from tracker.fields.blows import EFFECT, Blow, choices_in
from tracker.refusal import Refusal

Attacks = tuple[Attack, ...]

_NO_BLOW = re.compile(r"(?i)\b(?:gaze|breath|spells?|magic|special|nil|none|see|weapons?|below)\b")
_FOLLOWS_A_HIT = re.compile(r"(?i)(?:bear ?)?(?:hug|crush|rend|squeeze|constrict\w*|swallow)")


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
    choices = _sharing_damage(choices_in(text))
    first = next((blows for blows in choices if any(blow.does_something for blow in blows)), [])
    return _numbered(map(_routine, choices)), next((blow.bonus for blow in first if blow.bonus is not None), None)


def paired_attacks(attacks: str, damage: str) -> Attacks:
    """Where a book gives attacks ("2 claws/1 bite") apart from damage ("1-3/1-6"). Some may have only a name."""
    if re.match(r"\d+/\d+\b", attacks.strip()):  # 3/2 is three attacks in two rounds.
        attacks = ""
    attacks = re.sub(r"\b\d*d\d+(?= [a-z]+s\b)", "1", attacks)  # Of 1d8 spikes, at least one.
    names, hurts = choices_in(_unbracketed(attacks), bare_number_is_damage=False), choices_in(damage)
    for blows in names:
        _make_riders_of_follow_ups(blows)
    if len(names) == 2 and len(names[0]) == 1 and "," in attacks and names[0][0].count == names[1][0].count:
        names[0] += names[1][1:]  # In "1 club or 1 fist, 1 bite", both go with the bite.
    return _numbered(_by_name(names, list(chain(*hurts))) or _by_place(names, hurts))


def effective(attacks: Attacks) -> Attacks:
    """Those that do damage or have a rider."""
    return _numbered([each for each in routine if each.damage or each.rider] for routine in routines(attacks))


def attacks_text(attacks: Attacks) -> str:
    """As they are typed."""
    return " or ".join(", ".join(map(_attack_text, routine)) for routine in routines(attacks))


def _attack_text(attack: Attack) -> str:
    does = " + ".join(filter(None, (attack.damage, attack.rider)))
    text = f"{attack.name} ({does})".lstrip() if attack.name or attack.rider else does
    return f"{attack.count} x {text}" if attack.count > 1 else text


def _unbracketed(attacks: str) -> str:
    """2 (claws) is 2 claws, and 3 (2 claws, bite) is what its bracket says."""

    def opened(found: re.Match[str]) -> str:
        if re.search(r"(?i)\bsee\b|['’]", found[2]):
            return found[1]
        return found[2] if re.search(r"[\d,/]| and ", found[2]) else f"{found[1]} {found[2]}"

    return re.sub(r"(?:^|(?<= or ))(\d+)(?: or \d)? \(([^()+-]*)\)", opened, attacks[: limits.ATTACK_LENGTH + 1])


def _sharing_damage(choices: list[list[Blow]]) -> list[list[Blow]]:
    """In "knife or sling (d6)", the damage is that of either."""
    kept: list[list[Blow]] = []
    for blows in choices:
        bare = kept and kept[-1] and all(_is_bare_weapon(blow) for blow in kept[-1])
        if bare and blows and blows[0].name and blows[0].damages and not blows[0].counted:
            others = kept.pop()
            name = " or ".join(blow.name for blow in (*others, blows[0]))
            blows[0].name, blows[0].count = name[: limits.NAME_LENGTH].strip(), others[0].count
        kept.append(blows)
    return kept


def _is_bare_weapon(blow: Blow) -> bool:
    return bool(blow.name) and not (blow.does_something or _NO_BLOW.search(blow.name))


def _routine(blows: list[Blow]) -> list[Attack]:
    names = [blow for blow in blows if blow.name]
    hurts = [blow for blow in blows if blow.damages]
    if names and not names[0].does_something and any(not blow.name or len(blow.damages) > 1 for blow in hurts):
        return _in_order([replace(blow, rider="") for blow in names], [replace(blow, name="") for blow in hurts])
    return [attack for blow in blows for attack in _attacks(blow)]


def _attacks(blow: Blow) -> list[Attack]:
    count = blow.count if len(blow.damages) < 2 else 1
    return [Attack(damage, blow.name, count, blow.rider) for damage in blow.damages or [""]]


def _make_riders_of_follow_ups(blows: list[Blow]) -> None:
    """A hug comes of the hits before it, and is not rolled each round."""
    if len(blows) > 1 and _FOLLOWS_A_HIT.fullmatch(blows[-1].name) and not blows[-1].does_something:
        follow_up = blows.pop()
        blows[-1].add_rider(follow_up.name)


def _stems(text: str) -> set[str]:
    words = re.findall(r"[^\W\d]{3,}", re.sub(r"(?<=\w{3})(?=bite|sword|bow|axe)", " ", text.lower()))
    return {re.sub(r"(?:ves|es|s|f|e)$", "", word) for word in words}


def _by_name(names: list[list[Blow]], hurts: list[Blow]) -> list[list[Attack]]:
    """Where each damage says whose it is, as in "1d4 claw, 1d8 bite". Empty where they do not."""
    hurting = [hurt for hurt in hurts if hurt.damages]
    owners = _stems(" ".join(f"{blow.name} {blow.rider}" for blow in chain(*names)))
    unclaimed = [hurt for hurt in hurting if not _stems(f"{hurt.name} {hurt.rider}") & owners]
    if len(unclaimed) == len(hurting):
        return []

    def attack(blow: Blow) -> Attack:
        own = _stems(blow.name)
        named = max(hurts, key=lambda hurt: (len(own & _stems(hurt.name or hurt.rider)), bool(hurt.damages)))
        if not own & _stems(named.name or named.rider):
            named = next((hurt for hurt in hurting if own & _stems(hurt.rider)), Blow())
        if not named.damages and unclaimed and not EFFECT.search(named.name):
            named = unclaimed.pop(0)
        said = named.rider if named.damages else named.rider or named.name
        rider = " ".join(word for word in said.split() if not _stems(word) & own)
        follow_up = (
            f"{blow.rider} {hurt.damages[0]}"
            for hurt in hurting
            if _stems(hurt.name or hurt.rider) & _stems(blow.rider)
        )
        riders = (_as_rider(rider), next(follow_up, blow.rider))
        return Attack(
            (named.damages or blow.damages or [""])[0], blow.name, blow.count, ", ".join(filter(None, riders))
        )

    return [[attack(blow) for blow in blows] for blows in names]


def _by_place(names: list[list[Blow]], hurts: list[list[Blow]]) -> list[list[Attack]]:
    """Where the damages come in the order of the attacks."""
    places = [replace(hurt, damages=[damage]) for hurt in hurts[0] for damage in hurt.damages]
    if len(hurts) == 1 and len(places) > 1:
        if len(names) > 1 and len(places) == sum(map(len, names)):
            remaining = iter(places)
            hurts = [[next(remaining) for _ in blows] for blows in names]
        elif [[blow.count for blow in blows if blow.counted] for blows in names] == [[1]] and len(names[0]) == 1:
            hurts = [[place] for place in places]  # With one attack a round, they are alternatives.
    if len(hurts) > len(names):
        hurts = [blows for blows in hurts if any(blow.does_something for blow in blows)] or hurts[:1]
    result = []
    for index in range(max(len(names), len(hurts))):
        blows = names[min(index, len(names) - 1)]
        shares = index < len(hurts) or (len(places) == 1 and all(map(_is_bare_weapon, blows)))
        result.append(_in_order(blows, hurts[min(index, len(hurts) - 1)]) if shares else _routine(blows))
    return result


def _as_rider(text: str) -> str:
    return "" if _NO_BLOW.search(text) and not EFFECT.search(text) else text


def _in_order(names: list[Blow], hurts: list[Blow]) -> list[Attack]:
    """Give each damage its name and number. In the place of damage, a word such as "paralysis" is a rider."""
    places = [
        place if place.damage else Attack("", rider=place.rider or _as_rider(place.name))
        for hurt in hurts
        for place in _attacks(hurt)
        for _ in range(place.count)
    ]
    if len(places) > sum(blow.count for blow in names):  # Such as "see below".
        places = [place for place in places if place.damage or place.rider]
    singly = [replace(blow, count=1) for blow in names for _ in range(blow.count)]
    owners = singly if len(singly) == len(places) else names if len(names) >= len(places) else [Blow()] * len(places)
    return [
        Attack(place.damage, owner.name or place.name, owner.count, place.rider or owner.rider)
        for owner, place in zip(owners, places, strict=False)
    ]


def _numbered(choices: Iterable[list[Attack]]) -> Attacks:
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
