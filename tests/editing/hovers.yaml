# Each case hovers at the mark. Its `text` follows the header of a ruleset, or of a `house` rule or a `game` of base.yaml,
# unless it is `whole`.
# `says` and `lacks` are looked for in the plain text. `odds` has every row, in order; the chances are counted by hand.
base: |
  format: 1
  name: base
  title: The Ferry
  doc: >-
    Rowing across
    a river.
  options:
    stamina: {type: 1..9, default: 4, doc: "The most strain, which is {= stamina}.", source: Page 2}
  tables:
    boats:
      columns: {speed: {type: -1..2, doc: Added to the roll.}, oars: {type: 0..4, default: 2}}
      raft: {speed: -1, doc: Logs.}
      skiff: {speed: 2}
  ladders:
    crossing:
      Swamped: {range: 5 or below, strain: 3}
      Rough: {range: 6-8, strain: 1}
      Smooth: {range: 9+, strain: 0}
    luck: {1-2: Bad, 3-4: Good}
  sheet:
    fields:
      skill: {type: 0..3, default: 0, doc: How well they row.}
  rules:
    steer:
      doc: Two dice and skill.
      params: {skill: 0..3, bonus: {type: int, default: 0}}
      result: crossing(2d6 + skill + bonus)
    row: {params: {who: character}, result: d2 + who.skill}
    tire: {result: d2 + stamina}
  actions:
    train: {params: {who: character}, do: who.skill += 1}

