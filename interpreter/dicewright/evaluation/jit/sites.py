"""What a translated routine leaves to closures."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cached_property

from dicewright.checking import tree
from dicewright.checking.tree import Const, Local
from dicewright.core.values import Character, Value
from dicewright.evaluation.closures import compile_node
from dicewright.evaluation.run import Closure, Frame
from dicewright.language.operations import argument_cost, result_cost


class ClosureSite:
    """A closure whose frame holds just its inputs. A `cached` one depends on nothing else, and changes nothing.

    Sites with one `meaning` give the same for the same inputs, in the same steps.
    """

    def __init__(self, make: Callable[[], Closure], inputs: int, *, cached: bool, meaning: Hashable = None) -> None:
        self.make, self.inputs, self.cached, self.meaning = make, inputs, cached, meaning

    @cached_property
    def closure(self) -> Closure:
        return self.make()


def as_inputs(operands: Sequence[tree.Node], first: int = 0) -> tuple[tree.Node, ...]:
    """Constants stay as they are, and the others become the slots from `first` on."""
    slots = iter(range(first, first + len(operands)))
    return tuple(operand if isinstance(operand, Const) else Local(next(slots)) for operand in operands)


def site_of(node: tree.Node, inputs: int, *, cached: bool) -> ClosureSite:
    meaning: Hashable = None
    if isinstance(node, tree.Apply) and all(isinstance(arg, Local) for arg in node.args):
        meaning = node.operation, node.heavy, node.keywords, inputs
    elif isinstance(node, tree.Coerce) and inputs:
        meaning = node.type
    return ClosureSite(lambda: compile_node(node), inputs, cached=cached, meaning=meaning)


def _pay_for_list(frame: Frame) -> Value:
    """What a comprehension does with its result."""
    frame.run.spend(result_cost(frame[0]))
    return None


def _characters_in(frame: Frame) -> Value:
    """1 for a list of nothing but characters, which are the same only if identical. Then it pays for searching it."""
    items = frame[0]
    if type(items) is not tuple or not set(map(type, items)) <= {Character}:
        return None
    frame.run.spend(argument_cost("deep", frame))
    return 1


PAY_FOR_LIST = ClosureSite(lambda: _pay_for_list, 1, cached=True)
CHARACTERS_IN = ClosureSite(lambda: _characters_in, 1, cached=True)


def store_in_input(node: tree.Store, keys: Sequence[tree.Node]) -> tree.Node:
    """A store in the lists and records of the first input, which gives the whole of that input afterwards."""
    args = as_inputs([node.args[0], *keys], 1)
    holders = node.holders[len(node.holders) - len(keys) :]
    return tree.Block((replace(node, args=args, root=Local(0), holders=holders), Local(0)))
