# A party for the 2003 edition. Copy this file and play on the copy:
#   dicewright play party-2d6.yaml "attempt(Ana, Stealth)"
# A field that is left out has its default. `dicewright show tsoy-2d6` lists them all.
format: 1
ruleset: tsoy-2d6

game:
  people:                 # the GM too; new_session() deals the tokens
    - {name: Gwen, gifts: 3}
    - {name: Ivy, gifts: 3}
    - {name: Raj, gifts: 3}

characters:
  Ana:                    # a courier who owes the innkeeper
    player: Ivy
    pools: {Vigor: 3, Grace: 4, Force: 2, Wits: 2, Grit: 2, Charm: 2}
    skills: {Melee: 4, React: 3, Stealth: 3, Athletics: 2, Stay Up: 1, Sway: 1}
    ratings: {Melee: A, React: A, Stealth: A, Athletics: B, Sway: B}
    secrets: [Light Step]
    keys: [Vow]
    weapon: short sword
    armor: leather

  Bram:                   # a caravan guard
    player: Raj
    pools: {Vigor: 4, Grace: 2, Force: 3, Wits: 1, Grit: 3, Charm: 2}
    skills: {Melee: 4, React: 2, Stay Up: 3, Bash and Hold: 3, Awareness: 1, Battle: 1}
    ratings: {Melee: A, Stay Up: A, Bash and Hold: A, Battle: B, React: B}
    secrets: [Fury]
    keys: [Revenge]
    weapon: mace
    armor: leather

  Thistle:                # a pixie; with no player, she is the GM's
    size: 1/8
    pools: {Vigor: 1, Grace: 4, Force: 3, Wits: 2, Grit: 1, Charm: 3}
    skills: {Aim: 3, React: 4, Apportation: 3, Awareness: 2}
    secrets: [Living Morph]
    weapon: blowgun

templates:                # nameless foes, for create(Bandit, count=3); the text gives no such numbers, so these are ours
  Bandit:
    pools: {Vigor: 2, Grace: 1}
    skills: {Melee: 3, React: 1}
    weapon: small club
  Archer:
    pools: {Vigor: 1, Grace: 2}
    skills: {Aim: 3, React: 2}
    weapon: bow
