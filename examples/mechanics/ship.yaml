format: 1
name: ship
title: A ship with a sheet of its own

sheet:
  fields:
    gunnery: {type: 0..3, default: 0}

sheets:
  ship:
    fields:
      hull: {type: 0..12, default: 12}
      guns: {type: 0..4, default: 1}
      crew: {type: list of character, default: []}
    summary: "Hull {who.hull}, {who.guns} guns"

templates:
  Cutter: {sheet: ship, hull: 4}

actions:
  broadside:
    doc: Roll a die for each gun, and add the best gunner's skill to each. Every 6 or more costs the target 2 hull.
    params: {firing: ship, target: ship}
    do:
      - skill = max([0] + [who.gunnery for who in firing.crew])
      - hits = count((firing.guns)d6, >= 6 - skill)
      - target.hull = max(0, target.hull - 2 * hits)
      - if: target.hull == 0
        then:
          - say: "{target} goes down."
          - remove(target)
    result: hits

examples:
  two hits sink a cutter:
    characters: {Ana: {gunnery: 2}}
    sheets: {ship: {Gull: {guns: 2, crew: [Ana]}}}
    odds: broadside(Gull, create(Cutter)); len(every(ship))
    expect: {1: 1/4, 2: 3/4}
