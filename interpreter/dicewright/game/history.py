"""The history of a game file: the line that a play adds, the plays that stand, and what an undo puts back.

Each line is a JSON object with `"format": 1` and an `id`. A play's line has the fields of `Play` (`choices` only if
there were any), the text that it replaced (`before`, with its `encoding`), and the file's SHA-256 before and after.
Its `hunks`, which a line may lack, lead from that text to the one that the play left.
A line with `undo` cancels the play of that id; a finished undo removes both lines if nothing stands between them.

A history has no limit on its size. It is read from its end, and a play or an undo reads only as far as it must.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from io import SEEK_END
from itertools import islice
from pathlib import PurePath
from types import UnionType
from typing import Any, BinaryIO, NamedTuple, TypeVar

from dicewright.core.catalogue import plays as catalogue
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import Fault
from dicewright.game.line_edits import Hunk, applied, hunks, with_ends
from dicewright.game.stories import Story, recorded_story
from dicewright.loading.decoding import decode

FORMAT = 1

_Path = TypeVar("_Path", bound=PurePath)
_CHUNK = 1 << 16
_BLANK = b"\xef\xbb\xbf \t\r"
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252", "latin-1")
_PLAY_FIELDS: dict[str, type | UnionType] = {
    "number": int,
    "time": str,
    "expression": str,
    "dice": list,
    "seed": int | None,
    "value": object,
    "said": list,
    "changes": list,
}


@dataclass(frozen=True)
class Play:
    """One saved play."""

    number: int
    time: str
    expression: str
    dice: list[Any]
    seed: int | None
    value: Any
    said: list[str]
    changes: list[Any]
    choices: list[Any] = field(default_factory=list, kw_only=True)
    recorded: bool = field(default=True, kw_only=True)  # always; released programs may read it
    story: Story = field(default=Story(), kw_only=True, compare=False, repr=False)
    _knows_hidden_fields: bool = field(default=True, kw_only=True, compare=False, repr=False)


class Stamp(NamedTuple):
    """What the host supplies for a new line."""

    id: str
    time: str


class HistoryLine(NamedTuple):
    """A line that is not blank, and where it stands. A damaged one has no `fields`."""

    start: int
    end: int
    fields: dict[str, Any]

    @property
    def id(self) -> str:
        return str(self.fields.get("id"))


class Revision(NamedTuple):
    """What a play or an undo asks to be saved: the game's bytes, and one more line of history.

    An undo's line `cancels` an earlier one.
    """

    id: str
    before: bytes
    after: bytes
    line: bytes
    cancels: HistoryLine | None = None


class Edited(NamedTuple):
    """A file before a play, after it if the history says, and as it has been edited since."""

    play: Play
    before: bytes
    after: bytes | None
    now: bytes


def history_path(game: _Path) -> _Path:
    return game.with_name(game.name + ".history")


def record_play(
    lines: Iterable[HistoryLine], before: bytes, after: bytes, outcome: Mapping[str, Any], stamp: Stamp
) -> Revision:
    """`outcome` has the fields of a `Play` other than its number and time. `lines` are newest first, as everywhere."""
    numbers = (line.fields.get("number") for line in _standing(lines))
    number = next((number for number in numbers if type(number) is int), 0) + 1
    known = {**outcome, "number": number, "time": stamp.time}
    fields = {name: known[name] for name in _PLAY_FIELDS}
    if outcome.get("choices"):
        fields["choices"] = outcome["choices"]
    if "story" in outcome:
        fields["story"] = outcome["story"]
    fields |= {"before_sha256": _digest(before), "after_sha256": _digest(after)} | _as_text(before)
    played = after.decode(fields["encoding"], "replace")
    fields["hunks"] = hunks(with_ends(fields["before"]), with_ends(played))
    return Revision(stamp.id, before, after, _encoded(stamp, fields))


def undo_latest(
    lines: Iterable[HistoryLine], path: PurePath, current: bytes, stamp: Stamp, merge: Callable[[Edited], bytes]
) -> tuple[Revision, Play]:
    """The way back to before the latest play, and that play. `merge` finds it if the file has been edited since."""
    name, history = str(path), history_path(path).name
    damaged = False  # something that cannot be read stands after the latest play that can
    for line in _standing(lines):
        if line.fields.get("format", FORMAT) > FORMAT:
            raise catalogue.newer_play(name)
        play = _play(line)
        if play is None:
            damaged = True
            continue
        is_edited = _digest(current) != line.fields.get("after_sha256")
        if is_edited and damaged:  # the difference may be a play whose line is lost
            raise catalogue.history_cut_off(name, history, play.number)
        restored = _replaced_bytes(name, line)
        if is_edited:
            restored = merge(Edited(play, restored, _played_bytes(line), current))
        return Revision(stamp.id, current, restored, _encoded(stamp, {"undo": line.fields["id"]}), line), play
    raise catalogue.history_cut_off(name, history, None) if damaged else catalogue.nothing_to_undo(name, history)


def plays(lines: Iterable[HistoryLine], last: int | None = None) -> list[Play]:
    """The plays that stand, oldest first. Lines that are damaged or of a newer format are passed over."""
    return list(islice(filter(None, map(_play, _standing(lines))), last))[::-1]


def history_after(history: bytes, revision: Revision) -> bytes:
    """The whole history once a revision is saved."""
    if revision.cancels and revision.cancels.end == len(history):
        return history[: revision.cancels.start]
    return history + line_break_after(history[-1:]) + revision.line


def line_break_after(last_byte: bytes) -> bytes:
    """What must come before a new line, so that one that was cut off does not spoil it."""
    return b"" if last_byte in (b"", b"\n") else b"\n"


def lines_backwards(history: BinaryIO) -> Iterator[HistoryLine]:
    for start, data in _pieces_backwards(history):
        if data.strip(_BLANK):
            yield HistoryLine(start, start + len(data) + 1, _fields(data))


def _pieces_backwards(history: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Each line without its end, and where it starts."""
    at = history.seek(0, SEEK_END)
    tail: list[bytes] = []  # the later parts of the line under way, last first
    while at:
        size = min(at, _CHUNK)
        at = history.seek(at - size)
        chunk = history.read(size)
        end = len(chunk)
        while (newline := chunk.rfind(b"\n", 0, end)) >= 0:
            yield at + newline + 1, chunk[newline + 1 : end] + b"".join(reversed(tail))
            tail, end = [], newline
        tail.append(chunk[:end])
    yield 0, b"".join(reversed(tail))


