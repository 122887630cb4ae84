import re
from pathlib import Path

from dicewright.checking.calls import special_forms
from dicewright.editing.function_help import BUILTINS, builtin_help
from dicewright.language.functions import FUNCTIONS

MANUAL = Path(__file__).parents[2] / "docs" / "language.md"


def test_every_function_and_special_form_has_help():
    assert set(BUILTINS) == {*FUNCTIONS, *special_forms()}
    assert all(each.doc.endswith(".") for each in BUILTINS.values())
    assert builtin_help("steer") is None


def test_each_is_called_as_in_its_fullest_form_in_the_manual():
    section = MANUAL.read_text(encoding="utf-8").partition("\n## Functions")[2].partition("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", section, re.M))
    forms = sorted(re.findall(r"`((\w+)\(.*?\))`", first_cells), key=lambda form: len(form[0]))
    assert {name: form for form, name in forms} == {name: each.label for name, each in BUILTINS.items()}


def test_parameters_have_the_names_that_calls_give_them():
    for name, function in FUNCTIONS.items():
        if "several" not in function.params.values() and name not in special_forms():
            written = BUILTINS[name].parameters
            assert [each.partition("=")[0] for each in written] == list(function.params), name
            assert sum("=" not in each for each in written) == function.required, name
