"""What the page says about each definition."""

from typing import Any, NamedTuple

from markupsafe import Markup, escape

from dicewright.api.definitions import Definition, Parameter
from dicewright.core.display import as_name
from dicewright.core.wording import listed
from dicewright.views.book.names import Names, spaced
from dicewright.views.book.steps import Line, Outliner, listened_to, outline
from dicewright.views.defaults import default_from
from dicewright.views.plot.outcomes import label

_NOTES = ("doc", "source")


class Given(NamedTuple):
    """A parameter, or the value of an option, type or field."""

    name: str
    type: Markup
    default: str | None
    doc: str | None


class Grid(NamedTuple):
    """A table or ladder. Each row has its name, its cells, and its doc and source."""

    corner: str  # the heading of the names
    columns: list[str]
    rows: list[tuple[str, list[str], list[str]]]
    noted: bool


class Article(NamedTuple):
    definition: Definition
    anchor: str
    given: list[Given]
    lines: list[Line]
    grid: Grid | None
    triggers: list[Markup]


def entries_of(definitions: list[Definition], names: Names) -> list[Article]:
    listening: dict[str, list[Markup]] = {}
    for trigger in (each for each in definitions if each.section == "triggers"):
        for moment in ("before", "after"):
            for action in listened_to(trigger, moment, names):
                listening.setdefault(action.name, []).append(Markup("{} ({})").format(names.link(trigger), moment))
    return [
        Article(
            each,
            names.anchor(each),
            [_given(each, parameter, names) for parameter in each.parameters],
            outline(each, names),
            _grid(each) if each.rows else None,
            listening.get(each.name, []) if each.section == "actions" else [],
        )
        for each in definitions
    ]


def plain(value: Any) -> str:
    """A value without the brackets of its outermost list or record."""
    if isinstance(value, dict):
        if len(value) > 1 and len(set(map(label, value.values()))) == 1:
            return f"{plain(next(iter(value.values())))} for each"
        return ", ".join(f"{spaced(label(key))} {label(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(label, value)) or "none"
    return label(value)


def _given(owner: Definition, parameter: Parameter, names: Names) -> Given:
    default = None if parameter.required else plain(parameter.default)
    written = owner.written
    if owner.section in ("rules", "actions"):
        written = next((w for key, w in written["params"].items() if as_name(key) == parameter.name), None)
        if formula := default_from(owner, parameter.name):
            default = Outliner(names, [each.name for each in owner.parameters]).read(formula)
    elif owner.section == "sheets":
        written = next((w for key, w in written["fields"].items() if as_name(key) == as_name(parameter.name)), None)
    declared = written if isinstance(written, dict) else {"type": written}
    named = names.declared.get(as_name(str(declared.get("type")).removeprefix("list of ")))
    doc = None if named and named.doc == parameter.doc else parameter.doc
    return Given(spaced(parameter.name), _type(parameter, declared, named, names), default, doc)


def _type(parameter: Parameter, declared: dict[str, Any], named: Definition | None, names: Names) -> Markup:
    """In words, with a link in place of a table's keys."""
    written, per = declared.get("type"), declared.get("per")
    described = parameter.type
    if described.startswith("one of") and parameter.values:
        described = f"one of {listed(map(label, parameter.values), most=len(parameter.values))}"
    if not isinstance(written, str):
        return escape(described)
    if named and named.section == "tables":
        own = Markup("a list of {}" if written.startswith("list of ") else "one of the {}").format(names.link(named))
    elif named:
        inner = named.parameters[0].type if per else described
        own = Markup("{} (see {})").format(inner, names.link(named))
    else:
        own = escape(_in_words(written) if per else described)
    if not per:
        return own
    table = names.declared.get(as_name(str(per)))
    keys = ", ".join(per) if isinstance(per, list) else per.strip("[]")
    return Markup("{}, for each of {}").format(own, Markup("the {}").format(names.link(table)) if table else keys)


def _in_words(type: str) -> str:
    low, dots, high = type.partition("..")
    if dots and low.lstrip("-").isdigit():
        return f"a whole number from {low} " + (f"to {high}" if high else "up")
    return {"int": "a whole number", "number": "a number", "bool": "true or false"}.get(type, type)


def _grid(table: Definition) -> Grid:
    rows = table.rows
    columns = list(dict.fromkeys(column for row in rows for column in row if column not in ("name", *_NOTES)))
    columns = [column for column in columns if any(row.get(column) not in (None, {}) for row in rows)]
    body = [
        (
            label(row["name"]),
            [plain(row[column]) if column in row else "" for column in columns],
            [label(row[note]) for note in _NOTES if note in row],
        )
        for row in rows
    ]
    corner = "name"
    if table.section == "random_tables":
        corner, columns = table.written["roll"], [column.removesuffix(" column") for column in columns]
    return Grid(corner, list(map(spaced, columns)), body, any(notes for _, _, notes in body))
