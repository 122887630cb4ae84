"""The arguments and options that several commands share."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import click

from dicewright.cli import catalogue, output, paths
from dicewright.core.limits import WITHIN_SECONDS
from dicewright.core.resources import bundled_rulesets


def complete_ruleset(ctx: click.Context, param: click.Parameter, start: str) -> list[Any]:
    """The bundled names and the YAML files here. A shell cannot mix words with paths, so it gets paths otherwise."""
    from pathlib import Path

    from click.shell_completion import CompletionItem

    names = list(bundled_rulesets())
    with suppress(OSError):
        names += sorted(path.name for path in Path().glob("*.y*ml"))
    return [CompletionItem(name) for name in names if name.startswith(start)] or [CompletionItem(start, type="file")]


def only_one(given: dict[str, bool]) -> None:
    """Refuse flags that rule each other out."""
    if sum(given.values()) > 1:
        raise catalogue.flags_clash(given)


def _joined(ctx: click.Context, param: click.Parameter, words: Sequence[str]) -> str | None:
    expression = " ".join(words)
    if os.name == "nt" and ctx.parent and not ctx.resilient_parsing and re.fullmatch(r"'[^']*'?", expression):
        output.tell_problems([catalogue.single_quotes_in_cmd().problem()])
    return expression if words else None


def _pairs(bare: bool) -> Callable[[click.Context, click.Parameter, Sequence[str]], dict[str, str | None]]:
    def read(ctx: click.Context, param: click.Parameter, given: Sequence[str]) -> dict[str, str | None]:
        pairs: dict[str, str | None] = {}
        for text in given:
            name, equals, value = (part.strip() for part in text.partition("="))
            if not name or not (equals or bare):
                raise catalogue.wrong_flag_value(ctx.command_path, param.opts[0], str(param.metavar), text)
            if bare and name in pairs:
                raise catalogue.swept_twice(param.opts[0], name)
            pairs[name] = value if equals else None
        return pairs

    return read


def _single(ctx: click.Context, param: click.Parameter, given: Sequence[str]) -> str | None:
    if len(given) > 1:
        raise catalogue.several_rulesets(str(ctx.info_name))
    return given[0] if given else None


def one_condition(ctx: click.Context, param: click.Parameter, given: Sequence[str]) -> str | None:
    if len(given) > 1:
        raise catalogue.several_conditions()
    return given[0] if given else None


class _Seconds(click.ParamType):  # type: ignore[type-arg]
    name = "SECONDS"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        with suppress(ValueError):
            if 0 <= float(value) <= WITHIN_SECONDS:
                return float(value)
        needs = f"a number of seconds from 0 to {WITHIN_SECONDS:,}"
        assert ctx and param
        raise catalogue.wrong_flag_value(ctx.command_path, param.opts[0], needs, value)


class _WholeNumber(click.ParamType):  # type: ignore[type-arg]
    name = "N"

    def __init__(self, least: int | None = None) -> None:
        self.least = least

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(ValueError):
            if self.least is None or int(value) >= self.least:
                return int(value)
        needs = "a whole number" if self.least is None else f"a whole number from {self.least} up"
        assert ctx and param
        raise catalogue.wrong_flag_value(ctx.command_path, param.opts[0], needs, value)


class _File(click.Path):
    """The name of a file, with what the shell may have left unexpanded."""

    def __init__(self, expand: Callable[[str], str]) -> None:
        super().__init__(readable=False)
        self.expand = expand

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return self.expand(value)


class _RulesetParameter(_File):
    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[Any]:
        return complete_ruleset(ctx, param, incomplete)


FILE = _File(paths.only_match)
NEW_FILE = _File(paths.at_home)
RULESET = _RulesetParameter(paths.only_match)
SECONDS = _Seconds()
COUNT = _WholeNumber(1)
_RULESET: dict[str, Any] = {"multiple": True, "metavar": "RULESET", "type": RULESET}

expression = click.argument("expression", nargs=-1, required=True, metavar="EXPRESSION", callback=_joined)
optional_expression = click.argument("expression", nargs=-1, metavar="[EXPRESSION]", callback=_joined)
game_file = click.argument("game", type=FILE)
ruleset = click.option("-r", "--ruleset", callback=_single, help="A bundled ruleset, or the path of one.", **_RULESET)
rulesets = click.option(
    "-r", "--ruleset", "rulesets", help="A bundled ruleset, or the path of one. Several stand side by side.", **_RULESET
)
settings = click.option(
    "--set", "settings", multiple=True, metavar="OPTION=VALUE", callback=_pairs(False), help="Set a ruleset's option."
)
game = click.option("--game", type=FILE, metavar="FILE", help="Use the characters of a game file. Nothing is saved.")
sweeps = click.option(
    "--for",
    "sweeps",
    multiple=True,
    metavar="NAME=VALUES",
    callback=_pairs(True),
    help="Ask for each of 0..10, of 1,3,5 or of a table's keys. NAME may be an option, or a field such as "
    "Ana.armor. Alone, it asks for all their values.",
)
seed = click.option("--seed", type=_WholeNumber(), help="Roll the same dice as last time with this seed.")
dice = click.option(
    "--dice",
    metavar="FACES",
    help="Use your own dice: 3,4,6 or -,0,+. A ? rolls one, and ... the rest.",
)
ask = click.option("--ask", is_flag=True, help="Say what to roll, and wait for the faces. An empty line rolls them.")
choose = click.option(
    "--choose", metavar="ANSWERS", help="Answer each choice in turn: true,3. A terminal asks for the rest."
)
explain = click.option("--explain", is_flag=True, help="Show each rule, rung, case and trigger, with its source.")
everything = click.option(
    "--all", "everything", is_flag=True, help="Also show the bookkeeping: hidden fields and raw results."
)
depth = click.option("--depth", type=_WholeNumber(0), help="Let each die explode at most N times.")
plot = click.option("--plot", type=NEW_FILE, metavar="FILE", help="Also draw a chart, as a .png or .svg file.")
title = click.option("--title", metavar="TEXT", help="Give the chart and the table this heading.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document, for other programs.")
