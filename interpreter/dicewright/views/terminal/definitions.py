"""What `show` prints: the bundled rulesets, one ruleset's contents, or one definition in full."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from dicewright.api.definitions import Definition, Parameter
from dicewright.api.rulesets import Ruleset
from dicewright.core.quoting import command_word, expression_word
from dicewright.core.wording import listed, plural
from dicewright.loading.renaming import word_pattern
from dicewright.views.defaults import default_from
from dicewright.views.terminal.screen import Screen, cells, clip
from dicewright.views.terminal.tables import TextTable, paragraphs, text_lines
from dicewright.views.terminal.values import value_text

_WIDEST_ENTRY = 36
_HEADINGS = {
    "rules": "Rules",
    "actions": "Actions",
    "triggers": "Triggers",
    "random_tables": "Random tables",
    "ladders": "Ladders",
    "tables": "Tables",
    "options": "Options",
    "sheet": "Sheet",
    "always": "Always true of a sheet",
    "creation": "True of a new character",
    "sheets": "Other kinds of sheet",
    "templates": "Templates",
    "game": "Shared state",
    "game always": "Always true of the game",
    "types": "Types",
    "groups": "Groups of parameters",
}


def bundled_lines(rulesets: dict[str, Ruleset], screen: Screen) -> list[str]:
    entries = [(name, ruleset.title or "") for name, ruleset in rulesets.items()]
    return [*_entry_lines(entries, screen, ""), "", "See what one holds with: dicewright show RULESET"]


def ruleset_lines(ruleset: Ruleset, reference: str, screen: Screen, everything: bool = False) -> list[str]:
    about = [f"Extends {listed(ruleset.extends, 'and')}." if ruleset.extends else None, ruleset.doc, ruleset.credit]
    title = screen.text(f"{ruleset.name}: {ruleset.title}" if ruleset.title else ruleset.name, "bold")
    parts = [[title, *(line for text in about if text for line in screen.wrap(text))]]

    def is_shown(definition: Definition) -> bool:
        return everything or not (definition.hidden or definition.helper)

    shown = list(filter(is_shown, ruleset.definitions))
    for chapter in ruleset.chapters:
        listed_here = [each for each in chapter.definitions if each.section != "examples" and is_shown(each)]
        entries = [(_entry(each), _first_line(each)) for each in listed_here]
        parts += [[screen.text(chapter.title, "bold"), *_entry_lines(entries, screen, "  ")]] if entries else []
    sections = {section: list(found) for section, found in groupby(shown, lambda each: each.section)}
    for section in (section for section in _HEADINGS if section in sections):
        entries = [(_entry(each), _first_line(each)) for each in sections[section] if not each.chapter]
        parts += [[screen.text(_HEADINGS[section], "bold"), *_entry_lines(entries, screen, "  ")]] if entries else []
    examples = sections.get("examples", [])
    closing = [f"It also holds {plural(len(examples), 'example')}."] if examples else []
    closing.append(screen.text(f"See one definition with: dicewright show {command_word(reference)} NAME"))
    rules = sorted([*sections.get("rules", []), *sections.get("random_tables", [])], key=lambda rule: not rule.rolls)
    return paragraphs([*parts, closing + (_try_lines(rules[0], reference, screen) if rules else [])])


def definition_lines(definition: Definition, renames: Mapping[str, str], reference: str, screen: Screen) -> list[str]:
    where = f"({definition.section}, {', '.join(definition.places)})"
    head = [f"{screen.text(definition.name, 'bold')}  {screen.text(where, 'dim')}"]
    head += screen.wrap(definition.doc) if definition.doc else []
    head += screen.wrap(definition.source, "Source: ") if definition.source else []
    if definition.section == "random_tables":
        body = [_random_row_lines(definition, screen)]
    elif definition.rows:
        body = [_row_lines(definition.rows, screen)]
    elif definition.section == "groups":
        body = [_parameter_lines(definition, screen)]
    elif definition.section == "sheets":
        declared = definition.written if isinstance(definition.written, dict) else {}
        rest = {key: part for key, part in declared.items() if key not in ("doc", "source", "fields")}
        body = [_parameter_lines(definition, screen, "fields"), [*map(screen.text, _written_lines(rest))]]
    elif definition.section in ("options", "types", "sheet", "game"):
        body = [screen.wrap(_takes(definition.parameters[0]), "Takes ", "  ")]
        body[0] += ["It is hidden: kept, but shown only with --all."] if definition.hidden else []
    else:
        written = definition.written
        if isinstance(written, dict):
            written = {key: part for key, part in written.items() if key not in ("doc", "source", "params")}
        body = [_parameter_lines(definition, screen), [*map(screen.text, _written_lines(written))]]
    return paragraphs([head, *body, _rename_lines(body, renames, screen), _try_lines(definition, reference, screen)])


def _rename_lines(body: list[list[str]], renames: Mapping[str, str], screen: Screen) -> list[str]:
    """Code is shown as its file has it, so what a house rule inherits may have a word's old name."""
    code = "\n".join(line for part in body for line in part)
    met = [(old, new) for old, new in renames.items() if old != new and word_pattern(old).search(code)]
    notes = [f"{old} is called {new} in this game." for old, new in met]
    return screen.wrap(" ".join(notes)) if notes else []


