# Each `wrong` is a house rule on tests/lantern.yaml with one problem. `right` is what its fix makes of it, or a list
# with what each of its fixes does. All of those must load, except where `loads` counts only the first few.
# `hint` is text that the hint tells the user to write: it must stand in the hint, and in the first `right`.

# Quotes
a colon: {wrong: "doc: 😀 Note: once  # c", right: 'doc: "😀 Note: once"  # c', hint: 'doc: "😀 Note: once"'}
a colon and quotes:
  wrong: |-
    doc: Tom's rule: say "no"
  right: |-
    doc: 'Tom''s rule: say "no"'
  hint: |-
    doc: 'Tom''s rule: say "no"'
a colon and a backslash: {wrong: 'doc: see: C:\new', right: 'doc: ''see: C:\new''', hint: '''see: C:\new'''}
a colon and a number sign: {wrong: "doc: Note: Room #3", right: 'doc: "Note: Room #3"', hint: '"Note: Room #3"'}
a colon in text that goes on: {wrong: "doc: Note: once\n  a day\ntitle: T", right: "doc: \"Note: once a day\"\ntitle: T"}
a sign first: {wrong: "ladders: {l: {😀: {range: >=9}}}", right: 'ladders: {l: {😀: {range: ">=9"}}}', hint: '{range: ">=9"}'}
a comparison: {wrong: "ladders:\n  l:\n    A: >9", right: "ladders:\n  l:\n    A: \">9\"", hint: 'A: ">9"'}
a key with a sign: {wrong: "tables:\n  t:\n    @home: 1", right: "tables:\n  t:\n    \"@home\": 1", hint: '"@home": 1'}
a comma: {wrong: "rules: {r: {doc: 😀, result: max(1, 2)}}", right: 'rules: {r: {doc: 😀, result: "max(1, 2)"}}'}
a comma before quoted text:
  wrong: 'rules: {r: {result: max(1, 2), doc: "a # b"}}'
  right: 'rules: {r: {result: "max(1, 2)", doc: "a # b"}}'
  hint: 'rules: {r: {result: "max(1, 2)", doc: "a # b"}}'
a number sign: {wrong: "title: Room #3", right: ['title: "Room #3"', "title: Room # 3"], hint: 'title: "Room #3"'}
a message in braces: {wrong: "actions:\n  a:\n    do:\n      - say: {grit}", right: "actions:\n  a:\n    do:\n      - say: \"{grit}\""}
a long group that holds quotes:
  wrong: |-
    doc: {"one", two, three, four, five, six, seven, eight, nine, ten, eleven, twelve}
  right: |-
    doc: '{"one", two, three, four, five, six, seven, eight, nine, ten, eleven, twelve}'
  hint: |-
    '{"one", two, three, four, five, six, seven, eight, nine, ten, eleven, twelve}'
a dice group: {wrong: "rules:\n  r:\n    result: {d6, d8}", right: "rules:\n  r:\n    result: \"{d6, d8}\"", hint: '"{d6, d8}"'}
a colon in a step:
  wrong: "actions:\n  a:\n    do:\n      - x = \"a: b\"\n    result: x"
  right: "actions:\n  a:\n    do:\n      - 'x = \"a: b\"'\n    result: x"
an exclamation mark for not:
  wrong: "triggers:\n  mend:\n    when: !fire"
  right: ["triggers:\n  mend:\n    when: not fire", "triggers:\n  mend:\n    when: \"!fire\""]
  loads: 1
a misspelt alias: {wrong: "title: &name T\ndoc: *nmae", right: ["title: &name T\ndoc: *name", "title: &name T\ndoc: \"*nmae\""]}
an unclosed quote: {wrong: "title: \"😀 T\ndoc: \"d\"", right: "title: \"😀 T\"\ndoc: \"d\""}
an unclosed bracket: {wrong: "types:\n  t: [a, b  # c\n  u: int", right: "types:\n  t: [a, b]  # c\n  u: int"}
a bad escape: {wrong: 'doc: "😀 C:\dir"', right: 'doc: "😀 C:\\dir"'}

