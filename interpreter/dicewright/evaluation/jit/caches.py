"""Inline caches: what a site or a region gave for each of its inputs so far, with the steps that it took.

Translated code looks in one by the name `s3_known`, which is a dict's own `get`, and calls `s3` if it finds nothing.
A cache whose keys are large, or seldom come again, gives up, and binds the first name to what hashes nothing.
"""

from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any

from dicewright.core.collisions import collisions
from dicewright.core.text import Text
from dicewright.core.values import Character, Items, Record, Truth, Value
from dicewright.evaluation.run import Run
from dicewright.language.operations import fraction_steps

Names = dict[str, Any]  # the globals of a translated routine
_Entry = tuple[Value, int]

_ENTRY_WORK = 5  # steps of adding one
_LARGEST_ENTRY = 100  # in values: a key is hashed at each look, which nothing pays for
_ENTRY_SIZE = 10
_MOST_HELD = 1_000_000  # values in all the caches
_MISSES_BETWEEN_TRIALS = 1_000
_LOOKS_IN_A_TRIAL = 300
_FEWEST_HITS = 100
_KEYS_BETWEEN_PROBES = 61
_MOST_COLLISIONS = 32
_BY_IDENTITY = frozenset({Character, Text, Truth, type(None)})


class Caches:
    """All the caches of one machine. `work` counts the steps of the present roll that no cache saved."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.work = 0
        self._tables: dict[Hashable, dict[Value, _Entry]] = {}
        self._records: dict[Value, Value] = {}  # one of each, since identity is quicker to compare
        self._held = 0

    def table_for(self, meaning: Hashable) -> dict[Value, _Entry]:
        return self._tables.setdefault(meaning, {})

    def make_room(self, size: int) -> None:
        self.work += _ENTRY_WORK + size // 8
        self._held += _ENTRY_SIZE + size
        if self._held > _MOST_HELD:
            self._held = 0
            self._records.clear()
            for table in self._tables.values():
                table.clear()

    def shared(self, value: Value) -> Value:
        if type(value) is not Record:
            return value
        if value not in self._records:
            self._records[value] = value
            if not len(self._records) % _KEYS_BETWEEN_PROBES and collisions(self._records) > _MOST_COLLISIONS:
                self._records.clear()
        return self._records.get(value, value)


class InlineCache:
    """Installs itself under a `name`, by which a region tells what it found. Those of one `meaning` share entries."""

    def __init__(self, caches: Caches, names: Names, name: str, meaning: Hashable) -> None:
        self.caches, self.names, self.name = caches, names, name
        self.entries = caches.table_for(meaning)
        self.is_given_up = False
        self.misses = self.looks = self.hits = 0
        names[name] = self.learn
        self._look_by(self.entries.get)

    def _look_by(self, known: Callable[[Any], _Entry | None]) -> None:
        self.names[f"{self.name}_known"] = known

    def _give_up(self) -> None:
        self.is_given_up = True
        self._look_by(lambda key: None)

    def learn(self, key: Value, value: Value, steps: int) -> None:
        if self.is_given_up:
            return
        if (size := _count((key, value), _LARGEST_ENTRY)) > _LARGEST_ENTRY:
            return self._give_up()
        caches = self.caches
        caches.make_room(size)
        if type(key) is Record:
            key = caches.shared(key)
        elif type(key) is tuple and Record in map(type, key):
            key = tuple(map(caches.shared, key))
        self.entries[key] = caches.shared(value) if type(value) is Record else value, steps
        self.misses += 1
        if not self.misses % _KEYS_BETWEEN_PROBES and collisions(self.entries) > _MOST_COLLISIONS:
            self.entries.clear()
            self._give_up()
        elif not self.misses % _MISSES_BETWEEN_TRIALS:
            self.looks = self.hits = 0
            self._look_by(self._look_on_trial)

    def _look_on_trial(self, key: Value) -> _Entry | None:
        entry = self.entries.get(key)
        self.looks += 1
        self.hits += entry is not None
        if self.looks == _LOOKS_IN_A_TRIAL and self.hits < _FEWEST_HITS:
            self._give_up()
        elif self.looks == _LOOKS_IN_A_TRIAL:
            self._look_by(self.entries.get)
        return entry


class SiteCache(InlineCache):
    """Works out for itself what it does not know. The key of a single input is that input, and not a tuple of it."""

    def __init__(
        self, caches: Caches, names: Names, name: str, meaning: Hashable, work_out: Callable[..., Value], inputs: int
    ) -> None:
        super().__init__(caches, names, name, meaning)
        self.work_out, self.is_single = work_out, inputs == 1
        names[name] = self.miss

    def miss(self, key: Any) -> _Entry:
        """The steps are spent here, so it gives none."""
        run = self.caches.run
        before = run.steps
        value = self.work_out(key) if self.is_single else self.work_out(*key)
        self.learn(key, value, run.steps - before)
        return value, 0


def _count(items: Items, most: int) -> int:
    """The work of hashing them, as far as it takes to tell that it is more than `most`."""
    count = len(items)
    if count > most or _BY_IDENTITY.issuperset(map(type, items)):
        return count
    for item in items:
        if type(item) is int:
            count += item.bit_length() // 64
        elif type(item) is tuple and count <= most:
            count += _count(item, most - count)
        elif type(item) is Record and count <= most:
            count += _count(item.values, most - count)
        elif type(item) is Fraction:
            count += fraction_steps(item)
    return count
