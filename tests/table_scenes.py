"""A small game with a choice in it, for the Table's tests."""

DUEL = """\
format: 1
sheet:
  fields:
    wounds: {type: 0.., default: 0}
    grit: {type: 0..9, default: 3}
    turns: {type: int, default: 0, hidden: true}
    rival: {type: character, default: none}
  always:
    wounds stay within grit: who.wounds <= who.grit * 4
sheets:
  mount:
    fields: {rider: character}
templates:
  Goblin: {grit: 2}
actions:
  strike:
    doc: Two dice wound, and may be traded for a sure 1.
    params: {who: character, target: character, bonus: {type: 0..2, default: 0}}
    do:
      - harm = 2d4 + bonus
      - if: choose([true, false], ask="Keep it?")
        then: target.wounds += harm
        else: target.wounds += 1
      - who.turns += 1
      - say: "{who} strikes {target}."
  tidy: {helper: true, params: {who: character}, do: who.turns = 0}
"""
PAIR = "# Our game\nformat: 1\nruleset: duel.yaml  # ours\ncharacters:\n  Ana: {grit: 4}  # Ivy's\n  Old Tom:\n"
