# House rules as the first release of tsoy-fudge took them. Each has a roll, and the value worked out from the rules.
one parameter of an action:
  changes: {actions: {attempt: {params: {bonus: {default: 1}}}}}
  roll: "[attempt(Ana, Aim).total, contest(Ana, Aim, Bo).level]"
  dice: [-1, 1, 1, 1,  1, 0, 0,  0, 0, 0]
  expect: [3, 1]
one parameter of the other side:
  changes: {rules: {opposed: {params: {their_penalty: {default: 1}}}}}
  roll: opposed(2, 2).margin
  dice: [0, 0, 0,  -1, 0, 0, 1]
  expect: 1
a parameter's bare type:
  changes: {actions: {attempt: {params: {difficulty: {type: 0..4, default: 0}}}}}
  roll: attempt(Ana, Aim, 0, 0, 0, 3).total
  dice: [1, 1, 1, 0, 0, 0]
  expect: 0
a new parameter comes last:
  changes:
    actions: {contest: {params: {lucky: {type: bool, default: false}}}}
    triggers: {luck: {before: contest, when: lucky, do: their_penalty += 1}}
  roll: contest(Ana, Aim, Bo, Aim, 0, 0, 0, 0, [], 0, 0, 0, [], false, true).their_level
  dice: [0, 0, 0,  1, 1, 0, 0]
  expect: 1
a new parameter with the name of a group:
  changes:
    actions: {attempt: {params: {effort: {type: 0..2, default: 0}}}}
    triggers: {strain: {before: attempt, do: bonus += effort}}
  roll: "[attempt(Ana, Aim, effort=1).total, contest(Ana, Aim, Bo, bonus=1).level]"
  dice: [-1, 1, 1, 1,  -1, 1, 1, 0,  0, 0, 0]
  expect: [3, 2]
tables with the names of groups:
  changes:
    tables: {effort: {most: 1}, resistance: {most: 2}, modifiers: {most: 3}, their: {most: 4}}
    triggers: {paid: {after: contest, do: who.xp += effort.most + resistance.most + modifiers.most + their.most}}
  roll: contest(Ana, Aim, Bo); Ana.xp
  expect: 10
a let entry:
  changes: {rules: {damage: {let: {stopped: "armors[armor].rating"}}, compare: {let: {margin: total - their_total}}}}
  roll: "[damage(3, fists, plate, Orate), compare(-1, -3).margin]"
  expect: [0, 2]
a field of a result:
  changes: {rules: {reading: {result: {success: rung.level >= 2}}}}
  roll: check(1).success
  dice: [0, 0, 0]
  expect: false
a cell and a rung:
  changes: {tables: {weapons: {sword: {rating: 3}}}, ladders: {severity: {Light: 2 or below, Serious: 3-5}}}
  roll: hurt(Ana, 3); [damage(1, sword), harm_dice(Ana, Melee)]
  expect: [4, 1]
a word in two tables:
  changes:
    tables:
      weapons: {shield: {rating: 1}, Stealth: {rating: 2}}
      armors: {shield: {rating: 3}}
      secrets: {shield: {abilities: [Aim], bonus: 1}}
  characters: {Ana: {secrets: [shield]}}
  roll: "[damage(4, shield, shield), damage(1, Stealth), attempt(Ana, Aim).total]"
  dice: [-1, 1, 1, 1]
  expect: [2, 3, 3]
a trigger by its name:
  changes: {triggers: {refresh_vigor: {when: socializing in did}}}
  characters: {Ana: {pools: {Vigor: 2}, spent: {Vigor: 2}}, Bo: {}}
  roll: scene(Ana, [socializing], Bo); Ana.spent.Vigor
  expect: 0
an action's steps:
  changes: {actions: {attempt: {do: ["who.last_check = check(who.abilities[skill] + spend, bonus, penalty + difficulty)"]}}}
  roll: contest(Ana, Aim, Bo, spend=2, their_spend=1).margin
  dice: [0, 0, 0,  0, 0, 0]
  expect: 1
an action written afresh:
  changes:
    remove: [actions.attempt]
    actions:
      attempt:
        params: {who: character, skill: abilities, spend: extra_dice, bonus: extra_dice, penalty: extra_dice, difficulty: guide_dice, using: secret_list}
        do: ["who.last_check = check(spend + difficulty, bonus, penalty)"]
        result: who.last_check
  roll: contest(Ana, Aim, Bo, spend=2, difficulty=1, their_spend=1).margin
  dice: [0, 0, 0,  0, 0, 0]
  expect: 2
an action written afresh, with other names:
  changes:
    remove: [actions.attempt]
    actions:
      attempt:
        params: {who: character, skill: abilities, points: extra_dice, bonus: extra_dice, penalty: extra_dice, odds: guide_dice, using: secret_list}
        do: ["who.last_check = check(points + odds, bonus, penalty)"]
        result: who.last_check
  roll: contest(Ana, Aim, Bo, spend=2, difficulty=1, their_spend=1).margin
  dice: [0, 0, 0,  0, 0, 0]
  expect: 2
a pool removed:
  changes:
    remove: [tables.pools.Instinct, triggers.refresh_instinct, tables.secrets.Silver Tongue, tables.secrets.Steady Hand]
    tables:
      abilities: {React: {pool: Vigor}, Aim: {pool: Vigor}, Stealth: {pool: Vigor}, Awareness: {pool: Reason}, Sway: {pool: Reason}, Deceit: {pool: Reason}, Savoir-Faire: {pool: Reason}, Animal Ken: {pool: Reason}}
  characters: {Ana: {pools: {Vigor: 2}}}
  roll: attempt(Ana, Aim, spend=1); Ana.spent
  expect: {Vigor: 1, Reason: 0}
a rung removed:
  changes: {remove: [ladders.success.Marginal], ladders: {success: {Failure: 1 or below}}}
  roll: check(1).name
  dice: [0, 0, 0]
  expect: Failure
Secrets written afresh, with the released columns:
  changes:
    remove: [tables.secrets, triggers.second_wind]
    tables:
      secrets:
        Knack: {abilities: [Aim], cost: {Vigor: 0, Instinct: 0, Reason: 0}, scalable: false, bonus: 1, harm: 0, lifts_limit: false}
  characters: {Ana: {secrets: [Knack]}}
  roll: attempt(Ana, Aim).total
  dice: [-1, 1, 1, 1]
  expect: 3
rules of its own with later names:
  changes: {rules: {training_cost: {params: {days: int}, result: 2 * days}, limit_lifted: {result: 7}}}
  characters: {Ana: {pools: {Vigor: 2}, secrets: [Deep Reserves]}}
  roll: attempt(Ana, Endure, spend=2); [training_cost(2), limit_lifted(), Ana.spent.Vigor]
  expect: [4, 7, 2]
