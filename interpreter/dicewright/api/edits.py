"""What an author changed between two rulesets, in sentences.

An edit is a difference in what is written. What only follows from one, such as a cost of 0 in a new pool, is none.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from dicewright.analysis.counterparts import Counterparts
from dicewright.api.amendments import Amendment, amendments, flat
from dicewright.api.boundary import to_value
from dicewright.api.definitions import SECTION_PATHS, Definition, as_written, definitions_of
from dicewright.core.deadline import checkpoint
from dicewright.core.display import as_name, show
from dicewright.core.text import Text, fold
from dicewright.core.values import Value
from dicewright.core.wording import shorten
from dicewright.evaluation.world import World
from dicewright.loading.model import Procedure
from dicewright.loading.nodes import NOTE_KEYS, Node, entries

_NOUNS = {
    "random_tables": "random table",
    "sheet": "sheet field",
    "sheets": "kind of sheet",
    "groups": "group of parameters",
    "game": "game field",
    "always": "constraint",
    "game always": "constraint",
    "creation": "creation rule",
}
_LONGEST_DOC = 300
Place = tuple[str, str]  # a section, and a folded name


class Edit(NamedTuple):
    """`kind` is added, removed, changed, renamed or reworded (only its doc or source)."""

    section: str
    name: str
    kind: str
    text: str


def title_of(section: str, name: str) -> str:
    return f'the {_NOUNS.get(section, section.removesuffix("s"))} "{name}"'


class _Side:
    """One ruleset's definitions, with their YAML before any group is expanded."""

    def __init__(self, world: World) -> None:
        self.model = world.rules.model
        self.definitions = {(d.section, fold(d.name)): d for d in definitions_of(world) if d.section != "examples"}
        self.nodes: dict[Place, Node] = {
            (section, fold(key.text)): node
            for section, path in SECTION_PATHS.items()
            for key, node in entries(self.model.written, *path)
        }


