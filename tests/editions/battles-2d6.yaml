# Battles, latecomers and Secrets of the 2003 edition, each worked out by hand. Totals in comments include the skill.
format: 1
extends: tsoy-2d6

tables:
  secrets:
    Second Try: {skills: [Melee, Stay Up], rerolls_failure: true}
    Lucky Step: {skills: [React], rerolls_failure: true, cost: {Wits: 1}}
    Thick Skin: {adds_armor: 1}
    Stone Skin: {adds_armor: 2, cost: {Grit: 1}}

examples:
  # ---- Latecomers. Ana, Bo and Cy roll 12, 9 and 6.
  a latecomer goes in by the total:
    characters: &queue {Ana: {}, Bo: {}, Cy: {}, Di: {pools: {Grace: 1}}, Ed: {skills: {React: 1}}}
    roll: initiative([Ana, Bo, Cy]); roll_into_order(Di)
    dice: [6, 6,  4, 5,  3, 3,  4, 4]
    expect: [Ana, Bo, Di, Cy]
  the fastest goes on top:
    characters: *queue
    roll: initiative([Ana, Bo, Cy]); roll_into_order(Ed)
    dice: [6, 6,  4, 5,  3, 3,  6, 6]
    expect: [Ed, Ana, Bo, Cy]
  a latecomer whose moment has passed waits for it to come round:
    characters: *queue
    roll: initiative([Ana, Bo, Cy]); take_turn(Ana); take_turn(Bo); roll_into_order(Di)
    dice: [6, 6,  4, 5,  3, 3,  5, 5]
    expect: [Cy, Ana, Di, Bo]
  the fastest waits for the top of the next round:
    characters: *queue
    roll: initiative([Ana, Bo, Cy]); take_turn(Ana); roll_into_order(Ed)
    dice: [6, 6,  4, 5,  3, 3,  6, 6]
    expect: [Bo, Cy, Ed, Ana]
  a tie goes to the higher React, then to whoever was there:
    characters: *queue
    roll: initiative([Ana, Bo, Cy]); roll_into_order(Di); roll_into_order(Ed)
    dice: [6, 6,  4, 5,  3, 3,  4, 5,  4, 4]
    expect: [Ana, Ed, Bo, Di, Cy]
  a latecomer adds a die:
    characters: *queue
    roll: initiative([Ana, Bo, Cy]); roll_into_order(Di); boost(Di); place_in_order(Di)
    dice: [6, 6,  4, 5,  3, 3,  1, 4,  6]
    expect: [Ana, Di, Bo, Cy]
  the first to come: {characters: *queue, roll: roll_into_order(Di), expect: [Di]}
  nobody comes twice: {characters: *queue, roll: roll_into_order(Di); roll_into_order(Di), fails: already in}
  someone who is removed leaves no gap:
    characters: *queue
    roll: initiative([Ana, Bo, Cy]); remove(Ana); take_turn(Bo); roll_into_order(Di)
    dice: [6, 6,  4, 5,  3, 3,  5, 5]
    expect: [Cy, Di, Bo]

  # ---- Secrets that reroll
  a failure is rolled again, once:
    characters: &gifted
      Ana: {secrets: [Second Try, Lucky Step], pools: {Wits: 1}, weapon: dagger}
      Bo: {secrets: [Thick Skin, Stone Skin], pools: {Grit: 2}, skills: {Stay Up: 10}}
    odds: attempt(Ana, Melee).success
    expect: {true: 155/324}                 # 1 - (26/36)²
  a paid reroll must be named:
    characters: *gifted
    odds: attempt(Ana, React).success
    expect: {true: 10/36}
  a paid reroll keeps the check's bonus dice:
    characters: *gifted
    roll: "[attempt(Ana, React, bonus=1, using=[Lucky_Step]).total, Ana.spent.Wits]"
    dice: [1, 2, 3,  1, 4, 5]
    expect: [9, 1]
  recovery is a check too:
    characters: *gifted
    roll: Ana.damage = 3; recover(Ana).damage
    dice: [1, 1,  6, 6]
    expect: 1

  # ---- Secrets that give armor. Ana's 12 with a dagger does 3.
  free armor is always on:
    characters: *gifted
    roll: attack(Ana, Bo).damage
    dice: [6, 6,  1, 1,  1, 1]
    expect: 2
  but not for the surprised:
    characters: *gifted
    roll: surprise(Bo); attack(Ana, Bo).damage
    dice: [6, 6,  1, 1, 1,  1, 1]
    expect: 3
  paid armor outlasts a miss, and serves for one blow:
    characters: *gifted
    roll: attack(Ana, Bo, their_using=[Stone_Skin]); [attack(Ana, Bo).damage, attack(Ana, Bo).damage, Bo.spent.Grit]
    dice: [4, 5,  6, 6,   6, 6,  1, 1,   6, 6,  1, 1,  1, 1]
    expect: [0, 2, 1]
  a battle pays for armor only when it is down:
    characters: *gifted
    roll: battle([Ana], [Bo], secrets=[Stone_Skin], rounds=2).spent
    dice: [6, 6,  1, 1,   4, 5,  6, 6,  1, 1,  1, 1,   4, 5,  6, 6,  1, 1,  1, 1]
    expect: {us: 0, them: 1}

  # ---- Battles. Any hit kills Rat or Bat, who spend their only Grace on the order and then cannot resist.
  a battle to the end:
    characters: &sides
      Ana: {pools: {Vigor: 2, Grit: 2, Grace: 1}, skills: {Melee: 7}, secrets: [Fury]}
      Rat: {status: collapsed, damage: 20, pools: {Vigor: 5, Grace: 1}}
      Bat: {status: collapsed, damage: 25, pools: {Vigor: 5, Grace: 1}}
      Imp: {}
    roll: battle([Ana], [Rat], buy=no_dice, secrets=[])
    dice: [6, 6,  1, 1, 1,   1, 1,  6, 6]
    expect: {winner: us, rounds: 1, fallen: [Rat], spent: {us: 0, them: 1}}
  by default people use what they have:       # two dice from Fury, and one bought
    characters: *sides
    roll: battle([Rat], [Ana])
    dice: [1, 1, 1,  6, 6,   1, 1, 1, 1, 1,  6, 6]
    expect: {winner: them, rounds: 1, fallen: [Rat], spent: {us: 1, them: 3}}
  a Secret is paid for before any die:
    characters: *sides
    roll: Ana.spent.Vigor = 1; battle([Ana], [Rat]).spent.us
    dice: [6, 6,  1, 1, 1,   1, 1, 1, 1,  6, 6]
    expect: 2
  the first foe is attacked:
    characters: *sides
    roll: Rat.spent.Vigor = 4; battle([Ana], [Rat, Bat], secrets=[], buy=no_dice, rounds=1).fallen
    dice: [6, 6,  1, 1, 1,  1, 1, 1,   1, 1,  6, 6,   1, 1, 1,  1, 1]
    expect: [Rat]
  or the most hurt:
    characters: *sides
    roll: battle([Ana], [Rat, Bat], most_hurt, [], no_dice, rounds=1).fallen
    dice: [6, 6,  1, 1, 1,  1, 1, 1,   1, 1,  6, 6,   1, 1, 1,  1, 1]
    expect: [Bat]
  or the least hurt:
    characters: *sides
    roll: battle([Ana], [Bat, Rat], least_hurt, [], no_dice, rounds=1).fallen
    dice: [6, 6,  1, 1, 1,  1, 1, 1,   1, 1,  6, 6,   1, 1, 1,  1, 1]
    expect: [Rat]
  or any, by the second side's own tactic:
    characters: *sides
    roll: battle([Rat, Bat], [Ana], their_target=any_foe, secrets=[], buy=no_dice, rounds=1).fallen
    dice: [1, 1, 1,  1, 1, 1,  6, 6,   Bat,  1, 1,  6, 6,   1, 1, 1,  1, 1]
    expect: [Bat]
  those who give have not fallen:
    characters: *sides
    roll: battle([Ana], [Rat], give=when_collapsed)
    expect: {winner: us, rounds: 0, fallen: []}
  whoever cannot pay for the order has fallen:
    characters: *sides
    roll: Rat.spent.Grace = 1; battle([Ana], [Rat])
    expect: {winner: us, rounds: 0, fallen: [Rat]}
  nobody can hurt anybody:
    characters: {Ana: {armor: full plate}, Bo: {armor: full plate}}
    roll: battle([Ana], [Bo], rounds=3)
    expect: {winner: none, rounds: 3, fallen: []}
  an empty side loses: {characters: *sides, roll: "battle([], [Imp])", expect: {winner: them, rounds: 0}}
  two empty sides: {roll: "battle([], [])", expect: {winner: none, rounds: 0, fallen: []}}
  nobody is on both sides: {characters: *sides, roll: "battle([Ana, Imp], [Imp])", fails: Imp is listed twice}
  a fight takes the Secrets that it is given:
    characters: *sides
    roll: "[fight(Ana, Rat, using=[Fury]).winner, Ana.spent.Grit]"
    dice: [6, 6,  1, 1, 1,   1, 1, 1, 1,  6, 6]
    expect: [Ana, 1]
