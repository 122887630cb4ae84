# A party for the 2005 edition. Copy this file and play on the copy:
#   dicewright play party-fudge.yaml "attempt(Ana, Stealth)"
# A field that is left out has its default. `dicewright show tsoy-fudge` lists them all.
format: 1
ruleset: tsoy-fudge

game:
  people:                 # the Story Guide too; new_session() deals the gift dice
    - {name: Gwen, gifts: 3}
    - {name: Ivy, gifts: 3}
    - {name: Raj, gifts: 3}

characters:
  Ana:                    # a courier. Her five advances: Melee to Adept, Aim, a point of Instinct, a second Key
    player: Ivy
    pools: {Vigor: 3, Instinct: 6, Reason: 3}
    abilities:
      Endure: Unskilled
      React: Adept
      Resist: Competent
      Stealth: Adept
      Melee: Adept
      Sway: Competent
      Athletics: Competent
      Aim: Competent
    secrets: [Light Step]
    keys: [Vow, Curiosity]
    weapon: sword

  Bram:                   # a caravan guard, with two of his five advances still in hand
    player: Raj
    pools: {Vigor: 5, Instinct: 3, Reason: 4}
    abilities: {Endure: 2, React: 1, Melee: 2, Bash and Hold: 1, Awareness: 1, First Aid: 1, Battle: 1}
    secrets: [Mighty Blow, Healing Hands]
    keys: [Guardian]
    advances: 2
    weapon: sword
    armor: leather

  Captain Voss:           # with no player, he is the Story Guide's
    pools: {Vigor: 4, Instinct: 4, Reason: 5}
    abilities: {Endure: 1, React: 1, Resist: 2, Melee: 2, Awareness: 2, Orate: 3}
    secrets: [Cutting Word]
    weapon: sword

templates:                # create(Pirate, count=3) brings three aboard
  Pirate:
    pools: {Vigor: 1}
    abilities: {Melee: Competent, React: Competent}
    weapon: sword
