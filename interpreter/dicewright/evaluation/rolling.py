"""The closures that roll dice terms and groups.

A term records only the faces that it drew. Which were kept is worked out again if someone looks (trace.py).
"""

from collections.abc import Callable
from functools import lru_cache, partial

from dicewright.checking import tree
from dicewright.checking.terms import fill_modifiers, fill_term
from dicewright.core.problems import Fault
from dicewright.core.sizes import WORD_SIZED, size_of
from dicewright.core.values import Items, Number, Record, Value
from dicewright.evaluation.run import Closure, Frame
from dicewright.language.dice.modifiers import Window, window_of
from dicewright.language.dice.parts import Faces
from dicewright.language.dice.queries import answer
from dicewright.language.dice.terms import keep_among, roll_term
from dicewright.language.operands import as_list, as_number

_TERM_STEPS = 20  # of making a term from its numbers, and again for each modifier


def compile_dice(node: tree.Dice, args: list[Closure]) -> Closure:
    if node.source != "numbers":
        from dicewright.evaluation.picking import compile_picks

        return compile_picks(node, args)
    constants = tuple(arg.value for arg in node.args if isinstance(arg, tree.Const))
    if len(constants) == len(args):
        try:
            return compile_term(node, constants)
        except Fault:
            pass  # the solver's rewriting may make one that cannot be rolled, in a branch that never runs
    remembered = lru_cache(maxsize=256)(partial(compile_term, node))

    def roll(frame: Frame) -> Value:
        try:
            values = tuple([arg(frame) for arg in args])
            if type(sides := values[1]) is tuple or type(sides) is Record:  # long, perhaps, so paid for and not kept
                frame.run.spend(_TERM_STEPS + (size_of(sides) + _TERM_STEPS) * len(node.modifiers))
                frame.run.keep(size_of(sides))
                return compile_term(node, values)(frame)
            frame.run.spend(_TERM_STEPS // 2 * (1 + len(node.modifiers)))
            return remembered(values)(frame)
        except Fault as fault:
            raise fault.at(node.span) from None

    return roll


def compile_term(node: tree.Dice, values: Items) -> Closure:
    term, query = fill_term(node, values)
    faces, count, label, span = term.faces, term.count, node.label, node.span
    is_small = isinstance(faces, range) and faces.stop < WORD_SIZED
    answer_for: Callable[[list[Number]], Value] = sum if query == "sum" and is_small else partial(answer, query)
    if query == "faces":
        answer_for = _in_order
    windows = [modifier for modifier in term.modifiers if isinstance(modifier, Window)]
    kept = slice(*window_of(windows, count)) if windows else None
    face_size = 0 if is_small else size_of(faces[-1] if isinstance(faces, range) else max(faces, key=size_of))
    die_steps = 0 if is_small else 2 + face_size * max(1, len(term.modifiers))  # each modifier may compare it
    long_numbers = sum(size_of(value) for value in values if type(value) not in (tuple, Record))

    def roll_and_keep(frame: Frame) -> Value:
        run = frame.run
        try:
            if die_steps or long_numbers:
                run.keep(die_steps * count + long_numbers)
            attribution = run.announce(term, label) if run.narrator else None
            drawn = run.draw(faces, count)
            run.events.append(("dice", term, drawn, label, query, attribution))
            return answer_for(sorted(drawn)[kept] if kept else drawn)
        except Fault as fault:
            raise fault.at(span) from None

    def roll_with_modifiers(frame: Frame) -> Value:
        run, drawn = frame.run, list[Number]()

        def draw(faces: Faces) -> Number:
            run.bulk += die_steps
            run.spend(die_steps + len(term.modifiers))
            drawn.extend(run.draw(faces, 1))
            return drawn[-1]

        try:
            run.keep(long_numbers + len(term.modifiers))
            attribution = run.announce(term, label) if run.narrator else None
            result = answer(query, [die.value for die in roll_term(term, draw) if die.kept])
        except Fault as fault:
            raise fault.at(span) from None
        run.events.append(("dice", term, drawn, label, query, attribution))
        return result

    return roll_and_keep if len(windows) == len(term.modifiers) else roll_with_modifiers


def _in_order(faces: list[Number]) -> Value:
    return tuple(sorted(faces))


def compile_group(node: tree.Group, args: list[Closure]) -> Closure:
    written = node.span.text

    def keep(frame: Frame) -> Value:
        members, *arguments = [arg(frame) for arg in args]
        try:
            totals = as_list(members)
            frame.run.spend(len(totals) * len(node.modifiers))
            frame.run.keep(size_of(totals))
            dice = keep_among(map(as_number, totals), fill_modifiers(node.modifiers, iter(arguments)))
        except Fault as fault:
            raise fault.at(node.span) from None
        narrator = frame.run.narrator
        frame.run.events.append(("group", written, dice, node.label, narrator.attribution() if narrator else None))
        return tuple(sorted(die.value for die in dice if die.kept))

    return keep
