"""What symbolic execution leaves: a circuit, and the pools and kernels whose outcomes are its variables."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from dicewright.core.caveats import NO_CAVEATS, Caveats
from dicewright.core.problems import Fault
from dicewright.core.spans import Span
from dicewright.core.values import Value
from dicewright.evaluation.odds.context import Context
from dicewright.evaluation.odds.pools.circuit import Circuit, Gate

Row = tuple[Any, ...]  # the values of some gates


class Unsupported(Exception):
    """The region cannot be solved face by face."""


class Unreachable(Exception):
    """Every roll that comes this way fails, which the network now knows."""


class WeightedRows(NamedTuple):
    rows: Sequence[Row]
    weights: Sequence[int]
    total: int = 1
    caveats: Caveats = NO_CAVEATS


class Factor(NamedTuple):
    """A conditional distribution of some variables. `solve` takes the values of the inputs, and may raise a Fault.

    Of the factors that fail, the first in the `position` of the program is the one that a roll would meet. The later
    ones may only have been given the `idle` row, which stands for the outputs where there are none.
    """

    inputs: tuple[Gate, ...]
    outputs: tuple[Gate, ...]
    solve: Callable[[Row], WeightedRows]
    position: int
    idle: Row | None = None  # None if it cannot fail


class FacePool(NamedTuple):
    """`size` picks among the faces. A deck has so many `copies` of each, and a die has them as weights."""

    size: Gate
    faces: list[Value]
    copies: list[Gate]
    counts: list[Gate]
    is_deck: bool
    position: int


class Network:
    def __init__(self, context: Context, span: Span) -> None:
        self.context = context
        self.circuit = Circuit(lambda: context.budget)
        self.pools: list[FacePool] = []
        self.kernels: list[Factor] = []
        self.caveats = NO_CAVEATS
        self.span = span  # of the step that is being executed
        self._conditions: list[Gate] = []  # on the way to it

    @property
    def guard(self) -> Gate:
        """Whether a roll gets to that step."""
        return self.circuit.least(self._conditions)

    @property
    def position(self) -> int:
        return len(self.pools) + len(self.kernels)

    @contextmanager
    def guarded(self, condition: Gate) -> Iterator[None]:
        self._conditions.append(condition)
        try:
            yield
        finally:
            self._conditions.pop()

    def pool(self, size: Gate, faces: list[Value], copies: list[Gate], is_deck: bool) -> list[Gate]:
        """The number of picks that show each face. A deck must have enough."""
        circuit, position = self.circuit, self.position
        if size is circuit.zero or len(faces) < 2:
            return [size] * len(faces)
        most = [min(size.high, each.high) if is_deck else size.high for each in copies]
        counts = [circuit.variable((position, place), 0, high) for place, high in enumerate(most)]
        self.pools.append(FacePool(size, faces, copies, counts, is_deck, position))
        return counts

    def kernel(
        self, inputs: Sequence[Gate], bounds: Sequence[tuple[int, int]], solve: Callable[[Row], WeightedRows]
    ) -> tuple[Gate, ...]:
        """Its outputs, within these bounds. It is solved only where the guard holds."""
        position, idle = self.position, tuple([low for low, _ in bounds])
        outputs = tuple([self.circuit.variable((position, place), *each) for place, each in enumerate(bounds)])

        def if_reached(values: Row) -> WeightedRows:
            return solve(values[1:]) if values[0] else WeightedRows([idle], [1])

        self.kernels.append(Factor((self.guard, *inputs), outputs, if_reached, position, idle))
        return outputs

    def require(self, condition: Gate, fault: Callable[..., Fault], *facts: Gate) -> None:
        """A roll that gets here fails unless the condition holds. The fault is made of the values of the facts."""
        span = self.span

        def fail(values: Row) -> WeightedRows:
            raise fault(*map(int, values)).at(span)

        if condition is not self.circuit.one:
            with self.guarded(self.circuit.negation(condition)):
                self.kernel(facts, (), fail)
        if condition is self.circuit.zero:
            raise Unreachable

    def fail(self, fault: Fault) -> Unreachable:
        """A roll that gets here fails."""
        if fault.code == "too-large":
            raise fault
        placed = fault.at(self.span)

        def fail(values: Row) -> WeightedRows:
            raise placed

        self.kernel((), (), fail)
        return Unreachable()
