"""Runs the examples of a ruleset: its own tests."""

import re
from collections.abc import Iterator
from fractions import Fraction

from dicewright.analysis.domains import accepted
from dicewright.checking.routine import Routine, walk_with_callees
from dicewright.checking.rules import Rules
from dicewright.checking.tree import Dice
from dicewright.core.budget import Budget
from dicewright.core.catalogue import validation as faults
from dicewright.core.catalogue.asking import answers_with_odds
from dicewright.core.catalogue.running import not_a_face
from dicewright.core.caveats import TOLERANCE
from dicewright.core.chances import decimal_text, fraction_text, percent
from dicewright.core.deadline import checkpoint
from dicewright.core.display import brief, show
from dicewright.core.pmf import Pmf
from dicewright.core.problems import AlreadyReported, Fault, noting
from dicewright.core.text import Text, fold
from dicewright.core.values import Character, Formula, Record, Value, is_number, read_number
from dicewright.core.wording import shorten
from dicewright.evaluation.answering import GivenAnswers, split_answers
from dicewright.evaluation.closures import run_routine
from dicewright.evaluation.outcomes import moment
from dicewright.evaluation.run import WORK_IN_A_STEP, GivenDice
from dicewright.evaluation.scripts import prepare
from dicewright.evaluation.typed_faces import read_faces
from dicewright.evaluation.world import World
from dicewright.game.sheets import read_world
from dicewright.language.dice.face_names import Face, has_letters, number_of
from dicewright.loading.code import passage
from dicewright.loading.data import key_of, plain_data
from dicewright.loading.formulas import DICE
from dicewright.loading.model import Example
from dicewright.loading.nodes import Mapping, Node, Scalar, Sequence, is_broken
from dicewright.loading.shape import items, lacking, text_at

_SLACK_OF_A_MEAN = 1_000  # times the cutoff, since what was cut off is far from the mean
_MATCH_WORK = 15  # of comparing one outcome with one expected value
_OWN_WORK = 1_000_000
_MOST_WORK = 240_000_000  # however many examples top it up


def run_example(rules: Rules, example: Example, budget: Budget) -> list[Fault]:
    """What is wrong with the example. Nothing is, if it uses something whose own fault is reported.

    The examples of a file share one budget, which each of them tops up.
    """
    budget.work = min(budget.work + _OWN_WORK, _MOST_WORK)
    found: list[Fault] = []
    with noting(found):
        found += _run(rules, example, budget, found)
    return found


def _run(rules: Rules, example: Example, budget: Budget, found: list[Fault]) -> list[Fault]:
    node, name = example.node, example.name
    roll, odds, expect, fails = (node.get(key) for key in ("roll", "odds", "expect", "fails"))
    if any(is_broken(entry.value) for entry in node.entries.values()):
        raise AlreadyReported
    question, answer = roll or odds, expect or fails
    if not question or not answer or (roll and odds) or (expect and fails):
        raise lacking(node, faults.incomplete_example(name, example.span))
    if odds and (answers := node.get("choose")):
        raise answers_with_odds(answers.span)
    try:
        budget.spend(1)  # reading sheets and rolling pay afterwards
    except Fault as fault:
        return [faults.example_fails(name, fault, text_at(node, "fails"), question.span, answer.span)]
    world, faces, noted = read_world(rules, node, found, budget=budget), _faces(node.get("dice")), list[Fault]()
    script = None
    with noting(noted):
        script = prepare(world, passage(question), (), noted)
    errors = [fault for fault in noted if fault.severity == "error"]
    if script is None and not (errors and fails):
        return errors
    if script and (dice := node.get("dice")):
        _refuse_stray_words(script, faces or [], dice)
    try:
        if script is None:
            raise errors[0]
        result = _outcomes(world, script, node, faces, budget)
        if odds and isinstance(expect, Mapping):
            budget.spend(_MATCH_WORK * len(result.weights) * len(expect.entries))
    except Fault as fault:
        wanted = text_at(node, "fails")
        is_wanted = wanted == "true" or (wanted and wanted.lower() in fault.message.lower())
        if is_wanted and fault.code not in ("wrong-dice", "wrong-answer"):
            return []
        return [faults.example_fails(name, fault, wanted, question.span, answer.span)]
    if not expect:
        return [faults.example_does_not_fail(name, brief(next(iter(result.weights))), answer.span)]
    return list(_wrong_chances(name, expect, result)) if odds else _wrong_outcome(name, expect, result)


def _outcomes(world: World, script: Routine, example: Mapping, faces: list[Face] | None, budget: Budget) -> Pmf[Value]:
    """With no dice given, an example must hold for every outcome. Answers go with given dice."""
    answers = GivenAnswers(_answers(example.get("choose")))
    if example.get("odds") or (faces is None and script.rolls and not answers.given):
        return world.odds(script, (), _depth(example.get("depth")), budget)
    run = GivenDice(faces or ())
    run.chooser = answers
    try:
        value = run_routine(script, (), list(world.state), run)
    finally:
        budget.spent += WORK_IN_A_STEP * run.steps_taken
    answers.finish()
    run.finish()
    return Pmf({value: 1})


