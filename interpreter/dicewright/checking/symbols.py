"""What each name in an expression was found to mean. The checker keeps this, for `diff` and for editors."""

from typing import Literal, NamedTuple

from dicewright.core.spans import Span

# The sections of a ruleset, and then the other things that have names.
Section = Literal[
    "options", "types", "tables", "ladders", "rules", "actions", "triggers", "sheet", "sheets", "templates", "game",
    "locals", "words", "characters", "functions", "fields",  # those of records, and the columns of tables
    "groups", "constraints", "examples", "files",  # only editors refer to these
]  # fmt: skip


class Symbol(NamedTuple):
    """Something that has a name. A field's or a word's is folded. Locals differ by where they were `declared`."""

    section: Section
    name: str
    declared: Span | None = None


class Reference(NamedTuple):
    symbol: Symbol
    span: Span
