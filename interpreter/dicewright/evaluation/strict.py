"""The closures of strict nodes, which work out all of their arguments and then do one thing."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import assert_never

from dicewright.checking import tree
from dicewright.checking.state import cast_of
from dicewright.core.catalogue import running as faults
from dicewright.core.display import brief, show
from dicewright.core.problems import Fault
from dicewright.core.sizes import WORD_SIZED, size_of
from dicewright.core.text import Text
from dicewright.core.values import TRUE, Record, Truth, Value
from dicewright.evaluation.run import Closure, Frame
from dicewright.language import operations
from dicewright.language.formulas import reading_cost
from dicewright.language.operands import as_list
from dicewright.language.operations import argument_cost, fraction_steps, result_cost
from dicewright.language.operators import BINARY
from dicewright.language.types import NumberType, conform


def _by_keywords(run: Callable[..., Value], keywords: tuple[str, ...], *values: Value) -> Value:
    return run(**dict(zip(keywords, values, strict=True)))


def compile_apply(node: tree.Apply, args: list[Closure]) -> Closure:
    run, span, reads = operations.RUN[node.operation], node.span, operations.reads(node.operation)
    overhead, is_unary = operations.overhead(node.operation), len(args) == 1
    if node.keywords:
        run = partial(_by_keywords, run, node.keywords)

    def apply_and_pay(frame: Frame) -> Value:
        try:
            values = [arg(frame) for arg in args]
            frame.run.spend(overhead + argument_cost(reads, values))
            result = run(*values)
            if type(result) is not Truth and (type(result) is not int or not -WORD_SIZED < result < WORD_SIZED):
                frame.run.spend(result_cost(result))
            return result
        except Fault as fault:
            raise fault.at(span) from None

    def apply(frame: Frame) -> Value:
        try:
            result = run(args[0](frame)) if is_unary else run(*[arg(frame) for arg in args])
            if type(result) is Fraction or (type(result) is int and not -WORD_SIZED < result < WORD_SIZED):
                frame.run.spend(result_cost(result))
            return result
        except Fault as fault:
            raise fault.at(span) from None

    def apply_to_two(frame: Frame) -> Value:
        try:
            left, right = args[0](frame), args[1](frame)
            if type(left) is Fraction:
                frame.run.spend(fraction_steps(left))
            return run(left, right)
        except Fault as fault:
            raise fault.at(span) from None

    return apply_and_pay if node.heavy else apply_to_two if len(args) == 2 else apply


def compile_record(node: tree.MakeRecord, args: list[Closure]) -> Closure:
    shape, heavy = node.shape, node.heavy

    def make_record(frame: Frame) -> Value:
        record = Record(shape, tuple([arg(frame) for arg in args]))
        if heavy:
            try:
                frame.run.spend(result_cost(record))
            except Fault as fault:
                raise fault.at(node.span) from None
        return record

    return make_record


def compile_count(node: tree.Count, args: list[Closure]) -> Closure:
    (items_of, target_of), compare = args, BINARY[node.comparator].run

    def count(frame: Frame) -> Value:
        try:
            listed, target = items_of(frame), target_of(frame)
            items = as_list(listed)
            frame.run.spend(argument_cost("deep", [items]))
            return sum([compare(item, target) is TRUE for item in frame.run.passes(items, 1)])
        except Fault as fault:
            raise fault.at(node.span) from None

    return count


def compile_coerce(node: tree.Coerce, args: list[Closure]) -> Closure:
    (value_of,), declared, what = args, node.type, node.what

    def converted(frame: Frame, value: Value) -> Value:
        if declared.holds_dice:
            frame.run.spend(reading_cost(value))
        if isinstance(value, tuple | Record):
            frame.run.spend(size_of(value))
            value = conform(declared, value, what, cast_of(frame.state), "bad-argument")
            frame.run.spend(size_of(value))  # it has grown if defaults were filled in
            return value
        return conform(declared, value, what, cast_of(frame.state), "bad-argument")

    # The whole numbers that pass as they are
    low, high = (declared.low, declared.high) if isinstance(declared, NumberType) and not declared.above else (1, 0)

    def coerce(frame: Frame) -> Value:
        try:
            if type(value := value_of(frame)) is int and low <= value <= high:
                return value
            return converted(frame, value)
        except Fault as fault:
            raise fault.at(node.span) from None

    return coerce


def compile_ladder(node: tree.LadderLookup, args: list[Closure]) -> Closure:
    (total_of,), ladder = args, node.ladder

    def look_up(frame: Frame) -> Value:
        total, run = total_of(frame), frame.run
        try:
            rung = ladder.rung(total)
        except Fault as fault:
            raise fault.at(node.span) from None
        if run.explain:
            run.events.append(("rung", ladder, total, rung))
        elif run.reached is not None:
            run.reached.add(rung.span)
        return rung.record

    return look_up


def compile_emit(node: tree.Emit, args: list[Closure]) -> Closure:
    (value_of,), label, pure = args, node.label, node.pure

    def emit(frame: Frame) -> Value:
        run = frame.run
        if label is None and pure and run.quiet:
            return None
        value = value_of(frame)
        if label is not None:
            run.spend(1 + len(label) // 2)
            run.keep(size_of(value))
            run.events.append(("number", value, label))
        elif type(value) is Text:
            run.keep(size_of(value))
            run.events.append(("say", value))
        return value

    return emit


def compile_fail(node: tree.Fail, args: list[Closure]) -> Closure:
    def fail(frame: Frame) -> Value:
        values = [arg(frame) for arg in args]
        match node.reason:
            case "refused":
                fault = faults.refused(show(values[0]))
            case "no case":
                fault = faults.no_case(node.routine, list(zip(node.names, map(brief, values), strict=True)))
            case "constraint":
                fault = faults.constraint_broken_by_play(node.routine, show(values[0]) if values else None)
            case _:
                assert_never(node.reason)
        raise fault.at(node.span)

    return fail
