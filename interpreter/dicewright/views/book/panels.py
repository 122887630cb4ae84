"""The panel of controls and results that stands under a rule. `panels.css` and `panels.js` go with it.

The page holds no rule: every answer is worked out here, stored once, and compressed.
"""

import base64
import json
import math
import zlib
from typing import NamedTuple

from markupsafe import Markup

from dicewright.api.definitions import Definition
from dicewright.api.methods import Progress
from dicewright.api.rulesets import Ruleset
from dicewright.core.wording import listed
from dicewright.evaluation.answers import Answer
from dicewright.views.book.controls import Control
from dicewright.views.book.markup import fragment
from dicewright.views.book.names import Names
from dicewright.views.book.odds import FieldOdds, OddsRow, OddsTable, ShownAnswer, chances, fixed_results
from dicewright.views.book.solving import GridSolver, SolvedGrid, Unsolved
from dicewright.views.labels import as_label
from dicewright.views.outcomes import printable

BOOK_WORK = 48_000_000  # as the solver counts it
_RULE_WORK = 12_000_000
_BOOK_BYTES = 3_000_000
_RULE_BYTES = 1_000_000
_MOST_LINES = 25  # of an overview


class RulePanel(NamedTuple):
    """`shown` is the reading that the controls start at, and `packed` has all of them for the script.

    `overview` has a reading, or the reason for none, for each value of the first control.
    """

    controls: list[Control]
    notes: list[str]
    columns: list[str]
    fields: list[FieldOdds]
    shown: ShownAnswer
    overview: list[ShownAnswer | str]
    packed: str


def panels_of(
    ruleset: Ruleset, topics: list[Definition], names: Names, work: int, progress: Progress = None
) -> dict[tuple[str, str], Markup]:
    """A panel for each topic that can have one, by its section and name. It stands under a heading of level 3."""
    asked = [each for each in topics if each.section in ("rules", "random_tables") and not each.helper]
    asked = [each for each in asked if each.rolls or each.parameters]
    asked.sort(key=lambda each: len(each.parameters))  # what the simple ones leave is shared among the others
    panels, spent, room = {}, 0, _BOOK_BYTES
    for done, topic in enumerate(asked):
        waiting, solver = len(asked) - done, None
        if progress:  # by the most work that can be left, since the last few rules take nearly all the time
            progress(min(1, spent / min(work, spent + waiting * _RULE_WORK)))
        panel: RulePanel | str
        try:
            solver = GridSolver(ruleset, topic, min(_RULE_WORK, (work - spent) // waiting))
            panel = _panel(solver, topic, min(_RULE_BYTES, room // waiting))
            room -= len(panel.packed)
        except Unsolved as reason:
            panel = str(reason)
        spent += solver.spent if solver else 0
        if topic.rolls or (isinstance(panel, RulePanel) and panel.controls):
            html = fragment("odds.html.jinja", panel=panel, anchor=names.anchor(topic), rule=as_label(topic.name))
            panels[topic.section, topic.name] = html
    return panels


def _panel(solver: GridSolver, topic: Definition, most_bytes: int) -> RulePanel:
    *smaller, sizes = solver.sizes()
    while len((panel := _tabulated(solver.grid(sizes), solver.derived, topic.rolls)).packed) > most_bytes and smaller:
        most = math.prod(sizes) * most_bytes // len(panel.packed)
        smaller = [smaller[0], *(each for each in smaller[1:] if math.prod(each) <= most)]
        sizes = smaller.pop()
    return panel


def _tabulated(grid: SolvedGrid, derived: list[str], rolls: bool) -> RulePanel:
    answers = list({id(cell): cell for cell in grid.cells if isinstance(cell, Answer)}.values())
    columns, fields, by_id = chances(answers) if rolls else fixed_results(answers)
    cells = [cell if isinstance(cell, str) else by_id[id(cell)] for cell in grid.cells]
    controls = [control for control in grid.controls if len(control.values) > 1]
    start = 0
    for control in controls:
        start = start * len(control.values) + control.start
    overview = []
    if controls and columns and len(controls[0].values) <= _MOST_LINES:
        stride = len(cells) // len(controls[0].values)
        overview = cells[start % stride :: stride]
    shown = by_id[id(grid.cells[start])]
    return RulePanel(
        controls, _notes(grid, derived), columns, fields, shown, overview, _packed(cells) if controls else ""
    )


def _notes(grid: SolvedGrid, derived: list[str]) -> list[str]:
    held = [f"{as_label(each.name)} is {each.labels[0]}" for each in grid.controls if len(each.values) == 1]
    held += [f"{as_label(name)} follows from the others" for name in derived]
    notes = [f"Held fixed: {', '.join(held)}."] if held else []
    if grid.narrowed:
        names = listed(map(as_label, grid.narrowed), "and", most=len(grid.narrowed))
        notes.append(f"There are too many combinations for this page, so some values of {names} are left out.")
    return notes


def _packed(cells: list[ShownAnswer | str]) -> str:
    """Each distinct row, table and reading is stored once, and is referred to by its place."""
    rows: dict[OddsRow, int] = {}
    tables: dict[OddsTable, int] = {}
    readings: dict[str | tuple[tuple[str, ...], tuple[int, ...]], int] = {}
    places: dict[int, int] = {}
    for key, cell in {id(cell): cell for cell in cells}.items():
        if isinstance(cell, str):
            places[key] = readings.setdefault(cell, len(readings))
        else:
            own = tuple([tables.setdefault(table, len(tables)) for table in cell.tables])
            places[key] = readings.setdefault((cell.line, own), len(readings))
    data = {
        "cells": [places[id(cell)] for cell in cells],
        "readings": list(readings),
        "tables": [[remark, [rows.setdefault(row, len(rows)) for row in own]] for remark, own in tables],
        "columns": list(zip(*rows, strict=True)),  # of the rows: like stands with like, which compresses better
    }
    text = printable(json.dumps(data, separators=(",", ":"), ensure_ascii=False))
    return base64.b64encode(zlib.compress(text.encode())).decode()
