"""Spells a pool of dice in the language, one operation at a time.

A pool stays a dice term while the language has a modifier for each operation. After that it is a list.
"""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import comb
from typing import NamedTuple

from dicewright.core.values import Number
from dicewright.language.dice.parts import spelled_sides

_MOST_FACES = 30  # that are written out
_MOST_COMBINATIONS = 10_000

_SIGNS: dict[str, tuple[Callable[[Number, Number], bool], str, str]] = {  # what it does, its opposite, and its words
    "==": (operator.eq, "!=", "{}"),
    "!=": (operator.ne, "==", "anything but {}"),
    "<": (operator.lt, ">=", "less than {}"),
    "<=": (operator.le, ">", "{} or less"),
    ">": (operator.gt, "<=", "more than {}"),
    ">=": (operator.ge, "<", "{} or more"),
}


class NoSpelling(Exception):
    """The language has no short way to say this, or it could never be rolled."""


class Check(NamedTuple):
    """A test of a die, as text. `number` is the target's value, if that is written out."""

    sign: str
    target: str
    number: Number | None

    def __str__(self) -> str:
        return f"{self.sign} {self.target}"

    @property
    def words(self) -> str:
        return _SIGNS[self.sign][2].format(self.target)

    def opposite(self) -> "Check":
        return self._replace(sign=_SIGNS[self.sign][1])

    def passes(self, face: Number) -> bool:
        return self.number is not None and _SIGNS[self.sign][0](face, self.number)


class Total(NamedTuple):
    """A number or a condition. One that is `loose` needs parentheses inside arithmetic."""

    text: str
    loose: bool = False

    @property
    def operand(self) -> str:
        return f"({self.text})" if self.loose else self.text


