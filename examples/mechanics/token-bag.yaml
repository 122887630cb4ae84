format: 1
name: token-bag
title: A bag of tokens
credit: Resembles the bag of Not the End, by Claudio Pustorino. The words and the numbers are our own.
doc: Put a white token in the bag for each thing that helps you, and black ones for the danger. Then draw blind.

types:
  token: [white, black]

tables:
  dangers: {slight: 1, real: 3, deadly: 5}

rules:
  bag:
    helper: true
    doc: One white token for each help, and as many black ones as the danger says.
    params: {helps: 1..6, danger: dangers}
    result: "[white for each in 1..helps] + [black for each in 1..dangers[danger]]"

  risk:
    doc: Draw up to four tokens, as you dare. One white is a success, and every black is a complication.
    params:
      helps: 1..6
      danger: dangers
      dare: {type: 1..4, default: 2}
    let:
      tokens: bag(helps, danger)
      hand: draw(tokens, min(dare, len(tokens)))
    result:
      success: white in hand
      complications: count(hand, black)

examples:
  a success at a price:
    roll: risk(2, real, dare=3)
    dice: [black, white, black]
    expect: {success: true, complications: 2}
  two tokens from two white and three black:
    doc: Both are black 3/5 × 2/4 of the time.
    odds: risk(2, real).success
    expect: {true: 7/10}
  to empty the bag is to be sure of everything in it:
    roll: risk(1, slight, dare=4)
    expect: {success: true, complications: 1}
