import json
import re

import jsonschema
import pytest
import yaml

import dicewright


@pytest.mark.parametrize("flag", ["--extends", "--game"])
@pytest.mark.parametrize("base", ["kinder.yaml", *dicewright.bundled()])
def test_it_is_sound_with_every_line_in_use(run, folder, flag, base):
    assert run(f"new mine.yaml {flag} {base}").status == 0
    file = folder / "mine.yaml"
    file.write_text(re.sub(r"(?m)^# (?!yaml-)", "", file.read_text(encoding="utf-8")), encoding="utf-8")
    if flag == "--game":
        assert list(dicewright.open_game(file).characters) == ["Ana", "Bo"]
    else:
        assert dicewright.load(file).roll("lucky_roll()", dice=[1, 4, 6]).value == 10


@pytest.mark.parametrize("flags", ["", "--extends torch.yaml", "--game torch"])
@pytest.mark.parametrize("name", ["mine.yaml", "far/away/no: 08 #1.yaml", "true.yml"])
def test_it_validates_and_its_schema_is_beside_it(run, folder, flags, name):
    file, schema = (folder / path for path in run(f"new --json {flags}", name).json["files"])
    assert run("validate --strict", name).status == 0
    text = file.read_text(encoding="utf-8")
    assert schema == file.parent / re.match(r"# yaml-language-server: \$schema=(.+)", text)[1]
    jsonschema.validate(yaml.safe_load(text), json.loads(schema.read_text(encoding="utf-8")))
    assert (
        json.loads(schema.read_text(encoding="utf-8")) == run("schema", "game" if "game" in flags else "ruleset").json
    )


def test_the_commands_in_a_new_ruleset_work(run, folder):
    (folder / "party.yaml").unlink()
    run("new mine")
    lines = re.findall(r"dicewright (.*)", (folder / "mine.yaml").read_text(encoding="utf-8"))
    assert [run(line).status for line in lines] == [0] * 5


def test_nothing_is_overwritten(run, folder):
    before = (folder / "torch.yaml").read_bytes()
    assert run("new torch.yaml --json").json["problems"][0]["code"] == "file-exists"
    assert (folder / "torch.yaml").read_bytes() == before
    (schema := folder / "dicewright-ruleset.schema.json").write_text("mine")
    assert run("new other.yaml --json").json == {"files": ["other.yaml"]}
    assert schema.read_text() == "mine"


@pytest.mark.parametrize(
    "line", ["new a.yaml --extends nowhere", "new a.yaml --game gap.yaml", "new torch.yaml/a", "new ."]
)
def test_a_refusal_leaves_no_file(run, folder, line):
    before = set(folder.iterdir())
    assert run(line, "--json").json["problems"][0]["code"] != "internal"
    assert set(folder.iterdir()) == before


@pytest.mark.parametrize(
    ("sheet", "characters"),
    [
        ("fields: {age: 16..99}", ["Ana", "Bo"]),
        ("fields: {age: {type: 0.., default: 0}}, always: {grown: who.age > 15}", []),
    ],
)
def test_a_game_is_sound_though_defaults_make_no_character(run, folder, sheet, characters):
    (folder / "strict.yaml").write_text(f"format: 1\nname: strict\nsheet: {{{sheet}}}\n")
    run("new mine.yaml --game strict.yaml")
    assert list(run("show mine.yaml --json").json["characters"]) == characters


@pytest.mark.parametrize(("name", "title"), [("star-crossed_RPG", "Star crossed RPG"), ("1984", "1984"), ("_", "_")])
def test_a_new_game_is_titled_by_its_name(run, name, title):
    assert run(f"new {name}.yaml").status == 0
    assert run(f"show {name}.yaml --json").json["title"] == title
