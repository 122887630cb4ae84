"""What the file at the cursor inherits, as its bases wrote it."""

from dicewright.core.deadline import checkpoint
from dicewright.core.problems import noting
from dicewright.core.resources import bundled_rulesets
from dicewright.core.text import fold
from dicewright.editing.completion.cursor import Cursor
from dicewright.editing.completion.drafts import loose_scalar
from dicewright.editing.spots import KeyPath
from dicewright.loading.layers import laid_over
from dicewright.loading.nodes import Entry, Mapping, Node, entries


def inherited_at(cursor: Cursor, path: KeyPath) -> Node | None:
    """It is taken from the merged ruleset. Only where a half-typed line has displaced it there is a base analysed."""
    model = cursor.rules.model
    if not model.bases:
        return None
    node = _nearest(model.written, path)
    if node is None or isinstance(node, Mapping) or node.span.source.name != model.own_file:
        return node and _without_own(node, model.own_file)
    for base in reversed(model.bases):
        rules = cursor.project.recent(str(bundled_rulesets().get(base, base))).rules
        if rules and (node := _nearest(rules.model.written, path)):
            return node
    return None


def over_inherited(cursor: Cursor, path: KeyPath, own: Node) -> Node:
    inherited, key = inherited_at(cursor, path), loose_scalar(str(path[-1]))
    if isinstance(inherited, Mapping):
        with noting([]):
            return laid_over(Entry(key, inherited), Entry(key, own)).value
    return own


def _nearest(root: Mapping, path: KeyPath) -> Node | None:
    """The node at the path, or one on the way there that has no keys."""
    node: Node | None = root
    for step in path:
        if isinstance(node, Mapping):
            wanted = fold(str(step))
            node = node.get(str(step)) or next(
                (value for key, value in entries(node) if fold(key.text) == wanted), None
            )
    return node


def _without_own(node: Node, own_file: str) -> Node:
    """Keys that both have stay."""
    if not isinstance(node, Mapping):
        return node
    checkpoint()
    kept = {}
    for name, (key, value) in node.entries.items():
        inner = _without_own(value, own_file)
        if key.span.source.name != own_file or entries(inner) or value.span.source.name != own_file:
            kept[name] = Entry(key, inner)
    return Mapping(kept, node.flow, node.span)
