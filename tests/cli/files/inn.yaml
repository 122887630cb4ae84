format: 1
tables:
  pools: {Vigor: 1, Wits: 2}
rules:
  check:
    params: {skill: int}
    let:
      total: skill + 2d6
      grade: if total >= 10 then 'Good' else 'Poor'
    result: {total: total}
    outcome: "{total}  {grade}"
  watch:
    params: {who: character}
    result: check(who.skill)
sheet:
  fields:
    skill: {type: int, default: 0}
    damage: {type: int, default: 0}
    spent: {type: 0..4, per: pools, default: 0}
    last: {fields: {total: int}, default: none, hidden: true}
  summary:
    - "Vigor {4 - who.spent.Vigor}/4"
    - if: who.damage > 0
      then:
        - say: "damage {who.damage}"
game:
  fields:
    round: {type: int, default: 0}
    rolls: {type: int, default: 0, hidden: true}
actions:
  attempt:
    params: {who: character, name: {type: text, default: Melee}}
    caption: "{who}, {name} {who.skill}"
    do:
      - roll = check(who.skill)
      - who.last = roll
      - game.rolls += 1
    result: roll
  attack:
    params: {who: character, target: character}
    do:
      - margin = attempt(who).total - attempt(target, 'React').total
      - if: margin > 0
        then:
          - target.damage += margin
          - who.spent.Vigor += 1
          - say: "{who} hits {target} for {margin}."
    result: {margin: margin}
  tally:
    do:
      - game.rolls += 1
