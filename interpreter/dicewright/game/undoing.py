"""Takes a play back in a file that has been edited since.

What the file must then hold is a merge of data (reverting.py). A merge of lines gives the text, if it holds just that,
since it brings back every byte. Otherwise the file is patched, in the earlier file's words (originals.py).
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePath

from dicewright.checking.rules import Rules
from dicewright.core.catalogue import plays
from dicewright.core.catalogue import undoing as catalogue
from dicewright.core.display import brief
from dicewright.core.problems import AlreadyReported, Fault, noting
from dicewright.core.spans import Source
from dicewright.core.text import Text
from dicewright.core.values import KeyMap, Value
from dicewright.game.comments import Comments
from dicewright.game.dangling import with_stand_ins
from dicewright.game.deltas import NOT_GIVEN, Differ
from dicewright.game.history import Edited
from dicewright.game.holders import fields_by_kind
from dicewright.game.json_spelling import is_json
from dicewright.game.line_edits import merges
from dicewright.game.originals import Originals
from dicewright.game.patching import carried_out, verified
from dicewright.game.recorded_changes import state_after
from dicewright.game.reverting import Absent, Conflict, Data, Section, Slot, path_text, reverted
from dicewright.game.saving import saved
from dicewright.game.sheets import parse_game_file, read_world
from dicewright.game.spelling import has_parts, inline
from dicewright.language import types
from dicewright.loading.decoding import decode
from dicewright.loading.files import YamlFile
from dicewright.loading.model import CHARACTER
from dicewright.loading.nodes import Mapping, Node, Scalar, Sequence
from dicewright.loading.reader import Document

RulesOf = Callable[[YamlFile, list[Fault]], Rules]  # notes faults, and raises if there are no sound rules


def without_play(path: PurePath, edited: Edited, rules_of: RulesOf) -> bytes:
    """The file with its edits, and without the play. It has no problem that it did not have."""
    name, number = str(path), edited.play.number
    faults: list[Fault] = []
    rules = None
    with noting(faults):
        now = parse_game_file(path, edited.now, faults)
        if not _errors(now.document.faults):
            rules = rules_of(now, faults)
    if rules is None:
        raise catalogue.unreadable_since(name, number, _errors(faults)[0])
    before = parse_game_file(path, edited.before, [])
    after = parse_game_file(path, edited.after, []) if edited.after else _replayed(before, edited, rules)
    differ = Differ()
    try:
        data = reverted(_sections(rules), differ.data(before.root), differ.data(after.root), differ.data(now.root))
    except Conflict as conflict:
        raise _conflict_fault(now, number, conflict) from None
    assert not isinstance(data, Absent)
    document = _rewritten(before.document, after.document, now.document, data)
    assert isinstance(document.root, Mapping)
    known = Counter((fault.code, fault.message) for fault in _faults(rules, now.root))
    for fault in _faults(rules, document.root):
        known[fault.code, fault.message] -= 1
        if known[fault.code, fault.message] < 0:
            raise catalogue.would_not_open(name, number, fault)
    stored, text = decode(now.data, name), _text(document)
    if decode(result := stored.encode(text), name).text != text:
        raise plays.mistakable_encoding(name, stored.encoding)
    return result


def _text(document: Document) -> str:
    return document.root.span.source.text


def _errors(faults: list[Fault]) -> list[Fault]:
    return [fault for fault in faults if fault.severity == "error"]


def _faults(rules: Rules, root: Mapping) -> list[Fault]:
    faults: list[Fault] = []
    with noting(faults):
        read_world(rules, root, faults, any_options=True)
    if faults and (patched := with_stand_ins(rules, root))[1]:  # a missing sheet keeps constraints from being tested
        with noting(more := list[Fault]()):
            read_world(rules, patched[0], more, any_options=True)
        faults += more
    return _errors(faults)


def _replayed(before: YamlFile, edited: Edited, rules: Rules) -> YamlFile:
    """The file as a play left it, for a line of history that has only the changed values."""
    with suppress(Fault, AlreadyReported):
        world = read_world(rules, before.root, [], any_options=True)
        if state := state_after(world, edited.play.changes):
            return saved(before, world, state)[0]
    raise catalogue.cannot_replay(str(before.path), edited.play.number)


def _sections(rules: Rules) -> Section:
    model = rules.model
    parts: KeyMap[Section | Slot] = KeyMap()
    parts[Text("game")] = Section(KeyMap((key, Slot(types.RecordType(model.game)).field(key)) for key in model.game))
    kinds = {kind: Section({}, Slot(types.RecordType(fields))) for kind, fields in fields_by_kind(rules).items()}
    parts[Text("characters")] = kinds.pop(CHARACTER)
    parts[Text("sheets")] = Section(KeyMap((Text(kind), section) for kind, section in kinds.items()))
    return Section(parts)


def _rewritten(before: Document, after: Document, now: Document, data: Value) -> Document:
    name, as_json = str(now.root.span.source.name), is_json(_text(now))
    for text in merges(_text(after), _text(before), _text(now)):
        with suppress(Fault):
            if not as_json or is_json(text):
                return verified(Source(name, text), data)
    differ, comments = Differ(), Comments(now)
    lost = Comments(before).texts() - Comments(after).texts()
    delta = Originals(before, differ, lost).lend(before.top, now.root, differ.diff(now.root, data, NOT_GIVEN))
    document = carried_out(now, differ, delta, comments.all)
    if comments.texts() - Comments(document).texts():
        raise plays.unsafe_layout(name)
    return document


def _conflict_fault(now: YamlFile, number: int, conflict: Conflict) -> Fault:
    name, field, differ = str(now.path), path_text(conflict.path), Differ()
    node: Node = now.root
    is_written = True
    for key in conflict.path:
        if isinstance(key, tuple) and isinstance(node, Sequence) and isinstance(place := key[0], int):
            node = node.items[place]
        elif child := differ.node_at(node, [key]):
            node = child
        else:
            is_written = False
            break
    if conflict.lost is not None:
        return catalogue.deleted_since(name, number, field, path_text(conflict.path[: conflict.lost]))
    if isinstance(conflict.played, Absent):
        return catalogue.written_again(name, number, field, node.span)
    is_plain = is_written and isinstance(node, Scalar) and node.text and node.style not in ("|", ">")
    can_mend = (
        is_plain and not has_parts(conflict.played) and not (is_json(_text(now.document)) or now.document.aliases)
    )
    mended = inline(conflict.played) if can_mend else None
    return catalogue.conflict(name, number, field, _shown(conflict.played), _shown(conflict.edited), node.span, mended)


def _shown(data: Data) -> str:
    return "left out" if isinstance(data, Absent) else brief(data, 120)
