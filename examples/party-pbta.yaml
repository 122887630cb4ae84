format: 1
ruleset: pbta
title: Under the salt mine

characters:
  Hild:
    stats: {STR: 2, DEX: 1, CON: 1, INT: -1}
    full_hp: 25
    armor_rating: 2
    damage_roll: 1d10
    bonded_with: [Pike]
  Pike:
    stats: {STR: -1, DEX: 2, INT: 1, CHA: 1}
    full_hp: 18
    armor_rating: 1
    damage_roll: 1d8
    bonded_with: [Hild, Hild]
