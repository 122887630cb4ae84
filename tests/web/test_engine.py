"""The site's own Python, in Chromium, gives what the command gives. It has 32-bit sizes, less stack, and no C YAML."""

import ast
import json
import re
import runpy
import subprocess
import sys
import zipfile
from random import Random

import pytest
import yaml

from dicewright.core.resources import bundled_rulesets
from probed_site import PROBE, call, engine_of, probing
from programs import Writer
from web_app import MOST_COMPRESSED_BYTES, ROOT, built_site, compressed_bytes

outcome = runpy.run_path(PROBE / "probe.py")["outcome"]
CASE_FILES = [*sorted(ROOT.glob("tests/language/*.yaml")), ROOT / "tests/tables/rows.yaml"]
# Each is imported only on a way that the page never takes.
DESKTOP_ONLY = {
    "_winapi": "Windows' files",
    "dicewright.host.workers": "more cores",
    "dicewright.views.plot.drawing": "--plot",
    "filelock": "a game on a disk",
    "lark": "an edited grammar",
    "lark.grammar": "an edited grammar",
    "platformdirs": "the cache on a disk",
}


@pytest.fixture(scope="module")
def page(browser, probed):
    with probing(browser, probed) as opened:
        yield opened


def differences(page, codes, files=None):
    pairs = ((code, call(page, "outcome", code=code, files=files or {})) for code in codes)
    return {code[:200]: there for code, there in pairs if there != {"result": outcome(None, code, files or {})}}


def failing(page, cases):
    ran = {name: call(page, "case", written=repr(case)) for name, case in cases.items()}
    return {name: each["error"] for name, each in ran.items() if "error" in each}


def test_the_site_is_small_enough(address):
    assert compressed_bytes(built_site()) < MOST_COMPRESSED_BYTES


def test_what_the_site_carries_has_its_notice(address):
    notices = (built_site() / "third-party-notices.txt").read_text(encoding="utf-8")
    libraries = re.findall(r"(?m)^(\S+)==", (ROOT / "web/requirements.txt").read_text())
    titles = re.findall(r"(?m)^(\S+) \S+\n===", notices.lower().replace("_", "-"))
    assert {"pyodide", "preact", "fflate", *map(str.lower, libraries)} <= set(titles)


def test_all_that_the_package_imports_is_there(page):
    names = zipfile.ZipFile(engine_of(built_site())[1]).namelist()
    shipped = [name.removesuffix(".pyc") for name in names if name.endswith(".pyc")]
    wanted = {name.removesuffix("/__init__").replace("/", ".") for name in shipped}
    for name in shipped:
        for node in ast.walk(ast.parse((ROOT / f"interpreter/{name}.py").read_bytes())):
            if isinstance(node, ast.Import):
                wanted.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                wanted.add(node.module)
    failures = call(page, "unimportable", names=sorted(wanted))["result"]
    assert failures.keys() == DESKTOP_ONLY.keys(), failures


@pytest.mark.parametrize("path", CASE_FILES, ids=lambda path: path.stem)
def test_the_language_s_cases(page, path):
    assert failing(page, yaml.safe_load(path.read_bytes())) == {}


def test_the_cases_of_cards(page):
    kit = runpy.run_path(ROOT / "tests/cards/test_cards.py")["KIT"]
    cases = yaml.safe_load((ROOT / "tests/cards/cards.yaml").read_bytes())
    given = {"alone": kit, "game": "{Ana: {}, Bo: {}}"}
    assert failing(page, {name: given | case for name, case in cases.items()}) == {}


def test_a_case_that_is_wrong_fails_there(page):
    cases = {"value": {"roll": "1 + 1", "value": 3}, "error": {"roll": "1", "error": "limit"}}
    assert failing(page, cases).keys() == cases.keys()


@pytest.mark.parametrize("name", bundled_rulesets())
def test_the_bundled_examples(page, name):
    faults = call(page, "examples", name=name)["result"]
    assert faults
    assert not any(faults.values()), faults


def test_a_seed_rolls_the_faces_of_the_command(page):
    expression, seed = "[4d6kh3, 10d10!, 3dF, d%, d5000000000, d100000000000000000000, draw(1..52, 5)]", 2**40 + 1
    command = [sys.executable, "-m", "dicewright", "roll", expression, "--seed", str(seed), "--json"]
    here = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    there = call(page, "outcome", code=f"dicewright.roll({expression!r}, seed={seed}).to_json()", files={})
    assert ast.literal_eval(there["result"]) | {"problems": []} == here


