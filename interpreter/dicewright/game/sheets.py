"""Reads the state of a game (options, shared fields and sheets) from a game file or an example."""

import re
from pathlib import PurePath

from dicewright.checking.rules import Rules
from dicewright.core import limits
from dicewright.core.budget import Budget
from dicewright.core.catalogue import sheets as catalogue
from dicewright.core.catalogue.limits import game_too_large
from dicewright.core.catalogue.opening import ruleset_for_game
from dicewright.core.catalogue.sheet_kinds import kind_is_character, two_sheets_of_one_name
from dicewright.core.deadline import checkpoint
from dicewright.core.problems import AlreadyReported, Fault
from dicewright.core.text import Text
from dicewright.core.values import Character, Value
from dicewright.evaluation.world import World
from dicewright.game.constraints import ConstraintTester
from dicewright.game.options import find_option, option_named
from dicewright.language import types
from dicewright.language.dice.pacing import ticking
from dicewright.loading.data import DataReader
from dicewright.loading.files import YamlFile, locate, parse_file
from dicewright.loading.filesystem import FileSystem
from dicewright.loading.model import CHARACTER, Model
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, entries, is_broken
from dicewright.loading.recovery import recovering, stop_if_flooded
from dicewright.loading.shape import mend_keys, schema, text_at
from dicewright.loading.sheet_kinds import kind_named, read_templates
from dicewright.loading.sizes import ValueBudget

_VALUE_WORK = 50  # of reading one field
_FRACTION = re.compile("-?[0-9]+/[0-9]+")


class _SheetReader(DataReader):
    """Where a number is declared, `"1/3"` in quotes is that number: JSON has no other way to write it."""

    def read(self, node: Node, type: types.Type, what: str, default: Value = None) -> Value:
        checkpoint()
        in_quotes = isinstance(node, Scalar) and node.style == '"' and _FRACTION.fullmatch(node.text)
        if in_quotes and isinstance(types.required_part(type), types.NumberType):
            node = Scalar(in_quotes[0], "", node.span)
        return super().read(node, type, what, default)


def parse_game_file(path: PurePath, data: bytes, faults: list[Fault], *, salvage: bool = False) -> YamlFile:
    file = parse_file(path, data, faults, salvage=salvage)
    if not {"ruleset", "characters"} & file.root.entries.keys() and "name" in file.root.entries:
        raise ruleset_for_game(str(path), path.name)
    faults += mend_keys(file.root, schema("game"), schema("game"))
    return file


def ruleset_of(files: FileSystem, game: YamlFile) -> PurePath:
    """If the game's path is a link, its ruleset is found from the file that the link leads to."""
    reference, node = text_at(game.root, "ruleset"), game.root.get("ruleset")
    if is_broken(node):
        raise AlreadyReported
    if not reference or not node:
        raise catalogue.no_ruleset_named((node or game.root).span)
    real_folder = files.real_path(game.path).parent
    folder = game.path.parent if files.real_path(game.path.parent) == real_folder else real_folder
    return locate(files, reference, folder, node.span)


def read_world(
    rules: Rules,
    root: Mapping,
    faults: list[Fault],
    *,
    any_options: bool = False,
    constrained: bool = True,
    budget: Budget | None = None,
) -> World:
    """With `any_options`, options that these rules lack are passed over. Raises AlreadyReported after any fault.

    Unless it is `constrained`, no constraint is tested. The work is added to what the `budget` has spent.
    """
    budget = budget or Budget()
    noted, model = len(faults), rules.model
    kinds_and_sheets = written_sheets(model, root, faults)
    sheets = [entry for _, entry in kinds_and_sheets]
    widest = max(len(kind.fields) for kind in model.sheet_kinds.values())
    if sum(len(model.sheet_kinds[kind].fields) for kind, _ in kinds_and_sheets) > limits.GAME_VALUES:
        raise game_too_large((root.entries.get("characters") or root.entries["sheets"]).key.span)
    values = ValueBudget(limits.GAME_VALUES, game_too_large)
    named = ((Text(key.text), kind) for kind, (key, _) in ticking(kinds_and_sheets, checkpoint, 3 * widest))
    reader = _SheetReader(faults, cast := rules.layout.make_cast(named), values, model.renamed)
    state = rules.layout.defaults(cast, read_templates(model, _section(root, "templates", faults), reader))
    for key, node in _section(root, "options", faults):
        with recovering(faults):
            if not any_options or find_option(rules, key.text):
                name = option_named(rules, key.text, key.span)
                state[rules.layout.options[name]] = reader.read(node, model.options[name].type, name)
    shared = root.entries.get("game") or Entry(Scalar("game", "", root.span), Scalar("", "", root.span))
    holders: dict[Character | None, Entry] = {None: shared, **dict(zip(cast, sheets, strict=True))}
    sheet_types = {name: types.RecordType(kind.fields) for name, kind in model.sheet_kinds.items()}
    game_type, readable = types.RecordType(model.game), set()
    for who, (key, node) in holders.items():
        if values.is_exhausted:
            break
        with recovering(faults):
            _need_mapping(key.text, node)
            fields = reader.record(node, sheet_types[who.kind] if who else game_type, key.text, key.span)
            for field, _, cell in rules.layout.fields_of(who):
                state[cell] = fields.get(field)
            readable.add(who)
    world = World(rules, state)
    budget.spent += _VALUE_WORK * (values.spent + len(model.sheet)) + len(state)
    tester = ConstraintTester(world, budget)
    for constraint, who in world.constraints() if constrained and not values.is_exhausted else ():
        stop_if_flooded(faults)
        if who in readable and (who or len(readable) == len(holders)):
            faults += tester.test(constraint, who, holders[who])
    if len(faults) > noted and "ruleset" in root.entries:
        from dicewright.game.dangling import explained

        faults[noted:] = explained(rules, root, faults[noted:])
    if len(faults) > noted or len(readable) < len(holders):
        raise AlreadyReported
    return world


def written_sheets(model: Model, root: Mapping, faults: list[Fault]) -> list[tuple[str, Entry]]:
    """Each sheet of a game with its kind, the characters first."""
    found = [(CHARACTER, entry) for entry in _section(root, "characters", faults)]
    first_of = {Text(key.text).key: key for _, (key, _) in found} if root.get("sheets") else {}
    for heading, node in _section(root, "sheets", faults):
        with recovering(faults):
            if (kind := kind_named(model, heading)) == CHARACTER:
                raise kind_is_character(heading.span)
            _need_mapping(heading.text, node)
            for entry in entries(node):
                checkpoint()
                if (first := first_of.setdefault(Text(entry.key.text).key, entry.key)) is not entry.key:
                    faults.append(two_sheets_of_one_name(entry.key.text, first.span, entry.key.span))
                found.append((kind, entry))
    return found


def _need_mapping(name: str, node: Node) -> None:
    if is_broken(node):
        raise AlreadyReported
    if not isinstance(node, Mapping) and not (isinstance(node, Scalar) and node.is_empty):
        raise catalogue.needs_entries(name, node.span)


def _section(root: Mapping, name: str, faults: list[Fault]) -> list[Entry]:
    with recovering(faults):
        if node := root.get(name):
            _need_mapping(name, node)
    return entries(root, name)
