"""The wound panel: one combatant, with a figure where there is room."""

from collections.abc import Iterator

from rich.cells import cell_len

from tracker.combat.combatant import Combatant
from tracker.combat.state import State
from tracker.ui.lines import Line, apart, beside, block, clipped, paragraphs, rule, width_of, wrapped
from tracker.views import body_figure, sheet
from tracker.views.ailments import ailments
from tracker.views.names import hit_points
from tracker.views.sentence import Sentence

_READABLE = 28
_MOST_EXPLAINED = 6


def wound_panel(state: State, who: Combatant, width: int, height: int, more: str) -> list[Line]:
    top = heading(who, width)
    room = height - len(top)
    versions = _ever_shorter(state, who, width, more)
    body, offers = next(versions)
    while len(body) + len(offers) > room and (shorter := next(versions, None)):
        body, offers = shorter
    gap: list[Line] = [[]] if body and len(body) + len(offers) + 2 <= room else []
    lines = top + gap + block(body, min(len(body), room - len(offers)), more) + (gap + offers if offers else [])
    if who.note and len(lines) + 1 < height:
        lines += block([[], *note(who, width)], height - len(lines), more)
    return lines


def _ever_shorter(state: State, who: Combatant, width: int, more: str) -> Iterator[tuple[list[Line], list[Line]]]:
    """Ever shorter panels, without the figure, then the cures, then older wounds' meanings. Actions always stay."""
    told, offers = list(ailments(state, who)), _offers(sheet.offers(state, who), width)
    actions = _offers(sheet.offers(state, who, cures=False), width)
    yield with_figure(state, who, told, width), offers
    yield paragraphs(told, width), offers
    yield paragraphs(told, width), actions
    for explained in reversed(range(min(len(who.wounds), _MOST_EXPLAINED))):
        yield [*paragraphs(ailments(state, who, explained), width), [(more, "faint")]], actions


def others_hurt(state: State, shown: Combatant, width: int) -> list[Line]:
    """The rest of the party's troubles, in brief, for a panel with room to spare."""
    lines: list[Line] = []
    for who in state.combatants.values():
        if who.side == "party" and who.wounds and not who.gone and who.id != shown.id:
            brief = (each._replace(text=f"  {each.text}") for each in ailments(state, who, explained=0))
            lines += [[(clipped(who.name, width), "heading")], *paragraphs(brief, width)]
    return [[], rule("Also hurt", width, "faint"), *lines] if lines else []


def heading(who: Combatant, width: int) -> list[Line]:
    hp = "" if who.kind == "event" else f"{hit_points(who.hp, who.max_hp, who.temp_hp)} HP"
    name = [(clipped(who.name, width - len(hp) - 1), "heading")]
    return [apart(name, [(hp, "strong")], width), *wrapped(sheet.figures(who), width, "faint", hang=0)[:2]]


def with_figure(state: State, who: Combatant, told: list[Sentence], width: int) -> list[Line]:
    marks, text_width = body_figure.harm_marks(state, who), max(2, width - body_figure.WIDTH - 1)
    alone, narrowed = paragraphs(told, width), paragraphs(told, text_width)
    if not marks or (text_width < _READABLE and len(narrowed) > len(alone) + 2):
        return alone
    drawing: list[Line] = [[(cell.text, cell.tone) for cell in row] for row in body_figure.figure(marks)]
    return beside(narrowed, text_width, drawing, (" ", ""))


def note(who: Combatant, width: int) -> list[Line]:
    return paragraphs((Sentence(line, "faint") for line in who.note.splitlines()), width)


def _offers(offers: list[str], width: int) -> list[Line]:
    lines: list[Line] = []
    for offer in offers:
        if lines and width_of(lines[-1]) + cell_len(offer) + 3 <= width:
            lines[-1] += [(" · ", "faint"), (offer, "key")]
        else:
            lines.append([(offer, "key")])
    return lines