# Spaces and signs
a tight colon: {wrong: "ladders:\n  l:\n    A:\n      range:6 or below", right: "ladders:\n  l:\n    A:\n      range: 6 or below", hint: "range: 6 or below"}
a tight colon in braces: {wrong: "options: {o: {doc: 😀, default:1}}", right: "options: {o: {doc: 😀, default: 1}}", hint: "default: 1"}
a tight dash: {wrong: "types:\n  t:\n    - a\n    -b", right: "types:\n  t:\n    - a\n    - b"}
tabs throughout: {wrong: "rules:\n\tr:\n\t\tresult: 1", right: "rules:\n  r:\n    result: 1"}
a tab under a heading: {wrong: "rules:\n  r:\n\tresult: 1\n    doc: d", right: "rules:\n  r:\n    result: 1\n    doc: d"}
a missing comma:
  wrong: "options: {o: {type: 0..3 default: 1}}"
  right: ["options: {o: {type: 0..3, default: 1}}", 'options: {o: {type: "0..3 default: 1"}}']
  loads: 1
a stray comma: {wrong: "types: {t: [😀,, b]}", right: "types: {t: [😀, b]}"}
a control character: {wrong: "title: 😀\aT", right: "title: 😀T"}
after an invisible character: {wrong: "title: \u200bT\n\u200bdco: d", right: "title: \u200bT\n\u200bdoc: d"}
a second document: {wrong: "---\ntitle: T", right: "\ntitle: T"}
a code fence: {wrong: "title: T\n```", right: "title: T\n"}

# Keys
a misspelt key: {wrong: "rules: {r: {doc: 😀, reslut: 1}}", right: "rules: {r: {doc: 😀, result: 1}}"}
a word that is a key elsewhere: {wrong: "rules: {r: {roll: d6}}", right: "rules: {r: {result: d6}}"}
another word for a key: {wrong: "rules: {r: {'returns': 1}}", right: "rules: {r: {'result': 1}}"}
a rule that is only its result: {wrong: "rules:\n  r: max(1, d4)", right: "rules:\n  r: {result: \"max(1, d4)\"}"}
a colon for an equals sign:
  wrong: "actions:\n  a:\n    do:\n      - roll: 2d6\n    result: roll"
  right: "actions:\n  a:\n    do:\n      - roll = 2d6\n    result: roll"
two steps in one:
  wrong: "actions:\n  a:\n    do:\n      - require: true\n        say: hi"
  right: "actions:\n  a:\n    do:\n      - require: true\n      - say: hi"
misspelt columns: {wrong: "tables: {t: {colums: {x: int}, a: {x: 1}}}", right: "tables: {t: {columns: {x: int}, a: {x: 1}}}"}
a misspelt range: {wrong: "ladders: {l: {A: {rnage: 1}}}", right: "ladders: {l: {A: {range: 1}}}"}
a misspelt column: {wrong: "tables: {weapons: {😀: {hram: 1}}}", right: "tables: {weapons: {😀: {harm: 1}}}"}
nearly an inherited table: {wrong: "tables: {weapon: {knife: {harm: 2}}}", right: "tables: {weapons: {knife: {harm: 2}}}"}

# Types and options
a misspelt type: {wrong: "types: {t: list of wepons}", right: "types: {t: list of weapons}"}
a misspelt ladder: {wrong: "types: {t: outcom}", right: "types: {t: outcome}"}
another language's type: {wrong: "types: {t: {type: 'string'}}", right: "types: {t: {type: 'text'}}"}
a misspelt table of names:
  wrong: "tables: {ranks: {a: 1}}\ntypes: {t: {type: int, names: rnaks}}"
  right: "tables: {ranks: {a: 1}}\ntypes: {t: {type: int, names: ranks}}"