cases:
  dice:
    text: "rules: {r: {result: 2‸d2 + 5}}"
    odds: {of: 2d2, mean: "3", rows: {2: 25.00%, 3: 50.00%, 4: 25.00%}}
  an operator gives the whole sum:
    text: "rules: {r: {result: d2 ‸+ 5}}"
    odds: {of: d2 + 5, mean: "6.5", rows: {6: 50.00%, 7: 50.00%}}
  a comparison:
    text: "rules: {r: {result: d4 ‸>= 4}}"
    odds: {of: d4 >= 4, rows: {"true": 25.00%, "false": 75.00%}}
  a plain number has nothing:
    text: "rules: {r: {result: d2 + ‸5}}"
    nothing: true
  the ends of a long table are gathered:
    text: "rules: {r: {result: ‸3d6}}"
    odds:
      of: 3d6
      mean: "10.5"
      rows: {5 or less: 4.63%, 6: 4.63%, 7: 6.94%, 8: 9.72%, 9: 11.57%, 10: 12.50%, 11: 12.50%, 12: 11.57%,
        13: 9.72%, 14: 6.94%, 15: 4.63%, 16 or more: 4.63%}
  a flat one is put in bands:
    text: "rules: {r: {result: ‸d30}}"
    odds:
      of: d30
      mean: "15.5"
      rows: {1 to 5: 16.67%, 6 to 10: 16.67%, 11 to 15: 16.67%, 16 to 20: 16.67%, 21 to 25: 16.67%, 26 to 30: 16.67%}
  dice that need a parameter:
    text: "rules: {r: {params: {n: 1..5}, result: (n)‸d2}}"
    odds: {of: (n)d2, given: [n 2], mean: "3", rows: {2: 25.00%, 3: 50.00%, 4: 25.00%}}
  a wide range is asked at its middle:
    text: "rules: {‸r: {params: {skill: 0..100}, result: d100 <= skill}}"
    odds: {of: r(…), given: [skill 50], rows: {"true": 50.00%, "false": 50.00%}}
  a default that the branch rules out is not used:
    text: "rules: {r: {params: {n: {type: 0..5, default: 0}}, result: if n > 0 then (n)‸d2 else 0}}"
    odds: {of: (n)d2, given: [n 2], mean: "3", rows: {2: 25.00%, 3: 50.00%, 4: 25.00%}}
  a let that rolls is rolled once:
    text: "rules: {r: {let: {x: d2}, result: x ‸+ x}}"
    odds: {of: x + x, mean: "3", rows: {2: 50.00%, 4: 50.00%}}
  a loop's name hides a parameter:
    text: "rules: {r: {params: {n: 5..6}, result: '[(n)‸d1 for n in 3..4]'}}"
    odds: {of: (n)d1, given: [n 3], mean: "3", rows: {3: 100%}}
  a let that a step changes is not taken as written:
    text: "rules: {r: {let: {n: 1}, do: n = 3, result: (n)‸d1}}"
    odds: {of: (n)d1, given: [n 3], mean: "3", rows: {3: 100%}}
  a let that read it before is not given its new value:
    text: "rules: {r: {params: {n: {type: 0..9, default: 1}}, let: {y: n}, do: n = 7, result: n - y ‸+ d2}}"
    nothing: true
  no value is chosen for what the same dice decide:
    text: "rules: {r: {let: {x: d4}, result: x, outcome: '{result ‸- x}'}}"
    nothing: true
  a field that an earlier step may have changed:
    house: "actions: {a: {params: {who: character}, do: [who.skill = 3, x = ‸row(who)]}}"
    says: [before any step has changed them]
  a rule changes none:
    house: "rules: {r: {params: {who: character}, result: ‸row(who)}}"
    says: [Odds]
    lacks: [before any step, mistakes]
  a line that could not be read:
    house: "stamina: 1\nrules: {r: {result: ‸tire()}}"
    says: [The file has mistakes]
  which cannot bear on plain dice:
    house: "stamina: 1\nrules: {r: {result: ‸d6}}"
    lacks: [mistakes]
  a field of a named roll:
    house: "rules: {r: {let: {x: steer(0)}, result: x.‸strain}}"
    odds: {of: x.strain, mean: "1.28", rows: {0: 27.78%, 1: 44.44%, 3: 27.78%}}
  a formula in a cell that has no type:
    text: "tables: {arms: {axe: {harm: ‸d2+1}}}"
    odds: {of: d2+1, mean: "2.5", rows: {2: 50.00%, 3: 50.00%}}
  a group of parameters:
    text: |
      groups: {effort: {push: {type: 0..2, default: 1}}}
      rules:
        a: {params: {effort: effort}, result: d2 + push}
        b: {params: {effort: effort}, result: ‸a(effort)}
    odds: {of: a(effort), given: [push 1], mean: "2.5", rows: {2: 50.00%, 3: 50.00%}}
  dice in a cell:
    text: "tables: {arms: {columns: {harm: dice}, axe: {harm: ‸d2+1}}}"
    odds: {of: d2, mean: "1.5", rows: {1: 50.00%, 2: 50.00%}}
  dice in a folded value, after an emoji:
    text: "rules:\r\n  r:\r\n    doc: 🎲\r\n    result: >-\r\n      1 +\r\n      ‸d2\r\n"
    odds: {of: d2, mean: "1.5", rows: {1: 50.00%, 2: 50.00%}}
  a random table, in its order:
    text: "random_tables: {‸sky: {rows: {1: Rain, 2-4: Sun}}}"
    says: [Random table]
    odds: {of: sky(), rows: {Rain: 25.00%, Sun: 75.00%}}
  an explosion:
    text: "rules: {r: {result: ‸d6!}}"
    says: [Long explosions are cut short]
  a choice:
    text: "rules: {‸r: {result: 'd2 + choose([1, 5])'}}"
    says: [the first option is taken]
  what can fail has no odds:
    text: "rules: {‸r: {result: 1 / (d2 - 1)}}"
    lacks: [Odds]
  what is too much work has none:
    text: "rules: {r: {result: ‸900d900kh400}}"
    says: ["can be: a whole number from 400 to 360000"]
    lacks: [Odds]

  a rule's odds are of its most telling field:
    house: "rules: {‸steer: {source: Mine}}"
    says: ["steer(skill, bonus=0)", "Rule, from base", Two dice and skill., "skill: a whole number from 0 to 3", "Source: Mine"]
    odds: {of: steer(…).name, given: [skill 2, bonus 0], rows: {Swamped: 8.33%, Rough: 33.33%, Smooth: 58.33%}}
  a call has its own arguments:
    house: "rules: {r: {result: ‸steer(0)}}"
    odds: {of: steer(0).name, rows: {Swamped: 27.78%, Rough: 44.44%, Smooth: 27.78%}}
  a field of a call has the odds of that field:
    house: "rules: {r: {result: steer(0).‸name}}"
    odds: {of: steer(0).name, rows: {Swamped: 27.78%, Rough: 44.44%, Smooth: 27.78%}}
  and not of the most telling one:
    house: "rules: {r: {result: steer(0).‸strain}}"
    odds: {of: steer(0).strain, mean: "1.28", rows: {0: 27.78%, 1: 44.44%, 3: 27.78%}}
  a rule that needs someone gets a blank sheet:
    house: "rules: {‸row: {doc: Pull.}}"
    odds: {of: row(…), given: [a blank sheet as who], mean: "1.5", rows: {1: 50.00%, 2: 50.00%}}
  an example knows its sheets and its earlier steps:
    house: "examples: {e: {characters: {Ida: {skill: 2}}, odds: train(Ida); ‸row(Ida), expect: {4: 1/2}}}"
    says: [The steps before it are taken first]
    odds: {of: row(Ida), mean: "4.5", rows: {4: 50.00%, 5: 50.00%}}
  and its options:
    house: "examples: {e: {options: {stamina: 9}, odds: ‸tire(), expect: {10: 1/2}}}"
    odds: {of: tire(), mean: "10.5", rows: {10: 50.00%, 11: 50.00%}}

  an option, with its doc filled in:
    house: "options: {‸stamina: 3}"
    says: ["The most strain, which is 3.", "default: 3", "In the base: 4", "Source: Page 2", "from base"]
  a changed option where it is used:
    house: "options: {stamina: 3}\nrules: {r: {result: ‸stamina}}"
    says: ["In the base: 4"]
  an option that is as it was:
    house: "options: {‸stamina: {doc: Grit.}}"
    lacks: [In the base]
  a rung:
    house: "ladders: {crossing: {‸Rough: {strain: 2}}}"
    says: [Rung of crossing, "range: 6-8", "strain: 2", "In the base: range 6-8, strain 1"]
  a rung that the base wrote range first:
    house: "ladders: {luck: {3-4: ‸Fine}}"
    says: ["In the base: Good"]
  a range:
    house: "ladders: {crossing: {Rough: {range: ‸6-9}, Smooth: 10+}}"
    says: ["In the base: 6-8"]
  a cell:
    house: "tables: {boats: {raft: {‸speed: 0}}}"
    says: [Column of boats, Added to the roll., "In the base: -1"]
  a cell that had its column's default:
    house: "tables: {boats: {raft: {oars: ‸4}}}"
    says: ["In the base: 2"]
  a renamed row:
    house: "rename: {raft: float}\ntables: {boats: {‸float: {speed: 0}}}"
    says: [Row of boats, "In the base: speed -1"]
  a new row:
    house: "tables: {boats: {‸barge: {speed: 0}}}"
    lacks: [In the base, from base]
  a word in an expression:
    house: "rules: {r: {result: ‸raft.speed}}"
    says: ["Row of boats, from base", Logs., "speed: -1", "oars: 2"]

  a local:
    text: "rules: {r: {let: {x: 2d6 + 1}, result: ‸x}}"
    says: ["can be: a whole number from 3 to 13"]
  a local of every pass:
    text: "rules: {r: {result: '[‸n + 1 for n in 1..3]'}}"
    says: ["can be: a whole number from 1 to 3"]
  a local where it is set again:
    text: "actions: {a: {do: [x = 1, ‸x = d4 > 2], result: x}}"
    says: ["can be: true or false"]
  a narrowed parameter:
    text: "rules: {r: {params: {n: {type: 0..5, doc: Dice.}}, result: if n > 2 then ‸n else 0}}"
    says: [Parameter of r, Dice., "type: a whole number from 0 to 5", "here: a whole number from 3 to 5"]
  a name in a message:
    text: "rules: {r: {result: d4, outcome: 'got {‸result}'}}"
    says: ["can be: a whole number from 1 to 4"]
  a built-in function:
    text: "rules: {r: {result: ‸abs(1)}}"
    says: [abs(number), Built-in function]
  a key of the format:
    text: "rules: {r: {result: 1, ‸outcome: Done}}"
    says: [A message that says what the dice came to.]
  a base:
    whole: "format: 1\nextends: ‸base.yaml"
    says: [The Ferry, Ruleset, Rowing across a river.]
  a bundled one:
    whole: "format: 1\nruleset: ts‸oy-2d6"
    says: [Bundled ruleset, The Shadow of Yesterday]
  one that is not there:
    whole: "format: 1\nextends: ‸lost.yaml"
    nothing: true
  a field in a game:
    game: "characters: {Ida: {‸skill: 2}}"
    says: [How well they row., "type: a whole number from 0 to 3"]
  a sheet:
    game: "characters: {‸Ida: {skill: 2}}"
    says: ["skill: 2"]
  a game's option:
    game: "options: {‸stamina: 7}"
    says: ["The most strain, which is 7.", "default: 4", "here: 7"]
  a doc that was reworded is no changed value:
    house: "tables: {boats: {raft: {doc: ‸Planks.}}}"
    nothing: true
