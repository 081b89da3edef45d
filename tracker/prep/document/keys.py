"""Lines that may open a room, such as "12. GUARD POST:". Whether they do is settled in rooms.py."""

import re

from msgspec import Struct

from tracker.prep.document.lines import BOLD_LINE, Line

ROOM_SIZE = re.compile(r"\d{1,3} ?(?:['’′]|ft\.?)? ?[x×] ?\d{1,3} ?(?:['’′]|ft\b\.?)")

_WORD = r"(?i:room|area|location|hex|chamber|cave|encounter area)"
_KEY = r"(?:[A-Z]{1,2}-?)?\d{1,4}(?:[-.]\d{1,3})?[a-zA-Z]?"
_FIRST = re.compile(
    rf"(?P<word>{_WORD} )?[#(\[]?(?P<key>{_KEY}|[A-Z](?=[.):]| [-—]|$))(?<!d\d)"
    r"(?P<mark>[.):\]]{1,2}(?: [-—])?(?= |$|[A-Z])| ?[-—:](?= |[A-Z])|(?= |$)) ?(?P<rest>.*)"
)
_LAST = re.compile(rf"(?P<rest>.+?),? [(\[]?(?P<word>{_WORD} |#)(?P<key>{_KEY})[)\]]?(?P<mark>)")
_TITLE = re.compile(r"(.{2,60}?)(?:(?<!\bSt)(?<!\bMr)[.:!](?: |$)| ?—| - | \(|$)")
_SMALL_WORDS = frozenset("a an and at by for from in into of on or the to under with".split())  # noqa: SIM905


class Key(Struct, frozen=True):
    key: str
    title: str  # Empty where a sentence follows the key.
    style: str  # Keys of one list are written alike.
    plainly_a_room: bool
    bare: bool  # Nothing but a space follows the key, so it might be a count.
    alone: bool  # Nothing but the title follows it.

    @property
    def is_letter(self) -> bool:
        return self.key.isalpha()

    @property
    def order(self) -> tuple[str, int, str]:
        """Its prefix, number and suffix: B12a, or 2-12."""
        found = re.fullmatch(r"(.*?)(\d+)([a-zA-Z]?)", self.key)
        return (found[1], int(found[2]), found[3]) if found else ("letter", ord(self.key), "")


def key_of(line: Line) -> Key | None:
    found = _FIRST.fullmatch(line.text[:200]) or (_LAST.fullmatch(line.text[:200]) if line.level else None)
    if found is None or (re.fullmatch(r"\d*[dD]\d{1,3}", found["key"]) and not (found["mark"] or found["word"])):
        return None
    rest, named, bare = found["rest"], bool(found["word"]), not (found["mark"] or found["word"])
    sized = ROOM_SIZE.search(rest[:80])
    if line.level:
        title = rest.strip(" :.")
    elif line.bold and (at := line.text.find(line.bold[0])) <= found.start("rest") and at >= 0:
        title = line.text[found.start("rest") : at + len(line.bold[0])].strip(" :.")
    else:
        title = _title(re.sub(r"(?: \d*[dD]?\d+)?[ (]*$", "", rest[: sized.start()]) if sized and bare else rest)
    alone = len(rest) <= len(title) + 1 or bool(line.level)
    capitals = title.isupper() and len(title) > 3 and not re.match(r"(?:AC|HD|HP|XP|STR|DEX|WIL)\b", title)
    lettered = found["key"].isalpha()
    if (bare and not (title and (alone or sized or line.bold))) or (lettered and not (capitals or line.level or named)):
        return None
    if not (line.level or title or rest[:1].isupper() or (named and found["mark"]) or rest[:1].isdigit()):
        return None
    is_heading = 0 < line.level < BOLD_LINE
    plainly = is_heading or (named and bool(title or not rest or found["mark"] not in ("", ")", ").")))
    plainly = ((plainly or capitals or bool(line.level)) and not bare) or bool(bare and sized)
    style = f"{line.level} {line.list_depth > 1} {bool(title)} {bool(line.bold)} {found['mark'].strip()}"
    return Key(found["key"], title[:60], style, plainly and line.list_depth < 2, bare, alone)


def _title(text: str) -> str:
    """The words that open the text, if they have the capitals of a title or end in a colon."""
    found = _TITLE.match(text)
    if found is None or not found[1][0].isupper():
        return ""
    words = found[1].split()
    capitalised = all(not word[0].islower() or word in _SMALL_WORDS for word in words) and not words[-1][0].islower()
    short = len(words) <= 3 and (found[0].rstrip()[-1] == ":" or found[0] == found[1] == text)
    return found[1].strip() if (capitalised and len(words) <= 8) or short else ""
