"""The occurrences in YAML: the keys of definitions, the names inside types and paths, and data.

A ruleset is read as it was merged, so it needs no second parse, and has the rows of its table files.
"""

import re
from collections.abc import Iterable, Iterator

from dicewright.checking.rules import Rules
from dicewright.checking.symbols import Section, Symbol
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name
from dicewright.core.problems import noting
from dicewright.core.spans import Span
from dicewright.core.text import fold
from dicewright.editing.index.in_code import CodeIndexer, group_identity, parameter_identity, place_of
from dicewright.editing.index.in_data import DataIndexer, child, scalars
from dicewright.editing.index.occurrences import Identity
from dicewright.editing.spots import rows_in
from dicewright.language import types
from dicewright.loading import code
from dicewright.loading.model import Procedure
from dicewright.loading.nodes import NOTE_KEYS, TABLE_KEYWORDS, Entry, Mapping, Node, Scalar, Sequence, entries
from dicewright.loading.rungs import in_order

_LISTS_OF = re.compile(r"(?i)\s*+(?:list\s++of\s++)*+")
_PLAIN_SECTIONS: tuple[Section, ...] = (
    "options", "types", "tables", "ladders", "rules", "actions", "groups", "sheets",
)  # fmt: skip


class RulesetIndexer(DataIndexer):
    def __init__(self, rules: Rules, code_indexer: CodeIndexer) -> None:
        super().__init__(rules)
        self.code = code_indexer
        self.field_at = {field.span: field for field in self._declared_fields()}

    def _declared_fields(self) -> Iterator[types.Field]:
        model = self.model
        waiting = [*model.options.values(), *model.types.values(), *model.game.values()]
        waiting += [field for group in model.groups.values() for field in group.values()]
        waiting += [field for kind in model.sheet_kinds.values() for field in kind.fields.values()]
        waiting += [field for procedure in model.procedures.values() for field in procedure.params.values()]
        seen: set[types.Type] = set()
        while waiting:
            yield (field := waiting.pop())
            inner = types.required_part(field.type)
            while isinstance(inner, types.ListType):
                inner = types.required_part(inner.item)
            if isinstance(inner, types.RecordType) and not inner.per and inner not in seen:
                seen.add(inner)
                waiting += inner.fields.values()

    def ruleset(self) -> None:
        root = self.model.written
        for section in _PLAIN_SECTIONS:
            for key, _ in entries(root, section):
                self.declare(Identity(section, as_name(key.text)), key)
        for entry in (*entries(root, "options"), *entries(root, "types")):
            self._declaration(entry)
        self._holder(root.get("sheet"), "sheet", "sheet")
        self._holder(root.get("game"), "game", "game")
        for key, node in entries(root, "sheets"):
            self._holder(node, "sheet", as_name(key.text))
            self._type(child(node, "extends"))
        for _, node in entries(root, "ladders"):
            with noting([]):
                self._table(node, in_order(rows_in(node)), (*NOTE_KEYS, "range"))
        for _, node in entries(root, "tables"):
            self._table(node, rows_in(node), NOTE_KEYS)
        self._routines(root)
        for key, node in entries(root, "random_tables"):
            self.declare(Identity("rules", as_name(key.text)), key)
            for _, row in entries(node, "rows"):
                self.cell(row)
        self.templates(root)
        for key, node in entries(root, "examples"):
            self.declare(Identity("examples", fold(key.text)), key)
            self._example(key, node)
        self._house_rule(root)

    # ---- Declarations

    def _holder(self, node: Node | None, section: Section, name: str) -> None:
        for entry in entries(node, "fields"):
            self.declare(Identity(section, fold(entry.key.text)), entry.key)
            self._declaration(entry)
        for moment in ("always", "creation"):
            for key, _ in entries(node, moment):
                self.declare(Identity("constraints", fold(key.text), f"{name}.{moment}"), key)

    def _declaration(self, entry: Entry, is_parameter: bool = False) -> None:
        """A parameter's `default_from` is a part of its routine."""
        self._type(entry.value)
        field = self.field_at.get(entry.key.span)
        if default := child(entry.value, "default"):
            type = field.type if field else types.ANYTHING
            is_for_each = isinstance(type, types.RecordType) and type.per and not isinstance(default, Mapping)
            self.data(default, type.part(next(iter(type.kind.fields or ()), None)) if is_for_each else type)
        if not is_parameter and (default_from := child(entry.value, "default_from")):
            self.code.expression(code.read_expression(default_from, []))

    def _type(self, node: Node | None) -> None:
        checkpoint()
        if isinstance(node, Mapping):
            for key in ("type", "of", "per", "names"):
                self._type(node.get(key))
            for entry in entries(node, "fields"):
                self.field(entry.key, is_declaration=True)
                self._declaration(entry)
        elif isinstance(node, Sequence):
            for choice in scalars(node):
                self.word(choice, is_declaration=True)
        elif node:
            self._spelled_type(node)

    def _spelled_type(self, node: Scalar) -> None:
        lists = _LISTS_OF.match(node.text)
        start, end = lists.end() if lists else 0, len(node.text.rstrip())
        if node.text[start:].startswith("["):
            for choice, span in _parts(node, r"[^,\[\]\s](?:[^,\[\]]*[^,\[\]\s])?", start):
                self.add(Identity("words", self.model.renames.key_of(choice)), span, "part", is_declaration=True)
        elif (name := as_name(node.text[start:])) not in types.BUILT_IN and (section := self._section_of_type(name)):
            with noting([]):
                self.add(Identity(section, name), code.passage(node).span(start, end), "part")

    def _section_of_type(self, name: str) -> Section | None:
        model = self.model
        if name in model.types:
            return "types"
        if name in model.tables:
            return "tables"
        if name in model.ladders:
            return "ladders"
        return "sheets" if name in model.sheet_kinds else None

    def _table(self, node: Node, rows: list[Entry], skipped: Iterable[str]) -> None:
        if isinstance(node, Sequence):
            for item in node.items:
                self.word(item, is_declaration=True) if isinstance(item, Scalar) else self.cell(item)
        columns = {fold(key.text) for key, _ in entries(node, "columns")}
        for entry in entries(node, "columns"):
            self.field(entry.key, is_declaration=True)
            self._declaration(entry)
        for key, row in rows:
            self.word(key, is_declaration=True)
            if not isinstance(row, Mapping):
                self.cell(row)
            for column, cell in entries(row):
                if (name := fold(column.text)) in columns or column.text not in skipped:
                    self.field(column, is_declaration=name not in columns)
                    columns.add(name)
                    self.cell(cell)

    # ---- Rules, actions and triggers

    def _routines(self, root: Mapping) -> None:
        for group, node in entries(root, "groups"):
            for entry in rows_in(node):
                self.declare(Identity("locals", as_name(entry.key.text), f"groups.{as_name(group.text)}"), entry.key)
                self._declaration(entry, is_parameter=True)
        for key, node in (*entries(root, "rules"), *entries(root, "actions")):
            name = as_name(key.text)
            if name not in self.model.procedures and isinstance(node, Mapping):
                self.code.unreadable(key, node)
            for entry in entries(node, "params"):
                self._parameter(self.model.procedures.get(name), name, entry)
            for let, value in entries(node, "let"):
                self.declare(Identity("locals", as_name(let.text), name), let)
                self._record_keys(value)
            self._record_keys(child(node, "result"))
            cases = child(node, "cases")
            for case in cases.items if isinstance(cases, Sequence) else [cases]:
                self._record_keys(child(case, "then") or child(case, "otherwise"))
        for key, node in entries(root, "triggers"):
            self.declare(Identity("triggers", fold(key.text)), key, Symbol("triggers", key.text))
            for action in scalars(child(node, "before") or child(node, "after")):
                if as_name(action.text) in self.model.procedures:
                    self.scalar(Identity("actions", as_name(action.text)), action)

    def _parameter(self, procedure: Procedure | None, owner: str, entry: Entry) -> None:
        name = as_name(entry.key.text)
        if procedure and name in procedure.groups and isinstance(entry.value, Scalar):
            identity, group = group_identity(procedure, name), procedure.groups[name].group
            self.scalar(identity, entry.key, identity.section == "locals", Symbol("groups", group))
            self.scalar(Identity("groups", group), entry.value)
        else:
            identity = parameter_identity(procedure, name) if procedure else Identity("locals", name, owner)
            self.declare(identity, entry.key, Symbol("locals", name))
            self._declaration(entry, is_parameter=True)

    def _record_keys(self, expression: Node | None) -> None:
        if isinstance(expression, Sequence) and not expression.flow:
            for item in expression.items:
                self._record_keys(item)
        elif isinstance(expression, Mapping) and ":" in expression.span.text:
            for key, value in entries(expression):
                self.field(key, is_declaration=True)
                self._record_keys(value)

    # ---- Examples and house rules

    def _example(self, key: Scalar, node: Node) -> None:
        """A base's are left to its own index."""
        if not isinstance(node, Mapping) or key.span.source.name != self.model.own_file:
            return
        with self.state(node, place_of(key.span)):
            if question := node.get("roll") or node.get("odds"):
                self.code.script(question, self.cast, self.known_templates, self.cast_owner)
            if node.get("odds"):
                for value, _ in entries(node, "expect"):
                    self.data(value, types.ANYTHING)
            else:
                self.data(node.get("expect"), types.ANYTHING, by_old_keys=True)
            for given in (node.get("choose"), node.get("dice")):
                self.data(given, types.BUILT_IN["text"])

    def _house_rule(self, root: Mapping) -> None:
        for base in scalars(root.get("extends")):
            self.scalar(Identity("files", base.text), base)
        for old, new in entries(root, "rename"):
            self.word(old)
            if isinstance(new, Scalar):
                self.word(new, is_declaration=True)
        for path in scalars(root.get("remove")):
            steps = _parts(path, r"[^.\s](?:[^.]*[^.\s])?", 0)
            for depth, (_, span) in enumerate(steps, 1):
                if identity := self._identity_at([step for step, _ in steps[:depth]]):
                    self.add(identity, span, "part")

    def _identity_at(self, path: list[str]) -> Identity | None:
        """Of what a path under `remove` leads to."""
        name, folded = as_name(path[-1]), self.model.renames.key_of(path[-1])
        match path:
            case ["random_tables", _]:
                return Identity("rules", name)
            case ["triggers" | "templates" | "examples" as section, _]:
                return Identity(section, fold(name))
            case [first, _]:
                return next((Identity(each, name) for each in _PLAIN_SECTIONS if each == first), None)
            case ["sheet" | "game" as holder, "fields", _]:
                return Identity(holder, fold(name))
            case ["sheets", _, "fields", _] | ["templates", _, _]:
                return Identity("sheet", fold(name))
            case [*_, holder, "always" | "creation" as moment, _]:
                return Identity("constraints", fold(name), f"{as_name(holder)}.{moment}")
            case ["rules" | "actions", owner, "params" | "let", _]:
                return Identity("locals", name, as_name(owner))
            case ["groups", owner, _] if name not in NOTE_KEYS:
                return Identity("locals", name, f"groups.{as_name(owner)}")
            case ["tables" | "ladders", _, _] if name not in TABLE_KEYWORDS:
                return Identity("words", folded)
            case ["tables" | "ladders", _, _, _] | [*_, "result" | "fields", _] if name not in NOTE_KEYS:
                return Identity("fields", folded)
        return None


def _parts(node: Scalar, pattern: str, start: int) -> list[tuple[str, Span]]:
    with noting([]):
        passage = code.passage(node)
        return [(match[0], passage.span(*match.span())) for match in re.compile(pattern).finditer(node.text, start)]
    return []
