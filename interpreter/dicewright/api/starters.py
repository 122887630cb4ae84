"""Commented starting files: a ruleset, a house rule or a game. Their fixed text is in templates/.

What a template has between << and >> is only for those who work in a terminal.
"""

import json
import re
from pathlib import Path
from string import Template
from typing import Any

from dicewright.api.calls import api_call
from dicewright.api.definitions import Parameter
from dicewright.api.rulesets import FilePath, Ruleset, bundled, load, path_text
from dicewright.api.validation import schema
from dicewright.api.workspaces import Workspace
from dicewright.core.catalogue import starters as catalogue
from dicewright.core.quoting import command_word
from dicewright.core.resources import package_text
from dicewright.core.text import Text
from dicewright.core.values import read_data
from dicewright.core.wording import shorten
from dicewright.host.disk import create, is_taken, path_from

_MOST_KEYS = 6
_FOR_TERMINAL = re.compile("<<(.*?)>>", re.S)


def new(path: FilePath, *, extends: FilePath | None = None, game: FilePath | None = None) -> list[Path]:
    """Start a house rule that `extends` a ruleset, a `game` of one, or else a small ruleset. Nothing is overwritten.

    Gives the files written: the new one, then the schema for editors unless one stood beside it already.
    """
    with api_call():
        if extends is not None and game is not None:
            raise catalogue.house_rule_and_game()
        file, base = Path(path_text(path)), extends if game is None else game
        if file.name in ("", ".."):
            raise catalogue.no_file_name(path_text(path))
        file = file if file.suffix else file.with_suffix(".yaml")
        kind = "ruleset" if game is None else "game"
        beside = file.with_name(f"dicewright-{kind}.schema.json")
        parts = {"schema": beside.name, "file": _note(command_word(str(file)))} | _names(file.stem)
        if base is None:
            create(file, _filled("ruleset", parts))
        else:
            rules = load(base)
            parts |= {"base": _note(command_word(path_text(base))), "options": _options(rules)}
            parts["reference"] = _data(_reference(path_text(base), rules, file))
            if game is None:
                create(file, _filled("house-rule", parts | {"ladder": _ladder(rules)}))
            else:
                _create_game(file, rules, parts)
        written = [file]
        if not is_taken(beside):
            create(beside, json.dumps(schema(kind), indent=2) + "\n")
            written.append(beside)
    return written


def starting_ruleset(name: str, extends: tuple[str, Ruleset] | None) -> str:
    """The text of a small ruleset, or of a house rule of a base as the file is to name it. It mentions no command."""
    parts = _names(name)
    if extends is None:
        return _filled("ruleset", parts, for_terminal=False)
    reference, rules = extends
    parts |= {"reference": _data(reference), "options": _options(rules), "ladder": _ladder(rules)}
    return _filled("house-rule", parts, for_terminal=False)


def empty_game(rules: Ruleset, reference: str) -> str:
    """The text of a game with no sheets, and only the shared fields that must be given."""
    required = [field for field in _declared(rules, "game") if field.required]
    shared = ["game:", *_settings(required, "  "), ""] if required else []
    return "\n".join(["format: 1", f"ruleset: {_data(reference)}", "", *shared, "characters:", ""])


def _create_game(file: Path, rules: Ruleset, parts: dict[str, str]) -> None:
    """The sample characters are commented out if the rules do not allow a character with every default."""
    sheet, shared = _declared(rules, "sheet"), _declared(rules, "game")
    heading = "game:" if any(field.required for field in shared) else "# game:"
    parts["shared"] = _block("What the whole table shares.", heading, _settings(shared, "  "))
    parts["shared"] += _other_sheets(rules)
    required = [field for field in sheet if field.required]
    characters = ["characters:", "  Ana:", *_settings(sheet, "    "), "  Bo:", *_settings(required, "    ")]
    text = _filled("game", parts | {"characters": "\n".join(characters)})
    if not Workspace({str(file): text}, disk=True).validate(file).ok:
        text = _filled("game", parts | {"characters": "\n".join(f"# {line}" for line in characters)})
    create(file, text)


def _names(name: str) -> dict[str, str]:
    words = re.sub("[-_]+", " ", name).strip() or name
    return {"name": _data(name), "title": _data(words[:1].upper() + words[1:])}


def _filled(template: str, parts: dict[str, str], *, for_terminal: bool = True) -> str:
    text = _FOR_TERMINAL.sub(r"\1" if for_terminal else "", package_text("api/templates", f"{template}.yaml"))
    return Template(text).substitute(parts)


def _reference(given: str, rules: Ruleset, file: Path) -> str:
    """How the new file must name its ruleset: paths in it count from its own folder."""
    if given.lower() in bundled():
        return given.lower()
    target = Path(rules.files[0])
    return (target if target.is_absolute() else path_from(file.parent, target)).as_posix()


def _declared(rules: Ruleset, section: str) -> list[Parameter]:
    """Bookkeeping is left out, unless it must be filled in."""
    found = [each for each in rules.definitions if each.section == section]
    shown = [each for each in found if not each.hidden or each.parameters[0].required]
    return [each.parameters[0]._replace(doc=each.doc) for each in shown]


def _other_sheets(rules: Ruleset) -> str:
    """A sample of each kind of sheet, with the fields that the kind itself declares."""
    lines = []
    for kind in (each for each in rules.definitions if each.section == "sheets"):
        lines += [f"#   {kind.name}:", f"#     {_data(kind.name.replace('_', ' ').title() + ' 1')}:"]
        lines += [f"#       {_setting(field)}" for field in kind.parameters]
    return _block("Sheets of other kinds, each under a name of your choice.", "# sheets:", lines)


def _options(rules: Ruleset) -> str:
    lines = [f"#   {_setting(option)}" for option in _declared(rules, "options")]
    return _block("The options, as they stand.", "# options:", lines)


def _ladder(rules: Ruleset) -> str:
    for ladder in (each for each in rules.definitions if each.section == "ladders"):
        rungs = [f"#     {_data(row['name'])}: {{range: {row['range']}}}" for row in ladder.rows]
        note = "A ladder, as it stands. When you move one rung, move its neighbour to meet it."
        return _block(note, "# ladders:", [f"#   {ladder.name}:", *rungs])
    return ""


def _block(note: str, heading: str, lines: list[str]) -> str:
    return "\n".join(["", f"## {note}", heading, *lines, ""]) if lines else ""


def _settings(fields: list[Parameter], indent: str) -> list[str]:
    return [f"{indent if field.required else f'# {indent}'}{_setting(field)}" for field in fields]


def _setting(field: Parameter) -> str:
    value = field.default
    if field.required:
        value = next(each for each in (*(field.values or ()), *(field.bounds or ()), 0) if each is not None)
    sentence = shorten(field.doc or field.type, 90).split(". ")[0].removesuffix(".")
    return f"{_data(field.name)}: {_data(value)}  # {_note(sentence)}"


def _note(text: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in text)


def _data(value: Any) -> str:
    """A value as YAML on one line. A long record is cut to its first keys, as a sample."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_data(key)}: {_data(item)}' for key, item in list(value.items())[:_MOST_KEYS])}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_data, value))}]"
    if not isinstance(value, str):
        return str(value).lower()
    plain = re.fullmatch(r"[\w./]([\w./ '-]*\w)?", value) and isinstance(read_data(value), Text)
    return value if plain else json.dumps(value, ensure_ascii=not value.isprintable())
