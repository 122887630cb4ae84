"""The two sides of a comparison, and the words that the first has under another name."""

import re
from collections.abc import Iterator

from dicewright.analysis.situations import plainest
from dicewright.core.budget import Budget
from dicewright.core.deadline import checkpoint
from dicewright.core.pmf import Pmf
from dicewright.core.text import Text, fold
from dicewright.core.values import Record, Value, match_key
from dicewright.evaluation.outcomes import merged
from dicewright.evaluation.world import World
from dicewright.loading.model import Model
from dicewright.loading.renaming import word_pattern

Arguments = dict[str, Value]


class Counterparts:
    """`renamed` has each word of the first side that the second calls otherwise, with that word."""

    def __init__(self, before: World, after: World, depth: int | None = None) -> None:
        self.before, self.after, self.depth = before, after, depth
        old, new = before.rules.model, after.rules.model
        declared = [key for key in old.renames.shown | new.renames.shown if key in old.words and key in new.words]
        pairs = [*((old.words[key], new.words[key]) for key in declared), *_replaced_rungs(old, new)]
        self.renamed = {was: now for was, now in pairs if was.shown != now.shown}
        self._later = {
            key: now for was, now in self.renamed.items() for key in (was.key, fold(was.shown), fold(now.shown))
        }
        self._earlier = {now.key: was for was, now in self.renamed.items()}
        self._patterns = [(word_pattern(was.shown), now.shown) for was, now in self.renamed.items()]

    def in_later_words(self, value: Value) -> Value:
        return _respelled(value, self._later) if self._later else value

    def odds_in_later_words(self, odds: Pmf[Value]) -> Pmf[Value]:
        if not self._later:
            return odds
        return odds._replace(weights=merged((self.in_later_words(v), weight) for v, weight in odds.weights.items()))

    def text_in_later_words(self, text: str) -> str:
        """Prose or code."""
        for pattern, now in self._patterns:
            checkpoint()
            text = pattern.sub(re.sub(r"\\", r"\\\\", now), text)
        return text

    def solve(self, name: str, arguments: Arguments, budget: Budget) -> tuple[Pmf[Value], Pmf[Value]]:
        """One call of a rule on both sides. The arguments and both answers are in the words of the second."""
        earlier = {param: _respelled(value, self._earlier) for param, value in arguments.items()}
        before = self._solve(self.before, name, earlier, budget)
        return self.odds_in_later_words(before), self._solve(self.after, name, arguments, budget)

    def _solve(self, world: World, name: str, arguments: Arguments, budget: Budget) -> Pmf[Value]:
        routine = world.rules.routines[name]
        values = [
            field.type.accept(arguments[param], ()) if param in arguments else plainest(field, ())
            for param, field in routine.params.items()
        ]
        return world.odds(routine, values, self.depth, budget, find_example=False)


def _replaced_rungs(old: Model, new: Model) -> Iterator[tuple[Text, Text]]:
    """A rung that was removed, with the new one that has its very range."""
    for name in [name for name in new.ladders if name in old.ladders]:
        was, now = old.ladders[name].rungs, new.ladders[name].rungs
        old_keys, new_keys = ({match_key(rung.name) for rung in side} for side in (was, now))
        fresh = {(rung.low, rung.high): rung.name for rung in now if match_key(rung.name) not in old_keys}
        for rung in was:
            checkpoint()
            successor = fresh.get((rung.low, rung.high))
            if match_key(rung.name) not in new_keys and type(rung.name) is Text and type(successor) is Text:
                yield rung.name, successor


def _respelled(value: Value, words: dict[str, Text]) -> Value:
    if type(value) is Text:
        return words.get(value.key, value)
    if type(value) is tuple:
        return tuple(_respelled(item, words) for item in value)
    if type(value) is Record:
        return Record.of((_respelled(key, words), _respelled(part, words)) for key, part in value.items())
    return value
