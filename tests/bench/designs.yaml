format: 1
name: Questions that designers ask
tables:
  green: [{}, {hit: 1}, {hit: 1}, {hit: 2}, {edge: 1}, {edge: 1}, {hit: 1, edge: 1}, {edge: 2}]
  yellow: [{}, {hit: 1}, {hit: 1}, {hit: 2}, {hit: 2}, {edge: 1}, {edge: 2}, {hit: 1, edge: 1}, {hit: 1, edge: 1}, {hit: 1, glory: 1}]
  purple: [{}, {hit: -1}, {hit: -2}, {edge: -1}, {edge: -1}, {edge: -2}, {hit: -1, edge: -1}, {hit: -1, doom: 1}]
  elements: {fire: 6, water: 6, earth: 6, air: 6, void: 6, wild: 3}
rules:
  again:
    doc: Ones and sixes stay, and the rest are rolled again.
    params: {pool: list of 1..6}
    result: "[if die == 1 or die == 6 then die else d6 for die in pool]"
  push:
    params: {own: 1..6, learnt: 0..6, borrowed: 0..6}
    let:
      white: faces((own)d6)
      red: faces((learnt)d6)
      black: faces((borrowed)d6)
      failed: count(white + red + black, 6) == 0
      white_now: if failed then again(white) else white
      red_now: if failed then again(red) else red
      black_now: if failed then again(black) else black
    result:
      sixes: count(white_now + red_now + black_now, 6)
      harm: if failed then count(white_now, 1) else 0
  swing:
    params: {target: 2..20, sides: 4..12, extra: 0..5}
    let: {shown: d20}
    result: if shown == 20 then 2d(sides) + extra else if shown >= target then d(sides) + extra else 0
  duel:
    params: {health: 1..100}
    do:
      - mine = health
      - theirs = health
      - until: mine <= 0 or theirs <= 0
        do:
          - theirs -= swing(10, 8, 3)
          - if: theirs > 0
            then: mine -= swing(12, 12, 2)
    result: mine > 0
  threes:
    do:
      - dice = 5
      - score = 0
      - until: dice == 0
        do:
          - shown = faces((dice)d{0, 1, 2, 4, 5, 6})
          - aside = choose(1..dice)
          - score += sum(take(shown, aside))
          - dice -= aside
    result: score
