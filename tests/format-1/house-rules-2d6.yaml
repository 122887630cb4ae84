# House rules as they were written for the first release of tsoy-2d6. Each `value` is worked out by hand.
# Ana has Melee 4, a mace and Fury. Bo has React 2 and leather.
one parameter of a check:
  rules: {rules: {check: {params: {bonus: {default: 1}}}}}
  roll: "[check(0).total, opposed(0, 0).margin]"
  dice: [1, 2, 3,  1, 2,  1, 1]
  value: [5, 1]
one parameter of one side:
  rules: {rules: {opposed: {params: {their_penalty: {default: 1}}}}}
  roll: opposed(0, 0).margin
  dice: [3, 3,  1, 2, 6]
  value: 3
one parameter of an attack:
  rules: {actions: {attack: {params: {difficulty: {default: major}}}}}
  roll: attack(Ana, Bo).damage
  dice: [4, 4, 6,  1, 1,  6, 6]
  value: 4
a parameter's type:
  rules: {rules: {damage: {params: {weapon: {type: [fists, mace]}}}}, actions: {strike: {params: {weapon: [fists, mace]}}}}
  roll: damage(1, mace, leather)
  value: 3
a parameter that takes any text:
  rules: {rules: {damage: {params: {weapon: {type: text}}}}}
  roll: damage(1, mace, leather)
  value: 3
a new parameter:
  rules:
    actions: {attempt: {params: {effort: {type: int, default: 1}}}}
    triggers: {harder: {before: attempt, do: bonus += effort}}
  roll: attempt(Ana, Melee).total
  dice: [1, 2, 3]
  value: 9
each let:
  rules:
    rules:
      reading: {let: {total: skill + sum(dice) + 1}}
      compare: {let: {margin: total - their_total + 1}}
      chain: {let: {lead: "check(first, 1)"}}
      through_armor: {let: {rating: "armors[armor].rating + 1"}}
      doubles: {let: {ratio: "2", side: "-1"}}
      size_dice: {let: {edge: larger_by - 1}}
      can_pay: {let: {pool: Wits}}
      secret_dice: {let: {active: who.secrets}}
  roll: >-
    [opposed(0, 0).margin, chain(0, 0).total, damage(1, mace, leather), size_dice(1, 1, larger).penalty,
    secret_dice(Ana, Melee)]
  dice: [1, 1,  1, 1,  1, 1, 1,  2, 2]
  value: [1, 5, 2, 2, 2]
cells:
  rules: {tables: {protects_against: {soft: sharp}, weapons: {mace: {rating: 4}}, skills: {Melee: {pool: Grit}}}}
  roll: attempt(Ana, Melee, 1); [damage(1, mace, leather), damage(1, dagger, leather), Ana.spent.Grit]
  dice: [1, 1, 1]
  value: [5, 1, 1]
a row in two tables:
  rules:
    tables:
      weapons: {shield: {rating: 1}, Fury: {rating: 2}}
      armors: {shield: {rating: 2, kind: soft}}
      loot: {mace: {rating: 9, skill: Aim}, leather: {rating: 9, skill: Aim}}
  roll: blow = attack(Ana, Bo); [damage(3, shield, shield), blow.damage]
  dice: [4, 4,  1, 1,  6, 6]
  value: [2, 4]
a rung at the bottom:
  rules: {ladders: {success: {Failure: 4-8, Botch: {range: 3 or below, level: 0}}}}
  roll: chain(0, 0, no_second_check).name
  dice: [3, 3]
  value: Botch
other dice and another ladder:
  rules:
    remove: [ladders.success, rules.kept_dice.cases]
    ladders: {success: {Poor: {range: 0 or below, level: 0}, Fair: {range: 1, level: 1}, Fine: {range: 2+, level: 2}}}
    rules: {kept_dice: {result: faces(2dF)}}
  roll: "[chain(0, 0, no_second_check).name, opposed(0, 0).level]"
  dice: [0, 0,  1, 0,  0, 0]
  value: [Poor, 1]
fewer rungs:
  rules: {remove: [ladders.success.Mediocre], ladders: {success: {Good: 9-13}}}
  roll: check(0).level
  dice: [4, 5]
  value: 2
