"""What completion gives."""

from typing import Literal, NamedTuple

from dicewright.editing.extents import Extent

Category = Literal[
    "key", "local", "argument", "field", "word", "sheet", "option", "table", "type", "ladder", "rule", "action",
    "function", "keyword", "file",
]  # fmt: skip


class Suggestion(NamedTuple):
    """`text` takes the place of the `extent`, which is on one line and touches the cursor. `detail` is a type or so."""

    label: str
    text: str
    extent: Extent
    category: Category
    detail: str
    doc: str
