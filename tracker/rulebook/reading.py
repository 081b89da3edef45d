"""From the rule text in a save to rules that the engine can play."""

from collections.abc import Sequence
from functools import lru_cache, reduce

from msgspec.structs import replace

from tracker.rulebook.coverage import check_tables
from tracker.rulebook.document import Node, document
from tracker.rulebook.drafting import Draft, drafted
from tracker.rulebook.merging import merged
from tracker.rulebook.model import Rules, Table
from tracker.rulebook.narration import headline
from tracker.rulebook.problems import Problems, Source
from tracker.rulebook.references import check_references
from tracker.rulebook.vocabulary import check_ids


@lru_cache(maxsize=64)
def rules_from(*sources: str) -> Rules:
    """The first source is a flattened rule file. The others are patches, each merged as an extension would be."""
    problems = Problems()
    rules = playable(saved_document(sources, problems), problems).rules
    problems.refuse_any()
    return replace(rules, tables={key: _with_names(table, rules) for key, table in rules.tables.items()})


def saved_document(sources: Sequence[str], problems: Problems) -> Node:
    return reduce(merged, (document(Source("The save's rules", text), problems) for text in sources))


def playable(whole: Node, problems: Problems) -> Draft:
    """Read a document, and check all that the engine takes for granted."""
    draft = drafted(whole, problems)
    check_ids(draft)
    check_references(draft)
    check_tables(draft)
    return draft


def _with_names(table: Table, rules: Rules) -> Table:
    entries = (entry if entry.name else replace(entry, name=headline(entry.steps, rules)) for entry in table.entries)
    return replace(table, entries=tuple(entries))
