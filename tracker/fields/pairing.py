"""Matching attacks ("2 claws/1 bite") with their damage ("1-3/1-6"), where a book gives the two apart."""

import re
from functools import lru_cache
from itertools import chain, pairwise

from msgspec.structs import replace

from tracker import limits
from tracker.combat.figures import Attack
from tracker.fields.attacks import NO_BLOW, Attacks, in_order, is_bare_weapon, numbered, routine_of
from tracker.fields.blows import Blow, choices_in, joined_effects, rider_text
from tracker.fields.damage import EFFECT

_FOLLOW_UP = r"(?:bear ?)?(?:hug|crush|rend|squeeze|constrict\w*|swallow)"
_FOLLOWS_A_HIT = re.compile(_FOLLOW_UP, re.I)
_DEFERS = re.compile(r"(?i)(?:by|per|as|see|special|none|nil)\b")  # As "by weapon" does.


@lru_cache(maxsize=1_024)  # A module repeats a few attacks many times.
def paired_attacks(attacks: str, damage: str) -> Attacks:
    """Some may have only a name."""
    names = _names(attacks)
    damage = re.sub(r"(^|, )(\d) (?=[a-z]+(?:,|$))(?!point|hp|damage|each)", r"\1\2 point ", damage)
    if hug := re.search(rf"\+ (?:1 )?({_FOLLOW_UP})$", attacks):  # 2 claws + hug, for 1d4/1d4 + 2d8.
        damage = re.sub(r"(?<=\d) \+ (\d*d\d+)$", rf" + \1 {hug[1]}", damage)
    hurts = choices_in(damage)
    for hurt in chain(*hurts):
        if _DEFERS.match(hurt.text) and not (hurt.damages or EFFECT.search(hurt.rider)):
            hurt.rider = ""
    return numbered(_by_name(names, list(chain(*hurts))) or _by_place(names, list(map(joined_effects, hurts))))


def _names(attacks: str) -> list[list[Blow]]:
    if re.match(r"\d+/\d+\b", attacks.strip()):  # 3/2 is three attacks in two rounds.
        attacks = ""
    attacks = re.sub(r"\b\d*d\d+(?= (?:[a-z]+ )?[a-z]+s\b)", "1", attacks)  # Of 1d8 spikes, at least one.
    names = [joined_effects(blows) for blows in choices_in(_unbracketed(attacks), bare_number_is_damage=False)]
    for blows in names:
        if len(blows) > 1 and _FOLLOWS_A_HIT.fullmatch(blows[-1].name) and not blows[-1].does_something:
            follow_up = blows.pop()  # A hug comes of the hits before it, and is not rolled each round.
            blows[-1].add_rider(follow_up.name)
        for blow in blows:
            if f"({blow.rider})" in blow.text and not EFFECT.search(blow.rider):  # A remark: 1 rock (thrown).
                blow.rider = ""
    if len(names) == 2 and re.search(r"[^,] or [^,]+,", attacks):
        # In "2 claws, 1 bite or breath, 1 tail", the choice is only between the bite and the breath.
        (*before, first), (second, *after) = (blows or [Blow()] for blows in names)
        if first.count == second.count or NO_BLOW.search(second.name):
            return [[*before, first, *after], [*before, second, *after]]
    return names


def _unbracketed(attacks: str) -> str:
    """2 (claws) is 2 claws, and 3 (2 claws, bite) is what its bracket says."""

    def opened(found: re.Match[str]) -> str:
        if re.search(r"(?i)\bsee\b|['’]", found[2]):
            return found[1]
        return found[2] if re.search(r"[\d,/]| and ", found[2]) else f"{found[1]} {found[2]}"

    return re.sub(r"(?:^|(?<= or ))(\d+)(?: or \d)? \(([^()+-]*)\)", opened, attacks[: limits.ATTACK_LENGTH + 1])


def _stems(text: str) -> set[str]:
    words = re.findall(r"[^\W\d]{3,}", re.sub(r"(?<=\w{3})(?=bite|sword|bow|axe)", " ", text.lower()))
    return {re.sub(r"(?:ves|es|s|f|e)$", "", word) for word in words}


