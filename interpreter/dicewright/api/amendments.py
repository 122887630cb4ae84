"""Where two pieces of YAML differ, and the words for that."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from dicewright.core.deadline import checkpoint
from dicewright.core.text import fold
from dicewright.core.wording import shorten

_MOST_ALIGNED = 300  # items of a list. Aligning them can take cubic time
_LONGEST = 160
_PLAIN_LIST = re.compile(r"\[[^\[\]{}()'\"]*\]")
_SHORT_LIST = 40  # characters. A longer list is told by what it gains and loses
_SAYS_NOTHING = ("params", "let", "fields")


class Amendment(NamedTuple):
    """`old` is None for what is new, and `new` for what is gone. `item` is the noun for one of a list."""

    path: tuple[str, ...]
    old: Any
    new: Any
    item: str | None = None

    @property
    def text(self) -> str:
        path = self.path[1:] if self.path[1:] and self.path[0] in _SAYS_NOTHING else self.path
        subject = " ".join(path) or "it"
        if self.item:
            subject = f"this {self.item}" + (f" of {subject}" if path and self.item == "item" else "")
        if self.old is None:
            return f"{subject} is new: {flat(self.new)}" if flat(self.new) else f"{subject} is new"
        if self.new is None:
            return f"{subject} is gone: {flat(self.old)}" if self.item else f"{subject} is gone"
        old, new = _from_the_difference(self.old, self.new)
        return f"{subject} is now {flat(new) or 'empty'} (was {flat(old) or 'empty'})"


def amendments(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[Amendment]:
    """Of nested dicts, lists and texts."""
    checkpoint()
    if old == new:
        return
    old, new = _in_full(old, new), _in_full(new, old)
    if isinstance(old, dict) and isinstance(new, dict):
        was, now = ({fold(key): (key, value) for key, value in side.items()} for side in (old, new))
        for match, (key, _) in (was | now).items():
            earlier, later = (side[match][1] if match in side else None for side in (was, now))
            yield from amendments(earlier, later, (*path, key))
    elif _is_list(old) and _is_list(new) and not (isinstance(old, str) and len(old) < _SHORT_LIST):
        yield from _item_amendments(_items(old), _items(new), path)
    else:
        yield Amendment(path, old, new)


def _in_full(written: Any, other: Any) -> Any:
    """A bare type, beside one that says more."""
    return {"type": written} if isinstance(written, str) and isinstance(other, dict) and "type" in other else written


def _is_list(written: Any) -> bool:
    return isinstance(written, list) or (isinstance(written, str) and bool(_PLAIN_LIST.fullmatch(written)))


def _items(written: list[Any] | str) -> list[Any]:
    return written if isinstance(written, list) else [item.strip() for item in written[1:-1].split(",") if item.strip()]


def _item_amendments(old: list[Any], new: list[Any], path: tuple[str, ...]) -> Iterator[Amendment]:
    noun = {"cases": "case", "do": "step", "then": "step", "else": "step"}.get(path[-1] if path else "", "item")
    for gone, added in _unmatched([*map(repr, old)], [*map(repr, new)]):
        was, now = [old[place] for place in gone], [new[place] for place in added]
        if len(was) == len(now) and max(len(old), len(new)) <= _MOST_ALIGNED and all(map(_are_alike, was, now)):
            for earlier, later in zip(was, now, strict=True):
                yield from _replaced(earlier, later, path, noun)
        else:
            yield from (Amendment(path, each, None, noun) for each in was)
            yield from (Amendment(path, None, each, noun) for each in now)


def _are_alike(old: Any, new: Any) -> bool:
    return old.keys() == new.keys() if isinstance(old, dict) and isinstance(new, dict) else type(old) is type(new)


def _replaced(old: Any, new: Any, path: tuple[str, ...], noun: str) -> Iterator[Amendment]:
    """A step that holds others is told by those of them that differ."""
    inner = list(amendments(old, new, path)) if isinstance(old, dict) else []
    yield from inner if inner and all(each.item for each in inner) else [Amendment(path, old, new, noun)]


def _unmatched(old: list[str], new: list[str]) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
    """The places of each stretch that differs, on both sides."""
    if max(len(old), len(new)) <= _MOST_ALIGNED:
        for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            if tag != "equal":
                yield range(start, end), range(new_start, new_end)
    elif Counter(old) != Counter(new):
        yield list(_beyond(old, new)), list(_beyond(new, old))
    else:  # only the order differs
        moved = [place for place, item in enumerate(old) if item != new[place]]
        yield moved, moved


def _beyond(items: list[str], others: list[str]) -> Iterator[int]:
    """The places of the items that the others have no match for."""
    unused = Counter(others)
    for place, item in enumerate(items):
        unused[item] -= 1
        if unused[item] < 0:
            yield place


def _from_the_difference(old: Any, new: Any) -> tuple[str, str]:
    """Long texts lose the start that they share, which might be all that there is room for."""
    was, now = _joined(old), _joined(new)
    shared = next((at for at, (a, b) in enumerate(zip(was, now, strict=False)) if a != b), min(len(was), len(now)))
    if max(len(was), len(now)) <= _LONGEST or shared < _LONGEST // 2:
        return was, now
    start = was.rfind(" ", 0, shared - _LONGEST // 4) + 1
    return f"... {was[start:]}", f"... {now[start:]}"


def flat(written: Any) -> str:
    return shorten(_joined(written), _LONGEST)


def _joined(written: Any) -> str:
    checkpoint()
    if isinstance(written, dict):
        return ", ".join(f"{key} {_joined(value)}".strip() for key, value in written.items())
    return "; ".join(map(_joined, written)) if isinstance(written, list) else written
