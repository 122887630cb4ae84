"""Lines as people type them at a prompt, and their completions."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dicewright
from dicewright.api.completions import completions
from dicewright.api.typed_lines import only_looks_up, read_line, read_question

RULES = """
format: 1
options: {grit: {type: 0..2, default: 1}}
types: {skills: [Melee, Stay Up, Bash and Hold], moods: [rest, calm, battle]}
tables: {weapons: {knife: {harm: 1}, long spear: {harm: 3}, short sword: {harm: 2}, long sword: {harm: 2}}}
ladders: {outcome: {Miss: 6 or below, Hit: 7+}}
rules:
  check: {params: {skill: int, bonus: {type: int, default: 0}}, result: 2d6 + skill + bonus}
sheet:
  fields:
    wounds: {type: 0.., default: 0}
    weapon: {type: weapons, default: knife}
    skills: {type: 0..9, per: skills, default: 0}
sheets:
  ship: {fields: {hull: {type: 0..6, default: 6}}}
templates: {Goblin: {wounds: 1}, Cave Troll: {}}
game:
  fields: {round: {type: int, default: 0}}
actions:
  attack:
    params:
      who: character
      target: character
      weapon: {type: weapons, default: knife}
      spend: {type: int, default: 0}
      push: {type: bool, default: false}
      using: {type: list of skills, default: []}
  hurt: {params: {who: character, amount: int, again: {type: int, default: 0}}}
  attempt: {params: {who: character, skill: skills}}
  battle: {params: {us: list of character, them: list of character, rounds: {type: int, default: 9}}}
  tick: {params: {clock: text, by: {type: int, default: 1}}}
  tell: {params: {who: character, what: text}}
  rest: {params: {who: {type: character, default: none}}}
  ram: {params: {target: ship}}
  new_round: {do: [game.round += 1]}
