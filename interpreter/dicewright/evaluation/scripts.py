"""Typed expressions: from their text to a routine that is ready to roll or solve in a world."""

from collections.abc import Iterable

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.scripts import check_script
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.core.values import FALSE
from dicewright.evaluation.world import World, constraint_call
from dicewright.syntax.parser import Passage, parse_expression, parse_steps

_MOST_ANALYSED = 2_000_000  # cells that constraints read. After so many, testing them is quicker than asking if we must


def prepare(
    world: World, passage: Passage, names: Iterable[str], faults: list[Fault], when: Passage | None = None
) -> Routine:
    """`names` will be bound to values. Raises AlreadyReported if it adds an error."""
    steps, condition = parse_steps(passage, faults), parse_expression(when, faults) if when else None
    script = check_script(world.rules, steps, names, world.sheets, world.templates, faults, condition)
    if not script.sound:
        raise AlreadyReported
    if script.changes_game:
        _guard(world, script)
    return script


def _guard(world: World, script: Routine) -> None:
    """Follow the script with a test of each `always` that reads something that it may change."""
    tests = _tests_of_everyone(world, script) if script.changes_cast else _tests_of_changes(world, script)
    result = script.size
    script.size += 1
    script.body = tree.Block((tree.Assign(result, script.body), *tests, tree.Local(result)))


def _refusing(test: tree.Call) -> tree.Node:
    return tree.when(test, FALSE, tree.Fail("constraint", test.args, test.span, test.routine.name), test.span)


def _tests_of_everyone(world: World, script: Routine) -> list[tree.Node]:
    """For a script that creates or removes sheets: its tests loop over those that are in the game when it ends."""
    from dicewright.checking.sheets import every_of

    rules, who = world.rules, script.size
    script.size += 1
    tests: list[tree.Node] = [tree.ChangeCast("check", (), rules.layout, script.span)]
    for name, constraints in rules.always_by_kind.items():
        sheets = every_of(rules.model.sheet_kinds[name], script.span).node
        calls = (tree.Call(each, (tree.Local(who),), (0,), each.span) for each in constraints if each.sound)
        tests += [tree.For(who, sheets, _refusing(call), 1, call.span) for call in calls]
    return tests + [_refusing(constraint_call(each, None)) for each in rules.game_always if each.sound]


def _tests_of_changes(world: World, script: Routine) -> list[tree.Node]:
    """A constraint cannot name a sheet. So of those of one kind that are not written to, one stands for all."""
    from dicewright.evaluation.effects import EffectAnalysis, location_of

    written, tests, analysed = EffectAnalysis(world.sheets).of(script.body).writes, [], 0
    touched = {who for who in world.sheets if not written.isdisjoint(map(location_of, who.cells.values()))}
    may_break: dict[tuple[Routine, object], bool] = {}
    for constraint, who in world.constraints():
        checkpoint()
        test, alike = constraint_call(constraint, who), who.kind if who and who not in touched else who
        if (constraint, alike) not in may_break:
            reads = EffectAnalysis(world.sheets).of(test).reads if analysed < _MOST_ANALYSED else None
            analysed += len(reads or ())
            may_break[constraint, alike] = reads is None or not written.isdisjoint(reads)
        if may_break[constraint, alike]:
            tests.append(_refusing(test))
    return tests
