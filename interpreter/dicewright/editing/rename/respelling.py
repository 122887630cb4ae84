"""Writes a new name in the place of an old one, as each place needs it: bare, with underscores, or in quotes."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from dicewright.core.catalogue.yaml_edits import as_scalar, one_line, quoted
from dicewright.core.display import as_name, is_name, spell_word
from dicewright.core.spans import Span
from dicewright.editing.analyses import Analysis
from dicewright.editing.extents import Extent, TextEdit, edited
from dicewright.editing.index import Occurrence
from dicewright.editing.spots import Spot, spot_at
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, Sequence
from dicewright.loading.scalar_offsets import offsets
from dicewright.loading.skimming import line_end

_ANCHOR = re.compile(r"&\S+\s+")
_HARMLESS = re.compile(r"[\w -]*")
_IN_QUOTES = re.compile(r"""\\?["'“‘]+(.*?)(?:\\"?|["'”’]+)""", re.S)


def respelled(file: Analysis, found: Iterable[Occurrence], new: str) -> list[TextEdit]:
    """The occurrences are all in this file, which may be a table's."""
    edits, in_code = [], []
    for each in found:
        if each.form in ("scalar", "text"):
            edits.append(_whole_scalar(file, each, _with_prefix(each, new)))
        else:
            in_code.append(_in_code(file.path, each, _with_prefix(each, new)))
    return edits + within_scalars(file, in_code)


def _with_prefix(occurrence: Occurrence, new: str) -> str:
    """`their_spend` follows the member `spend`, and `their_effort` the group `effort`."""
    section, name, owner = occurrence.identity
    if section != "groups" and not owner.startswith("groups."):
        return new
    written = as_name(occurrence.span.text.strip("'\""))
    return (written.removesuffix(name) if written.endswith(name) else "") + new


def _whole_scalar(file: Analysis, occurrence: Occurrence, new: str) -> TextEdit:
    source, start, end = occurrence.span
    if anchor := _ANCHOR.match(source.text, start, end):
        start = anchor.end()
    is_split = not file.role and file.path.lower().endswith(".csv") and re.search("[,;]", new)
    if source.text[start] == '"' or is_split:
        new = f'"{new}"'
    elif file.role:
        new = as_scalar(new)
    return TextEdit(Extent(file.path, start, end), new)


def _in_code(path: str, occurrence: Occurrence, new: str) -> TextEdit:
    """As if the code were not inside YAML."""
    source, start, end = occurrence.span
    word = spell_word(new)
    if occurrence.form == "part":
        return TextEdit(Extent(path, start, end), new)
    if occurrence.form == "name":
        return TextEdit(Extent(path, start, end), as_name(new))
    if old := _IN_QUOTES.fullmatch(source.text, start, end):
        if _HARMLESS.fullmatch(new):
            return TextEdit(Extent(path, *old.span(1)), new)
        word = f'"{new}"'
    if occurrence.form == "key" and not is_name(word):
        return TextEdit(Extent(path, source.text.rfind(".", 0, start), end), f"[{word}]")
    return TextEdit(Extent(path, start, end), word)


def within_scalars(file: Analysis, edits: Iterable[TextEdit]) -> list[TextEdit]:
    """Edits of the texts of scalars. A scalar that cannot take them as they are is quoted afresh."""
    edits = list(edits)
    if all(_HARMLESS.fullmatch(edit.text) for edit in edits) or not file.role or not file.root:
        return edits
    by_scalar: dict[Scalar, list[TextEdit]] = defaultdict(list)
    requoted: set[Scalar] = set()
    done = []
    for edit in edits:
        spot = spot_at(file.root, file.role, edit.extent.start)
        if not isinstance(spot.node, Scalar) or _is_in_written_list(spot):
            done.append(edit)
            continue
        by_scalar[spot.node].append(edit)
        if not _takes(spot, spot.node, edit):
            requoted.add(spot.node)
    for scalar, inside in by_scalar.items():
        done += [_requoted(file.path, scalar, inside)] if scalar in requoted else inside
    return done


def _is_in_written_list(spot: Spot) -> bool:
    """An expression such as `[a, b]` is read from the file as it stands, although YAML takes it for a list."""
    lists = (each for each in spot.lineage()[1:] if isinstance(each.node, Sequence) and each.node.flow)
    return any(each.language == "expression" for each in lists)


def _takes(spot: Spot, scalar: Scalar, edit: TextEdit) -> bool:
    if scalar.style:
        return scalar.style not in edit.text or scalar.style not in "'\""
    if _HARMLESS.fullmatch(edit.text):
        return True
    is_in_brackets = any(isinstance(each.node, Mapping | Sequence) and each.node.flow for each in spot.lineage()[1:])
    return not is_in_brackets and edit.extent.start > scalar.span.start and not re.search(r": | #", edit.text)


def _requoted(path: str, scalar: Scalar, edits: list[TextEdit]) -> TextEdit:
    places = offsets(scalar)
    inside = [
        TextEdit(Extent(path, bisect_left(places, start), bisect_left(places, end)), text)
        for (_, start, end), text in edits
    ]
    text = edited(scalar.text, inside)
    return TextEdit(extent_in(path, scalar.span), quoted(text if scalar.style else one_line(text)))


def extent_in(path: str, span: Span) -> Extent:
    return Extent(path, span.start, span.end)


def rename_entry(file: Analysis, root: Mapping, old: str, new: str) -> TextEdit:
    """Adds `old: new` under `rename`, which goes after `extends` if the file has none yet."""
    text, entry = file.source.text, f"{as_scalar(old)}: {as_scalar(new)}"
    newline = match[0] if (match := re.search(r"\r\n?|\n", text)) else "\n"

    def inserted(offset: int, addition: str) -> TextEdit:
        return TextEdit(Extent(file.path, offset, offset), addition)

    def below(sibling: Entry, line: str) -> TextEdit:
        margin = " " * (file.source.position(sibling.key.span.start)[1] - 1)
        return inserted(line_end(text, _last_scalar_end(sibling.value)), newline + margin + line)

    if "rename" not in root.entries:
        extends = root.entries.get("extends") or next(iter(root.entries.values()))  # it may be misspelt
        if root.flow:
            return inserted(extends.key.span.start, f"rename: {{{entry}}}, ")
        return below(extends, f"rename: {{{entry}}}")
    key, node = root.entries["rename"]
    if not isinstance(node, Mapping) or not node.entries:
        end = max(node.span.end, text.index(":", key.span.end) + 1)
        return TextEdit(Extent(file.path, key.span.end, end), f": {{{entry}}}")
    last = list(node.entries.values())[-1]
    if node.flow:
        return inserted(last.value.span.end, f", {entry}")
    return below(last, entry)


def _last_scalar_end(node: Node) -> int:
    """A list of dashes ends only where the next key starts."""
    return node.items[-1].span.end if isinstance(node, Sequence) and not node.flow else node.span.end
