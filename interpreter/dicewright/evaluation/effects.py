"""What a node reads and writes: the use and definition sets of a liveness analysis, so that odds can forget the rest.

A location is a local (its slot) or a cell of the state of the game (the complement of its number, so below zero).
A routine is analysed once for each way of binding its parameters to characters, which makes `who.damage` one cell.
"""

from collections.abc import Collection, Sequence
from typing import assert_never

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.state import CHARACTERS, SHEETS, TEMPLATES, Cell
from dicewright.checking.tree import Const, Local, Slot
from dicewright.core.deadline import checkpoint
from dicewright.core.values import Character, Key, Value, match_key
from dicewright.language.types import Cast, Roster

Location = int
Demand = frozenset[Key] | None  # the fields of a record that are read, or None for the whole value
TOTAL: Demand = frozenset({Key()})  # of a list that is only added up
Live = dict[Location, Demand]
Bindings = tuple[tuple[Slot, Character], ...]


def location_of(cell: Cell) -> Location:
    return ~cell


def cell_at(location: Location) -> Cell:
    return ~location


def in_state(location: Location) -> bool:
    return location < 0


def _read_too(live: Live, reads: Live, killed: Collection[Location] = ()) -> None:
    if not (live or killed):
        live.update(reads)
        return
    for location, demand in reads.items():
        if location not in killed and (earlier := live.setdefault(location, demand)) is not demand:
            live[location] = None if demand is None or earlier is None else demand | earlier


def _always_fails(node: tree.Node) -> bool:
    return isinstance(node.value if isinstance(node, tree.Assign) else node, tree.Fail)


class Effects:
    """`reads` are those of earlier values only. `kills` are the `writes` that always replace the whole value.

    A node is `staged` if it rolls, or makes a call that is worth remembering. Any other is left to its closure.
    """

    __slots__ = ("kills", "reads", "staged", "writes")

    def __init__(self, reads: Live | None = None, staged: bool = False) -> None:
        self.reads: Live = reads or {}
        self.writes: set[Location] = set()
        self.kills: set[Location] = set()
        self.staged = staged

    def maybe(self, later: "Effects") -> "Effects":
        """Add the effects of something that may or may not run next."""
        _read_too(self.reads, later.reads, self.kills)
        self.writes |= later.writes
        self.staged |= later.staged
        return self

    def then(self, later: "Effects") -> "Effects":
        self.maybe(later).kills |= later.kills
        return self

    def setting(self, location: Location) -> "Effects":
        self.writes.add(location)
        self.kills.add(location)
        return self

    def without(self, location: Location) -> "Effects":
        self.writes.discard(location)
        self.kills.discard(location)
        return self

    def live_before(self, live_after: Live) -> Live:
        live = {location: demand for location, demand in live_after.items() if location not in self.kills}
        _read_too(live, self.reads)
        return live