def test_generated_programs(page):
    scripts = [Writer(Random(seed)).script() for seed in range(30)]
    codes = [f"dicewright.roll({script!r}, seed=7, explain=True).to_json()" for script in scripts]
    codes += [f"dicewright.odds({script!r}).to_json()" for script in scripts]
    assert differences(page, codes) == {}


def test_numbers_beyond_32_bits(page):
    patterns = """d#; 3d#kh1; #d6; d(1..#); len(1..#); # in 1..#; (1..9)[#]; highest([1, 2], #); 4d6kh#; 4d6dl#; d4 * #
        power(2, #); power(1, #); draw(1..5, #); d6r<#; 2d{1, #}; d6! > #; [d2 for i in #..# + 1]; (d4 + #) % 7
        unique([#, 0, # - 1, 2 * #]); round(d3 / #); copies(record(a=#)); 2d6min(#); d(# - 1..#)"""
    numbers = (2**31 - 1, 2**32, 2**53 + 1)
    written = [each.strip().replace("#", str(number)) for each in re.split("[;\n]", patterns) for number in numbers]
    codes = [f"dicewright.roll({each!r}, seed=1).to_json()" for each in written]
    codes += [f"dicewright.odds({each!r}).to_json()" for each in written]
    assert differences(page, codes) == {}


def test_samples_plays_and_books(page):
    files = {"party.yaml": (ROOT / "examples/party-2d6.yaml").read_text(encoding="utf-8")}
    first, second, *_ = (name.replace(" ", "_") for name in yaml.safe_load(files["party.yaml"])["characters"])
    codes = [
        "dicewright.odds('4d6kh3 + d20!', samples=2000, seed=5).to_json()",
        f"w.open_game('party.yaml').odds('fight({first}, {second}).winner', samples=20, seed=5).to_json()",
        f"w.open_game('party.yaml').play('fight({first}, {second})', seed=5).to_json(), w.files['party.yaml']",
        "import_module('dicewright.views.terminal.screen').cells('é 骰子 🎲 👩‍🚀')",
        "import_module('dicewright.views.book.page').render(w.load('pbta'))",
    ]
    assert differences(page, codes, files) == {}


@pytest.mark.parametrize(
    "text",
    [
        "rules: {r: {reslt: 1, params: [x]}, s: 3}\ntabels: {}",
        "rules:\n  r:\n    result: [1\n  s: {result: 2}",
        "rules:\n\tr: {result: 1}",
        "tables: {t: {größe: 1, 🎲: *nowhere}}",
        'title: "a\\qb"',
        f"tables: {{t: {'[' * 70}{']' * 70}}}",
    ],
)
def test_a_faulty_file_has_the_same_problems(page, text):
    files = {"r.yaml": f"format: 1\n{text}\n"}
    assert isinstance(outcome(None, "w.load('r.yaml')", files), list)
    assert differences(page, ["w.load('r.yaml')"], files) == {}


def calls_inside_each_other(levels):
    """As many as may be, each of them `levels` deep in an expression."""
    rules = [f"  r{n}: {{result: '{'abs(' * levels}r{n + 1}(){')' * levels}'}}\n" for n in range(58)]
    return f"format: 1\nrules:\n{''.join(rules)}  r58: {{result: d2}}\n"


def test_each_sort_of_nesting_at_its_limit(page):
    more = "  f: {params: {n: 0..200}, result: 'if n == 0 then d2 else max(d2, f(n - 1))'}\n"
    files = {"r.yaml": f"{calls_inside_each_other(1)}{more}tables: {{t: {'[' * 56}1{']' * 56}}}\n"}
    deepest = [
        "(" * 99 + "d6" + ")" * 99,
        "abs(" * 97 + "d6" + ")" * 97,
        "record(a=" * 59 + "d2" + ")" * 59,
        "sum([" * 30 + "d2" + "".join(f" for i{n} in 1..1])" for n in range(30)),
        "r0()",
        "f(199)",
        "t",
    ]
    codes = [
        f"w.load('r.yaml').{verb}.to_json()"
        for each in deepest
        for verb in (f"roll({each!r}, seed=1)", f"odds({each!r})")
    ]
    assert all(isinstance(outcome(None, code, files), str) for code in codes)
    assert differences(page, codes, files) == {}


def test_nesting_that_overflows_the_browser_s_stack_is_refused(page):
    files = {"r.yaml": calls_inside_each_other(40)}
    (problem,) = call(page, "outcome", code="w.load('r.yaml').roll('r0()')", files=files)["error"]
    assert problem["message"] == "this is nested too deeply for the browser"
    assert differences(page, ["dicewright.odds('2d6').mean"]) == {}
