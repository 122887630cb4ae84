# Each text follows the head of a house rule of ferry.yaml, or with `game` that of a game of it.
# The labels are `exactly` these, or start with `first`, or include `has` and none of `lacks`.
# `gives` is the cursor's line after the first suggestion, or the one under `pick`, is taken.

# ---- Keys
- {text: "ru‸", has: [rules, chapters], lacks: [format, extends], pick: rules, gives: "rules: "}
- {text: "rules:\n  new:\n    result: 1\n    ‸\n    doc: x", has: [params, let], lacks: [result, cases, doc]}
- {text: "rules:\n  new:\n    ‸", first: [params, let]}
- {text: "rules:\n  new:\n    pa‸rms: {}\n    result: 1", gives: "    params: {}"}
- {text: "rules:\n  new: {result: 1, ‸", has: [params], lacks: [result]}
- {text: "rules:\n  row: {doc: x}\n  ‸", exactly: [steer]}
- {text: "chapters:\n  Boats:\n    rules:\n      st‸", exactly: [steer, row]}
- {text: "rules:\n  steer:\n    params:\n      ‸", exactly: [skill, boat, fog]}
- {text: "rules:\n  st‸eer: {result: 1}", exactly: [steer, row]}
- {text: "options:\n  sta‸mina: 3", exactly: [stamina, season]}
- {text: "tables:\n  boats:\n    ra‸ft: {speed: 1}", first: [raft]}
- {text: "rules:\n  steer:\n    params:\n      fo‸g: bool", exactly: [skill, boat, fog]}
- {text: "remove: [triggers.sle‸ep]", exactly: [triggers.sleep]}
- {text: "options: {‸}", exactly: [stamina, season]}
- {text: "ladders:\n  crossing:\n    ‸", first: [Swamped, Rough, Smooth]}
- {text: "ladders:\n  crossing:\n    Rough: {‸}", exactly: [strain, range, doc, source]}
- {text: "tables:\n  boats:\n    long b‸", pick: long boat, gives: "    long boat: "}
- {text: "tables:\n  boats:\n    punt: {speed: 0, ‸}", exactly: [knack]}
- {text: "tables:\n  prices:\n    lamp:\n      ‸", exactly: [cost, weight]}
- {text: "actions:\n  new:\n    do:\n      - if: true\n        ‸", exactly: [then, else, doc, source]}
- {text: "actions:\n  new:\n    do:\n    - ‸", has: [require, for, cross, game], lacks: [then, steer]}
- {text: "templates:\n  Tub:\n    sheet: barge\n    ‸", has: [hull, master], lacks: [strain]}
- {text: "examples:\n  one:\n    characters: {Ida: {knacks: {‸", exactly: [Oars, Sail]}
- {game: "characters:\n  Ida:\n    strain: 1\n    ‸", exactly: [knacks, owns, favourite, notes]}
- {game: "characters:\n  Ida: {knacks: {Oars: 1, ‸}}", exactly: [Sail]}
- {game: "sheets:\n  ‸", exactly: [barge]}
- {game: "options:\n  ‸", exactly: [stamina, season]}
- {game: "game:\n  ‸", exactly: [purse, water]}
- {text: "rename:\n  ‸", has: [Oars, raft, Rough]}

