"""The checked tree, which rolling and odds both read. It is plain data: every name has become a place, with a
reference to what it meant, and every operation is known by its name (language/names.py).

Statements and expressions are alike here: each gives a value. A local has a slot in the frame of its routine
(routine.py).
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple, assert_never

from dicewright.checking.state import Cell, StateLayout
from dicewright.checking.symbols import Reference
from dicewright.core.spans import Span
from dicewright.core.trees import node
from dicewright.core.values import Key, Shape, Truth, Value
from dicewright.language.kinds import Kind
from dicewright.language.ladders import Ladder
from dicewright.language.names import BinaryOperator, Comparator, Operation
from dicewright.language.rows import Rows
from dicewright.language.types import Type

if TYPE_CHECKING:
    from dicewright.checking.routine import Routine

Slot = int

# ---- Leaves. A reference is None where the checker or the solver made the node up.


@node
class Const:
    value: Value
    reference: Reference | None = None


@node
class Local:
    slot: Slot
    reference: Reference | None = None


@node
class Shared:
    """The cast, an option or a shared field."""

    cell: Cell
    reference: Reference


# ---- Strict nodes, which work out all of their `args`, left to right, and then do one thing

Folding = Literal["never", "in order", "in any order"]  # how the solver may feed a list to an operation, item by item


@node
class Apply:
    """An operator or function. A `heavy` one may handle large values, and pays for their size.

    `keywords` name the parameter that each argument is for, if they are not in order.
    """

    operation: Operation
    args: tuple[Node, ...]
    span: Span
    heavy: bool = False
    folding: Folding = "never"
    keywords: tuple[str, ...] = ()
    reference: Reference | None = None


@node
class MakeRecord:
    shape: Shape
    args: tuple[Node, ...]
    span: Span
    heavy: bool


@node
class Count:
    """How many items of a list stand to a target as the comparator says. The args are the list and the target."""

    comparator: Comparator
    args: tuple[Node, ...]
    span: Span


@node
class Get:
    """A look-up: the args are the holder and the key."""

    args: tuple[Node, ...]
    on_sheet: bool  # the holder may be a character
    span: Span
    rows: tuple[Rows, ...] = ()  # the holder may be a word from one of these


@node
class Coerce:
    """Gives its one argument as a declared type stores it, or refuses it as `what`."""

    type: Type
    what: str
    args: tuple[Node, ...]
    span: Span


@node
class LadderLookup:
    ladder: Ladder
    args: tuple[Node, ...]
    span: Span
    reference: Reference


@node
class Call:
    routine: Routine
    args: tuple[Node, ...]
    slots: tuple[Slot, ...]  # where each argument goes in the new frame
    span: Span
    reference: Reference | None = None


class ModifierUse(NamedTuple):
    """A dice modifier without its argument, which is among the args of the node."""

    spelling: str
    comparator: Comparator | None
    has_argument: bool


@node
class Dice:
    """A whole dice term, with what is `asked` of it: a comparator asks how many dice pass that test.

    The args are the number of dice, the sides, the modifiers' arguments and the target of each comparator. Several
    comparators ask for the faces, but only as far as those tests tell them apart.

    A "list" is a die whose faces may be other than numbers, and a "deck" is a `draw`. Neither is asked for a count, and
    only a deck for a "sequence" or for "equal sums" (see `ItemQuery`). The solver gives a deck a keep to say which end
    of the hand is read; it drops nothing.
    """

    args: tuple[Node, ...]
    modifiers: tuple[ModifierUse, ...]
    asked: Literal["sum", "faces", "sequence", "equal sums"] | Comparator | tuple[Comparator, ...]
    is_fudge: bool  # then the sides are none
    label: str | None
    span: Span
    source: Literal["numbers", "list", "deck"] = "numbers"
    fields: frozenset[Key] | None = None  # the solver notes which are read of a total of symbols; the rest may be 0


@node
class Group:
    """Gives the kept totals, ascending. The args are the list of members and the modifiers' arguments."""

    args: tuple[Node, ...]
    modifiers: tuple[ModifierUse, ...]
    label: str | None
    span: Span


@node
class Emit:
    """Puts its one argument in the trace: a message, or a number with a label. A `pure` one cannot fail or roll."""

    args: tuple[Node, ...]
    label: str | None
    pure: bool


@node
class Fail:
    """Ends the roll. The args give the message of a refusal, the values of the `names` that no case took, or the
    character who breaks a constraint. `routine` names the rule or the constraint."""

    reason: Literal["refused", "no case", "constraint"]
    args: tuple[Node, ...]
    span: Span
    routine: str = ""
    names: tuple[str, ...] = ()


@node
class Choose:
    """A player's decision. The args are the options and the question."""

    args: tuple[Node, ...]
    span: Span


Holder = Literal["character", "list or record", "either"]


@node
class Store:
    """Changes the part of a value that some keys lead to, and gives what it stored.

    The args are the right side, the root (unless `root` names a variable), and the keys. `holders` says what each key
    looks into. A `blind` store only adds, and succeeds or fails whatever it adds to, so it need not read the field.
    """

    args: tuple[Node, ...]
    root: Local | Shared | None
    root_type: Type
    root_name: str
    holders: tuple[Holder, ...]
    layout: StateLayout
    field_type: Type | None  # of the first key, if it is surely that field of a sheet
    operator: BinaryOperator | None  # of `+=` or `-=`
    blind: bool
    span: Span


