format: 1
ruleset: tsoy-fudge
characters:
  Ana: {player: Ivy, pools: {Vigor: 3}, abilities: {Melee: 2}, secrets: [Mighty Blow], weapon: sword, spent: {Vigor: 1}, intent: escape, last_check: {total: 2, level: 2, name: Good, success: true, dice: [-1, 0, 1]}, open_check: {skill: Melee, secrets: [Mighty Blow], pool_dice: 0}}
  Voss: {pools: {Vigor: 2}, abilities: {Melee: 2}, intent: arrest her, last_check: {total: 2, level: 2, name: Good, success: true, dice: [0, 0, 0]}, open_check: {skill: Melee, secrets: [], pool_dice: 0}}
  Bram: {}
  Cole: {}
game:
  conflict:
    - Ana
    - Voss
  volley: opposed
