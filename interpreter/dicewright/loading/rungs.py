"""The ranges of a ladder's rungs: reading them, and finding the gaps and overlaps between them."""

from collections.abc import Iterator
from typing import NamedTuple

from dicewright.core.catalogue import declarations as catalogue
from dicewright.core.catalogue.shape import misspelt_key
from dicewright.core.deadline import checkpoint
from dicewright.core.display import show
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.core.spans import Span
from dicewright.core.wording import nearest
from dicewright.language.kinds import INF, Bound
from dicewright.language.ladders import Rung, describe_range
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, entries, is_broken
from dicewright.loading.ranges import read_range, written_bounds
from dicewright.loading.recovery import recovering

_MOST_KEYS_SEARCHED = 100  # of one rung, for a misspelling of `range`


class Range(NamedTuple):
    low: Bound
    high: Bound
    span: Span


def in_order(rows: list[Entry]) -> list[Entry]:
    """The rungs with their names as keys, lowest first where their ranges can be read."""

    def low(rung: Entry) -> Bound:
        bounds = _bounds_at(_range_node(rung))
        return bounds[0] if bounds else 0

    return sorted(map(_name_first, rows), key=low)


def _name_first(rung: Entry) -> Entry:
    """A rung may be written as books print their tables: `2-6: Miss`."""
    key, value = rung
    if _bounds_at(key) and isinstance(value, Scalar) and not value.is_empty and not _bounds_at(value):
        return Entry(value, key)
    return rung


def _bounds_at(node: Node | None) -> tuple[Bound, Bound] | None:
    """The faults of a range are left for `read_ranges` to report."""
    checkpoint()
    try:
        return written_bounds(node.text) if isinstance(node, Scalar) else None
    except Fault:
        return None


def _range_node(rung: Entry) -> Node | None:
    return rung.value.get("range") if isinstance(rung.value, Mapping) else rung.value


def read_ranges(name: str, ladder: Entry, rows: list[Entry], faults: list[Fault]) -> list[Range]:
    ranges = []
    for row in rows:
        with recovering(faults):
            ranges.append(_range_of(row))
    if len(ranges) < len(rows) or is_broken(ladder.value):
        raise AlreadyReported
    if not rows:
        raise catalogue.ladder_without_rungs(name, ladder.key.span)
    return ranges


def _range_of(rung: Entry) -> Range:
    node = _range_node(rung)
    if node is None:
        for key, _ in entries(rung.value)[:_MOST_KEYS_SEARCHED]:
            if nearest(key.text, ["range"]):
                raise misspelt_key("a rung", key.text, "range", key.span)
        raise catalogue.rung_without_range(rung.key.text, rung.key.span)
    if is_broken(node):
        raise AlreadyReported
    try:
        bounds = read_range(node.text, span=node.span) if isinstance(node, Scalar) else None
    except Fault as fault:
        raise fault.at(node.span) from None
    if bounds is None:
        raise catalogue.not_a_range(node.span)
    return Range(*bounds, node.span)


def seams(ladder: str, rungs: list[Rung], rows: list[Entry], files: list[str]) -> Iterator[Fault]:
    """The gaps and overlaps. `rows` are the rungs as written, and `files` the sources' names, bases first."""
    furthest = 0  # the rung that reaches highest so far
    for place, above in enumerate(rungs[1:], 1):
        checkpoint()
        below = rungs[furthest]
        if below.high + 1 != above.low:
            yield _seam(ladder, below, rows[furthest], above, rows[place], files)
        if above.high >= below.high:
            furthest = place


def _seam(ladder: str, below: Rung, below_row: Entry, above: Rung, above_row: Entry, files: list[str]) -> Fault:
    """The fault stands at the rung from the later file, or else at the upper one."""
    lower = _at_seam(below, below_row, below.low, above.low - 1)
    upper = _at_seam(above, above_row, below.high + 1, above.high)
    if above.high < below.high:  # cutting the lower one short would uncover what lies past the upper
        lower = lower._replace(mended=None)
    lower_is_later = files.index(below.span.source.name or "") > files.index(above.span.source.name or "")
    blamed, other = (lower, upper) if lower_is_later else (upper, lower)
    if below.high < above.low:
        return catalogue.ladder_gap(ladder, describe_range(below.high + 1, above.low - 1), blamed, other)
    shared = describe_range(above.low, min(below.high, above.high))
    return catalogue.ladder_overlap(ladder, shared, lower.name, upper.name, blamed, other)


def _at_seam(rung: Rung, row: Entry, low: Bound, high: Bound) -> catalogue.RungAtSeam:
    """`low` and `high` are the bounds with which the rung would meet the other."""
    mended = describe_range(low, high) if low <= high and low != INF and high != -INF else None
    name, value = row
    range_first = value.span.source is name.span.source and value.span.start < name.span.start
    key = rung.span if range_first else name.span
    return catalogue.RungAtSeam(show(rung.name), describe_range(rung.low, rung.high), mended, rung.span, key)
