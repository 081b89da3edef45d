"""Entries added at the table, and writing them out as a house rule."""

from collections.abc import Collection, Sequence
from itertools import count

import tomli_w

from tracker import limits
from tracker.refusal import Refusal
from tracker.rulebook.check.ids import RESERVED
from tracker.rulebook.compose.readable_toml import readable_toml
from tracker.rulebook.formula import STATS
from tracker.rulebook.model import Rules
from tracker.rulebook.parse.formulas import is_name
from tracker.rulebook.problems import Problems
from tracker.rulebook.stored import saved_document
from tracker.text import clean_name, slug

_ID_LENGTH = limits.NAME_LENGTH - 10  # Leaves room for a word in front and a number behind.
_PREFACE = """\
# Edit these rules, check them with `tracker rules check FILE`, and adopt them with `option rules FILE`.
# A wound can take keys such as lasts = "d6 days", until = "rest", each.to-hit = -1, disables = "arm" or down = true.

"""


def added_entry(rules: Rules, table_id: str, text: str) -> tuple[int, str]:
    """The next number of a table, and a patch that puts a permanent wound of that name there."""
    table = rules.tables[table_id]
    if not table.pick:
        raise Refusal(f"An entry can be added only to a table that is picked from, and {table.name} is not.")
    name = clean_name(text, "An entry")
    number, wound = table.entries[-1].low + 1, free_id(name, {*rules.counters, *rules.own_words})
    patch = {
        "tables": {table_id: {str(number): {"name": name, "wound": wound}}},
        "wounds": {wound: {"name": literal(name)}},
    }
    return number, tomli_w.dumps(patch)


def house_rule_file(base_source: str, patches: Sequence[str]) -> str:
    """A rule file that gives the same rules as the base with its patches."""
    from tracker.rulebook.library import flattened, shipped_names  # The engine needs only added_entry.

    shipped = next((name for name in shipped_names() if flattened(name) == base_source), None)
    first = base_source if shipped is None else tomli_w.dumps({"extends": shipped})
    problems = Problems()
    whole = saved_document([first, *patches], problems)
    problems.refuse_any()
    return _PREFACE + readable_toml(whole)


def literal(text: str) -> str:
    """Text in which braces hold no formula."""
    return text.replace("{", "{{").replace("}", "}}")


def free_id(name: str, in_use: Collection[str]) -> str:
    stem = slug(slug(name)[:_ID_LENGTH])
    if not is_name(stem):
        stem = slug(f"wound {stem}")
    taken = {*RESERVED, *STATS, *in_use}
    return stem if stem not in taken else next(word for n in count(2) if (word := f"{stem}-{n}") not in taken)
