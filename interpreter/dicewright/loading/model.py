"""A ruleset as it was declared, with its bases merged in and its expressions parsed but not yet checked."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from dicewright.core.spans import Span
from dicewright.core.text import Text, fold
from dicewright.core.values import KeyMap, Record, Value
from dicewright.language.kinds import Lineage, extends
from dicewright.language.ladders import Ladder
from dicewright.language.names import LATER_NAMES
from dicewright.language.types import Field
from dicewright.loading.groups import GroupUse
from dicewright.loading.nodes import Mapping, Node, Scalar
from dicewright.loading.renaming import Renames
from dicewright.syntax import tree

Place = tuple[str, ...]  # of a definition: the keys that lead to it, with its own name folded

ANY_TRIGGER = ("triggers", "")  # is faulty when a trigger was lost, which any action might have had
CHARACTER = "character"  # the kind of sheet that `sheet` declares
NOTES = Text("notes")  # a field of every sheet


@dataclass(eq=False)
class ChapterOutline:
    title: str
    doc: str | None = None
    source: str | None = None
    places: list[Place] = field(default_factory=list)  # in written order


class Table(NamedTuple):
    """`value` is a record of rows, or a list. `notes` holds each row's own doc and source."""

    name: str
    value: Value
    notes: KeyMap[tuple[str | None, str | None]]
    span: Span
    doc: str | None
    source: str | None


class RandomTable(NamedTuple):
    """How a random table reads: its dice, and each row with its range. What runs is the rule of the same name."""

    roll: str
    rows: list[tuple[str, Node]]


class Procedure(NamedTuple):
    """A rule, which may have `lets` before its steps, or an action."""

    name: str
    is_action: bool
    params: dict[str, Field]
    lets: dict[str, tuple[tree.Expr, Span]]
    steps: tuple[tree.Statement, ...]
    result: tree.Expr | None
    span: Span
    doc: str | None
    source: str | None
    caption: tree.Expr | None = None
    outcome: tree.Expr | None = None
    is_helper: bool = False
    groups: dict[str, GroupUse] = {}  # noqa: RUF012  (never changed) by the names that its parameters give them


class Trigger(NamedTuple):
    name: str
    before: bool
    actions: tuple[tree.Name, ...]
    when: tree.Expr | None
    steps: tuple[tree.Statement, ...]
    span: Span
    doc: str | None
    source: str | None


class Constraint(NamedTuple):
    name: str
    condition: tree.Expr
    span: Span
    doc: str | None
    source: str | None


class SheetKind(NamedTuple):
    """Its `fields` include those that it inherits, and `always` has only its own constraints."""

    lineage: Lineage
    fields: KeyMap[Field]
    always: list[Constraint]
    span: Span
    doc: str | None = None
    source: str | None = None

    @property
    def name(self) -> str:
        return self.lineage[-1]


class Template(NamedTuple):
    kind: str
    values: Record  # of the fields that it gives
    span: Span | None


class Example(NamedTuple):
    name: str
    node: Mapping
    span: Span
    inherited: bool


@dataclass(eq=False, repr=False)
class Model:
    """`written` is the merged YAML, for showing and comparing. `unreadable` names definitions that had faults."""

    written: Mapping
    name: str = ""
    title: str | None = None
    credit: str | None = None
    credits: tuple[str, ...] = ()  # of it and of all its bases, the first base's first
    doc: str | None = None
    source: str | None = None
    own_file: str = ""  # the name of the source that is not inherited
    bases: tuple[str, ...] = ()  # what `extends` names, each as a bundled name or a path that opens
    words: dict[str, Text] = field(default_factory=dict)  # by their keys
    options: dict[str, Field] = field(default_factory=dict)
    types: dict[str, Field] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    ladders: dict[str, Ladder] = field(default_factory=dict)
    columns: dict[str, KeyMap[Field]] = field(default_factory=dict)  # of each table and ladder whose rows are records
    random_tables: dict[str, RandomTable] = field(default_factory=dict)
    procedures: dict[str, Procedure] = field(default_factory=dict)
    triggers: list[Trigger] = field(default_factory=list)
    sheet: KeyMap[Field] = field(default_factory=KeyMap)
    game: KeyMap[Field] = field(default_factory=KeyMap)
    always: list[Constraint] = field(default_factory=list)
    creation: list[Constraint] = field(default_factory=list)
    game_always: list[Constraint] = field(default_factory=list)
    summaries: dict[str | None, tuple[tree.Statement, ...]] = field(default_factory=dict)  # by kind; None is the game
    sheet_kinds: dict[str, SheetKind] = field(default_factory=dict)  # the character's first, with `sheet` and `always`
    templates: KeyMap[Template] = field(default_factory=KeyMap)
    bundled_files: frozenset[str | None] = frozenset()  # the names of the sources that came with Dicewright
    groups: dict[str, dict[str, Field]] = field(default_factory=dict)  # of parameters
    chapters: list[ChapterOutline] = field(default_factory=list)
    chapter_docs: list[Scalar] = field(default_factory=list)
    renames: Renames = field(default_factory=Renames)
    examples: list[Example] = field(default_factory=list)
    unreadable: set[str] = field(default_factory=set)
    has_cuts: bool = False  # text that was not YAML may have changed what any rule comes to
    partial: bool = False  # a whole section could not be read, so any name may have stood in it
    faulty: set[tuple[str, str]] = field(default_factory=set)  # (section, name) of what is usable only for checking

    def word(self, text: Text) -> Text | None:
        """The declared word that a text matches, by its old name or its new one."""
        return self.words.get(self.renames.former.get(text.key, text.key))

    def renamed(self, value: Value) -> Value:
        """A text that names a renamed word is that word. Any other value stays."""
        return self.renames.word(value, self.words)

    def record_key(self, name: str) -> Value:
        """A field that is written with the new name of a renamed word is that word."""
        return self.renamed(Text(name)) if fold(name) in self.renames.former else Text(name)

    @cached_property
    def chapter_at(self) -> dict[Place, ChapterOutline]:
        return {place: chapter for chapter in self.chapters for place in chapter.places}

    def source_of(self, own: str | None, *path: str) -> str | None:
        """That of a definition, which is its chapter's unless it has its own."""
        chapter = self.chapter_at.get((*path[:-1], fold(path[-1])))
        return own or (chapter.source if chapter else None)

    def kinds_within(self, lineages: Collection[Lineage]) -> list[SheetKind]:
        """These kinds, and all that extend them."""
        return [kind for kind in self.sheet_kinds.values() if any(extends(kind.lineage, each) for each in lineages)]

    def calls_its_own(self, name: tree.Name) -> bool:
        """Whether a call is of the ruleset's own definition of that name, if it has one.

        A house rule may have taken a name before it was built in. A bundled base that uses it means the built-in one.
        """
        if name.name not in LATER_NAMES or name.span.source.name not in self.bundled_files:
            return True
        own = self.procedures.get(name.name) or self.ladders.get(name.name)
        return own is not None and own.span.source.name in self.bundled_files
