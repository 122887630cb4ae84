"""Changes to a grid's rows. Totals that one row takes or gives up come from or go to its neighbours."""

from dicewright.core.catalogue import tuning as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.problems import Fault
from dicewright.core.spans import Source, Span
from dicewright.editing.tuning.grids import EditableGrid, GridRow, with_totals
from dicewright.language.kinds import INF
from dicewright.language.random_tables import Stretch, joined, without
from dicewright.loading.nodes import Scalar
from dicewright.loading.totals import DIGIT_DICE, describe_totals, each_total, reachable, read_roll, read_totals


def typed_totals(grid: EditableGrid, text: str) -> list[Stretch]:
    try:
        totals = read_totals(_scalar(text.strip()))
    except Fault:
        raise catalogue.not_totals(text.strip()) from None
    if grid.section == "ladders" and len(totals) > 1:
        raise catalogue.not_totals(text)
    return totals


def with_range(grid: EditableGrid, place: int, totals: list[Stretch]) -> EditableGrid:
    """The rows keep their places in the list."""
    old = grid.rows[place].totals
    rows = [row if at == place else _yielding(grid, row, totals) for at, row in enumerate(grid.rows)]
    rows[place] = with_totals(rows[place], totals)
    for low, high in _left_over(old, totals):
        is_below = high < totals[0][0]
        heir = place - 1 if is_below else place + 1
        if 0 <= heir < len(rows):
            rows[heir] = _gaining(grid, rows[heir], (low, high))
    return grid.with_rows(rows)


def with_row(grid: EditableGrid, row: GridRow, place: int | None = None) -> EditableGrid:
    """A ranged row stands where its totals put it."""
    if not grid.has_ranges:
        place = len(grid.rows) if place is None else place
        return grid.with_rows([*grid.rows[:place], row, *grid.rows[place:]])
    rows = [_yielding(grid, each, list(row.totals)) for each in grid.rows]
    return grid.with_rows(sorted([*rows, row], key=lambda each: each.totals))


def around(grid: EditableGrid, old: list[GridRow], new: list[GridRow]) -> list[GridRow]:
    """The new rows, and what they leave of the old. A random table's row that has no totals left is gone."""
    taken = joined(stretch for row in new for stretch in row.totals)
    staying = [row for row in old if grid.has_names or _left_over(row.totals, taken)]
    return sorted([*(_yielding(grid, row, taken) for row in staying), *new], key=lambda row: row.totals)


def without_row(grid: EditableGrid, place: int, base: EditableGrid | None = None) -> EditableGrid:
    """Its totals go to the row below, or to the one above as far as that has them in the `base`."""
    if len(grid.rows) == 1:
        raise catalogue.last_row()
    rows, totals = [*grid.rows[:place], *grid.rows[place + 1 :]], grid.rows[place].totals
    if not grid.has_ranges:
        return grid.with_rows(rows)
    is_last = place == len(rows)
    shrinks_the_die = is_last and grid.is_roll_implied and not _digit_totals(grid)
    if shrinks_the_die:  # but a row that a house rule added gives back what it took
        highest = base.rows[-1].totals[-1][1] if base and len(base.rows) < len(grid.rows) else 0
        totals = tuple(_left_over(totals, [(highest + 1, INF)]))
    inherited = None if is_last or not base else _namesake(base, rows[place])
    upper: list[Stretch] = [(-INF, INF)] if place == 0 else [(inherited.totals[0][0], INF)] if inherited else []
    lower = _left_over(totals, upper)
    for heir, stretches in ((place - 1, lower), (place, _left_over(totals, lower))):
        for stretch in stretches:
            rows[heir] = _gaining(grid, rows[heir], stretch)
    return grid.with_rows(rows)


def label_of(row: GridRow) -> str:
    return row.name or ", ".join(show(cell) for cell in row.cells.values() if cell is not None)


def _namesake(base: EditableGrid, row: GridRow) -> GridRow | None:
    return base.by_match.get(row.match) or next((each for each in base.rows if label_of(each) == label_of(row)), None)


def _scalar(text: str) -> Scalar:
    return Scalar(text, "", Span(Source(None, text), 0, len(text)))


def _left_over(totals: tuple[Stretch, ...], taken: list[Stretch]) -> list[Stretch]:
    return [part for stretch in totals for part in without(stretch, taken)]


def _yielding(grid: EditableGrid, row: GridRow, taken: list[Stretch]) -> GridRow:
    checkpoint()
    left = _left_over(row.totals, taken)
    if tuple(left) == row.totals:
        return row
    if not (left := _rollable(grid, left)):
        raise catalogue.row_swallowed(describe_totals(taken), label_of(row))
    if grid.section == "ladders" and len(left) > 1:
        raise catalogue.rung_split(describe_totals(taken), row.name)
    return with_totals(row, left)


def _gaining(grid: EditableGrid, row: GridRow, stretch: Stretch) -> GridRow:
    return with_totals(row, _rollable(grid, joined([*row.totals, stretch])))


def _digit_totals(grid: EditableGrid) -> list[int]:
    """All that a d66 or its like can roll."""
    if not grid.roll or not DIGIT_DICE.fullmatch(grid.roll):
        return []
    return each_total(reachable(read_roll(_scalar(grid.roll), [])) or [])


def _rollable(grid: EditableGrid, stretches: list[Stretch]) -> list[Stretch]:
    """On a d66, 26 is followed by 31."""
    if not (totals := _digit_totals(grid)):
        return stretches
    places = joined((at, at) for at, total in enumerate(totals) if any(a <= total <= b for a, b in stretches))
    return [(totals[int(first)], totals[int(last)]) for first, last in places]
