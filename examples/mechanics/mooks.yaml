format: 1
name: mooks
title: Nameless foes who arrive in numbers and fall to one blow

sheet:
  fields:
    might: {type: 0..4, default: 0}
    health: {type: 0.., default: 4}
    is_mook: {type: bool, default: false}

templates:
  Thug: {health: 1, is_mook: true}

rules:
  mooks:
    doc: Those who are left.
    result: "[who for who in characters if who.is_mook]"

actions:
  reinforce:
    doc: More of them burst in.
    do:
      - arrivals = create(Thug, count=d3)
      - say: "The door flies open: {arrivals}."
  sweep:
    doc: Roll a die, and one more for each point of might. Each 5 or 6 fells one mook.
    params: {who: character}
    do:
      - felled = take(mooks(), count((1 + who.might)d6, >= 5))
      - remove(felled)
      - if: felled == []
        then:
          - say: "{who} hits nobody."
        else:
          - say: "{who} fells {felled}."
    result: len(felled)

examples:
  two blows for three thugs:
    characters: {Ana: {might: 2}}
    roll: reinforce(); sweep(Ana); mooks()
    dice: [3, 5, 1, 6]
    expect: [Thug 3]
  one die clears the room only of a lone thug:
    characters: {Ana: {}}
    odds: reinforce(); sweep(Ana); mooks() == []
    expect: {true: 1/9}