fewer pools:
  rules:
    remove: [tables.pools.Charm, triggers.refresh_charm]
    tables: {skills: {Sway: {pool: Wits}, Savoir-Faire: {pool: Wits}, Animal Ken: {pool: Wits}}}
  roll: attack(Ana, Bo, using=[Fury]).damage
  dice: [1, 1, 4, 4,  1, 1,  6, 6]
  value: 4
one more status:
  rules: {types: {statuses: [normal, winded, bopped, collapsed, dead]}}
  roll: hurt(Bo, 13)
  dice: [1, 1]
  value: winded
the same words in another order:
  rules: {types: {moods: [dead, normal, calm]}}
  roll: hurt(Bo, 13)
  dice: [1, 1]
  value: bopped
a trigger by its name:
  rules: {triggers: {refresh_vigor: {when: hot_meal in did}}}
  roll: pay(Ana, Vigor, 1); scene(Ana, [hot_meal]); Ana.spent.Vigor
  value: 0
triggers in their order:
  rules: {triggers: {sleep_heals: {do: "recover(who, 1)"}}}
  roll: pay(Ana, Grit, 2); Ana.damage = 1; scene(Ana, [rest]); [Ana.spent.Grit, Ana.damage]
  dice: [1, 5, 5]
  value: [1, 0]
triggers that read tables:
  rules:
    tables: {effort: {low: 1}, modifiers: {low: 2}}
    triggers:
      fought: {after: [fight, press], do: "characters[0].xp += secrets[Fury].bonus"}
      tried: {after: [attempt, attack], do: "who.xp += effort[low] + modifiers[low]"}
  roll: fight(Ana, Bo, 0); Ana.xp
  dice: [1, 1,  2, 2]
  value: 5
the steps of a contest:
  rules:
    actions:
      contest:
        do:
          - total = attempt(who, skill, spend, bonus, penalty, difficulty, using).total
          - their_total = 7 + target.skills[their_skill]
  roll: attack(Ana, Bo).damage
  dice: [4, 4,  6, 6]
  value: 4
the steps of a turn:
  rules: {actions: {press: {do: withdraw(who)}}}
  roll: fight(Ana, Bo).winner == Ana
  dice: [1, 1,  2, 2]
  value: true
a turn afresh:
  rules:
    remove: [actions.press]
    actions: {press: {params: {who: character, target: character}, do: withdraw(who)}}
  roll: fight(Ana, Bo).winner == Ana
  dice: [1, 1,  2, 2]
  value: true
an attack afresh:
  rules:
    remove: [actions.attack]
    actions: {attack: {params: {who: character, target: character}, do: "hurt(target, 13)"}}
  roll: fight(Ana, Bo, 1); [Ana.status, Bo.status]
  dice: [1, 1,  2, 2,  1, 1,  1, 1]
  value: [collapsed, normal]
an attempt afresh:
  rules:
    remove: [actions.attempt]
    actions:
      attempt:
        params:
          who: character
          skill: skills
          spend: extra_dice
          bonus: extra_dice
          penalty: extra_dice
          difficulty: gm_dice
          using: {type: list of secrets, default: []}
          defending: {type: bool, default: false}
        result: check(who.skills[skill], bonus, penalty)
  roll: attack(Ana, Bo).damage
  dice: [4, 4,  1, 1,  6, 6]
  value: 4
a contest afresh, with other names:
  rules:
    remove: [actions.contest]
    actions:
      contest:
        params:
          who: character
          skill: skills
          target: character
          their_skill: skills
          spend: extra_dice
          up: extra_dice
          down: extra_dice
          difficulty: gm_dice
          using: {type: list of secrets, default: []}
          their_spend: extra_dice
          size_helps: {type: favored_size, default: neither}
          competing: {type: bool, default: false}
        result: opposed(who.skills[skill], target.skills[their_skill], up, down)
  roll: attack(Ana, Bo, bonus=1).damage
  dice: [1, 4, 4,  1, 1,  6, 6]
  value: 4
a check afresh, with other names:
  rules:
    remove: [rules.check]
    rules:
      check:
        params: {rank: score, up: extra_dice, down: extra_dice}
        result: reading(rank + up - down, faces(2d6))
  roll: opposed(0, 0, 3, 1).margin
  dice: [1, 1,  1, 1]
  value: 2
