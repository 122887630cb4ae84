"""The public names, which `dicewright` gives as its own."""

from dicewright.api.boundary import Record
from dicewright.api.definitions import Chapter, Definition, Parameter
from dicewright.api.diffs import Comparison, Diff, Effect, EverydayCases, diff
from dicewright.api.distributions import Distribution
from dicewright.api.edits import Edit
from dicewright.api.expressions import Expression
from dicewright.api.game_views import GameView
from dicewright.api.games import Game, history, open_game, undo, view_game
from dicewright.api.odds_tables import OddsTable, TableCell, compare
from dicewright.api.overviews import SheetView
from dicewright.api.prompts import DicePrompt, Prompt
from dicewright.api.rollers import Session
from dicewright.api.rolls import Change, Roll
from dicewright.api.rulesets import Ruleset, bundled, compile, load, odds, roll, sweep
from dicewright.api.starters import new
from dicewright.api.validation import Report, schema, validate
from dicewright.api.workspaces import Workspace
from dicewright.core.problems import DicewrightError, Fix, Problem
from dicewright.evaluation.trace import Step
from dicewright.game.history import Play
from dicewright.game.stories import Story
from dicewright.views.book import book
from dicewright.views.plot import plot

__all__ = [
    "Change",
    "Chapter",
    "Comparison",
    "Definition",
    "DicePrompt",
    "DicewrightError",
    "Diff",
    "Distribution",
    "Edit",
    "Effect",
    "EverydayCases",
    "Expression",
    "Fix",
    "Game",
    "GameView",
    "OddsTable",
    "Parameter",
    "Play",
    "Problem",
    "Prompt",
    "Record",
    "Report",
    "Roll",
    "Ruleset",
    "Session",
    "SheetView",
    "Step",
    "Story",
    "TableCell",
    "Workspace",
    "book",
    "bundled",
    "compare",
    "compile",
    "diff",
    "history",
    "load",
    "new",
    "odds",
    "open_game",
    "plot",
    "roll",
    "schema",
    "sweep",
    "undo",
    "validate",
    "view_game",
]
