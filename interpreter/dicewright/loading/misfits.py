"""Leaves out what a bundled base has gained since its first release, where that does not fit a house rule.

A house rule may have removed or reshaped something that a later action of its base uses. It opened before that action
came, so it must open now. A released action that calls such a one loses only that step, if rulesets/later-steps.json
says that the callee does nothing that the action did at the release.
"""

import json
from collections.abc import Iterator

from dicewright.core.catalogue.layers import addition_left_out, step_left_out
from dicewright.core.problems import Fault
from dicewright.core.resources import bundled_rulesets, package_text
from dicewright.loading.additions import is_later
from dicewright.loading.layers import Layer
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, Sequence, entries

_SECTIONS = {"rules": "rule", "actions": "action", "triggers": "trigger", "templates": "template"}


def leave_out_misfits(layers: list[Layer], errors: list[Fault], faults: list[Fault]) -> int:
    """Takes out each later definition, or hook on one, that has one of the errors. Gives how many are dealt with."""
    bundled = set(bundled_rulesets().values())
    answered, house_rule = 0, str(layers[-1].file.path)
    for layer in (layer for layer in layers[:-1] if layer.file.path in bundled):
        base, own = layer.file.path.stem, [error for error in errors if _is_in(error, layer.file.root)]
        for section, holder, entry in list(_definitions(layer.file.root)) if own else ():
            inside = [error for error in own if _is_in(error, entry.key) or _is_in(error, entry.value)]
            if not inside:
                continue
            later_hooks = [name for name in _hooked(entry.value) if is_later(base, name.span.text)]
            only_in_later_hooks = all(any(_is_in(error, name) for name in later_hooks) for error in inside)
            if not (only_in_later_hooks or is_later(base, entry.key.text)):
                if _drop_later_steps(entry.value, base, inside):
                    answered += len(inside)
                    faults.append(step_left_out(base, entry.key.text, inside[0], house_rule))
                continue
            answered += len(inside)
            if section == "triggers" and _unhook(entry.value, inside):
                if _hooked(entry.value):
                    continue
            else:
                faults.append(addition_left_out(base, _SECTIONS[section], entry.key.text, inside[0], house_rule))
            del holder.entries[entry.key.text]
    return answered


def _drop_later_steps(definition: Node, base: str, errors: list[Fault]) -> bool:
    """False unless every error is a listed name that is gone, in a step that only calls it or is a `require`."""
    listed = json.loads(package_text("rulesets", "later-steps.json")).get(base, ())
    if not all(error.span and error.span.text in listed for error in errors):
        return False
    left = list(errors)
    for steps in _step_lists(definition):
        for step in list(steps.items):
            if inside := [error for error in left if _is_dispensable(step, error)]:
                steps.items.remove(step)
                left = [error for error in left if error not in inside]
    return not left


def _step_lists(node: Node) -> Iterator[Sequence]:
    for key, value in entries(node):
        if key.text in ("do", "then", "else") and isinstance(value, Sequence):
            yield value
            for step in value.items:
                yield from _step_lists(step)


def _is_dispensable(step: Node, error: Fault) -> bool:
    if isinstance(step, Scalar):
        return _is_in(error, step) and error.span is not None and error.span.start == step.span.start
    return isinstance(step, Mapping) and "require" in step.entries and _is_in(error, step)


def _definitions(root: Mapping) -> Iterator[tuple[str, Mapping, Entry]]:
    for section in _SECTIONS:
        if isinstance(holder := root.get(section), Mapping):
            yield from ((section, holder, entry) for entry in holder.entries.values())


def _is_in(error: Fault, node: Node) -> bool:
    span, whole = error.span, node.span
    return span is not None and span.source.name == whole.source.name and whole.start <= span.start < whole.end


def _hooks(trigger: Node) -> list[Node]:
    return [node for key, node in entries(trigger) if key.text in ("before", "after")]


def _hooked(trigger: Node) -> list[Node]:
    return [name for hook in _hooks(trigger) for name in _hook_names(hook)]


def _hook_names(hook: Node) -> list[Node]:
    return hook.items if isinstance(hook, Sequence) else [hook]


def _unhook(trigger: Node, errors: list[Fault]) -> bool:
    """A trigger lets go of actions that are gone, and still follows the others. False if more is wrong with it."""
    if not isinstance(trigger, Mapping) or not all(any(_is_in(e, hook) for hook in _hooks(trigger)) for e in errors):
        return False
    for key, hook in [entry for entry in entries(trigger) if entry.key.text in ("before", "after")]:
        kept = [name for name in _hook_names(hook) if not any(_is_in(error, name) for error in errors)]
        trigger.entries[key.text] = Entry(key, Sequence(kept, True, hook.span))
    return True
