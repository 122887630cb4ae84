"""Reads names, expressions, messages and steps from YAML nodes into syntax trees."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from dicewright.core.catalogue import shape as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name, is_name
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.loading.nodes import NOTE_KEYS, Mapping, Node, Scalar, Sequence, is_broken
from dicewright.loading.recovery import recovering
from dicewright.loading.scalar_offsets import offsets
from dicewright.loading.shape import items, lacking, text_at, tight_colon
from dicewright.syntax import tree
from dicewright.syntax.parser import Passage, parse_expression, parse_message, parse_steps

_Then = TypeVar("_Then")


class _StepKeys(NamedTuple):
    needed: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()


STEP_KEYS = {  # each kind of step, by its first key
    "require": _StepKeys(optional=("else",)),
    "say": _StepKeys(),
    "if": _StepKeys(("then",), ("else",)),
    "cases": _StepKeys(),
    "for": _StepKeys(("in", "do")),
    "repeat": _StepKeys(("do",), ("until",)),
    "until": _StepKeys(("do",)),
    "stop": _StepKeys(),
}


def read_name(node: Node) -> tree.Name:
    checkpoint()
    if not isinstance(node, Scalar) or is_broken(node):
        raise AlreadyReported
    if not is_name(as_name(node.text)):
        raise catalogue.bad_name(node.text, node.span)
    return tree.Name(as_name(node.text), node.span)


def passage(node: Node) -> Passage:
    """The text of an expression. What YAML took for a list is read as it was written."""
    if is_broken(node):
        raise AlreadyReported
    if isinstance(node, Scalar):
        return Passage(node.text, node.span.source, offsets(node))
    if isinstance(node, Sequence) and node.flow:
        start = node.span.start + node.span.text.index("[")  # after any anchor
        return Passage(node.span.source.text[start : node.span.end], node.span.source, range(start, node.span.end + 1))
    raise catalogue.not_one_value(node.span)


def read_expression(node: Node, faults: list[Fault]) -> tree.Expr:
    """An expression, or a mapping of them (a record), or a list of them with one on each line."""
    with recovering(faults):
        if isinstance(node, Sequence) and not node.flow:
            return tree.ListOf(tuple(read_expression(item, faults) for item in node.items), node.span)
        if isinstance(node, Mapping) and not _is_dice_group(node):
            fields = tuple((as_name(key.text), read_expression(value, faults)) for key, value in node.entries.values())
            return tree.RecordOf(fields, node.span)
        return parse_expression(passage(node), faults)
    return tree.Unreadable(node.span)


def _is_dice_group(node: Mapping) -> bool:
    """YAML takes `{1d6, 1d8}` for keys without values."""
    return node.flow and bool(node.entries) and ":" not in node.span.text


def read_message(node: Node, faults: list[Fault]) -> tree.Expr:
    with recovering(faults):
        if not isinstance(node, Scalar):
            raise catalogue.not_one_value(node.span)
        return parse_message(passage(node), faults)
    return tree.Unreadable(node.span)


def read_cases(
    node: Node, faults: list[Fault], read: Callable[[Node, list[Fault]], _Then]
) -> tuple[tuple[tree.Case, _Then], ...]:
    """`read` reads what a case leads to: a value, or steps. There are none if any case has a fault."""
    written, cases = items(node), []
    for item in written:
        with recovering(faults):
            case, outcome = _read_case(item, faults)
            cases.append((case, read(outcome, faults)))
    if not written:
        faults.append(catalogue.no_cases(node.span))
    return tuple(cases) if len(cases) == len(written) else ()


def _read_case(item: Node, faults: list[Fault]) -> tuple[tree.Case, Node]:
    """The case, and what it leads to."""
    if not isinstance(item, Mapping):
        raise AlreadyReported
    when, then, otherwise = item.get("when"), item.get("then"), item.get("otherwise")
    source = text_at(item, "source")
    if when and then and not otherwise:
        return tree.Case(read_expression(when, faults), when.span, source), then
    if otherwise and not when and not then:
        return tree.Case(None, item.entries["otherwise"].key.span, source), otherwise
    raise lacking(item, catalogue.incomplete_case(item.span))


def read_steps(node: Node | None, faults: list[Fault]) -> tuple[tree.Statement, ...]:
    return tuple(step for item in items(node) for step in _steps_of_item(item, faults))


def _steps_of_item(item: Node, faults: list[Fault]) -> list[tree.Statement]:
    with recovering(faults):
        if isinstance(item, Mapping):
            return [_keyed_step(item, faults)]
        if colon := tight_colon(item, STEP_KEYS):
            raise catalogue.step_with_tight_colon(colon)
        steps = parse_steps(passage(item), faults)
        return [tree.Stop(step.span) if _is_stop(step) else step for step in steps]
    return [tree.Unreadable(item.span)]


def _is_stop(step: tree.Statement) -> bool:
    return isinstance(step, tree.Name) and step.name == "stop"


def _head_of(step: Mapping) -> str:
    """The key that says what kind of step this is. The other keys must go with it."""
    head = next((key for key in step.entries if key in STEP_KEYS), None)
    if head == "until" and "repeat" in step.entries:
        head = "repeat"
    if head is None:
        raise lacking(step, catalogue.step_of_no_kind(STEP_KEYS, step.span))
    needed, optional = STEP_KEYS[head]
    for key, entry in step.entries.items():
        if key in (head, *needed, *optional, *NOTE_KEYS) or is_broken(entry.value):
            continue
        if key in STEP_KEYS:
            raise catalogue.two_steps_in_one(key, head, entry.key.span)
        raise catalogue.key_of_another_step(key, head, needed + optional, entry.key.span)
    for key in needed:
        if key not in step.entries:
            raise lacking(step, catalogue.step_lacks_key(head, key, step.entries[head].key.span))
    return head


def _keyed_step(node: Mapping, faults: list[Fault]) -> tree.Statement:
    head = _head_of(node)
    key, first = node.entries[head]
    span, otherwise, until = key.span, node.get("else"), node.get("until")
    match head:
        case "require":
            condition = read_expression(first, faults)
            return tree.Require(condition, read_message(otherwise, faults) if otherwise else None, span)
        case "say":
            return tree.Say(read_message(first, faults), span)
        case "if":
            then = read_steps(node.get("then"), faults)
            return tree.If(read_expression(first, faults), then, read_steps(otherwise, faults), span)
        case "cases":
            cases = read_cases(first, faults, read_steps)
            return tree.Switch(cases, first.span) if cases else tree.Unreadable(first.span)
        case "for":
            source = read_expression(node.entries["in"].value, faults)
            return tree.For(read_name(first), source, read_steps(node.get("do"), faults), span)
        case "repeat":
            body, times = read_steps(node.get("do"), faults), read_expression(first, faults)
            return tree.Repeat(times, read_expression(until, faults) if until else None, body, span)
        case "until":
            return tree.Repeat(None, read_expression(first, faults), read_steps(node.get("do"), faults), span)
    if isinstance(first, Scalar) and first.is_empty:
        return tree.Stop(span)
    return tree.If(read_expression(first, faults), (tree.Stop(span),), (), span)
