format: 1
ruleset: tsoy-2d6
characters:
  Ana:
    pools: {Vigor: 3, Grace: 4, Grit: 2}
    skills: {Melee: 4, React: 3, Stay Up: 1}
    secrets: [Light Step]
    weapon: short sword
    armor: leather
  Bram:
    pools: {Vigor: 4, Grace: 2, Grit: 3}
    skills: {Melee: 4, React: 2, Stay Up: 3}
    secrets: [Fury]
    weapon: mace
    armor: leather
  Cole:
    pools: {Vigor: 2, Grace: 4, Grit: 2}
    skills: {Aim: 4, React: 3, Stay Up: 2}
    weapon: bow
    armor: cloth
  Goblin1: {pools: {Vigor: 2, Grace: 2}, skills: {Melee: 2, React: 2}, weapon: dagger}
  Goblin2: {pools: {Vigor: 2, Grace: 2}, skills: {Melee: 2, React: 2}, weapon: dagger}
  Goblin3: {pools: {Vigor: 2, Grace: 2}, skills: {Melee: 2, React: 2}, weapon: dagger}
  Goblin4: {pools: {Vigor: 2, Grace: 2}, skills: {Melee: 2, React: 2}, weapon: dagger}
  Goblin5: {pools: {Vigor: 2, Grace: 2}, skills: {Melee: 2, React: 2}, weapon: dagger}
  Goblin6: {pools: {Vigor: 2, Grace: 2}, skills: {Melee: 2, React: 2}, weapon: dagger}
