format: 1
options:
  stamina: {type: 1..9, default: 4, doc: The strain that tires a rower out.}
  season: {type: [summer, winter], default: summer}
types:
  knack: [Oars, Sail]
  tide: [low water, "d6", Ebb & flow]
groups:
  effort: {push: {type: 0..2, default: 0}, luck: {type: bool, default: false}}
tables:
  boats:
    columns: {speed: -1..2, knack: {type: knack, default: Oars}}
    raft: {speed: -1, doc: Some logs.}
    long boat: {speed: 1}
    skiff: {speed: 2, knack: Sail}
  prices:
    rope: {cost: 2, weight: 1}
ladders:
  crossing:
    Swamped: {range: 5 or below, strain: 3}
    Rough: {range: 6-8, strain: 1}
    Smooth: {range: 9+, strain: 0}
rules:
  steer:
    doc: Tires after {= stamina} strain.
    params:
      skill: 0..3
      boat: {type: boats, doc: What is steered.}
      fog: {type: bool, default: false}
    let: {dice: 2d6}
    result: crossing(dice + skill + boat.speed)
  row:
    params: {effort: effort, at: {type: tide, default: low water}}
    result: push
sheet:
  fields:
    knacks: {type: 0..3, per: knack, default: 0}
    strain: {type: 0.., default: 0, doc: How tired.}
    owns: {type: list of boats, default: []}
    favourite: {type: boats, default: none}
sheets:
  barge:
    fields: {hull: {type: 0..6, default: 6}, master: {type: character, default: none}}
templates:
  Hulk: {sheet: barge}
game:
  fields:
    purse: {type: 0.., default: 0}
    water: {type: tide, default: low water}
actions:
  cross:
    params: {who: character, boat: {type: boats, default: raft}}
    do: who.strain += 1
    result: steer(1, boat)
  rest:
    params: {who: character, hours: 1..8}
triggers:
  sleep: {after: rest, do: who.strain = 0}
