"""Every check, for rules that are about to enter a save."""

from difflib import get_close_matches

from tracker import limits
from tracker.rulebook.check.ids import check_ids
from tracker.rulebook.check.loops import check_loops
from tracker.rulebook.parse.document import Node
from tracker.rulebook.parse.fields import Id
from tracker.rulebook.parse.rule_set import Draft
from tracker.rulebook.problems import Problems
from tracker.rulebook.stored import playable

_ALIKE = 0.85
_MOST_COMPARED = 50


def check(whole: Node, problems: Problems) -> Draft:
    draft = playable(whole, problems)
    check_ids(draft)
    check_loops(draft)
    _check_misspelt_headings(draft)
    return draft


def _check_misspelt_headings(draft: Draft) -> None:
    """[wounds.flsh] would define a new wound that nothing gives, and leave the one that was meant as it was."""
    used = {use.what.word for use in draft.notes.uses if isinstance(use.what, Id)}
    for kind in ("tables", "wounds"):
        defined = draft.document.child(kind)
        idle = [key for key in defined if key not in used and "name" not in defined.child(key)]
        # A table that does not start at 1 has been told of its near namesake already.
        idle = [key for key in idle if kind == "wounds" or _starts_at_one(draft, key)]
        for key in idle[:_MOST_COMPARED]:
            source = defined.places[key].source
            older = [other for other in defined if defined.places[other].source != source and other in used]
            for meant in get_close_matches(key[: limits.NAME_LENGTH], older[:_MOST_COMPARED], n=1, cutoff=_ALIKE):
                message = f"Nothing uses {key}. Did you mean {meant}? If it is new, give it a name."
                draft.notes.problems.add(defined.places[key], message)


def _starts_at_one(draft: Draft, table: str) -> bool:
    return all(entry.low == 1 for entry in draft.rules.tables[table].entries[:1])