def _entry(definition: Definition) -> str:
    if definition.section == "options":
        return f"{definition.name}={value_text(definition.parameters[0].default)}"
    return definition.call or definition.name


def _first_line(definition: Definition) -> str:
    if definition.doc:
        sentence, stop, _ = " ".join(definition.doc.split()).partition(". ")
        return sentence + stop.strip()
    if definition.section in ("sheets", "groups"):
        return ", ".join(each.name for each in definition.parameters)
    if definition.section == "random_tables":
        return f"{definition.written['roll']}, {plural(len(definition.rows), 'row')}"
    return definition.parameters[0].type if definition.section in ("options", "types", "sheet", "game") else ""


def _entry_lines(entries: Sequence[tuple[str, str]], screen: Screen, indent: str) -> Iterator[str]:
    """A name that is too long for its column has its doc on the next line."""
    shown = [(screen.text(name), screen.text(doc)) for name, doc in entries]
    width = min(max((cells(name) for name, _ in shown), default=0), _WIDEST_ENTRY, screen.width // 3)
    for name, doc in shown:
        start, margin = indent + screen.text(name, "accent"), " " * (len(indent) + width + 2)
        if cells(name) > width or not doc:
            yield start
            start = margin
        else:
            start += " " * (width + 2 - cells(name))
        if doc:
            yield start + clip(doc, screen.width - len(margin))


def _takes(parameter: Parameter, formula: str | None = None) -> str:
    if parameter.required:
        return f"{parameter.type}."
    return f"{parameter.type}; {formula or value_text(parameter.default)} unless set."


def _parameter_lines(routine: Definition, screen: Screen, heading: str = "params") -> list[str]:
    lines = [f"{heading}:"] if routine.parameters else []
    for parameter in routine.parameters:
        takes = _takes(parameter, default_from(routine, parameter.name))
        lines += screen.wrap(f"{parameter.name}: {takes} {parameter.doc or ''}", "  ", "    ")
    return lines


def _row_lines(rows: list[dict[str, Any]], screen: Screen) -> list[str]:
    """Cells stand in a table, and the rows' own notes below it."""
    columns = list(dict.fromkeys(key for row in rows for key in row if key not in ("doc", "source")))
    table = TextTable(columns, [[value_text(row[key]) if key in row else "" for key in columns] for row in rows])
    notes = []
    for row in rows:
        note = " ".join([row.get("doc", ""), f"[{row['source']}]" if "source" in row else ""]).strip()
        if note or len(columns) == 1:
            notes += screen.wrap(value_text(row["name"]) + (note and f": {note}"), "", "  ")
    return paragraphs([text_lines([table], screen) if len(columns) > 1 else [], notes])


def _random_row_lines(table: Definition, screen: Screen) -> list[str]:
    """As a book prints it, with the dice above the ranges."""
    columns = list(dict.fromkeys(key for row in table.rows for key in row))
    headings = [table.written["roll"], *(column.removesuffix(" column") for column in columns[1:])]
    return text_lines([TextTable(headings, [[row.get(key, "") for key in columns] for row in table.rows])], screen)


def _written_lines(written: Any) -> Iterator[str]:
    if isinstance(written, dict):
        for key, part in written.items():
            lines = list(_written_lines(part))
            inline = len(lines) == 1 and isinstance(part, str)
            yield from [f"{key}: {lines[0]}"] if inline else [f"{key}:", *(f"  {line}" for line in lines)]
    elif isinstance(written, list):
        for part in written:
            yield from (f"{'  ' if at else '- '}{line}" for at, line in enumerate(_written_lines(part)))
    else:
        yield from written.split("\n")


def _try_lines(definition: Definition, reference: str, screen: Screen) -> list[str]:
    """What needs characters is tried in a game file."""
    if not definition.call or definition.section == "options":
        return []
    in_game = definition.section in ("actions", "templates") or any(
        "character" in each.type for each in definition.parameters
    )
    rules = "--game party.yaml" if in_game else f"-r {command_word(reference)}"
    commands = ["roll", "odds"] if definition.rolls and not in_game else ["roll"]
    return [screen.text(f"Try: dicewright {name} {rules} {expression_word(definition.call)}") for name in commands]
