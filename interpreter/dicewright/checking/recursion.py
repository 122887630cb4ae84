"""Rules that call themselves or each other: what they share, and whether they can ever give a value."""

from collections.abc import Container, Sequence

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.scope import CheckLog


def share_traits(circle: Sequence[Routine]) -> None:
    """Each was checked before some that it calls, so it has yet to learn what those do."""
    first, *rest = circle
    for source, target in [*((each, first) for each in rest), *((first, each) for each in rest)]:
        target.rolls |= source.rolls
        target.explodes |= source.explodes
        target.chooses |= source.chooses
        target.sound &= source.sound
        target.depth = max(target.depth, source.depth)
    for each in circle:
        each.rebound.update(range(len(each.params)))  # the solver turns a tail call into an assignment


def without_way_out(circle: Sequence[Routine], log: CheckLog) -> set[Routine]:
    """Those that call one of themselves on every path."""
    trapped = set(circle)
    while True:
        log.spend(10 * sum(each.cost for each in trapped), circle[0].span)
        freed = {each for each in trapped if _can_avoid(each.body, trapped)}
        if not freed:
            return trapped
        trapped -= freed


def _can_avoid(node: tree.Node, trapped: Container[Routine]) -> bool:
    """Is there a path through the node that calls none of these? Any test may go either way."""
    match node:
        case tree.Call(routine) if routine in trapped:
            return False
        case tree.Select(arms, otherwise):
            bodies = [*(arm.body for arm in arms), *([] if isinstance(otherwise, tree.Fail) else [otherwise])]
            return _can_avoid(arms[0].test, trapped) and any(_can_avoid(body, trapped) for body in bodies)
        case tree.Collect(source=source) | tree.For(source=source):
            return _can_avoid(source, trapped)
        case tree.Repeat(times, until):
            return _can_avoid(times or until, trapped)
    return all(_can_avoid(child, trapped) for child in tree.children(node))
