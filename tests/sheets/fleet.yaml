format: 1
name: fleet
sheet:
  fields:
    wounds: {type: 0..9, default: 0}
    friend: {type: character, default: none}
  always:
    still standing: who.wounds < 9
sheets:
  ship:
    fields:
      hull: {type: 0..6, default: 6}
      captain: {type: character, default: none}
      crew: {type: list of character, default: []}
      berths: {fields: {fore: {type: character, default: none}, aft: {type: list of character, default: []}}}
    always:
      room for all: len(who.crew) <= 3
  mount:
    extends: character
    fields:
      rider: character
      wounds: {default: 2}
  griffin:
    extends: mount
    fields:
      wings: {type: 0..2, default: 2}
  swarm:
    fields:
      name: text
      count: 1..99
      d6: {type: 0..9, default: 0}
game:
  fields:
    flagship: {type: ship, default: none}
templates:
  Goblin: {wounds: 3}
  Sloop: {sheet: ship, hull: 4}
  Pony: {sheet: mount}
rules:
  afloat:
    result: sum([each.hull for each in every(ship)])
actions:
  strike:
    params: {target: character}
    do:
      - target.wounds = min(8, target.wounds + d2)
      - if: target.wounds >= 5
        then: remove(target)
  ram:
    params: {target: ship}
    do:
      - target.hull = max(0, target.hull - d3)
      - if: target.hull == 0
        then: remove(target)
    result: target.hull
  ambush:
    do:
      - goblins = create(Goblin, count=d3 - 1)
    result: goblins
  horde:
    do:
      - until: d2 == 1
        do:
          - create(Goblin)
