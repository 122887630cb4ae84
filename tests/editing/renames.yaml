# ‸ is the cursor. «old→new» is text that the rename changes, and nothing else may change.
# A lone text is main.yaml, and is given its first two lines.
a rule, in house rules that build on it:
  to: strike
  files:
    base.yaml: "format: 1\nname: base\nrules: {«hit→strike»: {result: 1}}\n"
    house.yaml: "format: 1\nextends: base.yaml\nrules: {«hit→strike»: {result: 2}, top: {result: «h‸it→strike»()}}\n"
    stranger.yaml: "format: 1\nname: no base\nrules: {hit: {result: 1}}\n"
a word with an apostrophe, in each kind of place:
  to: Hunter's Eye
  files: |
    tables:
      gifts: {«Si‸ght→Hunter's Eye»: 1, Luck: 2}
    rules:
      first:
        result: «Sight == Luck→'"Hunter''s Eye" == Luck'»
      later:
        result: Luck == «Sight→"Hunter's Eye"»
      dotted:
        result: gifts«.Sight→["Hunter's Eye"]»
      in_brackets: {result: «Luck == Sight→'Luck == "Hunter''s Eye"'»}
      in_quotes: {result: «"Luck == 'Sight'"→'Luck == "Hunter''s Eye"'»}
      listed:
        result: [Luck, «Sight→"Hunter's Eye"»]
      folded:
        result: >-
          «Sight→"Hunter's Eye"» == Luck
a word that also names an argument, which cannot be quoted:
  to: Hunter's Eye
  refused: at main.yaml:5 "sight" is a name, which cannot have them
  files: |
    types: {sense: [si‸ght, smell]}
    sheet: {fields: {senses: {type: int, per: sense, default: 0}}}
    actions: {rest: {params: {who: character}, do: ["who.senses = record(sight=0, smell=0)"]}}
a word with a comma, in a spreadsheet:
  to: Axe, great
  files:
    main.yaml: "format: 1\nname: m\ntables: {arms: arms.csv}\nrules:\n  a:\n    result: arms[«a‸xe→'Axe, great'»].harm\n"
    arms.csv: "name,harm,cost\n«axe→\"Axe, great\"»,1,2\nbow,2,3\n"
a column of a spreadsheet:
  to: hurt
  files:
    main.yaml: "format: 1\nname: m\ntables: {arms: arms.csv}\nrules: {a: {result: axe.«ha‸rm→hurt»}}\n"
    arms.csv: "name,«harm→hurt»,cost\naxe,1,2\nbow,2,3\n"
a field that some text may mean:
  to: hurt
  refused: what the text 'harm' matches, at main.yaml:3
  files: |
    rules: {a: {result: "'harm' in b()"}, b: {result: {ha‸rm: 1}}}
or may come to mean:
  to: hurt
  refused: what the text 'hurt' matches
  files: |
    rules: {a: {result: "'hurt' in b()"}, b: {result: {ha‸rm: 1}}}
a sheet's field that a game picks by text:
  to: health
  refused: what the text hp matches, at game.yaml:3
  files:
    main.yaml: |
      format: 1
      name: m
      sheet: {fields: {h‸p: {default: 5}, pick: {type: text, default: notes}}}
      rules: {a: {params: {who: character}, result: "who[who.pick]"}}
    game.yaml: "format: 1\nruleset: main.yaml\ncharacters: {Ana: {pick: hp}}\n"
a character that a rule knows by name:
  to: Anna
  refused: what the text 'Ana' matches
  files:
    main.yaml: "format: 1\nname: m\nrules: {a: {params: {who: character}, result: who.name == 'Ana'}}\n"
    game.yaml: "format: 1\nruleset: main.yaml\ncharacters: {A‸na: {}}\n"
a word with a space:
  to: Second Sight
  files: |
    types: {gift: [«Sight→Second Sight», Luck]}
    rules: {each: {result: "[«Si‸ght→Second_Sight», '«sight→Second Sight»', \"«Sight→Second Sight»\"]"}}
a group's member keeps its prefixes:
  to: push
  files: |
    groups: {effort: {«spend→push»: {type: 0..2, default: 0}}}
    rules: {contest: {params: {effort: effort, their_effort: effort}, result: «spend→push» - their_«sp‸end→push»}}
a parameter that a trigger reads from two actions:
  to: hero
  files: |
    actions: {rest: {params: {«w‸ho→hero»: character}}, wake: {params: {«who→hero»: character}}}
    triggers: {tell: {after: [rest, wake], do: [say: "{«who→hero»}"]}}
a field that a word picks goes with that word:
  to: brawn
  files: |
    types: {stat: [«might→brawn», wits]}
    sheet: {fields: {«mi‸ght→brawn»: {default: 1}, wits: {default: 1}}}
    rules: {score: {params: {who: character, which: stat}, result: "who[which]"}}
a field that no word picks goes alone:
  to: held
  files: |
    tables: {limits: {keys: 5}}
    sheet: {fields: {«ke‸ys→held»: {default: 1}}, always: {few: who.«keys→held» <= limits.keys}}
the keys of a cell follow their word:
  to: Brawn
  files: |
    tables:
      pools: [«Vi‸gor→Brawn», Wits]
      costs: {shove: {price: {«Vigor→Brawn»: 2}}}
    rules: {cost: {params: {pool: pools}, result: "shove.price[pool] + shove.price.«Vigor→Brawn»"}}
an example that expects the word in a refusal:
  to: Brawn
  files: |
    tables: {pools: [«Vi‸gor→Brawn», Wits]}
    actions: {pay: {params: {pool: pools}, do: [{require: false, else: "No {pool} left."}]}}
    examples: {broke: {roll: pay(«Vigor→Brawn»), fails: no «Vigor→Brawn» left}}
none is not the word that is spelled so:
  to: bare
  files: |
    tables:
      armors: [«'no‸ne'→bare», mail]
      kits: {monk: {armor: «'none'→bare», shield: none}}
a sheet that is named after its template:
  to: Orc
  files: |
    templates: {«Gob‸lin→Orc»: {}}
    examples: {one: {roll: create(«Goblin→Orc»), expect: «Goblin→Orc» 1}}
a row of a table's file:
  to: log raft
  files:
    boats.csv: "name,speed\n«raft→log raft»,1\n"
    main.yaml: "format: 1\ntables: {boats: boats.csv}\nrules: {slow: {result: «ra‸ft→log_raft».speed}}\n"
a house rule's own name for a word stays:
  to: Might
  files:
    base.yaml: "format: 1\ntables: {pools: [«Vi‸gor→Might»]}\n"
    house.yaml: "format: 1\nextends: base.yaml\nrename: {«Vigor→Might»: Brawn}\nrules: {a: {result: Brawn == «Vigor→Might»}}\n"
an inherited word gains an entry:
  to: Raw Brawn
  files:
    base.yaml: &base |
      format: 1
      tables: {pools: [Vigor, Wits]}
      sheet: {fields: {best: pools, motto: {type: text, default: Vigor}}}
    house.yaml: "format: 1\r\nextends: base.yaml  # it«→\r\nrename: {Vigor: Raw Brawn}»\r\nrules: {a: {result: «Vi‸gor→Raw_Brawn»}}\r\n"
    game.yaml: "format: 1\nruleset: house.yaml\ncharacters: {Ana: {best: «Vigor→Raw Brawn», motto: Vigor}}\n"
    plain.yaml: "format: 1\nruleset: base.yaml\ncharacters: {Ana: {best: Vigor}}\n"
renaming it again changes the entry, from a game too:
  to: Might
  files:
    base.yaml: *base
    house.yaml: "format: 1\nextends: base.yaml\nrename: {Vigor: «Brawn→Might»}\nrules: {a: {result: «Brawn→Might»}}\n"
    game.yaml: "format: 1\nruleset: house.yaml\ncharacters: {Ana: {best: «Br‸awn→Might»}}\n"
a second entry, under a list of bases:
  to: Guile
  files:
    base.yaml: *base
    house.yaml: "format: 1\nextends:\n  - base.yaml\nrename:\n  Vigor: Brawn # so«→\n  Wits: Guile»\nrules: {a: {result: «W‸its→Guile»}}\n"
a first entry, after a list of bases:
  to: Guile
  files:
    base.yaml: *base
    house.yaml: "format: 1\nextends:\n  - base.yaml«→\nrename: {Wits: Guile}»\nrules: {a: {result: «W‸its→Guile»}}\n"
an entry under an empty heading:
  to: Guile
  files:
    base.yaml: *base
    house.yaml: "format: 1\nextends: base.yaml\nrename:«→ {Wits: Guile}»\nrules: {a: {result: «W‸its→Guile»}}\n"

a bundled rule:
  to: mine
  files: "extends: pbta\nrules: {a: {result: out‸come(7)}}\n"
  refused: belongs to pbta, which comes with Dicewright
a function: {to: most, files: "rules: {a: {result: 'm‸ax(1, 2)'}}\n", refused: is part of the language}
no name: {to: b, files: "rules: {a: {result: 1‸2}}\n", refused: there is no name here}
dice as a name: {to: d6, files: "rules: {‸a: {result: 1}}\n", refused: '"d6" cannot be a name'}
a number as a word: {to: "12", files: "types: {t: [‸a]}\n", refused: '"12" cannot be the new name'}
a name that is taken:
  to: b
  files: "rules: {‸a: {result: 1}}\nactions: {b: }\n"
  refused: '"b" is already a name, at main.yaml:4'
a parameter that would hide an option:
  to: luck
  files: "options: {luck: {default: 1}}\nrules: {a: {params: {‸n: int}, result: n + luck}}\n"
  refused: would change what is meant at main.yaml:4
a rule that would take the calls of a function:
  to: sets
  files: "rules: {‸a: {params: {n: list of int}, result: n}, b: {result: 'sets([1])'}}\n"
  refused: would change what is meant
a word that would come to equal some text:
  to: botch
  files: "types: {t: [‸miss]}\nrules: {a: {params: {x: t}, result: x == 'botch'}}\n"
  refused: would change what is meant
a name that a house rule has:
  to: b
  files:
    base.yaml: "format: 1\nrules: {‸a: {result: 1}}\n"
    house.yaml: "format: 1\nextends: base.yaml\nrules: {b: {result: 2}}\n"
  refused: already a name, at house.yaml:3
a parameter that a group fills by its name:
  to: aided
  files: |
    groups: {effort: {spend: {default: 0}, helped: {default: 0}}}
    rules:
      check: {params: {spend: {default: 0}, ‸helped: {default: 0}}, result: spend + helped}
      top: {params: {effort: effort}, result: check(effort)}
  refused: would change what is meant at main.yaml:6
a use that cannot be read:
  to: b
  files: "rules: {‸hit: {result: 1}, top: {result: hit() +}}\n"
  refused: a use of "hit" might be missed
a word whose spelling an example counts on:
  to: Zeal
  files: |
    types: {t: [‸Awe]}
    examples: {joined: {roll: "join([Awe, Awe], '+')", expect: Awe+Awe}}
  refused: would cause a problem at main.yaml:4

a character with the name of a word:
  to: Raven
  refused: '"Rook" is also a name at main.yaml:2'
  files:
    main.yaml: &birds |
      format: 1
      tables: {omens: {Rook: 1, Wren: 2}}
      rules: {luck: {params: {who: character}, result: "if who.name in omens then omens[who.name] else 0"}}
    game.yaml: "format: 1\nruleset: main.yaml\ncharacters: {R‸ook: {}}\n"
a character that would come to have one:
  to: wren
  refused: '"wren" is also a name at main.yaml:2'
  files: {main.yaml: *birds, game.yaml: "format: 1\nruleset: main.yaml\ncharacters: {A‸na: {}}\n"}
a word with the name of a character:
  to: Raven
  refused: '"Rook" is also a name at game.yaml:3'
  files:
    main.yaml: "format: 1\ntables: {omens: {R‸ook: 1}}\n"
    game.yaml: "format: 1\nruleset: main.yaml\ncharacters: {Rook: {}}\n"
a character that would come to be named by some text:
  to: Anna
  refused: what the text Anna matches, at game.yaml:3
  files:
    main.yaml: "format: 1\nsheet: {fields: {rival: text}}\n"
    game.yaml: "format: 1\nruleset: main.yaml\ncharacters: {A‸na: {rival: Anna}}\n"
a template whose sheet a rule knows by name:
  to: Orc
  refused: what the text 'Goblin 1' matches
  files: |
    templates: {Gob‸lin: {}}
    rules: {is_first: {params: {who: character}, result: who.name == 'Goblin 1'}}
a field that a built-in record has too:
  to: width
  refused: sets at main.yaml:3 gives records with a field "size"
  files: |
    rules: {a: {result: "merge(record(s‸ize=0), first(sets([1, 1]))).size"}}
or would have:
  to: low
  refused: runs at main.yaml:3 gives records with a field "low"
  files: |
    rules: {a: {result: "values(merge(record(l‸east=0), first(runs([1, 2]))))"}}
a field that would take the place of a rung's name:
  to: name
  refused: luck at main.yaml:3 gives records with a field "name"
  files: |
    ladders: {luck: {Bad: 1, Good: 2}}
    rules: {a: {result: "values(merge(luck(d2), record(t‸itle=0)))"}}
a word that is put together from pieces:
  to: flame dart
  refused: at main.yaml:5 can put "fire bolt" together
  files: |
    tables: {spells: {fire‸ bolt: 3, ice bolt: 2}}
    types: {element: [fire, ice]}
    rules: {harm: {params: {of: element}, result: "spells[join([of, 'bolt'], ' ')]"}}
a word that is such a piece:
  to: flame
  refused: can put "fire bolt" together
  files: |
    tables: {spells: {fire bolt: 3, ice bolt: 2}}
    types: {element: [f‸ire, ice]}
    rules: {harm: {params: {of: element}, result: "spells[join([of, 'bolt'], ' ')]"}}
a field that is put together from a list with a number:
  to: first
  refused: can put "tier1" together
  files: |
    tables: {costs: {axe: {t‸ier1: 3, tier2: 5}}}
    rules: {cost: {params: {n: 1..2}, let: {parts: "['tier', n]"}, result: "costs.axe[join(parts, '')]"}}
a word that pieces cannot spell:
  to: Guard
  files: |
    tables: {spells: {fire bolt: 3, «w‸ard→Guard»: 2}}
    types: {element: [fire, ice]}
    rules: {harm: {params: {of: element}, result: "[join([of, 'bolt'], ' '), join(spells)]"}}
a character that would be sorted after another:
  to: Zoe
  refused: sort(characters) at main.yaml:2 goes by the alphabet, and "bo" comes between
  files:
    main.yaml: &sorted "format: 1\nrules: {leader: {result: first(sort(characters))}}\n"
    game.yaml: "format: 1\nruleset: main.yaml\ncharacters: {A‸na: {}, Bo: {}}\n"
one that keeps its place:
  to: Anna
  files: {main.yaml: *sorted, game.yaml: "format: 1\nruleset: main.yaml\ncharacters: {«A‸na→Anna»: {}, Bo: {}}\n"}
characters that are sorted by a number:
  to: Zoe
  files:
    main.yaml: "format: 1\nsheet: {fields: {hp: {default: 1}}}\nrules: {a: {result: 'sort(characters, by=hp)'}}\n"
    game.yaml: "format: 1\nruleset: main.yaml\ncharacters: {«A‸na→Zoe»: {}, Bo: {}}\n"
words of two orders, which go by the alphabet:
  to: Zeal
  refused: '"fear" comes between'
  files: |
    types: {good: [A‸we], bad: [Fear]}
    rules: {a: {result: "highest([Awe, Fear])"}}
the faces of a die of such words:
  to: Zeal
  refused: '"fear" comes between'
  files: |
    types: {good: [A‸we], bad: [Fear]}
    rules: {a: {result: "first(faces(2d([Awe, Fear])))"}}
words of one order, which do not:
  to: Zeal
  files: |
    types: {mood: [«A‸we→Zeal», Fear]}
    rules: {a: {result: "sort([Fear, «Awe→Zeal»])"}}