class Redline:
    """Two rulesets side by side. `amendments` are those of each definition that both have, in the later words."""

    def __init__(self, sides: Counterparts) -> None:
        self.sides, self.old, self.new = sides, _Side(sides.before), _Side(sides.after)
        self.shared = [place for place in self.new.definitions if place in self.old.definitions]
        self.amendments = {place: found for place in self.shared if (found := list(self._amendments(place)))}
        self.new_docs = {place: doc for place in self.shared if (doc := self._new_doc(place))}

    def edits(self, quoted: str | None = None) -> list[Edit]:
        """A new doc is not told again if it is among what has been `quoted`."""
        found = [self._rename(was, now) for was, now in self.sides.renamed.items()]
        for place, definition in (self.new.definitions | self._gone()).items():
            checkpoint()
            title = title_of(definition.section, definition.name)
            told = list(self._tell(place, title, quoted or ""))
            found += [Edit(definition.section, definition.name, kind, text) for kind, text in told]
        return list(dict.fromkeys([*found, *self._summaries(), *self._chapters(), *self._trigger_order()]))

    def changed(self) -> set[tuple[str, str]]:
        """All that may work otherwise, whether it was edited or follows from an edit, as routines name it."""
        old, new = self.old.definitions, self.new.definitions
        places = old.keys() ^ new.keys()
        places |= {place for place, found in self.amendments.items() if not all(map(_only_tells, found))}
        places |= {place for place in self.shared if self._values(old[place]) != self._values(new[place])}
        groups = {name for section, name in places if section == "groups"}
        users = [each for each in self.new.model.procedures.values() if groups & _groups_of(each)]
        places |= {("actions" if each.is_action else "rules", fold(each.name)) for each in users}
        places |= {("triggers", fold(edit.name)) for edit in self._trigger_order()}
        changed = set()
        for place in places:
            section, name = place[0], (new.get(place) or old[place]).name
            is_folded = section in ("sheet", "game", "templates")
            changed.add(("rules" if section == "random_tables" else section, fold(name) if is_folded else name))
        return changed

    def edited_rows(self) -> list[Value]:
        tables = [found for (section, _), found in self.amendments.items() if section in ("tables", "ladders")]
        words = [self.new.model.word(Text(each.path[0])) for found in tables for each in found if each.path]
        return [word for word in words if word]

    def _gone(self) -> dict[Place, Definition]:
        return {place: each for place, each in self.old.definitions.items() if place not in self.new.definitions}

    def _tell(self, place: Place, title: str, quoted: str) -> Iterator[tuple[str, str]]:
        if place not in self.old.definitions:
            yield "added", f"{title} is new{_about(self.new.definitions[place])}"
        elif place not in self.new.definitions:
            yield "removed", f"{title} is gone"
        else:
            yield from (("changed", f"in {title}, {each.text}") for each in self.amendments.get(place, ()))
            doc = self.new_docs.get(place)
            if doc and doc not in quoted:
                yield "reworded", f"{title} now reads: {shorten(doc, _LONGEST_DOC)}"
            elif place not in self.amendments and self._notes(self.old, place) != self._notes(self.new, place):
                yield "reworded", f"{title} has a new doc or source"

    def _rename(self, was: Text, now: Text) -> Edit:
        def holds(definition: Definition) -> bool:
            choices = definition.parameters[0].values if definition.section == "types" else None
            return now.shown in (choices or [row["name"] for row in definition.rows])

        home = next(filter(holds, self.new.definitions.values()), None)
        section, name = (home.section, home.name) if home else ("rename", now.shown)
        return Edit(section, name, "renamed", f"{was.shown} is renamed {now.shown}")

    def _new_doc(self, place: Place) -> str | None:
        was, now = (self._notes(side, place).get(("doc",)) for side in (self.old, self.new))
        return self.new.definitions[place].doc if was != now else None

    def _notes(self, side: _Side, place: Place) -> dict[tuple[str, ...], str]:
        """Each doc and source in a definition, as written, so that one whose `{= …}` follows the data is the same."""
        found: dict[tuple[str, ...], str] = {}
        waiting: list[tuple[tuple[str, ...], Node]] = [((), side.nodes[place])]
        while waiting:
            checkpoint()
            path, node = waiting.pop()
            for key, value in entries(node):
                if key.text in NOTE_KEYS and isinstance(text := as_written(value), str):
                    found[(*path, key.text)] = fold(self._plain(text))
                else:
                    waiting.append(((*path, fold(self._plain(key.text))), value))
        return found

    def _values(self, definition: Definition) -> object:
        """What its rows, defaults and choices come to."""
        rows = [{column: cell for column, cell in row.items() if column not in NOTE_KEYS} for row in definition.rows]
        defaults = [[each.default, each.values] for each in definition.parameters]
        return list(map(self._nested, (*rows, *defaults)))

    def _amendments(self, place: Place) -> Iterator[Amendment]:
        old, new = self.old.definitions[place], self.new.definitions[place]
        if new.section in ("tables", "ladders"):
            yield from self._row_amendments(old, new)
        elif new.section == "random_tables":
            yield from amendments(*(self._plain(_rows_by_range(side), True) for side in (old, new)))
        elif new.section == "options":
            yield from self._option_amendments(old, new)
        elif new.section in ("rules", "actions"):
            yield from self._routine_amendments(place)
        else:
            yield from amendments(self._plain(old.written), self._plain(new.written))

    def _option_amendments(self, old: Definition, new: Definition) -> Iterator[Amendment]:
        """One that is worked out from others is told by how."""
        was, now = (_mapping(self._plain(side.written)) for side in (old, new))
        for side, written in ((old, was), (new, now)):
            value = written.pop("default_from", None) or self._shown(side.parameters[0].default)
            written.pop("default", None)
            written["the value"], written["the type"] = value, written.pop("type", "")
        yield from amendments(was, now)

    def _routine_amendments(self, place: Place) -> Iterator[Amendment]:
        """The members of a group that both sides use are the group's to tell, unless the rule itself changes one."""
        both = (self.old, self.new)
        was, now = (_mapping(self._plain(side.definitions[place].written)) for side in both)
        name = as_name(self.new.definitions[place].name)
        own = {as_name(key.text) for side in both for key, _ in entries(side.nodes[place], "params")}
        uses = [{(use.group, n) for n, use in side.model.procedures[name].groups.items()} for side in both]
        for side, written in zip(both, (was, now), strict=True):
            groups = side.model.procedures[name].groups
            members = {member for _, n in uses[0] & uses[1] for member in groups[n].parameters.values()}
            written["params"] = {
                n: each for n, each in _mapping(written.get("params")).items() if n not in members - own
            }
        if self._plain(as_written(self.old.nodes[place])) == self._plain(as_written(self.new.nodes[place])):
            return
        ends = [next((key for key in ("result", "cases") if key in side), None) for side in (was, now)]
        if ends[0] and ends[1] and ends[0] != ends[1]:  # one has displaced the other
            was["result"], now["result"] = was.pop(ends[0]), now.pop(ends[1])
        yield from amendments(was, now)

    def _row_amendments(self, old: Definition, new: Definition) -> Iterator[Amendment]:
        if not (isinstance(old.written, dict) and isinstance(new.written, dict)):
            yield from amendments(self._as_list(old), self._as_list(new))
            return
        columns = [self._plain(side.written.get("columns", {}), True) for side in (old, new)]
        yield from amendments(columns[0], columns[1], ("column",))
        was, now = ({self._shown(row["name"]): row for row in side.rows} for side in (old, new))
        spelled_before, spelled = (self._rows_as_written(side) for side in (old, new))
        earlier = {fold(name): row for name, row in was.items()}
        for name, row in now.items():
            written, cells = spelled.get(fold(name)), self._cells(row)
            if fold(name) not in earlier:
                given = flat(cells if written is None else written).removesuffix("." if row.get("doc") else "")
                yield Amendment((name,), None, ". ".join(filter(None, [given, row.get("doc")])))
                continue
            written_before = spelled_before.get(fold(name))
            for each in amendments(self._cells(earlier[fold(name)]), cells, (name,)):
                if written is None or _cell(written_before, each.path) != _cell(written, each.path):
                    yield each
        later = dict.fromkeys(map(fold, now))
        yield from (Amendment((name,), self._cells(row), None) for name, row in was.items() if fold(name) not in later)
        is_in_order = [name for name in earlier if name in later] == [name for name in later if name in earlier]
        if not is_in_order and new.section == "tables":
            yield Amendment(("the order",), list(was), list(now))

    def _as_list(self, table: Definition) -> list[Any]:
        cells = [self._cells(row) for row in table.rows]
        is_keyed = isinstance(table.written, dict)
        return [{self._shown(r["name"]): c} for r, c in zip(table.rows, cells, strict=True)] if is_keyed else cells

    def _rows_as_written(self, table: Definition) -> dict[str, Any]:
        return {fold(name): row for name, row in self._plain(table.written).items()}

    def _cells(self, row: dict[str, Any]) -> Any:
        checkpoint()
        cells = {column: self._nested(cell) for column, cell in row.items() if column not in ("name", *NOTE_KEYS)}
        return cells["value"] if list(cells) == ["value"] else cells

    def _nested(self, cell: Any) -> Any:
        if isinstance(cell, dict):
            return {self._shown(key): self._nested(part) for key, part in cell.items()}
        return self._shown(cell)

    def _shown(self, value: Any) -> str:
        return show(self.sides.in_later_words(to_value(value)))

    def _plain(self, written: Any, holds_names: bool = False) -> Any:
        """In the later words, and without notes, spacing, or the long way of writing a bare type or constraint."""
        checkpoint()
        if isinstance(written, list):
            return list(map(self._plain, written))
        if not isinstance(written, dict):
            return self.sides.text_in_later_words(" ".join(written.split()))
        kept = {
            self._plain(key): self._plain(value, key in ("params", "let", "result", "fields"))
            for key, value in written.items()
            if holds_names or key not in NOTE_KEYS
        }
        return next(iter(kept.values())) if not holds_names and list(kept) in (["type"], ["require"]) else kept

    def _summaries(self) -> Iterator[Edit]:
        for section in ("sheet", "game"):
            was, now = (
                {key.text: self._plain(as_written(node)) for key, node in entries(side.model.written, section)
                 if key.text == "summary"}
                for side in (self.old, self.new)
            )  # fmt: skip
            for each in amendments(was, now):
                yield Edit(section, "summary", "changed", f"in the {section}, {each.text}")

    def _chapters(self) -> Iterator[Edit]:
        earlier = {each.title: fold(self._plain(each.doc or "")) for each in self.old.model.chapters}
        for each in self.new.model.chapters:
            doc = fold(self._plain(each.doc or ""))
            if earlier.get(each.title, doc) != doc:
                yield Edit("chapters", each.title, "reworded", f"{title_of('chapters', each.title)} has a new doc")

    def _trigger_order(self) -> Iterator[Edit]:
        old, new = self.old.definitions, self.new.definitions
        moments = {place: dict.fromkeys(_moments(new[place])) for place in self.shared}
        listeners: dict[str, tuple[list[Place], list[Place]]] = {}
        for at, side in enumerate((old, new)):
            for place in side:
                for moment in moments.get(place, ()):
                    listeners.setdefault(moment, ([], []))[at].append(place)
        for was, now in listeners.values():
            for name in [new[later].name for earlier, later in zip(was, now, strict=True) if earlier != later]:
                yield Edit("triggers", name, "changed", f'the trigger "{name}" runs in another order')


