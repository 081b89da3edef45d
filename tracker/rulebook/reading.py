"""From the rule text in a save to rules that the engine can play."""

from collections.abc import Sequence
from functools import lru_cache, reduce

from tracker.rulebook.document import Node, document
from tracker.rulebook.drafting import drafted
from tracker.rulebook.merging import merged
from tracker.rulebook.model import Rules
from tracker.rulebook.problems import Problems, Source


@lru_cache(maxsize=64)
def rules_from(*sources: str) -> Rules:
    """The first source is a flattened rule file. The others are patches, each merged as an extension would be."""
    problems = Problems()
    draft = drafted(saved_document(sources, problems), problems)
    problems.refuse_any()
    return draft.rules


def saved_document(sources: Sequence[str], problems: Problems) -> Node:
    return reduce(merged, (document(Source("The save's rules", text), problems) for text in sources))
