the ninth level leads to the tenth:
  characters: {Lux: {level: 9, xp: 16}}
  roll: "[level_up(Lux), Lux.xp]"
  value: [10, 0]
there is no eleventh:
  characters: {Lux: {level: 10, xp: 17}}
  roll: level_up(Lux)
  refused: no level above 10
a sheet that is already past it still plays:
  characters: {Lux: {level: 11}}
  roll: make_move(Lux, Parley).total
  dice: [3, 4]
  value: 7
and goes no further:
  characters: {Lux: {level: 11, xp: 30}}
  roll: level_up(Lux)
  refused: no level above 10
a house rule may go further:
  house: "options: {highest_level: 20}"
  characters: {Lux: {level: 10, xp: 17}}
  roll: level_up(Lux)
  value: 11

aid with two bonds:
  # 2d6 + 2 misses on 2 to 4, which are 6 rolls of 36.
  characters: &pair {Lux: {bonded_with: [Avon, Omar, Avon]}, Avon: {}, Omar: {forward: 1, ongoing: -2}}
  odds: aid_or_interfere(Lux, Avon); [Avon.forward, Lux.xp] == [1, 0]
  p: {true: 30/36, false: 6/36}
interfering at a cost:
  characters: *pair
  roll: aid_or_interfere(Lux, Avon, interfere); make_move(Avon, Spout_Lore).total
  dice: [2, 3, 6, 6]
  value: 10
  said:
    - Lux interferes with Avon, who takes -2.
    - It puts Lux in danger, or has a cost.
    - Avon recalls something both interesting and useful.
a missed aid uses forward and teaches:
  characters: *pair
  roll: "[aid_or_interfere(Omar, Lux).total, Omar.forward, Omar.xp, Lux.forward]"
  dice: [3, 4]
  value: [6, 0, 1, 0]
nobody aids themselves:
  characters: *pair
  roll: aid_or_interfere(Lux, Lux)
  refused: someone else

armor turns a blow:
  characters: &hurt {Lux: {full_hp: 21, hp_lost: 17, armor_rating: 2}}
  roll: "[lose_hp(Lux, 1), lose_hp(Lux, 3), lose_hp(Lux, 2, ignores_armor=true), lose_hp(Lux, 9)]"
  value: [4, 3, 1, 0]
healing stops at full:
  characters: *hurt
  roll: "[regain_hp(Lux), regain_hp(Lux, 9)]"
  value: [15, 21]
the dying make no moves:
  characters: *hurt
  roll: lose_hp(Lux, 6); make_move(Lux, Volley)
  refused: at 0 HP
the Last Breath adds nothing:
  characters: {Lux: {hp_lost: 18, forward: 2, ongoing: 1}}
  odds: take_last_breath(Lux).name
  p: {Miss: 15/36, Weak Hit: 15/36, Strong Hit: 6/36}
only the dying take it:
  characters: *hurt
  roll: take_last_breath(Lux)
  refused: not dying

another game of the family:
  house: |
    remove: [tables.moves]
    types: {stat: [cool, hard]}
    tables:
      moves:
        Go Aggro: {stat: hard, strong_hold: 0, weak_hold: 0}
    ladders:
      outcome: {Strong Hit: 10-11, Advanced: 12+}
  characters: {Keeler: {stats: {hard: 2}}}
  roll: make_move(Keeler, Go_Aggro).name
  dice: [4, 4]
  value: Strong Hit
  said: [Keeler scores a Strong Hit on Go Aggro.]

a goblin falls to 4 or more:
  characters: {Lux: {damage_roll: 1d10}}
  odds: goblin = create(Goblin); damage_monster(Lux, goblin); len(every(dungeon_monster))
  p: {0: 7/10, 1: 3/10}
damage is never below 0:
  characters: {Lux: {}}
  roll: goblin = create(Goblin); [damage_monster(Lux, goblin, -1d6), goblin.hp]
  dice: [2, 5]
  value: [0, 3]
an orkaster and three goblins, as in the book:
  characters: {Lux: {armor_rating: 2}}
  roll: goblins = create(Goblin, count=3); orkaster = create(Goblin_Orkaster); suffer_attack(Lux, [orkaster] + goblins); Lux.hp_lost
  dice: [5]
  value: 9
bonds with the dead are gone:
  characters: *pair
  roll: remove(Avon); Lux.bonded_with
  value: [Omar]
a house rule with its own monsters and damage:
  house: |
    types: {monster: [Goblin, Ogre]}
    sheet: {fields: {hp: {type: int, default: 10}, armor: {type: [cloth, mail], default: cloth}}}
    actions:
      deal_damage:
        params: {who: character, by: monster}
        do: [who.hp -= if by == Goblin then 1 else 5]
  characters: *pair
  roll: deal_damage(Lux, Goblin); Lux.hp
  value: 9
a character who has a template's name:
  characters: {Goblin: {level: 2}}
  roll: make_move(Goblin, Parley); Goblin.xp
  dice: [1, 1]
  value: 1

# House rules that were written for the first release
released, a move is removed:
  house: "remove: [tables.moves.Volley]"
  characters: {Lux: {}}
  roll: make_move(Lux, Defend); Lux.hold.Defend
  dice: [3, 4]
  value: 1
released, the moves are narrowed and another table has the same rows:
  house: |
    tables: {advanced: {Defend: {stat: DEX, strong_hold: 9}, Volley: {stat: STR, strong_hold: 9}}}
    actions: {make_move: {params: {move: [Defend, Volley]}}}
  characters: {Lux: {stats: {CON: 2}}}
  roll: make_move(Lux, Defend); Lux.hold.Defend
  dice: [4, 4]
  value: 3
released, a move is any text:
  house: "actions: {make_move: {params: {move: text}}}"
  characters: {Lux: {stats: {CON: 2}}}
  roll: make_move(Lux, "Defend").total
  dice: [4, 4]
  value: 10
released, the middle rung is removed:
  house: |
    remove: [ladders.outcome.Weak Hit]
    ladders: {outcome: {Strong Hit: 7+}}
    triggers: {hits_give_hold: {do: ["who.hold[move] = moves[move].strong_hold"]}}
  characters: {Lux: {}}
  roll: make_move(Lux, Defend); Lux.hold.Defend
  dice: [3, 4]
  value: 3
released, every rung is replaced:
  house: &rungs |
    remove: [ladders.outcome, triggers.misses_teach, triggers.hits_give_hold]
    ladders: {outcome: {Bad: 6 or below, Mixed: 7-9, Good: 10+}}
  characters: {Lux: {}}
  roll: make_move(Lux, Parley).name
  dice: [3, 4]
  value: Mixed
rungs of one's own go by their places:
  house: *rungs
  characters: {Lux: {}}
  roll: make_move(Lux, Defend); make_move(Lux, Defend); make_move(Lux, Defend)
  dice: [3, 3, 3, 4, 5, 5]
  said: ["Lux misses, and the GM makes a move.", "Lux stands in defense, barely.", Lux stands firm in defense.]