def _groups_of(procedure: Procedure) -> set[str]:
    return {fold(use.group) for use in procedure.groups.values()}


def _about(added: Definition) -> str:
    if added.doc:
        return f": {shorten(added.doc, _LONGEST_DOC)}"
    return f": it is {show(to_value(added.parameters[0].default))}" if added.section == "options" else ""


def _only_tells(amendment: Amendment) -> bool:
    """It changes how a play reads, and no result."""
    return amendment.path[:1] in (("caption",), ("outcome",), ("helper",), ("hidden",), ("summary",))


def _mapping(written: Any) -> dict[str, Any]:
    return dict(written) if isinstance(written, dict) else {"type": written} if written else {}


def _cell(row: Any, path: tuple[str, ...]) -> Any:
    """What is written for the cell at a path, which starts with the row's name. None if it is left to a default."""
    for key in path[1:]:
        if isinstance(row, dict):
            row = next((cell for column, cell in row.items() if fold(column) == fold(key)), None)
    return row


def _moments(definition: Definition) -> list[str]:
    """When a trigger runs: `before attack`, `after hurt`."""
    written = definition.written if definition.section == "triggers" else {}
    return [
        f"{when} {name}" for when in ("before", "after") for name in re.findall(r"\w+", flat(written.get(when, "")))
    ]


def _rows_by_range(table: Definition) -> dict[str, Any]:
    rows = {"the roll": table.written["roll"]}
    for row in table.rows:
        checkpoint()
        cells = {column.removesuffix(" column"): cell for column, cell in row.items() if column != "name"}
        rows[f"row {row['name']}"] = cells["result"] if list(cells) == ["result"] else cells
    return rows
