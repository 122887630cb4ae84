"""The names by which the trees know operators, functions and the interpreter's own operations."""

from typing import Literal

Comparator = Literal["==", "!=", "<", "<=", ">", ">="]
BinaryOperator = Literal["+", "-", "*", "/", "//", "%", "..", "in", "not in"] | Comparator
UnaryOperator = Literal["negative", "positive", "not"]
Connective = Literal["and", "or"]
AssignmentOperator = Literal["=", "+=", "-="]

FunctionName = Literal[
    "abs", "floor", "ceil", "round", "sign", "clamp", "power", "log",
    "sum", "min", "max", "any", "all", "len", "first", "last", "index", "join",
    "sort", "highest", "lowest", "take", "skip", "reverse", "unique", "without", "flatten",
    "values", "merge", "copies", "sets", "runs", "next", "previous",
]  # fmt: skip

# No expression can name these. The checker and the solver build with them.
Intrinsic = Literal[
    "make list", "format", "is not given", "repeat count", "one for each die", "in any order",
    "sum of anything", "with every field", "of kind",
    "make formula", "not none", "summands", "add dice", "subtract dice", "multiply dice",
    # The steps and the ends of folds
    "add item", "lesser", "greater", "only item", "either", "both", "increment", "append", "insert in order",
    "insert in any order", "insert if high", "insert if low", "join highest", "join lowest",
    "add any item", "zero for none",
]  # fmt: skip

Operation = BinaryOperator | UnaryOperator | FunctionName | Intrinsic

# The built-in names that the first release did not have
LATER_NAMES = frozenset([
    "copies", "sets", "runs", "next", "previous", "draw", "roll", "choose", "mean", "chance",
    "create", "remove", "every",
])  # fmt: skip
