format: 1
name: large
doc: Questions that are too large to solve exactly, as a designer would write them.
rules:
  blow:
    params: {needs: 2..20}
    result: if d20 >= needs then d8 + 1 else 0
  melee:
    doc: Two against two, for some rounds.
    params: {points: 1..200, rounds: {type: 1..100, default: 20}}
    do:
      - a = points
      - b = points
      - c = points
      - e = points
      - repeat: rounds
        do:
          - if: a > 0
            then: c = max(0, c - blow(10))
          - if: b > 0
            then: e = max(0, e - blow(11))
          - if: c > 0
            then: b = max(0, b - blow(12))
          - if: e > 0
            then: a = max(0, a - blow(9))
    result: a + b > c + e
  free_for_all:
    doc: Three, to the end.
    params: {points: 1..200}
    do:
      - a = points
      - b = points
      - c = points
      - until: a <= 0 or b <= 0 or c <= 0
        do:
          - b -= blow(10)
          - c -= blow(11)
          - a -= blow(12)
    result: a > 0
  diary:
    doc: Keeps every roll until a 6.
    do:
      - rolls = []
      - until: 6 in rolls
        do:
          - rolls = rolls + [d6]
    result: len(rolls)
  journey:
    params: {days: 1..100}
    do:
      - weather = []
      - for: day
        in: 1..days
        do:
          - weather = weather + [d8]
    result: count([weather[i] == weather[i + 1] for i in 0..days - 2])
  hoard:
    result: {gold: 6d100 * 10, silver: 8d100, gems: 3d20}
  market:
    params: {years: 1..100}
    do:
      - price = 100
      - repeat: years
        do:
          - price = price * (90 + d20) / 100
    result: price > 100
