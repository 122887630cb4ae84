# Each case is files in which ‸ is the cursor. «…» marks every reference, and «!…» those that are the definition.
# A lone text is main.yaml, and is given its first two lines.
a rule, from a call in a message: |
  rules:
    «!hit»: {result: 2}
  actions:
    tell: {do: [say: "😀 {«h‸it»()} and {«hit»()}"]}
a parameter and its named arguments, but no other of that name: |
  rules:
    hit: {params: {«!n»: int}, result: «n» + 1, caption: "{«n»}"}
    other: {params: {n: int}, result: "hit(«‸n»=n)"}
a let, in a folded scalar: |
  rules:
    hit:
      let: {«!a»: d6}
      result: >-
        «a» +
        «a‸»
      outcome: "{«a»}"
the variable of a loop, and not that of the next: |
  rules:
    hit: {result: "[«x‸» for «!x» in 1..2] + [x for x in 1..3]"}
a local that two branches set: |
  actions:
    hit:
      do:
        - if: d2 == 1
          then: «!x» = 1
          else: «x» = 2
      result: «‸x»
a member of a group, with its prefix: |
  groups: {effort: {«!spend»: {type: 0..2, default: 0}}}
  rules:
    check: {params: {effort: effort}, result: «spend»}
    contest: {params: {their_effort: effort}, result: "check(their_effort) + «their_‸spend»"}
    top: {result: "contest(«their_spend»=1)"}
a group: |
  groups: {«!effort»: {spend: {type: 0..2, default: 0}}}
  rules:
    check: {params: {«effort»: «effort»}, result: spend}
    contest: {params: {«their_effort»: «eff‸ort»}, result: "check(«their_effort»)"}
a table, in types, defaults and docs: |
  tables: {«!ranks»: {Poor: 0, Good: 1}}
  types:
    rank: {type: 0..1, names: «ranks»}
    some: list of «ra‸nks»
  sheet:
    fields:
      seen: {type: bool, per: «ranks», default: false}
      all: {type: some, default_from: "keys(«ranks»)", doc: "One of {= len(«ranks»)}."}
a word, bare, quoted, after a dot and as data: |
  chapters:
    Gear:
      tables:
        weapons: {«!long sword»: {harm: 2}}
        kits: {guard: {weapon: «Long Sword»}}
  sheet: {fields: {weapon: {type: weapons, default: «long sword»}}}
  rules:
    each: {result: "[«long_‸sword», «'long sword'», weapons.«long_sword»]"}
a rung that stands after its range: |
  ladders: {outcome: {2-6: Miss, 7-12: «!Hit»}}
  rules: {hits: {result: outcome(2d6).name == «H‸it»}}
  examples: {often: {odds: outcome(2d6).name, expect: {«Hit»: 7/12}}}
a choice inside a type's text: |
  options:
    moods:
      type: list of [calm, «!wild»]
      default: [«wi‸ld»]
a column goes to its own table: |
  tables:
    axes: {hatchet: {«harm»: 1}}
    bows:
      columns: {«!harm»: 0..}
      sling: {«harm»: 2}
  rules: {shoot: {params: {bow: bows}, result: bow.«ha‸rm»}}
a field of a result, and not the word of that name: |
  tables: {limits: {edge: 1}}
  rules:
    hit: {result: {«!edge»: limits.edge}}
    more: {result: hit().«‸edge»}
a field of a sheet, in constraints, summaries, templates and examples: |
  sheet:
    fields: {«!hp»: {type: 0.., default: 1}}
    always: {alive: who.«hp» > 0}
    summary: "{who.«hp»}"
  game: {fields: {hp: {type: 0.., default: 1}}}
  templates: {Rat: {«hp»: 2}}
  actions: {spawn: {do: ["create(Rat, «hp»=game.hp)"]}}
  examples: {one: {characters: {Ana: {«h‸p»: 3}}, game: {hp: 2}, roll: Ana.«hp», expect: 3}}
an action and its triggers: |
  actions: {«!rest»: , wake: }
  triggers: {dream: {after: [«re‸st», wake], do: [say: z]}}
a character of one example: |
  examples:
    one: {characters: {«!Ana»: {}}, roll: «An‸a», expect: «Ana»}
    two: {characters: {Ana: {}}, roll: Ana, expect: Ana}
code with a fault around it: |
  options: {«!bonus»: {default: 1}}
  rules: {hit: {result: "no_such(«bo‸nus»)", caption: "{«bonus»}"}}
a rule that has no result yet: |
  rules: {hit: {params: {«!n»: int}, let: {twice: 2 * «‸n»}}}
a random table: |
  random_tables:
    «!loot»: [gold, gems]
    room: [empty, "a chest of {«lo‸ot»()}"]
an override goes to the base:
  base.yaml: "format: 1\nname: base\noptions: {«!stamina»: {default: 4}}\n"
  house.yaml: "format: 1\r\nextends: base.yaml\r\noptions: {«stam‸ina»: 3}\r\n"
  sub/game.yaml: "format: 1\nruleset: ../house.yaml\noptions: {«stamina»: 2}\n"
  stranger.yaml: "format: 1\nname: no base\noptions: {stamina: {default: 4}}\n"
a path under remove:
  base.yaml: "format: 1\nname: base\ntables: {boats: {«!raft»: 1, skiff: 2}}\n"
  house.yaml: "format: 1\nextends: base.yaml\nremove: [tables.boats.«ra‸ft»]\n"
a row of a table's file:
  boats.csv: "name,speed\n«!raft»,1\nskiff,2\n"
  main.yaml: "format: 1\ntables: {boats: boats.csv}\nrules: {slow: {result: «ra‸ft».speed}}\n"
a row of a Markdown page:
  boats.md: "| name | speed |\n|---|---|\n| raft | 1 |\n| «!skiff» | 2 |\n"
  main.yaml: "format: 1\ntables: {boats: boats.md}\nrules: {slow: {result: «sk‸iff».speed}}\n"
a kind of sheet, from a game:
  main.yaml: "format: 1\nname: fleet\nsheets: {«!ship»: {}}\nrules: {fleet: {result: every(«ship»)}}\n"
  game.yaml: "format: 1\nruleset: main.yaml\nsheets: {«sh‸ip»: {Gull: {}}}\n"
a character of a game:
  main.yaml: "format: 1\nsheet: {fields: {friend: {type: character, default: none}}}\n"
  game.yaml: "format: 1\nruleset: main.yaml\ncharacters: {«!Ana»: {}, Bo: {friend: «a‸na»}}\n"
  other.yaml: "format: 1\nruleset: main.yaml\ncharacters: {Ana: {}}\n"