class EffectAnalysis:
    """For the routines whose parameters are bound to these characters."""

    def __init__(self, cast: Cast, bindings: Bindings = (), callees: dict[object, Effects] | None = None) -> None:
        self.cast = cast
        self.bound = dict(bindings)
        self._callees = {} if callees is None else callees  # shared by the analyses of all routines
        self._known: dict[tree.Node, Effects] = {}
        self._by_bindings: dict[Bindings, EffectAnalysis] = {}

    def within(self, bindings: Bindings) -> "EffectAnalysis":
        if bindings not in self._by_bindings:
            self._by_bindings[bindings] = analysis = EffectAnalysis(self.cast, bindings, self._callees)
            analysis._by_bindings = self._by_bindings
        return self._by_bindings[bindings]

    def of(self, node: tree.Node) -> Effects:
        """Shared: the caller must not change it."""
        if (effects := self._known.get(node)) is None:
            checkpoint()
            effects = self._known[node] = self._of(node)
        return effects

    def of_each(self, *nodes: tree.Node) -> Effects:
        effects = Effects()
        for node in nodes:
            if type(node) is not Const:
                effects.then(self.of(node))
        return effects

    def _of(self, node: tree.Node) -> Effects:
        match node:
            case Const():
                return Effects()
            case Local(slot):
                return Effects({} if slot in self.bound else {slot: None})
            case tree.Shared(cell):
                return Effects({location_of(cell): None})
            case tree.Get():
                return self._lookup(node, None)
            case tree.Apply():
                return self._apply(node)
            case tree.Assign(slot, value):
                return self.of_each(value).setting(slot)
            case tree.Select():
                return self._select(node)
            case tree.Call():
                return self._call(node)
            case tree.Store():
                return self._store(node)
            case tree.ChangeCast():
                return self._cast_change(node)
            case tree.Emit():
                return Effects() if node.pure else self.of_each(*node.args)
            case tree.Dice() | tree.Choose():
                return self.of_each(*node.args).then(Effects(staged=True))
            case tree.Block() | tree.Chain() | tree.MakeRecord() | tree.Count() | tree.Coerce():
                return self.of_each(*tree.children(node))
            case tree.LadderLookup() | tree.Group() | tree.Fail():
                return self.of_each(*node.args)
            case tree.Collect(slot, source, condition, item):
                return self._loop(slot, source, self.of_each(condition or tree.NONE, item))
            case tree.For(slot, source, body):
                return self._loop(slot, source, self.of(body))
            case tree.Repeat(times, until, body):
                return self.of_each(times or tree.NONE).maybe(self.of_each(until, body))
            case tree.Statistic(_, subject):
                return Effects(dict(self.of(subject).reads))
            case tree.Region(lowered):
                return self.of(lowered)
            case tree.Accumulate(slot, link):
                return Effects({slot: None}, staged=True).then(self.of(link.operand)).setting(slot)
            case _:
                assert_never(node)

    def _apply(self, node: tree.Apply) -> Effects:
        if node.operation in ("==", "!=") and isinstance(other := node.args[1], Const) and other.value is None:
            return self._reading(node.args[0], frozenset())  # a test for none reads no field
        if node.operation == "sum" and isinstance(node.args[0], Local):
            return self._reading(node.args[0], TOTAL)
        return self.of_each(*node.args)

    def _call(self, node: tree.Call) -> Effects:
        """Of a name that is passed, no more is read than of the parameter."""
        effects, inner = Effects(), None
        for slot, arg in zip(node.slots, node.args, strict=True):
            if isinstance(arg, Local) and not node.routine.circle:
                inner = inner or self.within(self._bindings_of(node)).of(node.routine.body)
                effects.then(self._reading(arg, inner.reads.get(slot, frozenset())))
            else:
                effects.then(self.of(arg))
        return effects.then(self.of_callee(node))

    def _bindings_of(self, node: tree.Call) -> Bindings:
        given = sorted(zip(node.slots, map(self._character, node.args), strict=True), key=lambda pair: pair[0])
        return bindings_for(node.routine, [character for _, character in given])

    def _select(self, node: tree.Select) -> Effects:
        first, *later = node.arms
        bodies = [*(self.of(arm.body) for arm in node.arms), self.of(node.otherwise)]
        effects = self.of_each(first.test)
        for possible in (*(self.of(arm.test) for arm in later), *bodies):
            effects.maybe(possible)
        branches = [*(arm.body for arm in node.arms), node.otherwise]
        if going_on := [self.of(branch).kills for branch in branches if not _always_fails(branch)]:
            effects.kills |= set.intersection(*going_on)
        return effects

    def _loop(self, slot: Slot, source: tree.Node, one_pass: Effects) -> Effects:
        return self.of_each(source).maybe(Effects().setting(slot).then(one_pass).without(slot))

    # ---- Sheets

    def _character(self, node: tree.Node | None) -> Character | None:
        known = (
            node.value if isinstance(node, Const) else self.bound.get(node.slot) if isinstance(node, Local) else None
        )
        return known if type(known) is Character else None

    def _owners(self, node: tree.Node | None) -> Cast:
        return (known,) if (known := self._character(node)) else self.cast

    def _cast_change(self, node: tree.ChangeCast) -> Effects:
        """`create` fills in spare sheets, and `remove` goes through every field that may name one."""
        effects, layout = self.of_each(*node.args), node.layout
        naming = [cell for *_, cell in layout.naming_fields(self.cast)] if node.operation != "create" else []
        if node.operation == "create":
            is_copy = not isinstance(node.args[0], Const) or type(node.args[0].value) is Character
            read = [cell for sheet in (self._owners(node.args[0]) if is_copy else ()) for cell in sheet.cells.values()]
            spares = Roster.of(self.cast).spares.values()
            written = [SHEETS, CHARACTERS, *(cell for each in spares for cell in (each.presence, *each.cells.values()))]
        elif node.operation == "remove":
            present = [sheet.presence for sheet in self._owners(node.args[0])]
            read, written = [*naming, *present], [SHEETS, CHARACTERS, *naming, *present]
        else:
            read, written = [*naming, *layout.options.values(), *(sheet.presence for sheet in self.cast)], []
        effects.then(Effects(dict.fromkeys(map(location_of, (SHEETS, TEMPLATES, *read)))))
        effects.writes.update(map(location_of, written))
        return effects

    def _sheet_locations(self, owner: tree.Node | None, key: tree.Node) -> list[Location]:
        """Where a field of a character may be."""
        sheets = [character.cells for character in self._owners(owner)]
        if isinstance(key, Const):
            field = match_key(key.value)
            return [location_of(cells[field]) for cells in sheets if field in cells]
        return [location_of(cell) for cells in sheets for cell in cells.values()]

    def _reading(self, node: tree.Node, demand: Demand) -> Effects:
        """The effects of a node of whose value only some fields are needed."""
        if isinstance(node, tree.Get):
            return self._lookup(node, demand)
        if isinstance(node, Local | tree.Shared):
            return Effects(dict.fromkeys(self.of(node).reads, demand))
        return self.of_each(node)

    def _lookup(self, node: tree.Get, demand: Demand) -> Effects:
        holder, key = node.args
        field = frozenset({match_key(key.value)}) if isinstance(key, Const) else None
        effects = self._reading(holder, field).then(self.of(key))
        if node.on_sheet:
            effects.then(Effects(dict.fromkeys(self._sheet_locations(holder, key), demand)))
        return effects

    def _store(self, node: tree.Store) -> Effects:
        effects, root = self.of_each(*node.args), node.root or node.args[1]
        keys = node.args[len(node.args) - len(node.holders) :]
        # What the path may pass through: the root's own location, and then a sheet's at each key.
        passed = [list(self.of(root).reads) if node.root else []]
        for place, (key, holder) in enumerate(zip(keys, node.holders, strict=True)):
            passed.append([] if holder == "list or record" else self._sheet_locations(None if place else root, key))
        # The change lands no earlier than at the last holder that is surely a character.
        landing = max((place for place, holder in enumerate(node.holders, 1) if holder == "character"), default=0)
        is_whole_field = landing == len(keys)
        ignores_old_value = is_whole_field and (node.blind or not node.operator)
        read = passed[:-1] if ignores_old_value else passed
        effects.then(Effects({location: None for locations in read for location in locations}))
        for place, holder in enumerate(node.holders):  # a sheet that has left cannot be changed
            owners = self._owners(None if place else root) if holder != "list or record" else ()
            effects.then(Effects({location_of(owner.presence): None for owner in owners}))
        effects.writes.update(location for locations in passed[landing:] for location in locations)
        is_one_place = not keys or (len(keys) == 1 and self._character(root) and isinstance(keys[0], Const))
        if is_whole_field and is_one_place and not node.operator:
            effects.kills.update(passed[-1])
        return effects

    def of_callee(self, node: tree.Call) -> Effects:
        """What the routine that is called does to the state of the game."""
        routine = node.routine
        if routine.circle:
            return self._of_circle(routine)
        bindings = self._bindings_of(node)
        if (routine, bindings) not in self._callees:
            body = self.within(bindings).of(routine.body)
            effects = Effects({location: demand for location, demand in body.reads.items() if in_state(location)})
            effects.writes = set(filter(in_state, body.writes))
            effects.kills = body.kills & effects.writes
            effects.staged = body.staged or bool(effects.writes) or (bool(effects.reads) and routine.depth > 1)
            self._callees[routine, bindings] = effects
        return self._callees[routine, bindings]

    def _of_circle(self, routine: Routine) -> Effects:
        """Rules that call each other write nothing, and each reads what any of them does."""
        circle = routine.circle
        if circle not in self._callees:
            self._callees[circle] = effects = Effects(staged=routine.rolls or routine.chooses)
            members, reads = [routine], Effects()
            provisional = EffectAnalysis(self.cast, (), self._callees)  # its notes lack the reads that are sought here
            for member in members:
                reads.maybe(provisional.of(member.body))
                called = {part.routine: None for part in tree.walk(member.body) if isinstance(part, tree.Call)}
                members += [each for each in called if each.circle == circle and each not in members]
            effects.reads = {location: demand for location, demand in reads.reads.items() if in_state(location)}
        return self._callees[circle]


def bindings_for(routine: Routine, arguments: Sequence[Value]) -> Bindings:
    """The parameters that are one character from start to end."""
    if Character not in map(type, arguments):
        return ()
    given = zip(range(len(routine.params)), arguments, strict=False)
    return tuple([(slot, value) for slot, value in given if type(value) is Character and slot not in routine.rebound])


def cells_written(routine: Routine, analysis: EffectAnalysis) -> frozenset[Location]:
    return frozenset(filter(in_state, analysis.of(routine.body).writes) if routine.changes_game else ())
