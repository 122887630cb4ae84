"""Reads what a ruleset defines with its types: options, sheets, rules, actions, triggers and constraints."""

from dicewright.core.catalogue import shape as catalogue
from dicewright.core.catalogue.declarations import no_option_to_set, option_without_default
from dicewright.core.display import as_name, show
from dicewright.core.problems import Fault
from dicewright.core.text import fold
from dicewright.language.functions import RESERVED
from dicewright.language.types import ANYTHING, Field
from dicewright.loading import code
from dicewright.loading.data import key_of
from dicewright.loading.declared_types import TypeReader, type_allowing
from dicewright.loading.groups import expanded
from dicewright.loading.model import ANY_TRIGGER, Constraint, Model, Procedure, Trigger
from dicewright.loading.nodes import NOTE_KEYS, Entry, Mapping, Node, Scalar, entries, is_broken
from dicewright.loading.random_tables import RandomTableReader
from dicewright.loading.recovery import recovering
from dicewright.loading.shape import as_mapping, items, lacking, notes
from dicewright.loading.sheet_kinds import read_kinds, read_templates
from dicewright.syntax import tree


class Definitions:
    def __init__(self, model: Model, types: TypeReader, faults: list[Fault]) -> None:
        self.model, self.types, self.faults = model, types, faults
        self.parameters: dict[Node, Field] = {}

    def read_all(self) -> None:
        model, root = self.model, self.model.written
        self.options()
        model.sheet = self.types.fields(entries(root, "sheet", "fields"))
        model.game = self.types.fields(entries(root, "game", "fields"))
        self.groups()
        self.procedures("rules")
        self.procedures("actions")
        self.triggers()
        self.random_tables()
        model.always = self.constraints("sheet", "always")
        model.creation = self.constraints("sheet", "creation")
        model.game_always = self.constraints("game", "always")
        model.summaries = {"character": self.summary("sheet"), None: self.summary("game")}
        read_kinds(model, self.types, self.constraints)
        for name, kind in list(model.sheet_kinds.items())[1:]:  # one that says nothing is summed up like its parent
            own = self.summary("sheets", self.types.registry.kinds[name].key.text)
            model.summaries[name] = own or (model.summaries[kind.lineage[-2]] if kind.lineage[1:] else ())
        model.templates = read_templates(model, entries(root, "templates"), self.types.registry.data)
        for name, ladder in model.ladders.items():
            if name in RESERVED:
                self.faults.append(catalogue.name_taken(name, "a function", ladder.span))
        self.mark_losses()

    def mark_losses(self) -> None:
        """Tell the checker what could not be read, so that it reports nothing that follows from that."""
        model, root = self.model, self.model.written
        sections = [*entries(root), *entries(root, "sheet"), *entries(root, "game"), *entries(root, "sheets")]
        model.partial = any(is_broken(node) for _, node in sections)
        model.faulty |= {("options", name) for name, field in model.options.items() if field.type is ANYTHING}
        for section, fields in (*(("sheet", kind.fields) for kind in model.sheet_kinds.values()), ("game", model.game)):
            model.faulty |= {(section, fold(show(key))) for key, field in fields.items() if field.type is ANYTHING}

    # ---- Options

    def options(self) -> None:
        written = entries(self.model.written, "options")
        declared = [key.text for key, node in written if isinstance(node, Mapping)]
        for entry in written:
            with recovering(self.faults):
                self.option(entry, declared)

    def option(self, entry: Entry, declared: list[str]) -> None:
        name, node = code.read_name(entry.key), entry.value
        if name.name in self.model.tables:
            raise catalogue.name_taken(name.name, "a table", name.span)
        self.model.options[name.name] = Field(ANYTHING, name.span, required=False)
        if not isinstance(node, Mapping) and not is_broken(node):
            type = type_allowing(node.text) if isinstance(node, Scalar) and not node.style else None
            raise no_option_to_set(name.name, declared, name.span, node.span, type)
        field = self.types.field(node, name.span, name.name)
        if field.required:
            raise lacking(as_mapping(node), option_without_default(name.name, name.span))
        self.model.options[name.name] = field

    # ---- Rules and actions

    def procedures(self, section: str) -> None:
        for entry in entries(self.model.written, section):
            with recovering(self.faults):
                self.procedure(entry, is_action=section == "actions")
            name = as_name(entry.key.text)
            if name not in self.model.procedures:
                self.model.unreadable.add(name)

    def procedure(self, entry: Entry, is_action: bool) -> None:
        name, node = code.read_name(entry.key), as_mapping(entry.value)
        section = "actions" if is_action else "rules"
        self.refuse_taken(name)
        if is_broken(node.get("params")) or is_broken(node.get("let")):
            return
        written, groups = expanded(self.model.written, node.get("params"))
        params = {code.read_name(key).name: self.parameter(key, declared) for key, declared in written}
        lets = {
            code.read_name(key).name: (code.read_expression(value, self.faults), key.span)
            for key, value in entries(node, "let")
        }
        result = self.result(name, node)
        if result is None and not is_action:
            raise lacking(node, catalogue.rule_without_result(name.name, name.span))
        steps = code.read_steps(node.get("do"), self.faults)
        procedure = Procedure(name.name, is_action, params, lets, steps, result, name.span, *self.notes(entry, section))
        helper = node.get("helper")
        is_helper = helper is not None and self.types.flag(helper, f"helper of {name.name}")
        caption, outcome = self.message(node, "caption"), self.message(node, "outcome")
        self.model.procedures[name.name] = procedure._replace(
            caption=caption, outcome=outcome, is_helper=is_helper, groups=groups
        )

    def parameter(self, key: Scalar, node: Node) -> Field:
        """A group's member is read once, for all that use it."""
        if node not in self.parameters:
            self.parameters[node] = self.types.fields([Entry(key, node)])[key_of(key)]
        return self.parameters[node]._replace(span=key.span)

    def groups(self) -> None:
        for key, node in entries(self.model.written, "groups"):
            with recovering(self.faults):
                members = (each for each in entries(node) if each.key.text not in NOTE_KEYS)
                declared = {code.read_name(each.key).name: self.parameter(*each) for each in members}
                self.model.groups[code.read_name(key).name] = declared

    def notes(self, entry: Entry, *path: str) -> tuple[str | None, str | None]:
        doc, source = notes(entry.value)
        return doc, self.model.source_of(source, *path, entry.key.text)

    def message(self, node: Mapping, key: str) -> tree.Expr | None:
        written = items(node.get(key))
        return code.read_message(written[0], self.faults) if written else None

    def summary(self, *path: str) -> tuple[tree.Statement, ...]:
        """A part that is no mapping is short for a `say`."""
        written = next((node for key, node in entries(self.model.written, *path) if key.text == "summary"), None)
        parts: list[tree.Statement] = []
        for part in items(written):
            if isinstance(part, Mapping):
                parts += code.read_steps(part, self.faults)
            else:
                parts.append(tree.Say(code.read_message(part, self.faults), part.span))
        return tuple(parts)

    def refuse_taken(self, name: tree.Name) -> None:
        owners = (("a function", RESERVED), ("a rule", self.model.procedures), ("a ladder", self.model.ladders))
        for owner, names in owners:
            if name.name in names:
                raise catalogue.name_taken(name.name, owner, name.span)

    def result(self, name: tree.Name, node: Mapping) -> tree.Expr | None:
        """From `result`, or from `cases`."""
        result = node.get("result")
        if "cases" not in node.entries:
            return code.read_expression(result, self.faults) if result else None
        key, written = node.entries["cases"]
        if result:
            raise catalogue.result_and_cases(name.name, key.span)
        cases = code.read_cases(written, self.faults, code.read_expression)
        return tree.Cases(cases, key.span) if cases else tree.Unreadable(key.span)

    def random_tables(self) -> None:
        """They come last, so that a word which is declared elsewhere keeps its spelling and its order."""
        reader = RandomTableReader(self.types.registry)
        for key, node in entries(self.model.written, "random_tables"):
            with recovering(self.faults):
                name = code.read_name(key)
                self.refuse_taken(name)
                self.model.procedures[name.name] = reader.read(name, node)
            if as_name(key.text) not in self.model.procedures:
                self.model.unreadable.add(as_name(key.text))

    # ---- Triggers and constraints

    def triggers(self) -> None:
        written = entries(self.model.written, "triggers")
        for entry in written:
            with recovering(self.faults):
                self.model.triggers.append(self.trigger(entry))
        if len(self.model.triggers) < len(written):
            self.model.faulty.add(ANY_TRIGGER)

    def trigger(self, entry: Entry) -> Trigger:
        name, span, node = entry.key.text, entry.key.span, as_mapping(entry.value)
        before, after, when = items(node.get("before")), items(node.get("after")), node.get("when")
        if bool(before) == bool(after):
            raise lacking(node, catalogue.trigger_without_moment(name, span))
        if not node.get("do"):
            raise lacking(node, catalogue.trigger_without_steps(name, span))
        actions = tuple(map(code.read_name, before or after))
        condition = code.read_expression(when, self.faults) if when else None
        steps = code.read_steps(node.get("do"), self.faults)
        return Trigger(name, bool(before), actions, condition, steps, span, *self.notes(entry, "triggers"))

    def constraints(self, *path: str) -> list[Constraint]:
        found = []
        for key, node in entries(self.model.written, *path):
            with recovering(self.faults):
                written = node.get("require") if isinstance(node, Mapping) else node
                if written is None:
                    raise lacking(as_mapping(node), catalogue.constraint_without_condition(key.text, key.span))
                condition = code.read_expression(written, self.faults)
                found.append(Constraint(key.text, condition, key.span, *self.notes(Entry(key, node), *path)))
        return found
