"""Loading a ruleset, and rolling with none."""

import os
from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from dicewright.api.boundary import to_value
from dicewright.api.calls import Timeout, api_call, mapping
from dicewright.api.docs import filled
from dicewright.api.rollers import Roller, without_rules
from dicewright.checking.rules import Rules
from dicewright.core.catalogue.opening import no_such_definition, not_a_path
from dicewright.core.display import show
from dicewright.core.problems import AlreadyReported, Fault, problems_of
from dicewright.core.resources import bundled_rulesets
from dicewright.core.spans import Source, Span
from dicewright.core.text import fold
from dicewright.core.values import Value
from dicewright.core.wording import guess
from dicewright.evaluation.opening import Opened, open_rules
from dicewright.evaluation.world import World
from dicewright.game.options import option_named
from dicewright.host.disk import DISK
from dicewright.host.hosts import Host
from dicewright.language import types
from dicewright.loading.files import locate
from dicewright.loading.nodes import Scalar

if TYPE_CHECKING:
    from dicewright.api.definitions import Chapter, Definition

FilePath = str | os.PathLike[str]
Options = Mapping[str, Any] | None


class Ruleset(Roller):
    """A checked ruleset, with its options set. `load` gives one."""

    def __init__(self, world: World, files: list[str], host: Host, faults: Iterable[Fault] = ()) -> None:
        super().__init__(world)
        self._host, self._warnings = host, problems_of(faults)
        model = world.rules.model
        self.name, self.title, self.credit, self.doc = model.name, model.title, model.credit, filled(world, model.doc)
        self.source = model.source
        self.extends = list(model.bases)
        self.files = files  # its own first, then its tables' and its bases'

    @property
    def words(self) -> list[str]:
        """Every word that may be written bare, as it was declared."""
        return [show(word) for word in self._world.rules.model.words.values()]

    @property
    def definitions(self) -> "list[Definition]":
        """All that the ruleset defines, section by section, in written order."""
        from dicewright.api.definitions import definitions_of

        return definitions_of(self._world)

    @property
    def chapters(self) -> "list[Chapter]":
        """A definition that is in none has None for its `chapter`."""
        from dicewright.api.definitions import chapters_of

        return chapters_of(self._world)

    @property
    def renames(self) -> dict[str, str]:
        """The latest name of each word that a house rule has renamed, by each earlier one."""
        renames = self._world.rules.model.renames
        return {old.text: renames.shown[renames.key_of(old.text)] for old in renames.old_names}

    def find(self, name: str) -> "list[Definition]":
        """The definitions with this name, which may start with its section: `rules.move`."""
        found, wanted = self.definitions, fold(str(name))
        matching = [each for each in found if wanted in (fold(each.name), fold(f"{each.section}.{each.name}"))]
        with api_call():
            if not matching:
                raise no_such_definition(self.name, str(name), guess(str(name), [each.name for each in found]))
        return matching

    def __repr__(self) -> str:
        return f"Ruleset({self.name!r})"


def load(ruleset: FilePath, *, options: Options = None, timeout: Timeout = None) -> Ruleset:
    """A ruleset by its bundled name or path. An option's value may be given as text, as in a file."""
    return load_in(DISK, ruleset, options, timeout)


def load_in(host: Host, ruleset: FilePath, options: Options = None, timeout: Timeout = None) -> Ruleset:
    with api_call(timeout) as faults:
        opened = open_in(host, locate(host, path_text(ruleset)))
        world = with_options(World(sound_rules(opened, faults)), options, faults)
        loaded = Ruleset(world, list(map(str, opened.paths)), host, opened.faults)
    return loaded


def bundled() -> list[str]:
    """The names of the bundled rulesets."""
    return list(bundled_rulesets())


def path_text(path: FilePath) -> str:
    if not isinstance(path, str | os.PathLike):
        raise not_a_path(repr(path))
    return os.fspath(path)


def open_in(host: Host, path: PurePath) -> Opened:
    return open_rules(host, path, host.cache_for(path))


def sound_rules(opened: Opened, faults: list[Fault]) -> Rules:
    """Notes the ruleset's faults, and raises AlreadyReported if one is an error."""
    faults += opened.faults
    if opened.rules is None or any(fault.severity == "error" for fault in opened.faults):
        raise AlreadyReported
    return opened.rules


def with_options(world: World, options: Options, faults: list[Fault]) -> World:
    settings = {}
    for written, given in mapping("options", options).items():
        name = option_named(world.rules, str(written))
        settings[name] = _option_value(world, name, given, faults)
    return world.with_options(settings)


def _option_value(world: World, name: str, given: Any, faults: list[Fault]) -> Value:
    declared = world.rules.model.options[name].type
    if not isinstance(given, str) or types.is_text(declared):
        return types.conform(declared, to_value(given), name, world.sheets)
    from dicewright.loading.data import DataReader
    from dicewright.loading.reader import parse_yaml

    source = Source(None, given.strip())
    node = Scalar(source.text, "", Span(source, 0, len(source.text)))
    if source.text.startswith(("[", "{")):
        return DataReader(faults, world.sheets, renamed=world.rules.model.renamed).read(
            parse_yaml(source)[0], declared, name
        )
    return DataReader(faults, world.sheets, renamed=world.rules.model.renamed).read(node, declared, name)


no_ruleset = without_rules()
roll, odds, sweep, compile = no_ruleset.roll, no_ruleset.odds, no_ruleset.sweep, no_ruleset.compile
