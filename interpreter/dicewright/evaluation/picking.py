"""The closures that roll dice whose faces may be other than numbers, and that draw from decks."""

from contextlib import suppress

from dicewright.checking import tree
from dicewright.checking.terms import as_number_dice, fill_items
from dicewright.core.problems import Fault
from dicewright.core.sizes import size_of
from dicewright.core.values import Items, Value
from dicewright.evaluation.rolling import compile_term
from dicewright.evaluation.run import Closure, Frame
from dicewright.language.operations import argument_cost

_TERM_STEPS = 20  # of making a term from its values


def compile_picks(node: tree.Dice, args: list[Closure]) -> Closure:
    constants = tuple(arg.value for arg in node.args if isinstance(arg, tree.Const))
    if len(constants) == len(args):
        with suppress(Fault):  # it may stand in a branch that never runs
            return _compile_filled(node, constants)

    def pick(frame: Frame) -> Value:
        try:
            values = tuple([arg(frame) for arg in args])
            frame.run.spend(_TERM_STEPS + argument_cost("deep", values))
            frame.run.keep(size_of(values[1]))
            return _compile_filled(node, values)(frame)
        except Fault as fault:
            raise fault.at(node.span) from None

    return pick


def _compile_filled(node: tree.Dice, values: Items) -> Closure:
    if numbers := as_number_dice(node, values):
        return compile_term(numbers, values[:2])
    term, query = fill_items(node, values)
    items, fields = term.items, len(term.symbols.shape.keys) if query == "sum" and term.symbols else 0
    steps = min(term.count, len(items)) * fields + term.count * (2 if term.is_deck else 1)

    def pick(frame: Frame) -> Value:
        run = frame.run
        try:
            run.spend(steps)
            attribution = run.announce(term, node.label) if run.narrator else None
            places = run.pick(term)
            value = term.answer(query, tuple([items[place] for place in places]))
            run.keep(size_of(value))
        except Fault as fault:
            raise fault.at(node.span) from None
        run.events.append(("items", term, places, node.label, value if fields else None, attribution))
        return value

    return pick
