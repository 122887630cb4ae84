"""A small game in memory, to play, edit by hand and undo."""

import json

import pytest

from dicewright import DicewrightError, Workspace

RULES = """
format: 1
name: crew
ladders:
  rank:
    Poor: {range: 0 or below, level: 0}
    Good: {range: 1+, level: 1}
sheet:
  fields:
    wounds: {type: 0.., default: 0}
    coins: {type: number, default: 0}
    motto: {type: text, default: ""}
    stats: {type: 0..3, per: [Might, Wit], default: 0}
    gear: {type: list of text, default: []}
    marks: {type: list of int, default: [0, 0, 0]}
    friend: {type: character, default: none}
    allies: {type: list of character, default: []}
    debts: {type: list of debt, default: []}
    duel: {type: debt, default: none, hidden: true}
    last: {type: list of int, default: [], hidden: true}
    memo: {type: int, per: [a, b], default: 0, hidden: true}
  always:
    balance: who.stats.Might + who.stats.Wit <= 4
sheets:
  ship:
    fields:
      hull: {type: 0..6, default: 6}
      crew: {type: list of character, default: []}
  mount:
    extends: character
    fields:
      rider: character
templates:
  Orc: {wounds: 1}
  Elf: {stats: {Wit: 2}, gear: [bow], last: [1], coins: 1/3}
game:
  fields:
    round: {type: int, default: 0}
    clocks: {type: list of clock, default: []}
types:
  debt:
    fields:
      to: character
      size: {type: int, default: 1}
  clock:
    fields:
      name: text
      filled: {type: int, default: 0}
"""
HEAD = "format: 1\nruleset: crew.yaml\n"


class Table:
    def __init__(self, text, head=HEAD):
        self.head = head
        self.workspace = Workspace({"crew.yaml": RULES, "g.yaml": head + text})
        self.files = self.workspace.files

    @property
    def text(self):
        return self.files["g.yaml"].removeprefix(self.head)

    def play(self, expression):
        self.workspace.open_game("g.yaml").play(expression)
        return self

    def edit(self, old, new, file="g.yaml"):
        assert old in self.files[file], self.files[file]
        self.files[file] = self.files[file].replace(old, new)
        return self

    def mend(self, fix):
        lines = self.files["g.yaml"].splitlines(keepends=True)
        start = len("".join(lines[: fix.line - 1])) + fix.column - 1
        end = len("".join(lines[: fix.end_line - 1])) + fix.end_column - 1
        self.files["g.yaml"] = self.files["g.yaml"][:start] + fix.replacement + self.files["g.yaml"][end:]
        return self

    def undo(self):
        self.workspace.undo("g.yaml")
        return self

    def refusal(self):
        kept = dict(self.files)
        with pytest.raises(DicewrightError) as caught:
            self.undo()
        assert self.files == kept
        (problem,) = caught.value.problems
        assert problem.code == "cannot-undo"
        return problem

    def as_released(self):
        """The first release wrote no hunks."""
        lines = [json.loads(line) for line in self.files["g.yaml.history"].splitlines()]
        self.files["g.yaml.history"] = "".join(
            json.dumps({key: value for key, value in line.items() if key != "hunks"}) + "\n" for line in lines
        )
        return self


def sheets(text):
    return "characters:\n" + "".join(f"  {line}\n" for line in text.split("\n"))
