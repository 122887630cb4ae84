# Arithmetic on records and lists, copies, and defaults that are worked out. See tests/cases.py.
records add field by field: {roll: "record(hit=1, edge=2) + record(luck=5, Hit=3)", value: {hit: 4, edge: 2, luck: 5}}
records subtract: {roll: "record(hit=1) - record(edge=2, hit=true)", value: {hit: 0, edge: -2}}
a field that is no number: {roll: "record(hit=1, note='x') + record(hit=1)", error: wrong-type, mentions: [note]}
a record and a number: {roll: "record(hit=1) + 1", error: wrong-type, mentions: [after a dot]}
a sum of records: {roll: "sum([record(hit=1), record(edge=2), record(hit=3)])", value: {hit: 4, edge: 2}}
a sum has every field even of no items: {roll: "sum([record(hit=x) for x in 1..3 if x > 5])", value: {hit: 0}}
a sum of records and numbers: {roll: "sum([0, record(hit=1)])", error: wrong-type}
odds of a sum of records and numbers: {odds: "sum([d2 - 1, record(hit=1)])", error: wrong-type}
an empty row in a list:
  alone: "tables: {boon: [{}, {hit: 1}, {hit: 1, edge: 1}]}"
  odds: sum([boon[d3 - 1], boon[d3 - 1]]).edge
  p: {0: 4/9, 1: 4/9, 2: 1/9}
records that a loop adds up: &loop
  alone: |
    actions:
      tally:
        do:
          - total = record(hit=0)
          - all = []
          - repeat: 2
            do: ["all += [record(hit=d2)]", total = total + last(all)]
        result: total.hit * 10 + sum(all).hit
  odds: tally()
  p: {22: 1/4, 33: 1/2, 44: 1/4}
a sum of unknown lists still has faces:
  alone: "actions: {f: {do: ['a = [2]', {repeat: 2, do: ['b = a + a', 'a = faces(b)']}], result: a}}"
  roll: f()
  value: [2, 2, 2, 2]
the highest keys of a sum: {odds: "len(highest(record(a=d2) + record(a=1), 2))", p: {1: 1}}

a list loses one copy of each: {roll: "[1, 2, 1, 3, 1] - [1, 1, 3, 9]", value: [2, 1]}
items match as they do for ==: {roll: "['Ace', 1, [true]] - ['ace', true, [1]]", value: []}
an item needs brackets: {roll: "[1, 2] - 1", error: wrong-type, mentions: ["list - [item]"]}
a word that the list never holds:
  alone: "tables: {cards: {ace: 4, king: 4}}\ngame: {fields: {deck: {type: list of cards, default: []}}}"
  roll: game.deck - ['acee']
  error: unknown-word

copies:
  alone: &cards |
    tables: {cards: {ace: 2, joker: 0, king: 1}}
    sheet: {fields: {hand: {type: list of cards, default_from: "take(copies(cards), 1)"}}}
    game: {fields: {deck: {type: list of cards, default_from: copies(cards)}}}
  roll: copies(cards)
  value: [ace, ace, king]
copies of a negative number: {roll: "copies(record(a=-1))", error: bad-argument, mentions: [-1 copies of a]}
copies of words: {roll: "copies(record(a='x'))", error: wrong-type, mentions: [number of copies]}
too many copies: {roll: "copies(record(a=1000000000000))", error: limit}
a rule named copies wins: {alone: "rules: {copies: {result: 7}}", roll: copies(), value: 7}

defaults that are worked out:
  {alone: *cards, game: "{Ana: {}}", roll: "game.deck -= Ana.hand; game.deck", value: [ace, king]}
a default from a rule:
  alone: "rules: {six: {result: 2 * 3}}\noptions: {size: {type: int, default_from: six()}}"
  roll: size
  value: 6
a default that rolls:
  {alone: "game: {fields: {n: {type: int, default_from: d6}}}", roll: "1", error: shape, at: d6}
a default that reads a field:
  alone: "game: {fields: {m: {default: 1}, n: {type: int, default_from: game.m}}}"
  roll: "1"
  error: shape
  mentions: [other fields]
a default outside its type:
  {alone: "game: {fields: {n: {type: 0..3, default_from: 2 + 2}}}", roll: "1", error: bad-argument, at: 2 + 2}
keys that are no names: {roll: "(record(hit=1, ['♠', 2], [-1, 3]) + record([-1, 4], ['♠', 1]))[-1]", value: 7}
a key is given once: {roll: "record(hit=1, ['Hit', 2])", error: bad-call}
a key is constant: {roll: "record([d2, 1])", error: bad-call}