# ---- Values
- {text: "options:\n  season: ‸", exactly: [summer, winter]}
- {text: "rules:\n  new:\n    params: {x: ‸}", has: [int, boats, knack, crossing, barge, effort]}
- {text: "sheet:\n  fields:\n    x: list of bo‸", lacks: [effort], pick: boats, gives: "    x: list of boats"}
- {text: "sheet:\n  fields:\n    x: {type: knack, default: ‸}", exactly: [Oars, Sail, none]}
- {text: "sheet:\n  fields:\n    x: {type: bool, per: knack, default: ‸}", exactly: ["true", "false", none]}
- {text: "sheet:\n  fields:\n    x: {type: bool, per: knack, default: {‸}}", exactly: [Oars, Sail]}
- {text: "sheet:\n  fields:\n    favourite: {default: ‸}", exactly: [raft, long boat, skiff, none]}
- {text: "tables:\n  boats:\n    punt: {speed: 0, knack: ‸}", exactly: [Oars, Sail]}
- {text: "triggers:\n  new:\n    after: [rest, ‸]", exactly: [cross, rest]}
- {text: "remove: [triggers.‸]", exactly: [triggers.sleep], gives: "remove: [triggers.sleep]"}
- {text: "remove: ‸", has: [rules, triggers], lacks: [format]}
- {whole: "format: 1\nextends: ‸", has: [pbta, ferry.yaml], lacks: [main.yaml]}
- {whole: "format: 1\nruleset: fer‸ry.yml", pick: ferry.yaml, gives: "ruleset: ferry.yaml"}
- {game: "characters:\n  Ida: {owns: [raft, ‸]}", exactly: [long boat, skiff, raft]}
- {game: "characters:\n  Ida:\n    owns: ‸", gives: "    owns: [raft]"}
- {game: "characters:\n  Ida:\nsheets:\n  barge:\n    Tub: {master: ‸}", exactly: [Ida, none]}
- {game: "game:\n  water: ‸", pick: Ebb & flow, gives: '  water: "Ebb & flow"'}

# ---- Locals
- {text: "rules:\n  new:\n    params: {a: int}\n    let:\n      b: 1\n      c: ‸\n      e: c + 1\n      f: 2", first: [a, b, f], lacks: [c, e]}
- {text: "rules:\n  steer:\n    result: ‸", has: [skill, fog, dice, row, crossing, stamina, boats, max], lacks: [cross, create]}
- {text: "rules:\n  new:\n    params: {their: effort}\n    result: ‸", first: [their_push, their_luck]}
- {text: "rules:\n  new:\n    params:\n      a: int\n      b: {type: int, default_from: ‸}\n      c: int", has: [a], lacks: [b, c]}
- {text: "rules:\n  new:\n    params: {a: int}\n    cases:\n      - when: ‸", first: [a]}
- {text: "actions:\n  new:\n    do:\n      - a = 1\n      - b = ‸\n      - c = 2", has: [a, cross], lacks: [b, c]}
- {text: "actions:\n  new:\n    do:\n      - if: d6 > 3\n        then: a = 1\n      - b = 1; c = ‸", has: [b], lacks: [a]}
- {text: "actions:\n  new:\n    do:\n      - a = 1\n      - if: ‸", has: [a], lacks: [cross]}
- {text: "actions:\n  new:\n    do:\n      - for: b\n        in: boats\n        do:\n          - x = b.‸", exactly: [speed, knack]}
- {text: "actions:\n  new:\n    do:\n      - for: each\n        in: ‸", has: [boats], lacks: [each]}
- {text: "rules:\n  new:\n    result: [b.‸ for b in boats]", exactly: [speed, knack]}
- {text: "rules:\n  new:\n    result: sum([1 for c in characters for b in c.owns if b.‸", exactly: [speed, knack]}
- {text: "rules:\n  new:\n    result: \"[1 for a in boats for b in ‸", has: [a], lacks: [b]}
- {text: "triggers:\n  new:\n    after: [cross, rest]\n    when: ‸", has: [who, result], lacks: [boat, hours, cross]}
- {text: "triggers:\n  new:\n    before: cross\n    do:\n      - x = ‸", has: [who, boat], lacks: [result]}
- {text: "triggers:\n  new:\n    after: cross\n    when: result.‸", exactly: [name, strain]}
- {text: "triggers:\n  sleep:\n    when: ‸", first: [who, hours, result]}
- {text: "sheet:\n  always:\n    fit: who.‸", exactly: [knacks, strain, owns, favourite, notes, name]}
- {text: "sheets:\n  barge:\n    summary: \"hull {who.‸", exactly: [hull, master, notes, name]}
- {text: "sheet:\n  summary:\n    - for: k\n      in: knack\n      do:\n        - say: \"{‸}\"", first: [who, k]}
- {text: "rules:\n  steer:\n    outcome: \"{‸}\"", has: [dice, skill, result]}
- {text: "rules:\n  steer:\n    caption: \"{‸}\"", has: [skill], lacks: [dice, result]}
- {text: "examples:\n  one:\n    characters: {Ida: {}}\n    roll: cross(‸", first: [Ida]}
- {text: "examples:\n  one:\n    characters: {Ida: {}}\n    roll: x = cross(Ida); x.‸", exactly: [name, strain]}

