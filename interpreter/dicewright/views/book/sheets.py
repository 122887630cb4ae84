"""Sheets to print, one to a page. The page has no script, so the size of its type is chosen here, by an estimate."""

import math
from typing import NamedTuple

from dicewright.api.rulesets import Ruleset
from dicewright.api.sheet_forms import FormField, SheetForm, blank_forms, filled_forms
from dicewright.core.catalogue.publishing import no_sheets
from dicewright.core.display import show
from dicewright.evaluation.world import World
from dicewright.views.book.markup import document, fragment
from dicewright.views.book.names import heading
from dicewright.views.labels import as_label

_SPARE_ITEMS = 2  # blank lines at the end of a list
_FEWEST_ITEMS = 4
_MOST_SIDE_BY_SIDE = 4
_MOST_ACROSS = 16  # boxes, in one row of a table
_WIDTH = {"number": 3, "tick": 1, "text": 8}  # in boxes
_LINE_LETTERS = 55  # of small print in a column
_LINES_OF_SIZE = {"roomy": 60, "close": 75, "closer": 90, "tight": 130, "tiny": math.inf}  # on Letter, in all columns
_GAP = 0.3  # after a block


class FieldBlock(NamedTuple):
    """What stays together in a column: one field, or those with a value for each of the same things, side by side."""

    fields: list[FormField]

    @property
    def lines(self) -> float:
        docs = sum(_small_print(field.doc or "") for field in self.fields)
        return _GAP + docs + max(map(_lines, self.fields))


class Page(NamedTuple):
    form: SheetForm
    blocks: list[FieldBlock]
    size: str


def render_sheets(ruleset: Ruleset, world: World, blank: bool) -> str:
    """A game with no sheets gets blank ones."""
    forms = (not blank and filled_forms(world)) or blank_forms(world)
    if not forms:
        raise no_sheets(ruleset.name)
    declared = world.rules.model.options
    options = [
        f"{as_label(name)} is {show(value)}"
        for name, value in world.option_values().items()
        if value != declared[name].default
    ]
    title, credits = ruleset.title or ruleset.name, world.rules.model.credits
    body = fragment(
        "sheets.html.jinja",
        title=title,
        pages=[_page(form, [", ".join(options), *credits]) for form in forms],
        options=options,
        credits=credits,
        spare_items=_spare_items,
        heading=heading,
    )
    return document(f"Sheets for {title}", body, ["sheets.css"])


def _page(form: SheetForm, footer: list[str]) -> Page:
    blocks: list[FieldBlock] = []
    for field in form.fields:
        if block := next((each for each in blocks if _fits_beside(each.fields, field)), None):
            block.fields.append(field)
        else:
            blocks.append(FieldBlock([field]))
    across = [*form.notes.splitlines(), " · ".join(form.summary), *footer]  # these take the width of two columns
    lines = sum(block.lines for block in blocks) + sum(1.5 * (1 + len(text) // (2 * _LINE_LETTERS)) for text in across)
    return Page(form, blocks, next(size for size, most in _LINES_OF_SIZE.items() if lines <= most))


def _fits_beside(fields: list[FormField], field: FormField) -> bool:
    together = [*fields, field]
    if not all(each.alike and each.parts for each in together) or len(together) > _MOST_SIDE_BY_SIDE:
        return False
    names = {tuple(part.name for part in each.parts) for each in together}
    return len(names) == 1 and sum(_width(each.parts[0]) for each in together) <= _MOST_ACROSS


def _width(field: FormField) -> float:
    if field.widget == "choice":
        return sum(len(option) + 2 for option in field.options) / 2.5
    return field.boxes if field.widget == "boxes" else _WIDTH.get(field.widget, math.inf)


def _spare_items(field: FormField) -> int:
    wanted = max(_SPARE_ITEMS, _FEWEST_ITEMS - len(field.parts))
    return wanted if field.room is None else min(wanted, field.room)


def _lines(field: FormField) -> float:
    if field.item:
        items = [*field.parts, *[field.item] * _spare_items(field)]
        return 1 + sum(map(_lines, items))
    if field.alike:
        return 1 + sum(map(_lines, field.parts))
    if field.parts:  # two to a line, unless they have parts of their own
        nested = [part for part in field.parts if part.item or part.parts]
        return bool(field.name) + math.ceil((len(field.parts) - len(nested)) / 2) + sum(map(_lines, nested))
    about = 0 if field.widget in ("number", "boxes") else _small_print(field.about)
    return 1 + len(field.value) // (_LINE_LETTERS * 2 // 3) + about


def _small_print(text: str) -> float:
    return math.ceil(len(text) / _LINE_LETTERS) * 0.6