a number for a type: {wrong: "types: {t: 3}", right: "types: {t: {type: 0.., default: 3}}", hint: "{type: 0.., default: 3}"}
a negative number for a type: {wrong: "types: {t: -1}", right: "types: {t: {type: int, default: -1}}", hint: "{type: int, default: -1}"}
a fraction for a type: {wrong: "types: {t: 0.5}", right: "types: {t: {type: number, default: 0.5}}", hint: "{type: number, default: 0.5}"}
true for a type: {wrong: "types: {t: true}", right: "types: {t: {type: bool, default: true}}", hint: "{type: bool, default: true}"}
a number for an inherited type: {wrong: "sheet: {fields: {wounds: 2}}", right: "sheet: {fields: {wounds: {type: 0.., default: 2}}}"}
a choice twice: {wrong: "types: {t: [😀, b, B, c]}", right: "types: {t: [😀, b, c]}"}
a choice twice on lines: {wrong: "types:\n  t:\n    - a\n    - a\n    - b", right: "types:\n  t:\n    - a\n    - b"}
a misspelt choice that needs quotes:
  wrong: 'types: {t: {type: ["salt, fine", b], default: salt fine}}'
  right: 'types: {t: {type: ["salt, fine", b], default: "salt, fine"}}'
a misspelt option: {wrong: "options: {grt: 2}", right: ["options: {grit: 2}", "options: {grt: {type: 0.., default: 2}}"]}
a new option: {wrong: "options: {luck: -7}", right: "options: {luck: {type: int, default: -7}}", hint: "{type: int, default: -7}"}
a row without its column: {wrong: "tables: {weapons: {axe: 2}}", right: "tables: {weapons: {axe: {harm: 2}}}", hint: "axe: {harm: "}

# Ranges
a backwards range: {wrong: "ladders: {l: {😀: 9-7}}", right: "ladders: {l: {😀: 7..9}}", hint: 7..9}
a backwards range first: {wrong: "ladders: {l: {9-7: A}}", right: "ladders: {l: {7..9: A}}", hint: 7..9}
backwards fractions: {wrong: "types: {t: number 1..0.5}", right: "types: {t: number 1/2..1}", hint: 1/2..1}
a backwards size: {wrong: "types: {t: {type: list of int, size: 5..2}}", right: "types: {t: {type: list of int, size: 2..5}}"}
a gap: {wrong: "ladders: {l: {😀: 1-3, B: 6+}}", right: ["ladders: {l: {😀: 1-3, B: 4+}}", "ladders: {l: {😀: 1-5, B: 6+}}"], hint: 4+}
an overlap below zero:
  wrong: "ladders: {l: {A: ..-3, B: -4..-1}}"
  right: ["ladders: {l: {A: ..-3, B: -2 to -1}}", "ladders: {l: {A: -5 or below, B: -4..-1}}"]
  hint: -2 to -1
a gap with ranges first: {wrong: "ladders: {l: {1-2: A, 4-6: B}}", right: ["ladders: {l: {1-2: A, 3-6: B}}", "ladders: {l: {1-3: A, 4-6: B}}"]}
a gap beside an inherited rung:
  wrong: "ladders:\n  outcome:\n    Hit: 11+"
  right: ["ladders:\n  outcome:\n    Mixed: {range: 7-10}\n    Hit: 11+", "ladders:\n  outcome:\n    Hit: 10+"]
  hint: "Mixed: {range: 7-10}"
an overlap with an inherited rung:
  wrong: "ladders: {outcome: {Miss: ..7}}"
  right: ["ladders: {outcome: {Mixed: {range: 8-9}, Miss: ..7}}", "ladders: {outcome: {Miss: 6 or below}}"]
  hint: "Mixed: {range: 8-9}"
a gap beside a rung that is changed here too:
  wrong: "ladders: {outcome: {Mixed: {level: 0}, Hit: 11+}}"
  right: "ladders: {outcome: {Mixed: {level: 0}, Hit: 10+}}"
