"""Bounds far above real use. docs/limits.md states them."""

from tracker.refusal import Refusal

DICE = 1_000
DIE_SIDES = 10_000
NUMBER = 1_000_000
COMBATANTS = 2_000
NAME_LENGTH = 80
NOTE_LENGTH = 20_000
COMMAND_LENGTH = 25_000
REST_DAYS = 1_000
CONDITION_TURNS = 10_000
HITS_STRUCK = 100
LIST_ITEMS = 100
ATTACKS = 100
FILE_BYTES = 10_000_000
SAVE_BYTES = 1_000_000_000
STAT_BLOCKS = 7_500
STAT_BLOCK_CHARACTERS = 1_500_000
STAT_BLOCK_LINES = 75_000
STAT_BLOCK_FIGURES = 60_000
COMPARED_HITS = 100
COMPARED_FIGHTS = 1_000_000
RULE_FILE_BYTES = 200_000
RULE_NESTING = 20
RULE_STEPS = 10_000


def whole_number(text: str, what: str, low: int = 0, high: int = NUMBER) -> int:
    """Read a typed number, or refuse it with what it was meant to be."""
    digits = text[1:] if text[:1] in ("+", "-") else text
    if not (digits.isascii() and digits.isdigit()):
        raise Refusal(f"{what} must be a whole number, not {text[:40]!r}.")
    if len(digits) > len(str(NUMBER)) + 2 or int(text) > high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}.")
    if int(text) < low:
        raise Refusal(f"{what} cannot be negative." if low == 0 else f"{what} must be from {low:,} to {high:,}.")
    return int(text)