def _fields(data: bytes) -> dict[str, Any]:
    try:
        fields = json.loads(data) if data.lstrip(_BLANK).startswith(b"{") else None
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) and type(fields.get("format")) is int else {}


def _encoded(stamp: Stamp, fields: dict[str, Any]) -> bytes:
    text = json.dumps({"format": FORMAT, "id": stamp.id} | fields, ensure_ascii=False)
    return text.encode(errors="backslashreplace") + b"\n"


def _standing(lines: Iterable[HistoryLine]) -> Iterator[HistoryLine]:
    """All but the lines of undos, and those that they cancel."""
    cancelled: set[str] = set()
    for line in lines:
        checkpoint()
        if line.id in cancelled:
            continue
        if "undo" in line.fields:
            cancelled.add(str(line.fields["undo"]))
        else:
            yield line


def _play(line: HistoryLine) -> Play | None:
    fields = line.fields
    whole = all(name in fields and isinstance(fields[name], kind) for name, kind in _PLAY_FIELDS.items())
    if whole and fields["format"] == FORMAT and "id" in fields and all(type(said) is str for said in fields["said"]):
        choices, record = fields.get("choices"), fields.get("story")
        known = {name: fields[name] for name in _PLAY_FIELDS}
        return Play(
            **known,
            choices=choices if type(choices) is list else [],
            story=recorded_story(record, fields["changes"]),
            _knows_hidden_fields=type(record) is dict,
        )
    return None


def _as_text(data: bytes) -> dict[str, str]:
    """Bytes in a form that a person can read, and that gives the same bytes back."""
    try:
        encoding = decode(data, "").encoding
    except Fault:
        encoding = "latin-1"
    return {"encoding": encoding, "before": data.decode(encoding)}


def _replaced_bytes(name: str, line: HistoryLine) -> bytes:
    text, encoding = line.fields.get("before"), line.fields.get("encoding")
    if isinstance(text, str) and encoding in _ENCODINGS:
        data = text.encode(encoding, "replace")
        if _digest(data) == line.fields.get("before_sha256"):
            return data
    raise catalogue.damaged_record(name)


def _played_bytes(line: HistoryLine) -> bytes | None:
    fields = line.fields
    try:
        text = "".join(applied(with_ends(fields["before"]), [Hunk(*hunk) for hunk in fields["hunks"]]))
    except (KeyError, TypeError):
        return None
    data = text.encode(fields["encoding"], "replace")
    return data if _digest(data) == fields.get("after_sha256") else None


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
