"""The occurrences in data: cells, defaults, templates, and the state of a game or an example."""

from collections.abc import Iterator
from contextlib import contextmanager

from dicewright.checking.rules import Rules
from dicewright.checking.symbols import Symbol
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name
from dicewright.core.problems import noting
from dicewright.core.spans import Span
from dicewright.core.text import Text, fold
from dicewright.core.values import CONSTANTS, KeyMap, Record
from dicewright.editing.index.occurrences import Form, Identity, LooseText, Occurrence
from dicewright.game.options import find_option
from dicewright.game.sheets import written_sheets
from dicewright.language import types
from dicewright.language.types import Cast, Field
from dicewright.loading.code import passage
from dicewright.loading.model import CHARACTER, Template
from dicewright.loading.nodes import Entry, Mapping, Node, Scalar, Sequence, entries, is_broken


def child(node: Node | None, key: str) -> Node | None:
    return node.get(key) if isinstance(node, Mapping) else None


def scalars(node: Node | None) -> list[Scalar]:
    """A lone one, or those of a list."""
    return [each for each in (node.items if isinstance(node, Sequence) else [node]) if isinstance(each, Scalar)]


class DataIndexer:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.model = rules, rules.model
        self.found: list[Occurrence] = []
        self.loose_texts: list[LooseText] = []
        self.cast: Cast = ()
        self.cast_owner = ""
        self.known_templates = self.model.templates

    def add(self, identity: Identity, span: Span, form: Form, is_declaration: bool = False) -> None:
        self.found.append(Occurrence(Symbol(identity.section, identity.name), span, is_declaration, form, identity))

    def scalar(
        self,
        identity: Identity,
        node: Scalar,
        is_declaration: bool = False,
        symbol: Symbol | None = None,
        form: Form = "scalar",
    ) -> None:
        checkpoint()
        if node.text and node.span.start < node.span.end and not is_broken(node):
            symbol = symbol or Symbol(identity.section, identity.name)
            self.found.append(Occurrence(symbol, node.span, is_declaration, form, identity))

    def declare(self, identity: Identity, key: Scalar, symbol: Symbol | None = None) -> None:
        self.scalar(identity, key, True, symbol)

    def word(self, node: Scalar, is_declaration: bool = False, form: Form = "scalar") -> bool:
        """Whether it is one. Text does not follow a `rename` entry."""
        key = fold(node.text) if form == "text" else self.model.renames.key_of(node.text)
        if is_word := key in self.model.words:
            self.scalar(Identity("words", key), node, is_declaration, form=form)
        return is_word

    def field(self, key: Scalar, is_declaration: bool = False) -> None:
        self.scalar(Identity("fields", self.model.renames.key_of(key.text)), key, is_declaration)

    def cell(self, node: Node) -> None:
        """Every text in a table is a word."""
        self.data(node, types.ANYTHING)

    def data(self, node: Node | None, type: types.Type, by_old_keys: bool = False) -> None:
        inner = types.required_part(type)
        if isinstance(node, Scalar):
            self._value(node, inner)
        elif isinstance(node, Sequence):
            for item in node.items:
                self.data(item, inner.item if isinstance(inner, types.ListType) else inner, by_old_keys)
        for key, value in entries(node):
            is_declared = isinstance(inner, types.RecordType) and not inner.per
            if is_declared or not self.word(key, form="text" if by_old_keys else "scalar"):
                self.field(key)
            self.data(value, inner.part(self.model.renamed(Text(key.text))), by_old_keys)

    def _value(self, node: Scalar, type: types.Type) -> None:
        if isinstance(type, types.DiceType | types.TruthType):
            return
        if node.text.lower() in CONSTANTS and not node.style and not types.is_text(type):
            return  # although a word may be spelled so, in quotes
        takes_a_word = isinstance(type, types.ChoiceType | types.NumberType)
        if not takes_a_word and (sheet := types.find_character(self.cast, Text(node.text))):
            self.scalar(Identity("characters", sheet.name.key, self.cast_owner), node)
        elif not isinstance(type, types.CharacterType):
            is_word = self.word(node, form="text" if types.is_text(type) else "scalar")
            if types.is_text(type) and not is_word:
                self.loose_texts.append(LooseText(fold(node.text), node.span))
            if self.known_templates and not (is_word and takes_a_word):
                self._template(node)

    def _template(self, node: Scalar) -> None:
        """An example may expect `Goblin 2`, which is named after its template."""
        name, _, number = node.text.rpartition(" ")
        if Text(node.text) in self.known_templates:
            self.scalar(Identity("templates", fold(node.text)), node)
        elif self.cast_owner and number.isdigit() and Text(name) in self.known_templates and not is_broken(node):
            self.add(Identity("templates", fold(name)), passage(node).span(0, len(name)), "part")

    # ---- Sheets

    def templates(self, root: Mapping) -> None:
        for key, node in entries(root, "templates"):
            self.declare(Identity("templates", fold(key.text)), key)
            known, given = self.model.templates.get(Text(key.text)), entries(node)
            kind, named = known.kind if known else CHARACTER, child(node, "sheet")
            if isinstance(named, Scalar) and as_name(named.text) in self.model.sheet_kinds:
                kind, given = as_name(named.text), [entry for entry in given if entry.value is not named]
                self._kind(named)
            self._sheet(given, self.model.sheet_kinds[kind].fields)

    @contextmanager
    def state(self, root: Mapping, cast_owner: str) -> Iterator[None]:
        """Reads that of a game or an example, whose sheets and templates are known inside."""
        sheets = written_sheets(self.model, root, [])
        self.cast_owner, self.known_templates = cast_owner, KeyMap(self.model.templates)
        with noting([]):
            self.cast = self.rules.layout.make_cast((Text(key.text), kind) for kind, (key, _) in sheets)
        for key, _ in entries(root, "templates"):
            self.known_templates.setdefault(Text(key.text), Template(CHARACTER, Record.of(()), key.span))
        self.templates(root)
        for key, node in entries(root, "options"):
            if name := find_option(self.rules, key.text):
                self.scalar(Identity("options", name), key)
                self.data(node, self.model.options[name].type)
        self._sheet(entries(root, "game"), self.model.game, is_game=True)
        for key, _ in entries(root, "sheets"):
            self._kind(key)
        for kind, (key, node) in sheets:
            self.declare(Identity("characters", fold(key.text), cast_owner), key)
            self._sheet(entries(node), self.model.sheet_kinds[kind].fields)
        yield
        self.cast, self.cast_owner, self.known_templates = (), "", self.model.templates

    def _kind(self, node: Scalar) -> None:
        if (name := as_name(node.text)) != CHARACTER and name in self.model.sheet_kinds:
            self.scalar(Identity("sheets", name), node)

    def _sheet(self, given: list[Entry], fields: KeyMap[Field], is_game: bool = False) -> None:
        for key, node in given:
            if field := fields.get(Text(key.text)):
                identity = Identity("game" if is_game else "sheet", fold(key.text))
                self.scalar(identity, key, symbol=Symbol(identity.section, identity.name, field.span))
                self.data(node, field.type)
