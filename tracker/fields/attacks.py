"""A round's attacks, from what a GM types or a stat block says."""

import re
from itertools import groupby

from msgspec import Struct

from tracker import limits
from tracker.combat.figures import Attack
from tracker.fields.values import DICE, NUMBER_WORDS, RANGE, dice_text, plain_signs
from tracker.refusal import Refusal
from tracker.text import printable

# What follows these numbers shows that they are not damage.
_OTHER_UNIT = r"(?![\d/]*(?:['’′\"”%]|-in-| ?(?:rounds?|turns?|days?|levels?|ft|feet|targets?|times|in \d)\b))"
_ADDED = rf"(?: ?[+-] ?(?:{DICE}|\d{{1,4}})(?![\dd]){_OTHER_UNIT})*"
_ROLLED = re.compile(rf"(?<![\w+-])(?:({DICE}{_ADDED})|({RANGE})( ?\+ ?\d{{1,3}}\b)?)(?!\d){_OTHER_UNIT}", re.I)
_FLAT = re.compile(r"(?:^|\() ?(\d{1,4}) ?(?:hp|hit points?|points?|pts?|damage|dmg|each)?\.? ?(?=$|[)+,]|plus)", re.I)
_FLAT_LAST = re.compile(r"(?<=[^\W\d] )(\d{1,4})(?: ?(?:hp|points?|damage|dmg))?$", re.I)
_COUNT_FIRST = re.compile(rf"(\d{{1,3}}|(?:{'|'.join(NUMBER_WORDS)})\b)(?: ?[x×](?![a-z])| |$)(?! ?- ?\d)", re.I)
_COUNT_LAST = re.compile(r"(?<![a-z])[x×] ?(\d{1,3})\b", re.I)
_BONUS = re.compile(r"(?<![\w)])([+-]\d{1,2})(?![\dd])", re.I)
_MAGIC_WEAPON = re.compile(r"\+\d (?=(?:\w+ )?\w*(?:sword|axe|mace|dagger|spear|bow|hammer|staff|flail)\b)", re.I)
_NOT_NAME = re.compile(
    r"\b(?:melee|missile fire|ranged|to hit|attacks?|damage|dmg|for|at|each|by|doing)\b|^\W+|\W+$", re.I
)
_BRACKET = r"[()]"
_OR = re.compile(rf"{_BRACKET}|\bor\b", re.I)
_AND = re.compile(
    rf"{_BRACKET}|[,;&]|/(?!round|rd\b)|\band\b|(?<=\) )\+(?= )| \+ (?=(?:\d+ (?:[x×] )?)?[a-z]+ \(?\d*d\d)", re.I
)


class _Blow(Struct):
    """One item of a routine. A name and its damage may come in separate items: claw/bite 1d4/1d8."""

    count: int
    name: str
    damages: list[str]
    bonus: int | None


def read_attacks(text: str) -> tuple[tuple[Attack, ...], int | None]:
    """The routine, and the attack bonus if it is stated. Of alternatives, the first that does damage."""
    for choice in _choices(text):
        blows = _blows(choice, bare_number_is_damage=True)
        if routine := _routine(blows):
            return routine, next((blow.bonus for blow in blows if blow.bonus is not None), None)
    raise Refusal(f"There is no damage in {text[:40]!r}: write an attack as d6, or 2 x claw (1d4), bite (1d8).")


def paired_attacks(attacks: str, damage: str) -> tuple[Attack, ...]:
    """The routine where a book gives attacks ("2 claws/1 bite") apart from damage ("1-3/1-6"); empty if none."""
    named = _choices(attacks)
    for index, choice in enumerate(_choices(damage)):
        hurts = _blows(choice, bare_number_is_damage=True)
        if any(blow.damages for blow in hurts):
            names = _blows(_unbracketed(named[min(index, len(named) - 1)]), bare_number_is_damage=False)
            if re.match(r"\d+/\d+\b", attacks.strip()):  # 3/2 is three attacks in two rounds.
                names = []
            return _merged(_paired(names, hurts))
    return ()


def attacks_text(routine: tuple[Attack, ...]) -> str:
    """A routine as it is typed."""
    return ", ".join(
        (f"{attack.count} x " if attack.count > 1 else "")
        + (f"{attack.name} ({attack.damage})" if attack.name else attack.damage)
        for attack in routine
    )


def _unbracketed(attacks: str) -> str:
    """2 (claws) is 2 claws, and 3 (2 claws, bite) is what its bracket says."""
    found = re.fullmatch(r"(\d+) \(([^()+-]*)\)", attacks)
    if found is None:
        return attacks
    return found[2] if re.search(r"[\d,/]", found[2]) else f"{found[1]} {found[2]}"


def _choices(text: str) -> list[str]:
    if len(text) > limits.ATTACK_LENGTH:
        raise Refusal(f"An attack can have at most {limits.ATTACK_LENGTH:,} characters.")
    if len(re.findall(r"[,;/&]|\b(?:and|or)\b| \+ ", text, re.I)) >= limits.ATTACK_PARTS:
        raise Refusal(
            f"An attack can have at most {limits.ATTACK_PARTS} parts: write those that are alike as 6 x claw (1d4)."
        )
    text = " ".join(printable(plain_signs(text)).split())
    # Square brackets group a routine, except around damage alone.
    text = re.sub(r"\[([^\[\]()]*)\]", r"(\1)", text).replace("[", "").replace("]", "")
    return _split(text, _OR) or [""]


