"""All that is known of one file at one moment."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import Any, Literal, TypeVar

from dicewright.checking.rules import Rules
from dicewright.core.problems import Fault, noting
from dicewright.core.spans import Source
from dicewright.evaluation.world import World
from dicewright.loading.files import parse_file
from dicewright.loading.filesystem import Dependency
from dicewright.loading.nodes import Mapping

Role = Literal["ruleset", "game"]

_Derived = TypeVar("_Derived")
_TOP_KEY = re.compile(r"""^["']?(\w+)["']?[ \t]*:""", re.M)
_RULESET_KEYS = {"extends", "chapters", "rules", "actions", "ladders", "tables", "random_tables", "sheet", "triggers"}


def role_of(text: str) -> Role | None:
    """None for a YAML file that is not ours. It goes by the look of the text, which may be half typed."""
    keys = set(_TOP_KEY.findall(text))
    if "ruleset" in keys and keys & {"format", "characters"}:
        return "game"
    return "ruleset" if "format" in keys and keys & {"name", *_RULESET_KEYS} else None


@dataclass(eq=False)
class Analysis:
    """It never changes, and holds for as long as its `dependencies` do.

    `rules` may have faults. A game's are those of its ruleset, and its `world` has its sheets if they could be read.
    """

    path: str
    role: Role | None
    source: Source
    rules: Rules | None
    world: World | None
    faults: list[Fault]
    dependencies: list[Dependency]
    _derived: dict[object, Any] = field(default_factory=dict, init=False)

    @cached_property
    def root(self) -> Mapping | None:
        """The file alone, as it is written: with its chapters, and without its bases."""
        with noting([]):
            return parse_file(PurePath(self.path), self.source.text.encode(errors="replace"), []).root
        return None

    def derived(self, derive: Callable[["Analysis"], _Derived]) -> _Derived:
        """What `derive` makes of this analysis, worked out once."""
        if derive not in self._derived:
            self._derived[derive] = derive(self)
        return self._derived[derive]
