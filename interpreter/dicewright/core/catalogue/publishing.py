"""Why a plot, a book or a schema could not be written."""

from collections.abc import Sequence

from dicewright.core.catalogue.storage import cannot_save
from dicewright.core.problems import Fault
from dicewright.core.wording import listed


def wrong_ending(file: str, what: str, endings: Sequence[str]) -> Fault:
    hint = f"Give a name that ends in {listed(endings)}, such as {what}{endings[0]}."
    return Fault("cannot-save", f'a {what} cannot be saved as "{file}"', hint)


def link_to_another_kind(file: str, target: str) -> Fault:
    return cannot_save(file, f"it is a link to {target}", "Choose another name.")


def no_folder(file: str, folder: str) -> Fault:
    return cannot_save(file, f"there is no folder {folder}", "Make that folder, or choose another.")


def no_odds_to_plot() -> Fault:
    return Fault("bad-value", "there are no odds to plot", "Give what odds or sweep returns, or a list of them.")


def no_matplotlib() -> Fault:
    hint = 'In the folder that holds Dicewright\'s README.md, run: pip install ".[plot]"'
    return Fault("missing-extra", "plots need matplotlib, which is not installed", hint)


def no_sheets(ruleset: str) -> Fault:
    hint = "Say what is written down for a character, as in: sheet: {fields: {wounds: {type: 0..6, default: 0}}}"
    return Fault("bad-value", f"there is no sheet to print, since {ruleset} has no fields for one", hint)
