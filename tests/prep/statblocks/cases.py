"""Reads the corpus that test_corpus.py describes."""

from dataclasses import dataclass
from pathlib import Path

from tracker.fields.attacks import attacks_text


@dataclass
class Case:
    title: str
    text: str
    expected: list[str]
    refusal: str

    def __str__(self):
        return self.title


def figures(reading):
    rows = (
        (e.name, e.count, _hd(e), ",".join(e.hp), e.ac, e.morale, attacks_text(e.attacks), e.attack_bonus, e.save)
        for e in reading.whole().entrants
    )
    return [_row("" if cell is None else str(cell) for cell in row) for row in rows]


def _hd(entrant):
    return entrant.hd or " or ".join(f"{size.hd} {size.hp}".strip() for size in entrant.sizes)


def _row(cells):
    return "|".join(cell.strip() for cell in cells).rstrip("|")


def cases_in(path):
    for chunk in ("\n" + path.read_text(encoding="utf-8")).split("\n=== ")[1:]:
        body, *answers = chunk.split("\n--> ")
        title, _, text = body.partition("\n")
        refusal = answers[0].strip().partition("refused: ")[2]
        yield Case(f"{path.stem}: {title}", text, [_row(answer.split("|")) for answer in answers], refusal)


CASES = [case for path in sorted(Path(__file__).with_name("corpus").glob("*.txt")) for case in cases_in(path)]