# ---- Dots, arguments and words
- {text: "rules:\n  new:\n    result: game.‸", exactly: [purse, water]}
- {text: "rules:\n  new:\n    result: 1 + boats.‸", exactly: [raft, long_boat, skiff]}
- {text: "rules:\n  new:\n    result: >-\n      1 +\n      steer(2d6 - 1, raft).‸", exactly: [name, strain]}
- {text: "rules:\n  new:\n    result: steer(1, ‸", first: [raft, long_boat, skiff, boat=, fog=]}
- {text: "rules:\n  new:\n    result: steer(1, fog=true, ‸)", exactly: [boat=]}
- {text: "rules:\n  new:\n    result: steer(1, raft, fog=‸)", first: ["true", "false"]}
- {text: "rules:\n  new:\n    result: steer(1, if true then raft else ‸", first: [raft]}
- {text: "rules:\n  new:\n    params: {effort: effort}\n    result: row(effort, ‸", first: [low_water, "'d6'"]}
- {text: "rules:\n  new:\n    result: crossing(7).name == ‸", first: [Swamped, Rough, Smooth]}
- {text: "rules:\n  new:\n    result: crossing(7).name not in [Rough, ‸", first: [Swamped, Rough, Smooth]}
- {text: "rules:\n  steer:\n    result: ‸ in boats", first: [raft, long_boat, skiff]}
- {text: "actions:\n  rest:\n    do: who.knacks[‸", first: [Oars, Sail]}
- {text: "actions:\n  rest:\n    do: who.owns += [‸]", first: [raft, long_boat, skiff]}
- {text: "actions:\n  rest:\n    do: 'game.water = ‸'", pick: "'d6'", gives: "    do: 'game.water = ''d6'''"}
- {text: "actions:\n  rest:\n    do: create(‸", first: [Hulk, character, barge]}
- {text: "actions:\n  rest:\n    do: create(Hulk, hull=1, ‸", exactly: [count=, name=, master=, notes=]}
- {text: "rules:\n  new:\n    result: if true ‸", first: [then]}
- {text: "doc: Up to {= sta‸} strain.", pick: stamina, gives: "doc: Up to {= stamina} strain."}
- {text: "actions:\n  rest:\n    do:\n      - require: false\n        else: \"🎲 {who.st‸} 🎲\"", pick: strain, gives: "        else: \"🎲 {who.strain} 🎲\""}
- {text: "actions:\n  rest:\n    do:\n      - say: {who.‸", has: [strain]}
- {text: "actions:\n  rest:\n    do: [say: \"{who.‸}\"]", has: [strain]}
- {text: "random_tables:\n  finds:\n    - \"{pri‸} coins\"", has: [prices]}

# ---- Nothing
- {text: "# ru‸", exactly: []}
- {text: "rules:\n  new:\n    result: 1 # and ‸", exactly: []}
- {text: "doc: Up to ‸", exactly: []}
- {text: "actions:\n  rest:\n    do:\n      - say: \"{who} is {{‸\"", exactly: []}
- {text: "rules:\n  new:\n    result: 2d‸", exactly: []}
- {text: "rules:\n  new:\n    result: 1 == 'a ‸'", exactly: []}
- {whole: "services:\n  ‸", exactly: []}