def _faces(node: Node | None) -> list[Face] | None:
    if node is None:
        return None
    try:
        faces: list[Face] = []
        for item in items(node):
            text = item.text if isinstance(item, Scalar) else item.span.text
            is_one_word = isinstance(node, Sequence) and isinstance(item, Scalar) and has_letters(text)
            faces += [text] if is_one_word else read_faces(text)
        return faces
    except Fault as fault:
        raise fault.at(node.span) from None


def _answers(node: Node | None) -> list[Value]:
    if isinstance(node, Scalar):
        return list(map(Text, split_answers(node.text)))
    return [Text(item.text) if isinstance(item, Scalar) else plain_data(item) for item in items(node)]


def _refuse_stray_words(script: Routine, faces: list[Face], written: Node) -> None:
    """Where only dice of numbers are rolled, a word is wrong before any is."""
    words = [str(face) for face in faces if number_of(face) is None]
    nodes = walk_with_callees(script.body)
    if words and not any(isinstance(node, Dice) and node.source != "numbers" for node in nodes):
        raise not_a_face(words[0]).at(written.span)


def _depth(node: Node | None) -> int | None:
    if node is None:
        return None
    depth = plain_data(node)
    if type(depth) is not int or depth < 0:
        raise faults.bad_depth(node.span)
    return depth


def _wrong_outcome(name: str, expected: Node, result: Pmf[Value]) -> list[Fault]:
    for value in result.weights:
        if not _matches(expected, value):
            return list(_mismatches(name, expected, value, "", by_chance=len(result.weights) > 1))
    return []


def _mismatches(name: str, expected: Node, actual: Value, path: str, by_chance: bool) -> Iterator[Fault]:
    if isinstance(expected, Mapping) and type(actual) is Record:
        for key, node in expected.entries.values():
            if actual.has(key_of(key)):
                yield from _mismatches(name, node, actual.get(key_of(key)), f"{path}{key.text} ", by_chance)
            else:
                yield faults.example_lacks_field(name, key.text, map(show, actual.keys()), key.span)
    elif not _matches(expected, actual):
        written = path + shorten(expected.span.text, 200)
        yield faults.example_gives_other(name, written, brief(actual, 200), by_chance, expected.span)


def _matches(expected: Node, actual: Value) -> bool:
    """A record needs only the fields that are named."""
    checkpoint()
    if isinstance(expected, Sequence):
        if not isinstance(actual, tuple) or len(actual) != len(expected.items):
            return False
        return all(map(_matches, expected.items, actual))
    if isinstance(expected, Mapping):
        fields = [(key_of(key), node) for key, node in expected.entries.values()]
        return type(actual) is Record and all(
            actual.has(key) and _matches(node, actual.get(key)) for key, node in fields
        )
    if isinstance(actual, Text | Character):
        former = actual.key if isinstance(actual, Text) else None  # a renamed word keeps its key
        return fold(expected.text.strip()) in (fold(show(actual)), former)
    if isinstance(actual, Formula):
        return accepted(DICE, [plain_data(expected)]) == [actual]
    return plain_data(expected) == actual


def _wrong_chances(name: str, expected: Node, result: Pmf[Value]) -> Iterator[Fault]:
    if not isinstance(expected, Mapping) or not expected.entries:
        raise faults.chances_not_by_value(expected.span)
    numbers = {value: weight for value, weight in result.weights.items() if is_number(value)}
    for key, node in expected.entries.values():
        written = "".join(node.text.split()) if isinstance(node, Scalar) else ""
        number = read_number(written.removesuffix("%"))
        if number is None:
            raise faults.not_a_chance(node.span)
        asks_for_mean = key.text == "mean" and len(numbers) == len(result.weights)
        mean = moment(numbers, result.total, 1) if asks_for_mean else None
        is_mean = mean is not None
        if mean is not None:
            actual = mean
        else:
            actual = Fraction(sum(w for value, w in result.weights.items() if _matches(key, value)), result.total)
        places = len(match[1]) if (match := re.search(r"\.(\d+)", written)) else 0
        slack = result.cutoff * (_SLACK_OF_A_MEAN if is_mean else 1) if result.cutoff < 10 * TOLERANCE else 0
        is_right = abs(actual - number) <= slack
        if not (Fraction(decimal_text(actual * 100, places)) == number if written.endswith("%") else is_right):
            exact, rounded = fraction_text(actual), decimal_text(actual) if is_mean else percent(actual, max(places, 2))
            value = None if is_mean else key.text
            yield faults.example_has_other_odds(name, value, written, shorten(exact), rounded, node.span)