def _split(text: str, separator: re.Pattern[str]) -> list[str]:
    """Split outside brackets."""
    pieces, start, depth = [], 0, 0
    for found in separator.finditer(text):
        if found[0] in "()":
            depth = depth + 1 if found[0] == "(" else max(0, depth - 1)
        elif not depth:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


def _blows(text: str, bare_number_is_damage: bool) -> list[_Blow]:
    return [_blow(piece, bare_number_is_damage) for piece in _split(text, _AND)]


def _blow(text: str, bare_number_is_damage: bool) -> _Blow:
    count = 1
    flat = bare_number_is_damage and not text.startswith("(") and _FLAT.match(text)
    if not flat and (first := _COUNT_FIRST.match(text)):
        count, text = NUMBER_WORDS.get(first[1].lower()) or int(first[1]), text[first.end() :].strip()
    elif last := _COUNT_LAST.search(text):
        count, text = int(last[1]), (text[: last.start()] + text[last.end() :]).replace("()", "").strip()
    if count > limits.ATTACKS:
        raise Refusal(f"There can be at most {limits.ATTACKS} attacks in a round.")
    damages, start, end = _damages(text) if count else ([], 0, 0)
    before, after = _MAGIC_WEAPON.sub("", text[:start]), text[end:]
    bonus = _BONUS.search(before) or re.search(r"([+-]\d{1,2}) to hit", after)
    name = _name(before) or (_name(after.strip("() ")) if re.fullmatch(r"\)? ?\(?[a-z ]+\)?", after, re.I) else "")
    return _Blow(count, name, damages, int(bonus[1]) if bonus else None)


def _damages(text: str) -> tuple[list[str], int, int]:
    """The damage in one item, and where it stands. Several when they share a bracket: (2d4/2d4)."""
    found = list(_ROLLED.finditer(text))
    if (
        len(found) > 1
        and found[0].start() == 0
        and re.match(r" ?[x×]? ?[a-z ]+\($", text[found[0].end() : found[1].start()])
    ):
        del found[0]  # In "1d4 x tentacle (1d3)", the first dice are a number of attacks.
    if not found:
        flat = _FLAT.search(text) or _FLAT_LAST.search(text)
        return ([flat[1]], flat.start(1), flat.end()) if flat and int(flat[1]) else ([], len(text), len(text))
    run = found[:1]
    for following in found[1:]:
        if text[run[-1].end() : following.start()].strip() != "/":
            break
        run.append(following)
    damages = [dice_text(each[1] or dice_text(each[2]) + (each[3] or "")) for each in run]
    return damages, run[0].start(), run[-1].end()


def _name(text: str) -> str:
    words = re.sub(rf"\([^()]*\)|[()]|[+-]\d+|{DICE}|{RANGE}|(?<![a-z])[x×](?![a-z])", " ", text, flags=re.I)
    name = " ".join(_NOT_NAME.sub("", _NOT_NAME.sub("", words)).split())
    return name if len(name) <= limits.NAME_LENGTH and re.search(r"[^\W\d]", name) else ""


def _routine(blows: list[_Blow]) -> tuple[Attack, ...]:
    names = [blow for blow in blows if blow.name]
    hurts = [blow for blow in blows if blow.damages]
    if names and not names[0].damages and any(not blow.name or len(blow.damages) > 1 for blow in hurts):
        return _merged(_paired(names, [_Blow(blow.count, "", blow.damages, None) for blow in hurts]))
    return _merged([attack for blow in hurts for attack in _attacks(blow)])


def _attacks(blow: _Blow) -> list[Attack]:
    return [Attack(damage, blow.name, blow.count if len(blow.damages) == 1 else 1) for damage in blow.damages]


def _paired(names: list[_Blow], hurts: list[_Blow]) -> list[Attack]:
    """Give each damage its name and number. A damage such as "paralysis" keeps its place, and is then left out."""
    places = [attack for blow in hurts for attack in _attacks(blow) or [Attack("")] for _ in range(attack.count)]
    singly = [Attack("", blow.name) for blow in names for _ in range(blow.count)]
    grouped = [Attack("", blow.name, blow.count) for blow in names]
    owners = singly if len(singly) == len(places) else grouped if len(grouped) >= len(places) else places
    return [
        Attack(place.damage, owner.name or place.name, 1 if owners is places else owner.count)
        for owner, place in zip(owners, places, strict=False)
        if place.damage and owner.count
    ]


def _merged(attacks: list[Attack]) -> tuple[Attack, ...]:
    if sum(attack.count for attack in attacks) > limits.ATTACKS:
        raise Refusal(f"There can be at most {limits.ATTACKS} attacks in a round.")
    alike = groupby(attacks, lambda attack: (attack.damage, attack.name))
    return tuple(Attack(damage, name, sum(attack.count for attack in run)) for (damage, name), run in alike)