CreateOption = Literal["name", "count"]  # a plain str, where the key of a field is a Text


@node
class ChangeCast:
    """Changes which sheets are in the game, or checks that none that has left is still named.

    The args of `remove` are who leaves. Those of `create` are what is copied (none for a blank sheet of the `kind`),
    and then a value for each of the `keys`.
    """

    operation: Literal["create", "remove", "check"]
    args: tuple[Node, ...]
    layout: StateLayout
    span: Span
    keys: tuple[CreateOption | Value, ...] = ()
    kind: str | None = None


Strict = (
    Apply | MakeRecord | Count | Get | Coerce | LadderLookup | Call | Dice | Group | Emit | Fail | Store | Choose
    | ChangeCast
)  # fmt: skip


# ---- Nodes that decide what runs


@node
class Link:
    """Applies the operation to the value so far, the operand's value and any `constants`."""

    operation: Operation
    operand: Node
    span: Span
    constants: tuple[Value, ...] = ()


@node
class Chain:
    first: Node
    links: tuple[Link, ...]
    heavy: bool


@node
class Caption:
    """How a case or trigger appears in a trace. `probes` are the look-ups in its condition, with their texts."""

    subject: Literal["case", "trigger"]
    name: str
    condition: str | None
    source: str | None
    probes: tuple[tuple[str, Node], ...]
    span: Span


@node
class Arm:
    test: Node
    wanted: Truth
    body: Node
    span: Span
    caption: Caption | None = None


@node
class Select:
    """Runs the first arm whose test gives what it wants: `if`, `and`, `or`, `cases`, `require` and triggers."""

    arms: tuple[Arm, ...]
    otherwise: Node


@node
class Collect:
    """A comprehension. `cost`, here and below, is what one pass counts against the limit on steps."""

    slot: Slot
    source: Node
    condition: Node | None
    item: Node
    cost: int
    span: Span


@node
class Assign:
    """Sets a local. With a `reference`, that shows in a trace."""

    slot: Slot
    value: Node
    reference: Reference | None = None


@node
class Block:
    steps: tuple[Node, ...]


@node
class For:
    slot: Slot
    source: Node
    body: Node
    cost: int
    span: Span


@node
class Repeat:
    """Without `times`, only `until` ends it. `counters` are numbers that it adds to, and does not otherwise read."""

    times: Node | None
    until: Node
    body: Node
    cost: int
    span: Span
    counters: tuple[Slot, ...] = ()
    is_cap: bool = False  # `times` is only a bound on a loop that has an `until` of its own


@node
class Statistic:
    """Solves its subject, and rolls nothing."""

    asked: Literal["mean", "chance"]
    subject: Node
    span: Span


@node
class Accumulate:
    """Runs the link's operand, which leaves its value in the local `result`, and applies the link to the local `slot`.

    Only the solver's lowering makes these, so that it can pair two distributions without making a state of each pair.
    """

    slot: Slot
    link: Link
    result: Slot


@node
class Region:
    """Runs `lowered`. Only the solver's lowering makes these, around steps that it may rather solve face by face.

    They are as `written` in the routine, and leave their value in the `target`, if there is one.
    """

    lowered: Node
    written: Node
    target: Slot | None
    in_any_order: frozenset[Slot]  # the locals that it sets, and of whose lists nothing needs the order
    routine: Routine


Leaf = Const | Local | Shared
Node = Leaf | Strict | Chain | Select | Collect | Assign | Block | For | Repeat | Statistic | Accumulate | Region
NONE = Const(None)


def children(parent: Node) -> Iterable[Node]:
    """The nodes directly inside, in the order in which they run. A caption's probes never run for a value."""
    if isinstance(parent, Leaf):
        return ()
    if isinstance(parent, Strict):
        return parent.args
    match parent:
        case Chain():
            return [parent.first, *(link.operand for link in parent.links)]
        case Select():
            return [*(part for arm in parent.arms for part in (arm.test, arm.body)), parent.otherwise]
        case Collect():
            return parent.source, parent.condition or NONE, parent.item
        case Assign():
            return (parent.value,)
        case Block():
            return parent.steps
        case For():
            return parent.source, parent.body
        case Repeat():
            return parent.times or NONE, parent.until, parent.body
        case Statistic():
            return (parent.subject,)
        case Accumulate():
            return (parent.link.operand,)
        case Region():
            return (parent.lowered,)
        case _:
            assert_never(parent)


def walk(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        yield (part := waiting.pop())
        waiting += children(part)


def may_roll(root: Node) -> bool:
    """A player's choice is no roll."""
    return any(isinstance(part, Dice) or (isinstance(part, Call) and part.routine.rolls) for part in walk(root))


def when(test: Node, wanted: Truth, body: Node, span: Span) -> Select:
    """Runs the body only if the test gives what is wanted."""
    return Select((Arm(test, wanted, body, span),), NONE)


class Checked(NamedTuple):
    node: Node
    kind: Kind
