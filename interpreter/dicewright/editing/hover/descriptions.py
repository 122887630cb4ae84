"""What there is to say of a name: its doc, its type or signature, its row, and where it comes from."""

from pathlib import PurePath
from typing import assert_never

from dicewright.api.docs import filled
from dicewright.core.display import as_name, brief, show
from dicewright.core.spans import Span
from dicewright.core.text import Text, fold
from dicewright.core.values import Record
from dicewright.core.wording import listed, shorten
from dicewright.editing.definition import file_named
from dicewright.editing.drafts import Draft
from dicewright.editing.extents import Extent
from dicewright.editing.function_help import builtin_help
from dicewright.editing.hover.checked_code import CodeSite
from dicewright.editing.hover.columns import column_at
from dicewright.editing.hover.contents import Hover
from dicewright.editing.index import Occurrence
from dicewright.editing.phrases import (
    LONGEST_FACT,
    cells_in_words,
    changes_in_words,
    default_in_words,
    is_named,
    kind_in_words,
    rung_in_words,
)
from dicewright.editing.project import Project
from dicewright.editing.spots import KeyPath, entry_at
from dicewright.evaluation.world import World
from dicewright.language import types
from dicewright.language.ladders import describe_range
from dicewright.language.types import Field
from dicewright.loading.model import CHARACTER, Procedure
from dicewright.loading.nodes import entries
from dicewright.loading.shape import notes

_MOST_FACTS = 12

_Fact = tuple[str, str]


