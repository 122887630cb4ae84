# dicewright diff tsoy-2d6 partial-armor.yaml
format: 1
name: partial-armor
title: Armor always helps a little
extends: tsoy-2d6
remove: [options.armor_stops_equal]

rules:
  through_armor:
    doc: The right kind of armor takes off its rating, and the wrong kind half of it, rounded down.
    source: A house rule
    cases:
      - when: protects_against[armor.kind] == weapon.edge
        then: max(0, blow - rating)
      - otherwise: max(0, blow - rating // 2)

examples:
  chain mail takes 3 off a mace and 1 off a sword:
    roll: "[damage(2, mace, chain_mail), damage(2, broadsword, chain_mail)]"
    expect: [2, 4]
  a dagger finds a gap in chain mail:
    roll: damage(1, dagger, chain_mail)
    expect: 1
