# The type dice, and roll. See tests/cases.py.
a cell:
  alone: &arms |
    options: {wild: {type: dice, default: d6!}}
    tables:
      arms:
        columns: {damage: dice}
        maul: {damage: 2d6 + 1}
        pin: {damage: 1}
        odd: {damage: "4d6k3 - d4[cold] + 2dF - 2"}
        hoard: {damage: (1d4+1)*10}
      plain: {club: 1d4+1, fist: 1}
    sheet:
      fields:
        bite: {type: dice, default: 1d4}
        tricks: {type: list, of: {fields: {name: text, harm: dice}}, default: []}
    rules:
      best_of_two: {params: {formula: dice}, result: "max(roll(formula), roll(formula))"}
      critical: {params: {f: dice}, result: f + f.dice}
      all_of: {params: {fs: list of dice}, result: "sum([roll(f) for f in fs])"}
      same: {params: {f: dice}, result: f}
  roll: "[arms[a].damage for a in arms]"
  value: [2d6+1, "1", "4d6kh3-1d4[cold]+2dF-2", 1d4*10+10]
rolling takes its dice in order: {alone: *arms, roll: "roll(arms[odd].damage)", dice: [5, 1, 4, 6, 3, 1, 0], value: 11}
a plain number: {alone: *arms, roll: "roll(arms[pin].damage)", value: 1}
a multiple: {alone: *arms, odds: "roll(arms[hoard].damage)", p: {20: 1/4, 50: 1/4}, mean: 35}
an option that explodes: {alone: *arms, roll: roll(wild), dice: [6, 2], value: 8}
a cell with no declared type: {alone: *arms, odds: "roll(plain[club]) + roll(plain[fist])", p: {3: 1/4, 6: 1/4}}
and it can be added to: {alone: *arms, roll: "same(plain[club] + plain[fist] + d4)", value: 2d4+2}
a die whose faces are formulas: {alone: *arms, odds: "roll(d(values(plain)))", p: {1: 1/2, 5: 1/8}}
odds of a formula: {alone: *arms, odds: "arms[d(arms)].damage", p: {2d6+1: 1/4}}
an argument is not rolled: {alone: *arms, odds: best_of_two(1d4 + 1), p: {2: 1/16, 3: 3/16, 4: 5/16, 5: 7/16}}
an argument with a count to work out: {alone: *arms, roll: "n = 2; same((n + 1)d(2 * n)kh(n) - n)", value: 3d4kh2-2}
an argument with branches: {alone: *arms, roll: "same(if 1 > 2 then d4 else -d6)", value: -1d6}
a list of arguments: {alone: *arms, roll: "all_of([d4, 2] + [d6])", dice: [3, 5], value: 10}
a critical hit doubles the dice: {alone: *arms, roll: critical(1d8 + 1d6 + 3), value: 2d8+2d6+3}
kept dice stay apart: {alone: *arms, roll: critical(2d20kh), value: 2d20kh1+2d20kh1}
the flat part: {alone: *arms, roll: "arms[odd].damage.flat", value: -2}
equal however they are spelled: {alone: *arms, roll: "same(1 + d6 + 1D6) == arms[maul].damage", value: true}
a field takes dice unrolled:
  {alone: *arms, game: "{Ana: {}}", roll: "Ana.bite = 2d6; Ana.bite += d6 + 1; Ana.bite", value: 3d6+1}
so does a part of one:
  alone: *arms
  game: "{Ana: {}}"
  roll: "Ana.tricks += [record(name='kick', harm=d8)]; Ana.tricks[0].harm"
  value: 1d8
a file's own names win:
  alone: "types: {dice: [d4, d6]}\nrules: {roll: {params: {die: dice}, result: 'index(dice, die)'}}"
  roll: roll('d6')
  value: 1
a table named dice wins:
  alone: "tables: {dice: {small: 4}}\nrules: {f: {params: {die: dice}, result: 'dice[die]'}}"
  roll: f(small)
  value: 4

half a term:
  {alone: "tables: {t: {columns: {x: dice}, axe: {x: 2d}}}", roll: "1", error: bad-value, at: 2d, mentions: [2d6+1]}
a name in a cell: {alone: "options: {x: {type: dice, default: d6 + might}}", roll: "1", error: bad-value}
a cell that never ends: {alone: "options: {x: {type: dice, default: d1!}}", roll: "1", error: bad-value, mentions: [ever]}
a cell with two meanings:
  {alone: "options: {x: {type: dice, default: d66}}", roll: "1", error: bad-value, mentions: ["d(66)"]}
so has one in the normal form:
  {alone: "options: {x: {type: dice, default: 1d44}}", roll: "1", error: bad-value, mentions: [one meaning, "1d(44)"]}
such sides are spelled with one meaning:
  {alone: "options: {x: {type: dice, default: d(888) + d22}}", roll: "roll(x)", dice: [800, 20], value: 820}
a fraction: {alone: *arms, roll: same(1/2), error: bad-argument}
dice are no number: {alone: *arms, roll: "arms[maul].damage > 3", error: wrong-type, mentions: [roll(…)]}
dice are not equal to a roll: {alone: *arms, roll: "arms[maul].damage == 2d6", error: wrong-type}
dice times dice: {alone: *arms, roll: same(d4 * d6), error: wrong-type, mentions: [only by a number]}
dice are not divided: {alone: *arms, roll: same(d6 / 2), error: wrong-type}
an argument that would roll at once: {alone: *arms, roll: "same(max(d6, d6))", error: wrong-type, at: max}
a count that would roll at once: {alone: *arms, roll: same((1d4)d6), error: wrong-type, at: 1d4}
a condition that would roll at once: {alone: *arms, roll: same(if d2 == 1 then 1 else 2), error: wrong-type, at: d2}
no such part: {alone: *arms, roll: wild.sides, error: unknown-field, mentions: [.flat]}
a part cannot be set: {alone: *arms, game: "{Ana: {}}", roll: Ana.bite.flat = 2, error: bad-assignment}
