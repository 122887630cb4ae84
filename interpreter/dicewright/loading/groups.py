"""Groups of parameters. Each use of one stands for its members, which are then parameters like any other."""

from collections.abc import Iterator
from typing import NamedTuple

from dicewright.core.catalogue.writing import parameter_twice
from dicewright.core.display import as_name
from dicewright.language.types import BUILT_IN
from dicewright.loading.nodes import NOTE_KEYS, Entry, Mapping, Node, Scalar, entries

LEFT_OUT = "left out"  # the style of a scalar that stands for a member which a house rule has removed


class GroupUse(NamedTuple):
    group: str
    parameters: dict[str, str]  # by the names of the members


def _group_named(root: Mapping, node: Node) -> Entry | None:
    """A type, table or ladder of the same name wins, unless the group comes from the file that uses it."""
    if not isinstance(node, Scalar) or as_name(node.text) in BUILT_IN:
        return None

    def named_in(*sections: str) -> Iterator[Entry]:
        return (each for section in sections for each in entries(root, section) if as_name(each.key.text) == name)

    name = as_name(node.text)
    group = next(named_in("groups"), None)
    if (
        group
        and group.key.span.source is not node.span.source
        and any(named_in("types", "tables", "ladders", "sheets"))
    ):
        return None
    return group


def parameter_prefix(parameter: str, group: str) -> str:
    """`their_effort: effort` and `their: effort` both bring `their_spend`."""
    return parameter.removesuffix(group) if parameter == group or parameter.endswith(f"_{group}") else f"{parameter}_"


def _members(root: Mapping, entry: Entry) -> Iterator[tuple[str, Entry]]:
    if group := _group_named(root, entry.value):
        prefix = parameter_prefix(as_name(entry.key.text), as_name(group.key.text))
        for key, node in entries(group.value):
            if key.text not in NOTE_KEYS:
                yield as_name(key.text), Entry(Scalar(prefix + as_name(key.text), "", key.span), node)


def member_names(root: Mapping, params: Node | None) -> set[str]:
    return {member.key.text for entry in entries(params) for _, member in _members(root, entry)}


def expanded(root: Mapping, params: Node | None) -> tuple[list[Entry], dict[str, GroupUse]]:
    """One that is declared beside its group changes that member for this rule alone, as a house rule would."""
    from dicewright.loading.layers import laid_over

    written = entries(params)
    if not root.get("groups"):
        return written, {}
    own = {as_name(entry.key.text): entry for entry in written if not _group_named(root, entry.value)}
    brought, flat, uses = member_names(root, params), dict[str, Entry](), dict[str, GroupUse]()
    for entry in written:
        if not (group := _group_named(root, entry.value)):
            if as_name(entry.key.text) not in brought and not _is_left_out(entry):
                flat[entry.key.text] = entry
            continue
        use = uses[as_name(entry.key.text)] = GroupUse(as_name(group.key.text), {})
        for name, member in _members(root, entry):
            if member.key.text in flat:
                raise parameter_twice(member.key.text, use.group, entry.key.span)
            changed = own.get(member.key.text)
            if not (changed and _is_left_out(changed)):
                flat[member.key.text] = laid_over(member, changed) if changed else member
                use.parameters[name] = member.key.text
    return list(flat.values()), uses


def _is_left_out(entry: Entry) -> bool:
    return isinstance(entry.value, Scalar) and entry.value.style == LEFT_OUT
