"""From the checked tree of a routine to a Python function, in three-address form.

Translating a node writes the statements that work it out, and gives the name or number that then holds its value.
The names that are not in the listing's tables are those of `Machine._surroundings`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from types import CodeType
from typing import NamedTuple, assert_never

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.state import Cell
from dicewright.checking.tree import Const, Local
from dicewright.core.deadline import checkpoint
from dicewright.core.sizes import WORD_SIZED
from dicewright.core.text import Text
from dicewright.core.values import TRUE, Record, Truth, match_key
from dicewright.evaluation.closures import body_of, call_cost, in_two_steps
from dicewright.evaluation.jit import sites
from dicewright.evaluation.jit.listing import Listing, TooDeep, tuple_of
from dicewright.evaluation.jit.purity import LocalInput, Pure, Purity, is_silent, purity_of, slots_set
from dicewright.evaluation.jit.sites import ClosureSite, as_inputs, site_of
from dicewright.evaluation.unbounded import FIRST_LOOK
from dicewright.language.operands import as_list
from dicewright.language.operators import COMPARATORS

_MOST_NODES = 2_000  # Python's compiler cannot be interrupted
_MOST_UNCOUNTED = 2_000  # steps that a function may hold back before a loop
_NONE = "None"
_ARITHMETIC = ("+", "-", "*", "//", "%")  # as Python spells them too


class Translation(NamedTuple):
    """Running `code` defines `routine`. `regions` name the caches of whole subtrees."""

    code: CodeType
    constants: dict[str, object]
    sites: dict[str, ClosureSite]
    callees: dict[Routine, str]
    regions: list[str]


def translation_of(routine: Routine) -> Translation:
    known: Translation | None = routine.compiled.translation
    if known is None:
        checkpoint()
        try:
            is_fit = not routine.circle and routine.size + sum(1 for _ in tree.walk(routine.body)) <= _MOST_NODES
            known = _FunctionWriter(routine).function(translated=is_fit)
        except (TooDeep, RecursionError):
            known = _FunctionWriter(routine).function(translated=False)
        routine.compiled.translation = known
    return known


class _FunctionWriter:
    def __init__(self, routine: Routine) -> None:
        self.routine, self.out = routine, Listing()
        self.purity, self.in_region = Purity(), False

    def function(self, *, translated: bool) -> Translation:
        out, routine, count = self.out, self.routine, len(self.routine.params)
        with out.block(f"def routine({', '.join(f'v{slot}' for slot in range(count))})"):
            if translated:
                out.write("".join(f"{name} = " for name in self.all_locals()[count:]) + _NONE)
                out.write("n = 0")
                result = self.region(routine.body, purity_of(routine), self.value)
                out.write("run.steps = n = run.steps + n")
                out.write("if n > run.next_pause: run.spend(0)")
            else:
                given = [*(f"v{slot}" for slot in range(count)), f"*{out.constant((None,) * (routine.size - count))}"]
                result = out.run_site(ClosureSite(lambda: body_of(routine), routine.size, cached=False), given)
            out.write(f"return {result}")
        code = compile("\n".join(out.lines), "<routine>", "exec")
        return Translation(code, out.constants, out.sites, out.callees, out.regions)

    def all_locals(self) -> list[str]:
        return [f"v{slot}" for slot in range(self.routine.size)]

    def region(self, node: tree.Node, pure: Pure | None, translate: Callable[[tree.Node], str]) -> str:
        """If the node is pure, and no part of a larger region, its code runs only when its cache has no answer."""
        if self.in_region or not (pure and pure.is_worth_a_cache):
            return translate(node)
        with self.out.region([self.read(each) for each in pure.inputs]) as result:
            self.in_region = True
            self.out.write(f"{result} = {translate(node)}")
            self.in_region = False
        return result

    def read(self, place: LocalInput | Cell) -> str:
        if not isinstance(place, LocalInput):
            return f"state[{place}]"
        if place.field is None:
            return f"v{place.slot}"
        return f"state[v{place.slot}.cells[{self.out.constant(place.field)}]]"

    def value(self, node: tree.Node) -> str:
        return self.region(node, self.purity.of(node), self._value)

    def _value(self, node: tree.Node) -> str:
        out = self.out
        match node:
            case Const(value):
                return out.constant(value)
            case Local(slot):
                return f"v{slot}"
            case tree.Shared(cell):
                return out.temporary(f"state[{cell}]")
            case tree.Get():
                return self.get(node)
            case tree.Apply() if self.has_own_test(node):
                return out.temporary(f"TRUE if {self._test(node)} else FALSE")
            case tree.Apply() | tree.MakeRecord() | tree.Count() | tree.Coerce() | tree.LadderLookup():
                return self.at_site(node, self.operands(node.args), cached=True)
            case tree.Emit() if is_silent(node):
                return _NONE
            case tree.Dice() | tree.Group() | tree.Choose() | tree.Emit() | tree.ChangeCast():
                return self.at_site(node, self.operands(node.args), cached=False)
            case tree.Fail():
                out.write("fail()")
                return _NONE
            case tree.Store():
                return self.store_anywhere(node, self.operands(node.args))
            case tree.Call():
                return self.call(node)
            case tree.Chain():
                return self.chain(node)
            case tree.Assign(slot, value):
                out.write(f"v{slot} = {self.value(value)}")
                return f"v{slot}"
            case tree.Block(steps):
                for step in steps[:-1]:
                    self.statement(step)
                return self.value(steps[-1]) if steps else _NONE
            case tree.Select():
                return self.select_into(node, self.value)
            case tree.Collect():
                return self.collect(node)
            case tree.For():
                with out.block(f"for v{node.slot} in {self.items(node)}"):
                    self.statement(node.body)
                return _NONE
            case tree.Repeat():
                return self.repeat(node)
            case tree.Statistic():  # what it may spend depends on the steps so far
                out.write("run.spend(n); n = 0")
                return out.run_site(site_of(node, self.routine.size, cached=False), self.all_locals())
            case tree.Region(lowered):
                return self.value(lowered)
            case tree.Accumulate():
                return self.value(in_two_steps(node))
            case _:
                assert_never(node)

    def statement(self, node: tree.Node) -> None:
        """A node whose value is not used."""
        if self.purity.of(node):
            self.value(node)
        elif isinstance(node, tree.Block):
            for step in node.steps:
                self.statement(step)
        elif isinstance(node, tree.Select):
            self.select(node.arms, node.otherwise, self.statement)
        elif isinstance(node, tree.Store):
            self.store(node)
        else:
            self.value(node)

    def operands(self, nodes: Sequence[tree.Node]) -> list[str]:
        """In order. One that is a local is copied if a later one may change it."""
        last_setter = {slot: place for place, node in enumerate(nodes) for slot in slots_set(node)}
        names = []
        for place, node in enumerate(nodes):
            name = self.value(node)
            is_at_risk = name.startswith("v") and last_setter.get(int(name[1:]), -1) > place
            names.append(self.out.temporary(name) if is_at_risk else name)
        return names

    def at_site(self, node: tree.Strict, names: Sequence[str], *, cached: bool, target: str | None = None) -> str:
        return self.run(replace(node, args=as_inputs(node.args)), _varying(node.args, names), cached, target)

    def run(self, node: tree.Node, inputs: Sequence[str], cached: bool, target: str | None = None) -> str:
        return self.out.run_site(site_of(node, len(inputs), cached=cached), inputs, target)

    # ---- Numbers and conditions

    def chain(self, node: tree.Chain) -> str:
        out, so_far = self.out, self.value(node.first)
        for place, link in enumerate(node.links):
            if so_far.startswith("v") and int(so_far[1:]) in slots_set(link.operand):
                so_far = out.temporary(so_far)
            operand, result = self.value(link.operand), out.name()
            pair = node.first if place == 0 else Local(0), link.operand
            first, second = as_inputs(pair)
            step = tree.Chain(first, (replace(link, operand=second),), node.heavy)
            inputs = _varying(pair, [so_far, operand])
            if link.operation in _ARITHMETIC and not link.constants:
                guards = _whole_numbers(pair, [so_far, operand])
                guards += [operand] if link.operation in ("//", "%") else []
                guards.append(f"{-WORD_SIZED} < ({result} := {so_far} {link.operation} {operand}) < {WORD_SIZED}")
                if "False" not in guards:
                    with out.block(f"if not ({' and '.join(guards)})"):
                        so_far = self.run(step, inputs, True, result)
                    continue
            so_far = self.run(step, inputs, True, result)
        return so_far

    @staticmethod
    def has_own_test(node: tree.Apply) -> bool:
        return node.operation in (*COMPARATORS, "in", "not in") or (node.operation == "not" and not node.heavy)

    def test(self, node: tree.Node) -> str:
        """A Python condition. The roll fails if the node gives neither true nor false."""
        return self.region(node, self.purity.of(node), self._test)

    def _test(self, node: tree.Node) -> str:
        if isinstance(node, Const) and type(node.value) is Truth:
            return str(node.value is TRUE)
        if isinstance(node, tree.Select):
            return self.select_into(node, self.test)
        if not (isinstance(node, tree.Apply) and self.has_own_test(node)):
            name = self._value(node)
            name = name if name.isidentifier() else self.out.temporary(name)
            return f"({name} is TRUE or {name} is not FALSE and fail())"
        if node.operation == "not":
            return f"(not {self.test(node.args[0])})"
        out, names = self.out, self.operands(node.args)
        (left, right), holds = names, out.name()
        guards = _whole_numbers(node.args, names)
        if node.operation in COMPARATORS and "False" not in guards:
            out.write(f"if {' and '.join(guards) or True}: {holds} = {left} {node.operation} {right}")
        elif node.operation in ("==", "!=") and not node.heavy and (word := _word(node.args[1])) and left[0] in "vt":
            out.write(f"if type({left}) is Text: {holds} = {left}.key {node.operation} {out.constant(word.key)}")
        elif node.operation not in COMPARATORS and node.heavy and left[0] in "vt" and right[0] in "vt":
            searched = out.name()
            with out.block(f"if type({left}) is Character"):
                out.run_site(sites.CHARACTERS_IN, [right], searched)
            out.write(f"else: {searched} = None")
            out.write(f"if {searched}: {holds} = {left} {node.operation} {right}; n += size_of_character({left})")
        else:
            return f"({self.at_site(node, names, cached=True)} is TRUE)"
        with out.block("else"):
            out.write(f"{holds} = {self.at_site(node, names, cached=True)} is TRUE")
        return holds

    def select(self, arms: Sequence[tree.Arm], otherwise: tree.Node, run_body: Callable[[tree.Node], None]) -> None:
        if not arms:
            return run_body(otherwise)
        with self.out.block(f"if {'' if arms[0].wanted is TRUE else 'not '}{self.test(arms[0].test)}"):
            run_body(arms[0].body)
        with self.out.block("else"):
            return self.select(arms[1:], otherwise, run_body)

    def select_into(self, node: tree.Select, translate: Callable[[tree.Node], str]) -> str:
        result = self.out.name()
        self.select(node.arms, node.otherwise, lambda body: self.out.write(f"{result} = {translate(body)}"))
        return result

    # ---- Places

    def get(self, node: tree.Get) -> str:
        """The usual look-up is tried first. Any other value has no such attribute, key or item."""
        out, names = self.out, self.operands(node.args)
        holder, key = (name if name[0] in "vtk" else out.temporary(name) for name in names)
        written, result = node.args[1], out.name()
        known = out.constant(match_key(written.value)) if isinstance(written, Const) else f"{key}.key"
        by_name = f"{holder}.at({known})"
        if node.on_sheet:
            by_name = f"(state[{holder}.cells[{known}]] if type({holder}) is Character else {by_name})"
        by_place = f"{holder}[{key} if {key} >= 0 else None]"
        if not isinstance(written, Const):
            usual = f"{by_name} if type({key}) is Text else {by_place}"
        else:
            usual = by_name if type(written.value) is Text else by_place
        out.write(f"try: {result} = {usual}")
        with out.block("except unusual"):
            return self.at_site(node, [holder, key], cached=False, target=result)

    def store(self, node: tree.Store) -> None:
        """If it is plain which variable or field changes, its new value is a function of its old one."""
        out, names = self.out, self.operands(node.args)
        first_key = len(node.args) - len(node.holders)
        keys, key_names = node.args[first_key:], names[first_key:]
        root = _place_of(node.root) if node.root else names[1]
        is_on_sheet = node.field_type is not None
        if any(holder != "list or record" for holder in node.holders[is_on_sheet:]) or not (is_on_sheet or node.root):
            self.store_anywhere(node, names)
        elif node.field_type and isinstance(keys[0], Const):
            with out.block(f"if type({root}) is Character and state[{root}.presence] is TRUE"):
                cell = out.temporary(f"{root}.cells[{out.constant(match_key(keys[0].value))}]")
                on_field = replace(node, root_type=node.field_type)
                self.store_at(f"state[{cell}]", on_field, keys[1:], [names[0], *key_names[1:]])
            with out.block("else"):
                self.store_anywhere(node, names)
        else:
            self.store_at(root, node, keys, [names[0], *key_names])

    def store_at(self, place: str, node: tree.Store, keys: Sequence[tree.Node], names: Sequence[str]) -> None:
        old = place if keys or node.operator else _NONE
        self.run(sites.store_in_input(node, keys), [old, *_varying([node.args[0], *keys], names)], True, place)

    def store_anywhere(self, node: tree.Store, names: Sequence[str]) -> str:
        if not isinstance(node.root, Local):
            return self.at_site(node, names, cached=False)
        moved, variable = replace(node, args=as_inputs(node.args, 1), root=Local(0)), _place_of(node.root)
        stored = self.run(moved, [variable, *_varying(node.args, names)], False)
        self.out.write(f"{variable} = frame[0]")
        return stored

    # ---- Calls and loops

    def call(self, node: tree.Call) -> str:
        out, routine = self.out, node.routine
        if routine.circle:  # the closure of its call counts how deep it goes
            return self.at_site(node, self.operands(node.args), cached=False)
        given = dict(zip(node.slots, self.operands(node.args), strict=True))
        arguments = [given[slot] for slot in range(len(routine.params))]
        out.write(f"n += {call_cost(node)}")
        return out.temporary(f"{out.callee(routine)}({', '.join(arguments)})")

    def items(self, loop: tree.For | tree.Collect) -> str:
        """Pays for the passes first, as `Run.passes` does."""
        out, source = self.out, loop.source
        if isinstance(source, Const) and isinstance(source.value, tuple | Record):
            items = out.temporary(out.constant(as_list(source.value)))
        else:
            items = out.temporary(self.value(source))
            out.write(f"if type({items}) is not tuple: {items} = as_list({items})")
        out.write(f"n += (c := len({items}) * {loop.cost})")
        out.write(f"if n > {_MOST_UNCOUNTED}: run.spend(n - c); n = 0; {items} = run.passes({items}, {loop.cost})")
        return items

    def collect(self, node: tree.Collect) -> str:
        out, items = self.out, self.items(node)
        collected = out.temporary("[]")
        with out.block(f"for v{node.slot} in {items}"):
            if node.condition:
                out.write(f"if not {self.test(node.condition)}: continue")
            out.write(f"{collected}.append({self.value(node.item)})")
        out.write(f"{collected} = tuple({collected})")
        out.run_site(sites.PAY_FOR_LIST, [collected])
        return collected

    def repeat(self, node: tree.Repeat) -> str:
        out = self.out
        if node.times:
            header = f"for _ in range({self.value(tree.Apply('repeat count', (node.times,), node.span))})"
        else:
            header, passes, watch = "while True", out.temporary("0"), out.temporary(f"watch({out.constant(node)})")
        with out.block(header):
            out.write(f"if {self.test(node.until)}: break")
            out.write(f"n += {node.cost}")
            out.write(f"if n > {_MOST_UNCOUNTED}: run.spend(n); n = 0")
            self.statement(node.body)
            if not node.times:
                out.write(f"{passes} += 1")
                out.write(f"if {passes} >= {FIRST_LOOK}: {watch}({passes}, {tuple_of(self.all_locals())})")
        return _NONE


def _place_of(root: Local | tree.Shared) -> str:
    return f"v{root.slot}" if isinstance(root, Local) else f"state[{root.cell}]"


def _word(node: tree.Node) -> Text | None:
    return node.value if isinstance(node, Const) and type(node.value) is Text else None


def _varying(nodes: Sequence[tree.Node], names: Sequence[str]) -> list[str]:
    return [name for node, name in zip(nodes, names, strict=True) if not isinstance(node, Const)]


def _whole_numbers(nodes: Sequence[tree.Node], names: Sequence[str]) -> list[str]:
    """The conditions for all of them to be whole numbers."""
    if any(isinstance(node, Const) and type(node.value) is not int for node in nodes):
        return ["False"]
    return [f"type({name}) is int" for name in _varying(nodes, names)]