def _by_name(names: list[list[Blow]], hurts: list[Blow]) -> list[list[Attack]]:
    """Where each damage says whose it is, as in "1d4 claw, 1d8 bite". Empty where they do not."""
    blows = list({blow.name: blow for blow in chain(*names)}.values())
    own = {blow.name: hurt for blow in blows if (hurt := _hurt_naming(blow.name, hurts))}
    if not any(hurt.damages for hurt in own.values()) and (not own or len(hurts) != len(blows)):
        return []
    spare = [hurt for hurt in hurts if not any(hurt is taken for taken in own.values())]
    follow_ups = {blow.rider: hurt for blow in blows if (hurt := _hurt_naming(blow.rider, spare)) and hurt.damages}
    for before, hurt in pairwise(hurts):
        if any(hurt is each for each in spare) and not hurt.damages and EFFECT.search(hurt.text):
            before.add_rider(rider_text(hurt.text))
        elif hurt.text == hurt.name and is_bare_weapon(hurt) and not EFFECT.search(hurt.name):
            hurt.damages = before.damages  # 1d6 claw or bite.
    unnamed = [hurt for hurt in spare if hurt.damages]
    unnamed = [hurt for hurt in unnamed if hurt not in follow_ups.values()] or unnamed
    for blow in blows:
        hurt = own.get(blow.name)
        if unnamed and not blow.damages and (hurt is None or _DEFERS.match(hurt.text)):
            own[blow.name] = unnamed.pop(0)
    return [[_attack(blow, own.get(blow.name, Blow()), follow_ups.get(blow.rider)) for blow in each] for each in names]


def _hurt_naming(name: str, hurts: list[Blow]) -> Blow | None:
    """The one that has most of the name's words, and above all its last."""
    words, noun = _stems(name), _stems(name.rpartition(" ")[2])
    naming = [hurt for hurt in hurts if words & _stems(hurt.text)]

    def fit(hurt: Blow) -> tuple[bool, bool, int, bool]:
        said = _stems(hurt.text)
        return bool(noun & said), bool(words & _stems(hurt.name)), len(words & said), bool(hurt.damages)

    return max(naming, key=fit, default=None)


def _attack(blow: Blow, hurt: Blow, follow_up: Blow | None) -> Attack:
    said = hurt.rider if hurt.damages or _DEFERS.match(hurt.text) else hurt.text
    unnamed = re.sub(r"[ /]?[^\W\d]+", lambda word: "" if _stems(word[0]) & _stems(blow.name) else word[0], said)
    rider = rider_text(unnamed)
    extra = f"{blow.rider} {follow_up.damages[0]}" if follow_up and follow_up is not hurt else blow.rider
    riders = (rider, "" if _stems(extra) <= _stems(rider) else extra)
    return Attack((hurt.damages or blow.damages or [""])[0], blow.name, blow.count, ", ".join(filter(None, riders)))


def _by_place(names: list[list[Blow]], hurts: list[list[Blow]]) -> list[list[Attack]]:
    """Where the damages come in the order of the attacks."""
    places = [replace(hurt, damages=[damage]) for hurt in hurts[0] for damage in hurt.damages]
    if len(places) > 1:
        if len(hurts) == 1 and len(names) > 1 and len(places) == sum(map(len, names)):
            remaining = iter(places)
            hurts = [[next(remaining) for _ in blows] for blows in names]
        elif [[(blow.count, blow.counted) for blow in blows] for blows in names] == [[(1, True)]]:
            hurts = [[place] for place in places] + hurts[1:]  # With one attack a round, they are alternatives.
    if len(hurts) > len(names):
        hurts = [blows for blows in hurts if any(blow.does_something for blow in blows)] or hurts[:1]
    result = []
    for index in range(max(len(names), len(hurts))):
        blows = names[min(index, len(names) - 1)]
        shares = index < len(hurts) or (len(places) == 1 and all(map(is_bare_weapon, blows)))
        result.append(in_order(blows, hurts[min(index, len(hurts) - 1)]) if shares else routine_of(blows))
    return result