"""
NAMES = ["Ana", "Bosun Tull", "Goblin 1", "Goblin 3", "Orc 1", "O'Brien", "Calm Ida", "Ana Lee"]
PARTY = "format: 1\nruleset: rules.yaml\ncharacters:\n" + "".join(f"  {name}:\n" for name in NAMES)
PARTY += "sheets: {ship: {Black Gull: {}, Pride of Ida: {}}}\n"


@pytest.fixture(scope="module")
def game():
    return dicewright.Workspace({"rules.yaml": RULES, "party.yaml": PARTY}).open_game("party.yaml")


@pytest.mark.parametrize(
    ("line", "expression"),
    [
        ("attack Ana Bosun Tull spend=1", "attack(Ana, Bosun_Tull, spend=1)"),
        ("Attack ana tull spear", "attack(Ana, Bosun_Tull, long_spear)"),
        ("attack Ana Lee Ana", "attack(Ana_Lee, Ana)"),
        ("attack Ana, Lee", "attack(Ana, Ana_Lee)"),
        ("attack Ana Goblin 3 weapon = short sword push", "attack(Ana, Goblin_3, weapon=short_sword, push=true)"),
        ("attack O'Brien 'Ana Lee'", "attack(\"O'Brien\", 'Ana Lee')"),
        ("attack Ana Orc using=Melee, Stay Up spend=2", "attack(Ana, Orc_1, using=[Melee, Stay_Up], spend=2)"),
        ("attack Ana calm", "attack(Ana, Calm_Ida)"),
        ("attempt Ana Bash and Hold", "attempt(Ana, Bash_and_Hold)"),
        ("hurt Goblin 1 2", "hurt(Goblin_1, 2)"),
        ("hurt Orc 2 3", "hurt(Orc_2, 3)"),
        ("hurt Orc, 2", "hurt(Orc_1, 2)"),
        ("hurt Tull 1d6 + Tull.wounds -1", "hurt(Bosun_Tull, 1d6 + Bosun_Tull.wounds, -1)"),
        ("hurt characters[0] max(1, grit)", "hurt(characters[0], max(1, grit))"),
        ("battle [Ana Bosun Tull] [Goblin 1, Goblin 3]", "battle([Ana, Bosun_Tull], [Goblin_1, Goblin_3])"),
        ("battle Ana,Tull Goblin 1 Orc", "battle([Ana, Bosun_Tull], [Goblin_1, Orc_1])"),
        ("battle [Ana] [c for c in characters if c != Ana]", "battle([Ana], [c for c in characters if c != Ana])"),
        ("battle Ana characters", "battle([Ana], characters)"),
        ("tick The Alarm 2", "tick('The Alarm', 2)"),
        ("tell Ana it's 5 to 12", 'tell(Ana, "it\'s 5 to 12")'),
        ('tell Ana "a; b, [c" # why', 'tell(Ana, "a; b, [c") # why'),
        ("ram Ida", "ram(Pride_of_Ida)"),
        ("hurt Ida 1", "hurt(Calm_Ida, 1)"),
        ("create Goblin count=2 weapon=spear", "create(Goblin, count=2, weapon=long_spear)"),
        ("create Troll name=Big Bert", "create(Cave_Troll, name='Big Bert')"),
        ("create ship", "create(ship)"),
        ("remove Orc", "remove(Orc_1)"),
        ("remove Goblin 1 Goblin 3, Gull", "remove([Goblin_1, Goblin_3, Black_Gull])"),
        ("hurt Cave Troll 2 3", "hurt(Cave_Troll_2, 3)"),
        ("battle [Ana] [Tull]", "battle([Ana], [Bosun_Tull])"),
        ("battle [Ana] Tull Orc, 3", "battle([Ana], [Bosun_Tull, Orc_1], 3)"),
        ("battle Ana, Tull", "battle([Ana], [Bosun_Tull])"),
        ("Bosun Tull.notes = Owes the cook, and Ana's mad", 'Bosun_Tull.notes = "Owes the cook, and Ana\'s mad"'),
        ("new_rond", "new_rond()"),
        ("new round", "new_round()"),
        ("rest Ana", "rest(Ana)"),
        ("check -1", "check(-1)"),
        ("check (1 + 2) 3", "check((1 + 2), 3)"),
        ("outcome 2d6", "outcome(2d6)"),
        ("Tull = check 2; hurt Ana Tull", "Tull = check(2); hurt(Ana, Tull)"),
        ("attack(Tull, Goblin 3)", "attack(Bosun_Tull, Goblin_3)"),
        ("Goblin 3.skills.Stay Up += 1", "Goblin_3.skills.Stay_Up += 1"),
        ("atack Ana Bosun Tull", "atack(Ana, Bosun_Tull)"),
    ],
)
def test_a_line_stands_for_an_expression(game, line, expression):
    assert read_line(game, line) == expression


@pytest.mark.parametrize(
    "line",
    [
        "rest",
        "calm",
        "grit -1",
        "check (1)",
        "check(1) + 2",
        "check = 3; check -1",
        "max = 2; max",
        "Tull = 3; Tull",
        "[Tull for Tull in 1..3]",
        "'Tull'",
        "Ana in characters",
        "not true",
        "d6 -1",
        "record(Tull=1).Tull",
    ],
)
def test_an_expression_keeps_its_meaning(game, line):
    game.compile(line)
    assert read_line(game, line) == line


def test_a_name_with_a_value_is_not_a_call_or_a_part_of_a_name(game):
    assert [read_line(game, line, ["check", "Tull"]) for line in ("check -1", "Tull")] == ["check -1", "Tull"]


def test_a_question_keeps_its_label(game):
    assert read_question(game, "With a spear: check 2") == "With a spear: check(2)"


@pytest.mark.parametrize(
    ("line", "message", "mended"),
    [
        ("attack Ana Goblin", '"Goblin" could be Goblin 1 or Goblin 3', "attack(Ana, Goblin_1)"),
        ("Ida.wounds", '"Ida" could be Calm Ida or Pride of Ida', "Calm_Ida.wounds"),
        ("attack Ana Ana long", '"long" could be long spear or long sword', "attack(Ana, Ana, long_spear)"),
    ],
)
def test_an_ambiguous_name_lists_what_it_could_be(game, line, message, mended):
    with pytest.raises(dicewright.DicewrightError) as caught:
        read_line(game, line)
    (problem,) = caught.value.problems
    fix = problem.fixes[0]
    assert problem.message == message
    assert read_line(game, line[: fix.column - 1] + fix.replacement + line[fix.end_column - 1 :]) == mended


@pytest.mark.parametrize("line", ["battle Ana Tull Orc", "battle Ana Tull, Orc Lee", "battle Ana, Tull Orc, Lee"])
def test_sides_are_never_guessed(game, line):
    with pytest.raises(dicewright.DicewrightError, match="unclear where one list ends"):
        read_line(game, line)


@pytest.mark.parametrize(
    ("expression", "looks_up"),
    [("Ana.wounds + 1", True), ("outcome(7)", True), ("2d6", False), ("rest(Ana)", False), ("Ana.wounds = 0", False)],
)
def test_what_only_looks_up(game, expression, looks_up):
    assert only_looks_up(game, expression) == looks_up


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("att", ["attack", "attempt"]),
        ("attack Bo", ["attack Bosun_Tull"]),
        ("attack Ana Tu", ["attack Ana Bosun_Tull"]),
        ("attack Ana Bosun T", ["attack Ana Bosun_Tull"]),
        ("attack Ana Goblin ", ["attack Ana Goblin_1", "attack Ana Goblin_3"]),
        ("attempt Tull ", ["attempt Tull Melee", "attempt Tull Stay_Up", "attempt Tull Bash_and_Hold"]),
        ("attempt(Tull, B", ["attempt(Tull, Bash_and_Hold"]),
        ("attack Ana Tull s", ["attack Ana Tull short_sword", "attack Ana Tull spend="]),
        ("attack Ana Tull spend=1 ", [f"attack Ana Tull spend=1 {name}=" for name in ("weapon", "push", "using")]),
        ("attack Ana Tull push=", ["attack Ana Tull push=true", "attack Ana Tull push=false"]),
        ("attack Ana Tull using=[Melee, S", ["attack Ana Tull using=[Melee, Stay_Up"]),
        ("battle [Ana, Or", ["battle [Ana, Orc_1"]),
        ("new_round; hurt Or", ["new_round; hurt Orc_1"]),
        ("hurt Ana gr", ["hurt Ana grit"]),
        ("Tull.w", ["Tull.wounds", "Tull.weapon"]),
        ("Ana.skills.S", ["Ana.skills.Stay_Up"]),
        ("Ana.weapon = k", ["Ana.weapon = knife"]),
        ("ram ", ["ram Black_Gull", "ram Pride_of_Ida"]),
        ("Gull.h", ["Gull.hull"]),
        ("create Ca", ["create Cave_Troll", "create Calm_Ida"]),
        ("create Goblin co", ["create Goblin count="]),
        ("game.", ["game.round"]),
        ("weapons[long_sp", ["weapons[long_spear"]),
        ("nobody.", []),
    ],
)
def test_completions(game, line, lines):
    assert [line[: each.start] + each.text for each in completions(game, line)] == lines


PARTS = ["attack", "battle", "tick", "check", "rest", "Ana", "Tull", "Goblin", "1", "spend", "using", "x", "and", " "]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PARTS, *"   =,;.[]()'\"#+-"]), max_size=10).map("".join))
def test_any_line_is_read_or_refused_and_one_that_compiles_is_kept(game, line):
    assert all(0 <= each.start <= len(line) for each in completions(game, line))
    try:
        game.compile(line)
    except dicewright.DicewrightError:
        try:
            read_line(game, line)
        except dicewright.DicewrightError as error:
            assert "could be" in str(error) or "unclear" in str(error)
    else:
        assert read_line(game, line) == line