class Describer:
    """`place` is where the thing that was described is written in a ruleset, for asking what it was in the base."""

    def __init__(self, project: Project, site: CodeSite, world: World, named: Occurrence, extent: Extent) -> None:
        self.project = project
        self.site, self.world, self.named, self.extent = site, world, named, extent
        self.model, self.name = world.rules.model, named.symbol.name
        self.place: KeyPath = (named.symbol.section, self.name)

    def describe(self) -> Hover | None:
        model, name, section = self.model, self.name, self.named.symbol.section
        match section:
            case "options":
                return self._option(model.options[name]) if name in model.options else None
            case "types":
                return self._field(name, "type", model.types.get(name), section)
            case "tables":
                return self._table() if name in model.tables else None
            case "ladders":
                return self._ladder() if name in model.ladders else None
            case "rules" | "actions":
                return self._procedure(model.procedures[name]) if name in model.procedures else None
            case "sheet" | "game":
                return self._sheet_field(section == "game")
            case "locals":
                return self._local()
            case "words":
                return self._word()
            case "fields":
                return self._column()
            case "characters":
                return self._character()
            case "functions":
                return self._function()
            case "triggers" | "groups" | "sheets" | "templates" | "examples":
                return self._written(section)
            case "constraints":
                return self._constraint()
            case "files":
                return self._file()
            case _:
                assert_never(section)

    def _hover(
        self,
        title: str,
        sort: str,
        doc: str | None = None,
        facts: list[_Fact] | None = None,
        source: str | None = None,
        declared: Span | None = None,
    ) -> Hover:
        facts = facts or []
        shown = [(shorten(label), shorten(text, LONGEST_FACT)) for label, text in facts[:_MOST_FACTS]]
        if rest := facts[_MOST_FACTS:]:
            shown.append(("and", shorten(listed((label for label, _ in rest), "and"), LONGEST_FACT)))
        file = declared.source.name if declared else None
        is_inherited = file and file not in (self.model.own_file, self.site.analysis.path)
        base = PurePath(file).stem if file and is_inherited and file.endswith((".yaml", ".yml")) else None
        return Hover(self.extent, shorten(title, 300), sort, self._doc(doc), tuple(shown), None, None, source, base)

    def _doc(self, doc: str | None) -> str | None:
        return filled(self.world, doc)

    def _field(self, title: str, sort: str, field: Field | None, *path: str) -> Hover | None:
        if field is None:
            return None
        facts = [("type", field.type.description)]
        if default := default_in_words(field):
            facts.append(("default", default))
        source = self.model.source_of(field.source, *path, title) if path else field.source
        return self._hover(title, sort, field.doc, facts, source, field.span)

    def _option(self, field: Field) -> Hover | None:
        found, value = self._field(self.name, "option", field, "options"), self.world.option_values()[self.name]
        if found and value != field.default and not field.default_from:
            return found._replace(facts=(*found.facts, ("here", brief(value))))
        return found

    def _table(self) -> Hover:
        table = self.model.tables[self.name]
        if type(table.value) is Record:
            facts = [(brief(key), cells_in_words(row)) for key, row in table.value.items()]
        else:
            facts = [("items", brief(table.value, LONGEST_FACT))]
        source = self.model.source_of(table.source, "tables", self.name)
        return self._hover(self.name, "table", table.doc, facts, source, table.span)

    def _ladder(self) -> Hover:
        ladder = self.model.ladders[self.name]
        facts = [(describe_range(rung.low, rung.high), rung_in_words(rung)) for rung in ladder.rungs]
        source = self.model.source_of(ladder.source, "ladders", self.name)
        return self._hover(f"{self.name}(total)", "ladder", ladder.doc, facts, source, ladder.span)

    def _procedure(self, procedure: Procedure) -> Hover:
        name, routine = procedure.name, self.world.rules.routines[procedure.name]
        if table := self.model.random_tables.get(name):
            self.place = ("random_tables", name)
            facts = [("roll", table.roll), ("rows", f"{len(table.rows):,}")]
            source = self.model.source_of(procedure.source, "random_tables", name)
            return self._hover(f"{name}()", "random table", procedure.doc, facts, source, procedure.span)
        written = [key if each.required else f"{key}={default_in_words(each)}" for key, each in routine.params.items()]
        facts = [(key, self._parameter(each)) for key, each in routine.params.items()]
        source = self.model.source_of(procedure.source, routine.section, name)
        sort = "helper " * routine.is_helper + routine.role
        found = self._hover(f"{name}({', '.join(written)})", sort, procedure.doc, facts, source, procedure.span)
        if procedure.result and routine.sound and not routine.kind.unknown:
            return found._replace(facts=(*found.facts, ("gives", kind_in_words(routine.kind))))
        return found

    def _parameter(self, field: Field) -> str:
        return ". ".join(filter(None, [field.type.description, self._doc(field.doc)]))

    def _sheet_field(self, is_shared: bool) -> Hover | None:
        model, declared = self.model, self.named.symbol.declared
        holders = {"game": model.game} if is_shared else {name: kind.fields for name, kind in model.sheet_kinds.items()}
        found = [
            (name, *pair) for name, each in holders.items() for pair in each.items() if is_named(pair[0], self.name)
        ]
        if not found:
            return None
        holder, key, field = next((each for each in found if each[2].span == declared), found[0])
        sort = "field of the game" if is_shared else f"field of every {holder.replace('_', ' ')}"
        path = ("game",) if is_shared else ("sheet",) if holder == CHARACTER else ("sheets", holder)
        self.place = (*path, "fields", self.name)
        return self._field(show(key), sort, field, *path, "fields")

    def _local(self) -> Hover | None:
        model, name, (_, member, owner) = self.model, self.name, self.named.identity
        procedure, group = model.procedures.get(owner), owner.removeprefix("groups.")
        kind = self.site.kind_of(self.named.span)
        if group != owner:
            in_force = (each.params.get(name) for each in model.procedures.values() if name in each.params)
            field = next((each for each in in_force if each and each.span == self.named.symbol.declared), None)
            here = next((each.params[name] for each in self.site.procedures if name in each.params), None)
            is_argument = kind is None and not self.named.is_declaration
            field = (None if is_argument else here) or field or model.groups.get(group, {}).get(member)
            found = self._field(name, f"parameter, of the group {group}", field)
        elif procedure and name in procedure.params:
            field = procedure.params[name]
            found = self._field(name, f"parameter of {owner}", field)
        else:
            facts = [("can be", kind_in_words(kind))] if kind else []
            if procedure and name in procedure.lets:
                facts.insert(0, ("is", procedure.lets[name][0].span.text))
            return self._hover(name, f"named value in {owner}" if procedure else "named value", None, facts)
        if found and field and kind and kind_in_words(kind) != kind_in_words(field.type.kind):
            return found._replace(facts=(*found.facts, ("here", kind_in_words(kind))))
        return found

    def _word(self) -> Hover | None:
        """As the row or rung that it is under the pointer, or else in the table that the checker gave it."""
        model, path = self.model, self.site.spot.path
        if not (word := model.words.get(self.name)):
            return None
        homes: list[tuple[KeyPath, Hover]] = []
        for name, ladder in model.ladders.items():
            if rungs := [rung for rung in ladder.rungs if rung.name.key == word.key]:
                ranges = listed((describe_range(each.low, each.high) for each in rungs), "and")
                cells = [
                    (brief(key), brief(cell)) for key, cell in rungs[0].record.items() if not is_named(key, "name")
                ]
                source = model.source_of(rungs[0].source or ladder.source, "ladders", name)
                facts = [("range", ranges), *cells]
                found = self._hover(word.shown, f"rung of {name}", rungs[0].doc, facts, source, rungs[0].span)
                homes.append((("ladders", name), found))
        for name, table in model.tables.items():
            if type(table.value) is Record and table.value.has(word):
                row, (doc, source) = table.value.get(word), table.notes.get(word, (None, None))
                record = row if type(row) is Record else Record.of([(Text("value"), row)])
                facts = [(brief(key), brief(cell, LONGEST_FACT)) for key, cell in record.items()]
                source = model.source_of(source or table.source, "tables", name)
                keys = (key for key, _ in entries(model.written, "tables", name))
                span = next((key.span for key in keys if fold(key.text) == word.key), None)
                homes.append((("tables", name), self._hover(word.shown, f"row of {name}", doc, facts, source, span)))
        if not homes:
            order = [("one of", listed(word.scale.distinct))] if word.scale else []
            return self._hover(word.shown, "word", None, order, None, self.named.symbol.declared)
        here = (*path[:1], *(as_name(str(step)) for step in path[1:2]))
        home, found = next((each for each in homes if each[0] == here), homes[0])
        self.place = (*home, word.key)
        others = [str(place[1]) for place, _ in homes if place != home]
        return found._replace(facts=(*found.facts, ("also in", listed(others, "and")))) if others else found

    def _column(self) -> Hover:
        known = column_at(self.site, self.named)
        facts = [("can be", kind_in_words(known.kind))] if known.kind else []
        sort = f"column of {known.table}" if known.table else "field"
        return self._hover(self.named.span.text.strip("'\""), sort, known.doc, facts, known.source)

    def _character(self) -> Hover:
        sheet = types.find_character(self.world.sheets, Text(self.name))
        if not sheet:
            return self._hover(self.named.span.text, "sheet" if self.name else "everyone in the game")
        filled_in = [
            (brief(key), changes_in_words(self.world.state[cell], field.default))
            for key, field, cell in self.world.rules.layout.fields_of(sheet)
            if not field.hidden and self.world.state[cell] != field.default
        ]
        return self._hover(sheet.name.shown, sheet.kind.replace("_", " "), None, filled_in)

    def _function(self) -> Hover | None:
        known = builtin_help(self.name)
        return self._hover(known.label, "built-in function", known.doc) if known else None

    def _written(self, section: str) -> Hover | None:
        model = self.model
        entry = entry_at(model.written, (section, self.name))
        template = self.world.templates.get(Text(self.name)) if section == "templates" else None
        facts: list[_Fact] = []
        if template:
            facts = [(brief(key), brief(value, LONGEST_FACT)) for key, value in template.values.items()]
        if not entry:
            return self._hover(self.named.span.text, "template", None, facts) if template else None
        if section == "groups":
            facts = [(key, self._parameter(each)) for key, each in model.groups.get(self.name, {}).items()]
        elif section == "sheets" and (kind := model.sheet_kinds.get(self.name)):
            facts = [(brief(key), self._parameter(each)) for key, each in kind.fields.items() if not each.hidden]
        elif section == "triggers":
            facts = [(key.text, node.span.text) for key, node in entries(entry.value) if key.text in _OF_TRIGGERS]
        doc, source = notes(entry.value)
        source = model.source_of(source, section, entry.key.text)
        return self._hover(entry.key.text, _SORTS[section], doc, facts, source, entry.key.span)

    def _file(self) -> Hover | None:
        """A base, or a game's ruleset."""
        path = file_named(self.project, self.name, self.site.analysis.path)
        if not path or self.site.spot.path[0] not in ("extends", "ruleset"):
            return None
        text = self.project.text(path)
        top = Draft(text, 0, len(text))  # since an analysis of it would take too long
        title, name, doc, source = (each.text if (each := top.get(key)) else None for key in _OF_RULESETS)
        sort = "bundled ruleset" if self.project.is_bundled(path) else "ruleset"
        return self._hover(title or name or self.name, sort, doc, None, source) if text else None

    def _constraint(self) -> Hover | None:
        model = self.model
        every = [*(each for kind in model.sheet_kinds.values() for each in kind.always), *model.game_always]
        named = [each for each in (*every, *model.creation) if fold(each.name) == self.name]
        if not named:
            return None
        found = next((each for each in named if each.span == self.named.span), named[0])
        sort = "condition that always holds" if found in every else "condition on a new character"
        return self._hover(found.name, sort, found.doc, None, found.source, found.span)


_OF_RULESETS = ("title", "name", "doc", "source")
_OF_TRIGGERS = ("before", "after", "when")
_SORTS = {
    "triggers": "trigger",
    "groups": "group of parameters",
    "sheets": "kind of sheet",
    "templates": "template",
    "examples": "example",
}