@dataclass(frozen=True)
class Pool:
    text: str  # a term without its label, or a list
    is_term: bool
    names: str  # letters that are free to use as names
    label: str = ""
    die: str | None = None  # a fresh die
    faces: Sequence[Number] | None = None  # ascending, if they are written out
    count: str | None = None  # the number of dice, while nothing has been done to them
    short_total: Total | None = None  # a plainer way to say the total

    # ---- What it is

    @property
    def dice(self) -> str:
        """As `count` and `faces` take it."""
        return self.text + self.label if self.is_term else self.text

    @property
    def as_list(self) -> str:
        return f"faces({self.dice})" if self.is_term else self.text

    @property
    def total(self) -> Total:
        return self.short_total or Total(self.dice if self.is_term else f"sum({self.text})")

    @property
    def name(self) -> str:
        return self.names[0]

    def each(self, item: str) -> str:
        return f"[{item} for {self.name} in {self.as_list}]"

    @property
    def is_group(self) -> bool:
        return self.text.startswith("{")

    def fresh(self, modifier: str = "") -> str:
        if self.die is None or (modifier and not self.die.lower().startswith("d")):
            raise NoSpelling
        return self.die + modifier

    def top_face(self) -> Check:
        if self.faces:
            return Check("==", str(self.faces[-1]), self.faces[-1])
        if self.die and (sides := re.fullmatch(r"(?i)d\((\w+)\)", self.die)):
            return Check("==", sides[1], None)
        raise NoSpelling

    def bottom_face(self) -> Check:
        lowest = self.faces[0] if self.faces else 1
        return Check("==", str(lowest), lowest)

    def refuse_endless(self, *checks: Check) -> None:
        """A die with many faces is judged by its first ones and its last."""
        faces = [*self.faces[:_MOST_FACES], self.faces[-1]] if self.faces else []
        if faces and all(any(check.passes(face) for check in checks) for face in faces):
            raise NoSpelling

    # ---- What it becomes

    def modified(self, modifier: str) -> "Pool":
        if self.text.endswith("!") and modifier.startswith("!"):
            raise NoSpelling
        return replace(self, text=self.text + modifier, count=None, short_total=None)

    def listed(self, text: str, short_total: Total | None = None) -> "Pool":
        return replace(self, text=text, is_term=False, count=None, short_total=short_total)

    def mapped(self, check: Check, passing: str) -> "Pool":
        return self.listed(self.each(f"if {self.name} {check} then {passing} else {self.name}"))

    def keep(self, word: str, amount: str) -> "Pool":
        if self.is_term:
            return self.modified(word + _argument(amount))
        forms = {"kh": "highest({}, {})", "kl": "lowest({}, {})", "dl": "skip(sort({}), {})"}
        return self.listed(forms.get(word, "skip(reverse(sort({})), {})").format(self.text, amount))

    def without(self, check: Check) -> "Pool":
        name = self.name
        return self.listed(f"[{name} for {name} in {self.as_list} if {name} {check.opposite()}]")

    def clamp(self, word: str, limit: str) -> "Pool":
        if self.is_term and not self.is_group:
            return self.modified(word + _argument(limit))
        return self.listed(self.each(f"{'max' if word == 'min' else 'min'}({self.name}, {limit})"))

    def reroll(self, word: str, check: Check) -> "Pool":
        """Spelled so as to draw no warning: not as `ro<2`, nor as `rr1rr2`."""
        if word == "rr":
            self.refuse_endless(check)
        test = check.target if check.sign == "==" else check.sign + check.target
        in_doubt = check.sign in ("<", ">") if word == "ro" else "rr" in self.text
        if in_doubt or not check.target.isdigit():
            test = f"({check.target if check.sign == '==' else check})"
        if self.is_term and not self.is_group:
            return self.modified(word + test)
        return self.mapped(check, self.fresh(word + test if word == "rr" else ""))

    def avoid(self, checks: Sequence[Check]) -> "Pool":
        """Reroll until no check passes."""
        if not self.faces or self.faces[_MOST_FACES:]:
            raise NoSpelling
        self.refuse_endless(*checks)
        left = [str(face) for face in self.faces if not any(check.passes(face) for check in checks)]
        die = f"d{{{', '.join(left)}}}"
        tests = " or ".join(f"{self.name} {check}" for check in checks)
        total = None if self.count is None else Total(self.count + die + self.label)
        return self.listed(self.each(f"if {tests} then {die} else {self.name}"), total)

    def explode(self, word: str, check: Check | None) -> "Pool":
        """With no check, on the top face."""
        if check or self.faces:
            self.refuse_endless(check or self.top_face())
        modifier = f"{word}({check})" if check else word
        if self.is_term and not self.is_group:
            return self.modified(modifier)
        check = check or self.top_face()
        if word == "!!":
            return self.mapped(check, f"{self.name} + {self.fresh(modifier)}")
        if word == "!p":
            other = self.names[1]
            extra = f"[{other} - 1 for {other} in faces({self.fresh(modifier.replace('!p', '!', 1))})]"
            return self._adding(check, f"[{self.name}] + {extra}", f"sum({extra})")
        return self._adding(check, f"[{self.name}] + faces({self.fresh(modifier)})", self.fresh(modifier))

    def explode_once(self, check: Check) -> "Pool":
        return self._adding(check, f"[{self.name}, {self.fresh()}]", self.fresh())

    def _adding(self, check: Check, both: str, extra: str) -> "Pool":
        lists = self.each(f"if {self.name} {check} then {both} else [{self.name}]")
        return self.listed(f"flatten({lists})", self.mapped(check, f"{self.name} + {extra}").total)

    def explode_one(self, check: Check) -> "Pool":
        name = self.name
        longer = f"if count({name}, {check}) > 0 then {name} + [{self.fresh()}] else {name}"
        return self.listed(f"flatten([{longer} for {name} in [{self.as_list}]])")

    def explode_at_most(self, check: Check, times: int) -> "Pool":
        """Of all the dice that might be needed, those count that come before each first die has had its last roll."""
        count, rolls, place = self._written_count(), self.names[0], self.names[1]
        source = f"[[{self.fresh()} for {place} in 1..{count + times}]]"
        needed = f"count(take({rolls}, {place}), {check.opposite()}) < {count}"
        places = f"0..{count + times - 1}"
        return self.listed(f"[{rolls}[{place}] for {rolls} in {source} for {place} in {places} if {needed}]")

    def distinct(self) -> "Pool":
        """Every set of different faces is as likely, so one die can choose among them."""
        count = self._written_count()
        if not isinstance(self.faces, range) or not 0 < count <= len(self.names) or self.faces[_MOST_COMBINATIONS:]:
            raise NoSpelling
        ways = comb(len(self.faces), count)
        if not 0 < ways <= _MOST_COMBINATIONS:
            raise NoSpelling
        names = sorted(self.names)[:count]
        lows = [str(self.faces[0]), *(f"{name} + 1" for name in names)]
        highs = [self.faces[-1] - later for later in reversed(range(count))]
        clauses = " ".join(f"for {name} in {low}..{high}" for name, low, high in zip(names, lows, highs, strict=False))
        return self.listed(f"[[{', '.join(names)}] {clauses}][d{spelled_sides(ways)} - 1]")

    def _written_count(self) -> int:
        if self.count is None or not (self.count or "1").isdigit():
            raise NoSpelling
        return int(self.count or 1)


def _argument(number: str) -> str:
    return number if number.isdigit() or number.startswith("(") else f"({number})"
