"""Puts the best play into words: for each question, a decision list that is right in every situation that it meets.

The list is learned by sequential covering (Rivest's decision lists). Each step takes the test, or pair of tests, that
settles the most situations and gets none wrong. Sets of situations are bit masks.

Options that tie have one mean but may have other odds, so the list always names the one that was taken.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Literal, NamedTuple

from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name, brief, show, spell
from dicewright.core.spans import Span
from dicewright.core.values import Number, Record, Value, is_number
from dicewright.evaluation.answers import Decision
from dicewright.language.dice.pacing import ticking

_MOST_CLAUSES = 10  # of a whole list
_FEW_CLAUSES = 4  # of the start of a longer one
_MOST_ASKS = 6  # at one place; more are one question whose wording varies
_MOST_VALUES = 400  # of a feature, or of the options taken
_MOST_PAIRED = 6  # numbers whose sums and differences are tried
_MOST_COUNTED = 15  # different items of a list, for each of which its copies are counted
_LONGEST_VALUE = 60  # characters
_MOST_FACTS = 1_000_000  # situations times features
_WORK = 1_000_000  # operations on short masks, for one list
_SHORT_MASK = 4_000  # bits
_AGAINST = {"<=": "at most", ">=": "at least", "==": "the same as"}
_BOUNDS = {"<=": " or less", ">=": " or more", "==": ""}

_Column = dict[int, Value]  # a feature's value in each situation that has it
_Differences = dict[str, tuple[str, str]]  # the features that are one number less another, with those two


class Strategy(NamedTuple):
    """The best play for one question, in each situation.

    The first of the `clauses` that fits applies. `unsettled` situations fit none.
    """

    question: str
    span: Span
    clauses: list[str]
    unsettled: int
    decisions: list[Decision]


class _Test(NamedTuple):
    """It `holds` in some situations. It `may_hold` also in those that do not depend on its feature."""

    feature: str
    comparator: Literal["<=", ">=", "=="]
    value: Value
    holds: int
    may_hold: int


class _Branch(NamedTuple):
    action: str
    tests: tuple[_Test, ...]
    settles: int


class _OutOfWork(Exception):
    pass


def strategies_of(decisions: Sequence[Decision]) -> list[Strategy]:
    """One for each question, in the order in which they are written."""
    asks = Counter(span for span, _ in {(each.choice.span, each.choice.ask) for each in decisions})
    groups: dict[tuple[Span, str | None], list[Decision]] = {}
    for decision in decisions:
        _, ask, span = decision.choice
        groups.setdefault((span, ask if asks[span] <= _MOST_ASKS else None), []).append(decision)
    uses = Counter(ask for _, ask in groups)
    strategies = []
    for (span, ask), group in sorted(groups.items(), key=lambda item: (item[0][0].source.name or "", item[0][0].start)):
        place = span.place if span.source.name else f"column {span.source.position(span.start)[1]}"
        question = f"the choice at {place}" if ask is None else ask if uses[ask] == 1 else f"{ask} ({place})"
        strategies.append(Strategy(question, span, *_described(group), group))
    return strategies


def _described(decisions: list[Decision]) -> tuple[list[str], int]:
    """Where there is only one option, there is nothing to say."""
    open_ones = [each for each in decisions if len(set(each.choice.options)) > 1]
    if not open_ones:
        return ["the only option"], 0
    everything, actions = (1 << len(open_ones)) - 1, _actions(open_ones)
    for action, right in actions.items():
        if right == everything:
            return [f"always {action}"], 0
    features, differences = _features(open_ones)
    families = [family for name, column in features.items() for family in _families(name, column, len(open_ones))]

    def length(clauses: list[_Branch]) -> tuple[int, int]:
        unsettled = len(open_ones) - sum(clause.settles.bit_count() for clause in clauses)
        return unsettled, sum(1 + len(clause.tests) for clause in clauses)

    lists: list[list[_Branch]] = []
    for in_pairs in (False, True):
        if not lists or min(map(length, lists)) > (0, 3):  # one test and an otherwise cannot be bettered
            lists += [_Learner(actions, families, in_pairs).learn(everything, last) for last in [*actions][:2]]
            lists.append(_Learner(actions, families, in_pairs).learn(everything, None))
    best = min(lists, key=length)
    if length(best)[0]:
        best = min((clauses[:_FEW_CLAUSES] for clauses in lists), key=length)
    return [_clause_text(clause, [*features], differences) for clause in best], length(best)[0]


# ---- What a clause may do, and what it may test


def _mask(places: Iterable[int], size: int) -> int:
    bits = bytearray(size // 8 + 1)
    for place in places:
        bits[place >> 3] |= 1 << (place & 7)
    checkpoint()
    return int.from_bytes(bits, "little")


def _actions(decisions: list[Decision]) -> dict[str, int]:
    """Each way to name an option, with the situations in which it names the one that is taken. First options lead."""
    places: dict[str, list[int]] = {}
    relative: dict[str, list[int]] = {}
    options_vary = len({each.choice.options for each in decisions}) > 1
    for at, decision in sorted(enumerate(decisions), key=lambda item: item[1].best[0]):
        checkpoint()
        options = decision.choice.options
        taken = options[decision.best[0]]
        places.setdefault(show(taken), []).append(at)
        names = [f"the value of {name}" for name, value in decision.known if value == taken and is_number(value)]
        numbers = [option for option in options if is_number(option)]
        if options_vary and len(numbers) == len(options):
            extremes = {"the highest option": max(numbers), "the lowest option": min(numbers)}
            names[:0] = [name for name, extreme in extremes.items() if taken == extreme]
        if options_vary:
            names += ["the first option"] * (taken == options[0]) + ["the last option"] * (taken == options[-1])
        for name in names:
            relative.setdefault(name, []).append(at)
    most = max(map(len, places.values()))
    named = [*places.items()][:_MOST_VALUES] + [item for item in relative.items() if len(item[1]) > most]
    return {name: _mask(right, len(decisions)) for name, right in named}


def _features(decisions: list[Decision]) -> tuple[dict[str, _Column], _Differences]:
    """The known names and their parts that vary, and then sums and differences of those that are numbers."""
    columns: dict[str, _Column] = {}
    most = max(1, _MOST_FACTS // len(decisions))
    for at, decision in enumerate(decisions):
        checkpoint()
        for name, value in (part for known in decision.known for part in _parts(*known)):
            if name in columns or len(columns) < most:
                columns.setdefault(name, {})[at] = value
    for name, column in list(columns.items()):
        if len(columns) < most:
            columns |= _counts(name, column)
    columns = {name: column for name, column in columns.items() if len(set(column.values())) > 1}
    numeric = {name: numbers for name, column in columns.items() if (numbers := _numbers(column))}
    differences: _Differences = {}
    operands = [(_as_operand(name), numbers) for name, numbers in numeric.items()]
    for (left, a), (right, b) in combinations(operands[:_MOST_PAIRED], 2):
        checkpoint()
        if len(columns) < most:
            columns[f"{left} + {right}"] = {at: a[at] + b[at] for at in a if at in b}
            columns[f"{left} - {right}"] = {at: a[at] - b[at] for at in a if at in b}
            differences[f"{left} - {right}"] = left, right
    return columns, differences


def _as_operand(name: str) -> str:
    """A value that has no name goes by the expression that gave it."""
    return name if re.fullmatch(r"[\w.]+(\([^()]*\))?", name) else f"({name})"


def _counts(name: str, column: _Column) -> dict[str, _Column]:
    """How many copies of each item a list holds, as of a pool, a hand or a bag."""
    lists = {at: Counter(value) for at, value in ticking(column.items(), checkpoint) if type(value) is tuple}
    items = dict.fromkeys(item for copies in lists.values() for item in copies)
    if len(items) > _MOST_COUNTED:
        return {}
    return {f"count({name}, {spell(item)})": {at: copies[item] for at, copies in lists.items()} for item in items}


def _numbers(column: _Column) -> dict[int, Number]:
    """Empty unless all are numbers."""
    numbers = {at: value for at, value in column.items() if is_number(value)}
    return numbers if len(numbers) == len(column) else {}


def _parts(name: str, value: Value) -> Iterator[tuple[str, Value]]:
    if type(value) is Record:
        for key, item in value.items():
            if item is not None:  # the solver leaves none in a field that is not needed
                yield from _parts(f"{_as_operand(name)}.{as_name(show(key))}", item)
        return
    if type(value) is tuple:
        yield f"len({name})", len(value)
        numbers = [item for item in value if is_number(item)]
        if len(numbers) == len(value):
            yield f"sum({name})", sum(numbers)
            yield from [(f"max({name})", max(numbers)), (f"min({name})", min(numbers))] if numbers else ()
    yield name, value


def _families(feature: str, column: _Column, size: int) -> Iterator[list[_Test]]:
    """In a family, each test holds wherever the one before it does."""
    places: dict[Value, list[int]] = {}
    for at, value in column.items():
        places.setdefault(value, []).append(at)
    if len(places) > _MOST_VALUES:
        return
    masks = {value: _mask(where, size) for value, where in places.items()}
    absent = (1 << size) - 1 - sum(masks.values())
    numbers = sorted(set(_numbers(column).values()))
    orders: dict[Literal["<=", ">="], list[Number]] = {"<=": numbers, ">=": numbers[::-1]}
    for comparator, values in orders.items() if numbers else ():
        family, holds = list[_Test](), 0
        for number in values:
            holds |= masks[number]
            family.append(_Test(feature, comparator if family else "==", number, holds, holds | absent))
        yield family
    for value in numbers[1:-1] if numbers else masks:
        if len(brief(value, 2 * _LONGEST_VALUE)) <= _LONGEST_VALUE:
            yield [_Test(feature, "==", value, masks[value], masks[value] | absent)]


# ---- Learning


class _Learner:
    def __init__(self, actions: dict[str, int], families: list[list[_Test]], in_pairs: bool) -> None:
        self.actions, self.families, self.in_pairs = actions, families, in_pairs
        self.work = _WORK

    def learn(self, left: int, last: str | None) -> list[_Branch]:
        """As far as it gets. The action that is kept for `last` has no clause before the one with no test."""
        clauses: list[_Branch] = []
        with suppress(_OutOfWork):
            while len(clauses) < _MOST_CLAUSES:
                if rest := [action for action, right in self.actions.items() if not left & ~right]:
                    return [*clauses, _Branch(rest[0], (), left)]
                best = self._best_clause(left, last)
                if not best.settles:
                    break
                clauses.append(best)
                left &= ~best.settles
        return clauses

    def _best_clause(self, left: int, last: str | None) -> _Branch:
        """Of those that settle equally many, the one with the fewest tests and the plainest features."""
        best, most = _Branch("", (), 0), 0
        openings: list[tuple[_Test, ...]] = [()]
        openings += [(test,) for family in self.families for test in family] if self.in_pairs else []
        actions = [(action, right) for action, right in self.actions.items() if action != last]
        for opening in openings:
            sure, possible = (left & opening[0].holds, left & opening[0].may_hold) if opening else (left, left)
            for action, right in actions:
                self._spend(1, left)
                if (sure & right).bit_count() <= most:
                    continue
                wrong = possible & ~right
                self._spend(len(self.families), left)
                for family in self.families:
                    if not family[0].may_hold & wrong:
                        self._spend(2 * len(family).bit_length(), left)
                        test = _widest(family, sure, wrong)
                        if (count := (sure & test.holds).bit_count()) > most:
                            best, most = _Branch(action, (*opening, test), sure & test.holds), count
        return best

    def _spend(self, operations: int, mask: int) -> None:
        checkpoint()
        self.work -= operations * (1 + mask.bit_length() // _SHORT_MASK)
        if self.work < 0:
            raise _OutOfWork


def _widest(family: list[_Test], among: int, wrong: int) -> _Test:
    """The first test that holds in as many of the situations as any can that lets in no wrong one."""
    harmless = bisect_left(family, True, key=lambda test: bool(test.may_hold & wrong))
    reach = family[harmless - 1].holds & among
    return family[bisect_left(family, True, hi=harmless, key=lambda test: test.holds & among == reach)]


# ---- Wording


def _clause_text(clause: _Branch, features: list[str], differences: _Differences) -> str:
    action, tests = clause.action, sorted(clause.tests, key=lambda test: features.index(test.feature))
    if not tests:
        return f"otherwise {action}"
    ends = {test.comparator: show(test.value) for test in tests}
    if len({test.feature for test in tests}) == 1 and ends.keys() == {"<=", ">="}:
        return f"{action} when {tests[0].feature} is {ends['>=']} to {ends['<=']}"
    return f"{action} when {' and '.join(_test_text(test, differences) for test in tests)}"


def _test_text(test: _Test, differences: _Differences) -> str:
    if test.feature in differences and test.value == 0:
        left, right = differences[test.feature]
        return f"{left} is {_AGAINST[test.comparator]} {right}"
    return f"{test.feature} is {show(test.value)}{_BOUNDS[test.comparator]}"
