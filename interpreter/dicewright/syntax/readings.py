"""Translates a term as each roller reads it.

A `_Translator` goes through the term's modifiers from left to right, spelling the pool and wording what it does. Where
rollers differ it asks a question, and `choices` runs it again for each answer. An answer holds for the whole term.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from dicewright.core.catalogue.notation import Choices, Reading
from dicewright.core.deadline import checkpoint
from dicewright.core.spans import Span
from dicewright.core.values import Number
from dicewright.core.wording import shorten
from dicewright.language.dice.modifiers import MODIFIERS
from dicewright.language.dice.parts import spelled_sides
from dicewright.syntax import notation, tree
from dicewright.syntax.notation import EXPLOSIONS, TouchingComparison, WrittenTerm, written_number
from dicewright.syntax.pools import Purpose, Setting, free_names, group_pool, pool_of, setting_of
from dicewright.syntax.spelling import Check, NoSpelling, Pool, Total

_MOST_READINGS = 8
_MOST_CHARACTERS = 300  # of a term that is translated
_MOST_MODIFIERS = 12

Doubt = Literal[
    "digits",  # d66 is two d6
    "roll is the die",  # 2d(2d4) is 4d4
    "second die",  # 1d4d6 is (1d4)d6
    "inclusive",  # > is >=
    "r repeats",
    "rerolls at once",  # rr1rr2 ends on neither
    "compounds",  # x is !!
    "multiplies",  # x3 is * 3
    "ignores cap",  # x5=10 is x10
    "or more",  # !5 is !(>= 5)
    "not the explosion's",  # the >5 of !>5
    "keeps by test",  # k>3 keeps the dice above 3
    "counts",  # a comparison counts dice
    "marks",  # cs marks criticals
]

_KEEPS = {"k": "kh", "kh": "kh", "kl": "kl", "d": "dl", "dl": "dl", "dh": "dh", "pl": "dl", "ph": "dh"}
_CLAMPS = {"min": "min", "mi": "min", "max": "max", "ma": "max"}
_SCORES = ("", "cs", "cf", "f", "df", "sf", "ms", "even", "odd")  # they turn the pool into a number, so they come last
_WORDS = {
    "kh": "keep the highest {}",
    "kl": "keep the lowest {}",
    "dh": "drop the highest {}",
    "dl": "drop the lowest {}",
    "min": "raise each die to at least {}",
    "max": "lower each die to at most {}",
    "ro": "reroll {} once",
    "rr": "keep rerolling {}",
    "!": "explode on {}",
    "!!": "explode on {} into the same die",
    "!p": "explode on {} with each extra die worth one less",
}


class _WrittenModifier(NamedTuple):
    """A modifier, ours or not. One that is only a comparison has an empty `word`."""

    word: str
    check: Check | None
    written: str
    bare: bool = True  # its number has no parentheses around it
    signed: bool = False
    cap: int | None = None  # the 5 of x5=10
    may_be_die: bool = False
    ends_term: bool = False  # it is a comparison of the language, and may be about the total


class _Undecided(Exception):
    def __init__(self, question: Doubt) -> None:
        self.question: Doubt = question


def choices(
    term: WrittenTerm, comparison: TouchingComparison | None, parents: Mapping[tree.Statement, tree.Statement]
) -> Choices:
    """Every reading that can stand where the term does. If the term has a meaning here, that one is first."""
    target = _target(comparison) if comparison else None
    span = term.span.to(target[1]) if target else term.span
    if span.end - span.start > _MOST_CHARACTERS or len(term.modifiers) > _MOST_MODIFIERS:
        return Choices(span, [])
    setting = setting_of(comparison.whole if comparison else term, parents)
    readings: dict[str, Reading] = {}
    waiting: list[dict[Doubt, bool]] = [{}]
    while waiting and len(readings) < _MOST_READINGS:
        checkpoint()
        answers = waiting.pop()
        try:
            reading = _Translator(term, comparison, span, answers).translate(setting)
            readings.setdefault(reading.spelling, reading)
        except _Undecided as undecided:
            waiting += [answers | {undecided.question: answer} for answer in (True, False)]
        except NoSpelling:
            pass
    return Choices(span, list(readings.values()))


def _target(comparison: TouchingComparison) -> tuple[tree.Expr, Span]:
    """Other rollers take only the first number, so that `3d6!>5+2` adds 2."""
    first = comparison.target
    while isinstance(first, tree.Chain):
        first = first.operands[0]
    if written_number(first) is not None and first.span.start == comparison.written.start:
        return first, first.span
    return comparison.target, comparison.written


def _read_step(term: WrittenTerm, modifier: tree.Modifier) -> _WrittenModifier:
    written = modifier.span.text
    if modifier.spelling in MODIFIERS:
        check = None
        if argument := modifier.argument:
            number = written_number(argument)
            is_simple = number is not None or isinstance(argument, tree.Name)
            check = Check(modifier.test or "==", argument.span.text if is_simple else f"({argument.span.text})", number)
        may_be_die = notation.may_be_second_die(term, modifier)
        return _WrittenModifier(modifier.spelling, check, written, notation.is_bare(modifier), may_be_die=may_be_die)
    parts = re.fullmatch(r"([a-z]*|\.)(?:([0-9]+)(?=[<>=]))?([<>=]*)(-?[0-9]+)?", modifier.spelling)
    if not parts:
        raise NoSpelling
    word, cap, sign, digits = parts.groups()
    check = Check("==" if sign in ("", "=") else sign, digits, int(digits)) if digits else None
    return _WrittenModifier(word, check, written, signed=bool(sign), cap=int(cap) if cap else None)


class _Translator:
    def __init__(
        self, term: WrittenTerm, comparison: TouchingComparison | None, span: Span, answers: Mapping[Doubt, bool]
    ) -> None:
        self.term = term
        self.comparison = comparison
        self.answers = answers
        self.names = free_names(span.text)
        self.steps = [_read_step(term, modifier) for modifier in term.modifiers]
        self.phrases: list[str] = []
        self.as_in_roll20 = False

    def ask(self, question: Doubt) -> bool:
        if question not in self.answers:
            raise _Undecided(question)
        return self.answers[question]

    def say(self, phrase: str) -> None:
        self.phrases.append(phrase)

    def translate(self, setting: Setting) -> Reading:
        pool, added = self.start()
        if self.comparison:
            pool = self.add_comparison(pool, self.comparison)
        scores: list[_WrittenModifier] = []
        while self.steps:
            step = self.steps.pop(0)
            if step.word == "df" and not step.check and not scores and self.ask("second die"):
                pool = self.second_die(pool, "dF", range(-1, 2))
            elif step.word in ("cs", "cf") and self.ask("marks"):
                self.say(f"leave out {step.written} if it only marks criticals")
            elif step.word in _SCORES or (self.may_multiply(step) and self.ask("multiplies")):
                scores.append(step)
            else:
                pool = self.modify(pool, step)
        spelling = self.finish(pool, added, scores, setting)
        meaning = ", then ".join(self.phrases) + (", as in Roll20" if self.as_in_roll20 else "")
        return Reading(spelling, meaning)

    # ---- The dice

    def start(self) -> tuple[Pool, str]:
        """The pool before any modifier, and any arithmetic that a group of one does to its total."""
        term = self.term
        if isinstance(term, tree.Group):
            if len(term.members) == 1 and term.modifiers and term.modifiers[0].spelling in _KEEPS:
                return self.group(term, "keep")
            return self.group(term, "count" if self.steps else "total")
        pool = pool_of(term, self.names)
        if term.sides is None and self.steps and self.steps[0].word == ".":
            return self.fudge_variant(pool, self.steps.pop(0).written), ""
        if sides := notation.digit_sides(term):
            return self.digit_dice(pool, sides), ""
        if term.sides and notation.terms_in(term.sides):
            return self.rolled_sides(pool, term.sides.span.text), ""
        return pool, ""

    def group(self, group: tree.Group, purpose: Purpose) -> tuple[Pool, str]:
        member, *others = group.members
        if purpose == "count" and not others and isinstance(member, tree.Chain):
            self.say("do the arithmetic to each die")
        return group_pool(group, self.names, purpose)

    def fudge_variant(self, pool: Pool, variant: str) -> Pool:
        if variant == ".2":
            self.say("roll ordinary Fudge dice")
            return pool
        self.say("roll Fudge dice with four blank sides")
        return _with_die(pool, "d{-1, 0, 0, 0, 0, 1}", (-1, 0, 0, 0, 0, 1))

    def digit_dice(self, pool: Pool, sides: str) -> Pool:
        if not self.ask("digits"):
            self.say(f"roll dice of {sides} sides")
            return _with_die(pool, f"d({sides})", pool.faces)
        self.say(f"read {len(sides)}d{sides[0]} as digits")
        top, names = int(sides[0]), sorted(self.names)[: len(sides)]
        scales = [f"{10**place} * " if place else "" for place in reversed(range(len(sides)))]
        face = " + ".join(scale + name for scale, name in zip(scales, names, strict=True))
        clauses = " ".join(f"for {name} in 1..{top}" for name in names)
        faces = [number for number in range(int(sides) + 1) if re.fullmatch(f"[1-{top}]{{{len(sides)}}}", str(number))]
        pool = _with_die(pool, f"d([{face} {clauses}])", faces)
        if pool.count and not pool.count.isdigit():
            return pool
        total = " + ".join(f"{scale}{pool.count}d{top}" for scale in scales) + pool.label
        return replace(pool, short_total=Total(total, loose=True))

    def rolled_sides(self, pool: Pool, sides: str) -> Pool:
        if not self.ask("roll is the die"):
            self.say(f"roll {sides} for the number of sides")
            return replace(pool, text=f"{pool.count}d(1..{sides})")
        self.say(f"roll {sides} for each die")
        total = Total(f"({sides})") if pool.count in ("", "1") else None
        return replace(pool.listed(f"[{sides} for {pool.name} in 1..{pool.count or 1}]", total), die=f"({sides})")

    def second_die(self, pool: Pool, die: str, faces: range) -> Pool:
        self.say(f"roll that many {die}")
        count = f"({replace(pool, label='').total.text})"
        return Pool(count + die, True, self.names, pool.label, die, faces, count)

    def add_comparison(self, pool: Pool, comparison: TouchingComparison) -> Pool:
        target, span = _target(comparison)
        text = span.text
        if isinstance(target, tree.Literal) and target.label is not None and span == target.span:
            text = text[: text.index("[")].rstrip()
            pool = replace(pool, label=pool.label or f"[{target.label}]")
        check = Check(comparison.sign, text, written_number(target))
        step = _WrittenModifier("", check, text, signed=True, ends_term=True)
        if check.sign == "!=" and isinstance(self.term, tree.Dice) and not self.ask("not the explosion's"):
            step = _WrittenModifier("!", check._replace(sign="=="), text, bare=False)
        self.steps.append(step)
        return pool

    # ---- Modifiers that leave a pool

    def modify(self, pool: Pool, step: _WrittenModifier) -> Pool:
        word, check = step.word, step.check
        if check and not pool.is_term and check.target.startswith("("):
            raise NoSpelling  # a comprehension would work it out, or roll it, again for each die
        if word in _KEEPS and not step.signed:
            return self.keep(pool, step)
        if word in _CLAMPS and check and not step.signed:
            self.say(_WORDS[_CLAMPS[word]].format(check.target))
            return pool.clamp(_CLAMPS[word], check.target)
        if word in ("r", "ro", "rr"):
            return self.reroll(pool, step)
        if word in (*EXPLOSIONS, "x", "e"):
            return self.explode(pool, step)
        if word == "xo" and step.cap is None:
            check = check or pool.top_face()
            self.say(f"explode on {check.words} but not on the extra dice")
            return pool.explode_once(check)
        if word == "ra" and check:
            self.say(f"add one die if any shows {check.words}")
            return pool.explode_one(check)
        if word == "p" and check:
            return self.drop_matching(pool, check)
        if word == "u" and not check:
            self.say("reroll repeats until all differ")
            return pool.distinct()
        if word in ("s", "sa", "sd") and not check:
            self.say(f"leave out {step.written} since sorting changes no total")
            return pool
        raise NoSpelling

    def keep(self, pool: Pool, step: _WrittenModifier) -> Pool:
        word, amount = _KEEPS[step.word], step.check.target if step.check else "1"
        if step.may_be_die and amount.isdigit() and self.ask("second die"):
            return self.second_die(pool, f"d{spelled_sides(int(amount))}", range(1, int(amount) + 1))
        if step.word == "k" and not step.check and self.test_follows() and self.ask("keeps by test"):
            test = self.steps.pop(0).check
            assert test
            return self.drop_matching(pool, test.opposite())
        self.say(_WORDS[word].format(amount))
        return pool.keep(word, amount)

    def drop_matching(self, pool: Pool, check: Check) -> Pool:
        if check.number is None:
            raise NoSpelling
        self.say(f"drop the dice that show {check.words}")
        return pool.without(check)

    def reroll(self, pool: Pool, step: _WrittenModifier) -> Pool:
        word = step.word
        if word == "r":
            word = "rr" if self.ask("r repeats") else "ro"
            if word == "ro" and self.ask("inclusive"):
                raise NoSpelling  # that is Foundry's reroll with Roll20's signs
        run = [step]
        while (
            word == "rr" and step.bare and self.steps and (self.steps[0].word, self.steps[0].bare) == (step.word, True)
        ):
            if step.word == "rr" and not self.ask("rerolls at once"):
                break
            run.append(self.steps.pop(0))
        checks = [each.check or pool.bottom_face() for each in run]
        if step.bare and step.word != "rr":
            checks = [self.widened(check) for check in checks]
        self.say(_WORDS[word].format(" and ".join(check.words for check in checks)))
        return pool.reroll(word, checks[0]) if len(checks) == 1 else pool.avoid(checks)

    def explode(self, pool: Pool, step: _WrittenModifier) -> Pool:
        word, check = step.word, step.check
        if word in ("x", "e"):
            if check and step.cap is not None and not self.ask("ignores cap"):
                self.say(f"explode on {check.words} for at most {step.cap} extra dice")
                return pool.explode_at_most(check, step.cap)
            if step.cap is not None:
                self.say(f"leave out the limit of {step.cap}")
            word = "!!" if step.cap is None and self.ask("compounds") else "!"
        elif check and step.bare and self.ask("or more"):
            check = check._replace(sign=">=")
        elif not check and self.test_follows() and not self.ask("not the explosion's"):
            test = self.steps.pop(0).check
            check = test and self.widened(test)
        self.say(_WORDS[word].format(check.words if check else "the top face"))
        return pool.explode(word, check)

    def test_follows(self) -> bool:
        if not self.steps or self.steps[0].word:
            return False
        return not (self.steps[0].ends_term and self.term.label is not None)

    def may_multiply(self, step: _WrittenModifier) -> bool:
        return step.word == "x" and step.check is not None and not step.signed and not self.steps

    def widened(self, check: Check) -> Check:
        if check.sign in ("<", ">") and self.ask("inclusive"):
            self.as_in_roll20 = True
            return check._replace(sign=check.sign + "=")
        return check

    # ---- Modifiers that leave a number

    def finish(self, pool: Pool, added: str, scores: Sequence[_WrittenModifier], setting: Setting) -> str:
        wants_dice = setting in ("dice", "dice and test")
        if self.comparison and scores and scores[-1].ends_term:
            if not wants_dice and (notation.keeps_one_die(self.term) or not self.ask("counts")):
                return self.compare_total(self.total(pool, added, scores[:-1]), scores[-1], self.comparison)
            if isinstance(self.term, tree.Group) and not self.term.modifiers:
                pool, added = self.group(self.term, "count")
        if setting == "condition" or (wants_dice and added):
            raise NoSpelling
        if wants_dice and not scores:
            return pool.dice
        total = self.total(pool, added, scores)
        if not wants_dice:
            return total.operand if setting == "operand" or self.comparison else total.text
        if setting == "dice and test" and len(scores) == 1 and total.text.startswith("count("):
            return total.text.removeprefix("count(").removesuffix(")")
        raise NoSpelling

    def compare_total(self, total: Total, step: _WrittenModifier, comparison: TouchingComparison) -> str:
        assert step.check
        check = self.widened(step.check) if notation.keeps_one_die(self.term) else step.check
        _, replaced = _target(comparison)
        rest = comparison.written.text[len(replaced.text) :]  # the +2 of 3d6>4+2 stays in the comparison
        self.say(f"ask whether the total is {check._replace(target=shorten(check.target + rest)).words}")
        return f"{total.operand} {check}"

    def total(self, pool: Pool, added: str, scores: Sequence[_WrittenModifier]) -> Total:
        if added and scores:
            raise NoSpelling
        if added:
            self.say(f"add {added.removeprefix(' + ').strip()}")
            return Total(pool.total.operand + added, loose=True)
        if not scores:
            return pool.total
        first, *others = scores
        if not others:
            return self.score(pool, first)
        if first.word not in ("", "cs") or [step.word for step in others] not in (["f"], ["df"]):
            raise NoSpelling
        hit, miss = self.counted(pool, first), self.counted(pool, others[0])
        self.say(f"count the dice that show {hit.words}, less those that show {miss.words}")
        return Total(f"sum({pool.each(f'({pool.name} {hit}) - ({pool.name} {miss})')})")

    def counted(self, pool: Pool, step: _WrittenModifier) -> Check:
        check = step.check or (pool.top_face() if step.word == "cs" else pool.bottom_face())
        return self.widened(check) if step.word in ("", "f") else check

    def score(self, pool: Pool, step: _WrittenModifier) -> Total:
        word, check, name = step.word, step.check, pool.name
        if word in ("", "cs", "cf", "f"):
            check = self.counted(pool, step)
            self.say(f"count the dice that show {check.words}")
            return Total(f"count({pool.dice}, {check})")
        if word in ("even", "odd") and not check:
            self.say(f"count the {word} dice")
            remainder = int(word == "odd")
            return Total(f"count({pool.each(f'{name} % 2 == {remainder}')})")
        if check is None:
            raise NoSpelling
        if word == "df":
            self.say(f"take each die that shows {check.words} as -1")
            return pool.mapped(check, "-1").total
        if word == "sf":
            self.say(f"subtract each die that shows {check.words}")
            return pool.mapped(check, f"-{name}").total
        if word == "x":
            self.say(f"multiply the total by {check.target}")
            return Total(f"{pool.total.operand} * {check.target}", loose=True)
        if word == "ms" and check.sign in ("<", "<="):
            self.say(f"subtract the total from {check.target}")
            return Total(f"{check.target} - {pool.total.operand}", loose=True)
        if word == "ms":
            self.say(f"take {check.target} off the total")
            return Total(f"{pool.total.operand} - {check.target}", loose=True)
        raise NoSpelling


def _with_die(pool: Pool, die: str, faces: Sequence[Number] | None) -> Pool:
    return replace(pool, text=f"{pool.count}{die}", die=die, faces=faces)
