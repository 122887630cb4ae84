"""Carries out one change. The page writes the files itself, since it knows whether they were typed in meanwhile."""

from base64 import b64encode
from typing import Literal, NamedTuple, TypedDict, assert_never

from dicewright.api.calls import api_call
from dicewright.api.rulesets import Ruleset
from dicewright.browser.remote import Request, remote
from dicewright.browser.tuning.showing import PATIENCE, ShownRules, shown_rules
from dicewright.browser.tuning.trials import base_of, house_rule_text, is_bundled, trying
from dicewright.editing.tuning.edits import Contents, GridTuner, Tuner
from dicewright.editing.tuning.entering import Typed
from dicewright.editing.tuning.grids import GridSection
from dicewright.editing.tuning.pasting import NAME


class GridChange(TypedDict, total=False):
    """`label` is the name or range that the row had when the change was made."""

    kind: Literal["set", "add", "remove", "bring back", "put back", "paste", "create"]
    section: GridSection | Literal["options"]
    name: str
    row: int
    label: str
    column: str
    value: Typed
    cells: dict[str, Typed]
    text: str
    replaces: bool
    has_headings: bool


class Tuned(NamedTuple):
    """`files` are in base 64. There are none if nothing has changed."""

    files: dict[str, str]
    shown: ShownRules


@remote
def change(request: Request, rules: str, path: str, asked: GridChange) -> Tuned:
    """`path` is that of the rules, or for bundled ones the place for a new house rule."""
    desk = request.desk

    def load(contents: Contents) -> Ruleset:
        with trying(desk, contents):
            return desk.ruleset(path)

    with api_call(PATIENCE), trying(desk, {path: house_rule_text([rules])} if is_bundled(rules) else {}):
        # An empty house rule reads as its base does, and checking it would double the wait.
        ruleset = desk.ruleset(rules)
        base = ruleset if is_bundled(rules) else base_of(desk, ruleset)
        contents = _carried_out(Tuner(ruleset, base, path, load), asked)
        contents = {each: data for each, data in contents.items() if data != desk.files.get(each)}
        with trying(desk, contents):
            shown = shown_rules(desk, desk.ruleset(path) if contents else ruleset)
    return Tuned({each: b64encode(data).decode() for each, data in contents.items()}, shown)


def _carried_out(tuner: Tuner, asked: GridChange) -> Contents:
    kind, section, name = asked["kind"], asked["section"], asked["name"]
    if section == "options":
        return tuner.set_option(name, asked["value"])
    if kind == "create":
        return tuner.add_table(name, asked["text"], section == "random_tables", asked["has_headings"])
    grid = GridTuner(tuner, section, name)
    match kind:
        case "set":
            place, column = grid.place_of(asked["row"], asked.get("label", "")), asked["column"]
            value = asked["value"]
            return grid.rename(place, str(value or "")) if column == NAME else grid.set_cells(place, {column: value})
        case "add":
            return grid.add(asked["cells"])
        case "remove":
            return grid.remove(grid.place_of(asked["row"], asked.get("label", "")))
        case "bring back":
            return grid.bring_back(asked["row"])
        case "put back":
            return grid.put_back()
        case "paste":
            return grid.paste(asked["text"], asked["replaces"])
        case _:
            assert_never(kind)
