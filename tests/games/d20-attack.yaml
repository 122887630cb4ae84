format: 1
title: A d20 attack with advantage and doubled damage dice

types:
  edge: [disadvantage, normal, advantage]

tables:
  weapons:
    dagger: {dice: 1, sides: 4}
    longsword: {dice: 1, sides: 8}
    greatsword: {dice: 2, sides: 6}

rules:
  d20_test:
    helper: true
    params: {edge: edge}
    cases:
      - when: edge == advantage
        then: 2d20kh1
      - when: edge == disadvantage
        then: 2d20kl1
      - otherwise: d20
  damage:
    doc: A 1 always misses. A 20 always hits, and doubles the dice but not the modifier.
    params:
      modifier: -5..10
      armor_class: 5..30
      weapon: weapons
      edge: {type: edge, default: normal}
    let:
      natural: d20_test(edge)
      hit: natural == 20 or (natural != 1 and natural + modifier >= armor_class)
      dice: weapon.dice * (if natural == 20 then 2 else 1)
    result: if hit then max(0, (dice)d(weapon.sides) + modifier) else 0

sheet:
  fields:
    modifier: {type: -5..10, default: 0}
    armor_class: {type: 5..30, default: 10}
    hit_points: 0..
    weapon: {type: weapons, default: dagger}

actions:
  attack:
    params:
      who: character
      target: character
      edge: {type: edge, default: normal}
    do:
      - dealt = damage(who.modifier, target.armor_class, who.weapon, edge)
      - target.hit_points = max(0, target.hit_points - dealt)
    result: dealt

examples:
  a critical hit:
    characters:
      Bryn: {modifier: 3, weapon: greatsword, hit_points: 20}
      Ogre: {armor_class: 30, hit_points: 59}
    roll: attack(Bryn, Ogre, advantage); Ogre.hit_points
    dice: [4, 20, 1, 2, 3, 4]
    expect: 46
