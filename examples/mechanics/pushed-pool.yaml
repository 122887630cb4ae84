format: 1
name: pushed-pool
title: A pushed pool
credit: "Resembles the dice pools of Mutant: Year Zero, by Tomas Härenstam and Free League. The words are our own."
doc: Roll six-sided dice, and each 6 is a success. You may push your luck once, but then every 1 hurts.

sheet:
  fields:
    strain: {type: 0.., default: 0, doc: What pushing has cost.}

rules:
  push:
    helper: true
    doc: Sixes and ones stay on the table. Roll the others again.
    params: {dice: {type: list of 1..6, size: 0..8}}
    let:
      staying: "[die for die in dice if die == 6 or die == 1]"
      others: dice - staying
    result: staying + faces((len(others))d6)

  attempt:
    doc: If you get fewer successes than you need, you may push. You then take one strain for each 1 that shows.
    params:
      pool: 1..8
      needed: {type: 1..3, default: 1}
    let:
      first_roll: faces((pool)d6)
      pushed: count(first_roll, 6) < needed and choose([true, false], ask="Push your luck?")
      dice: if pushed then push(first_roll) else first_roll
    result:
      success: count(dice, 6) >= needed
      strain: if pushed then count(dice, 1) else 0

actions:
  try:
    doc: Make an attempt, and mark its strain on the sheet.
    params: {who: character, pool: 1..8}
    do:
      - outcome = attempt(pool)
      - who.strain += outcome.strain
    result: outcome.success

examples:
  ones are harmless unless you push:
    roll: attempt(3)
    dice: [6, 1, 1]
    expect: {success: true, strain: 0}
  a push keeps the one, and rolls the other two again:
    roll: attempt(3)
    dice: [1, 3, 4, 6, 1]
    expect: {success: true, strain: 2}
  one die, always pushed:
    doc: A 6 at once, or a 2 to 5 and then a 6.
    odds: attempt(1).success
    expect: {true: 5/18}
  strain goes on the sheet:
    characters: {Ida: {}}
    roll: try(Ida, 2); Ida.strain
    dice: [1, 2, 5]
    expect: 1
