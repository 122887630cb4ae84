from dicewright.editing.outline import outline
from dicewright.editing.project import Project
from marked_files import MAIN, text_at

RULESET = """format: 1
chapters:
  Checks:
    doc: Two dice.
    ladders:
      luck: {doc: How it goes., Bad: 2-6, Good: 7+}
    rules:
      check:
        params: {skill: int, bonus: int}
        result: luck(2d6 + skill + bonus)

      # The next one
      easy: {result: 1}
  People:
    sheet:
      fields:
        harm: {type: 0..3, default: 0}
      always:
        alive: who.harm < 3
actions:
  rest:
triggers:
  heal: {after: rest, do: []}
"""


def lines(items, depth=0):
    for item in items:
        yield f"{'  ' * depth}{item.name} <{item.sort}> {item.detail}".rstrip()
        yield from lines(item.children, depth + 1)


def assert_nested(items, start, end):
    for item in items:
        assert item.name and start <= item.extent.start <= item.name_extent.start
        assert item.name_extent.end <= item.extent.end <= end
        assert_nested(item.children, item.extent.start, item.extent.end)


def test_chapters_hold_sections_and_those_hold_definitions():
    project = Project({MAIN: RULESET})
    items = outline(project, MAIN)
    assert list(lines(items)) == [
        "Checks <chapter>",
        "  ladders <section>",
        "    luck <ladder> 2 rungs",
        "  rules <section>",
        "    check <rule> (skill, bonus)",
        "    easy <rule> ()",
        "People <chapter>",
        "  sheet <section>",
        "    harm <field> 0..3 = 0",
        "    alive <constraint>",
        "actions <section>",
        "  rest <action> ()",
        "triggers <section>",
        "  heal <trigger> after rest",
    ]
    check = items[0].children[1].children[0]
    assert text_at(project, check.name_extent) == "check"
    assert text_at(project, check.extent).endswith("result: luck(2d6 + skill + bonus)")


def test_a_game_has_its_sheets():
    game = "format: 1\nruleset: gone.yaml\ncharacters:\n  Ida: {harm: 1}\n  Joss:\nsheets:\n  ship:\n    Gull:\n"
    found = list(lines(outline(Project({MAIN: game}), MAIN)))
    assert found == ["characters <section>", "  Ida <sheet>", "  Joss <sheet>", "ship <section>", "  Gull <sheet>"]


def test_a_half_typed_line_loses_no_other_definition():
    project = Project({MAIN: RULESET.replace("{skill: int, bonus: int}", "{skill: int, bon")})
    names = [line.split()[0] for line in lines(outline(project, MAIN))]
    assert {"luck", "check", "easy", "harm", "heal"} <= set(names)


def test_extents_nest_in_every_start_of_a_file_and_with_aliases():
    aliased = "format: 1\nrules: &all\n  a: &a {result: 1}\n  b: *a\n  '': *a\nactions: *all\n"
    for text in (aliased, *(RULESET[:end] for end in range(20, len(RULESET), 7))):
        assert_nested(outline(Project({MAIN: text}), MAIN), 0, len(text))


def test_a_file_that_is_not_ours_has_none():
    assert outline(Project({MAIN: "rules:\n  a: 1\n"}), MAIN) == []
