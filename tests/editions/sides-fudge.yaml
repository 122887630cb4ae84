# Sides, several conflicts, battles, and Secrets that reroll or give armor, each worked out from the rulings.
format: 1
extends: tsoy-fudge

tables:
  secrets:
    Lucky:      {abilities: [Melee], rerolls_minuses: 1}
    Try Again:  {abilities: [Lore], cost: {Reason: 1}, rerolls_failure: true}
    Thick Hide: {abilities: [Melee], adds_armor: 1}
    Serenity:   {adds_armor: 1}
    Brace:      {abilities: [Melee, Endure], cost: {Vigor: 1}, adds_armor: 2}

examples:
  # ---- Several conflicts
  two conflicts wait for their volleys at once:
    characters: &deck
      Ana: {player: Ivy, pools: {Vigor: 2}, abilities: {Melee: 2}}
      Bo: {player: Raj, abilities: {Melee: 1}}
      Cy: {}
      Di: {abilities: {Melee: 4}}
    roll: begin_conflict(Ana, Cy); volley(Ana, Melee, Cy); begin_conflict(Bo, Di); volley(Bo, Melee, Di); settle();
      [Cy.harm, Bo.harm, game.volley, game.conflict]
    dice: [0, 0, 0,  0, 0, 0,  0, 0, 0,  0, 0, 0]
    expect: [[{level: 2}], [{level: 3}], none, [Ana, Cy, Bo, Di]]
  one volley is settled, and the other still takes a die:
    characters: *deck
    roll: begin_conflict(Ana, Cy); begin_conflict(Bo, Di); volley(Ana, Melee, Cy); volley(Bo, Melee, Di); settle(Di);
      before = Cy.harm; boost(Ana); settle(); [before, Cy.harm, Bo.harm]
    dice: [0, 0, 0,  0, 0, 0,  0, 0, 0,  0, 0, 0,  1]
    expect: [[], [{level: 3}], [{level: 3}]]
  a volley outlasts the end of another conflict:
    characters: *deck
    roll: begin_conflict(Ana, Cy); begin_conflict(Bo, Di); volley(Di, Melee, Bo, parallel=true); give(Cy); settle();
      [game.conflict, Bo.harm, Di.harm]
    dice: [0, 0, 0,  0, 0, 0]
    expect: [[Bo, Di], [{level: 4}], [{level: 1}]]
  the loser of an earlier conflict may still be eliminated:
    characters: *deck
    roll: begin_conflict(Ana, Cy); begin_conflict(Bo, Di); give(Cy); give(Di); eliminate(Cy); Cy.removed
    expect: true
  nobody is in two conflicts:
    characters: *deck
    roll: begin_conflict(Ana, Cy); begin_conflict(Bo, Di); join_conflict(Ana, Bo)
    fails: Ana is already in conflict with Cy
  no volley crosses from one conflict to another:
    characters: *deck
    roll: begin_conflict(Ana, Cy); begin_conflict(Bo, Di); volley(Ana, Melee, Di)
    fails: not in conflict with each other
  Transcendence ends only its own conflict:
    characters: {Ana: {player: Ivy, abilities: {Melee: 4}}, Bo: {}, Cy: {}, Di: {}}
    roll: begin_conflict(Ana, Cy); begin_conflict(Bo, Di); volley(Ana, Melee, Cy); [game.winner, game.conflict]
    dice: [1, 1, 1]
    expect: [Ana, [Bo, Di]]

  # ---- Several on a side
  a second player joins by bringing down the pain:
    characters: *deck
    game: {conflict: [Ana, Di]}
    roll: Di.intent = "hold"; contest(Bo, Melee, Di); bring_down_the_pain(Bo);
      [own_side(Bo), other_side(Bo), Di.next_bonus, Di.intent]
    dice: [0, 0, 0,  0, 0, 0]
    expect: [[Ana, Bo], [Di], 3, hold]
  allies trade no volleys:
    characters: *deck
    roll: begin_conflict(Ana, Cy, [Bo]); volley(Ana, Melee, Bo)
    fails: not in conflict with each other
  nobody is on both sides: {characters: *deck, roll: "begin_conflict(Ana, Cy, [Bo], [Bo])", fails: both sides}
  one volley at a time for each character:
    characters: *deck
    roll: begin_conflict(Ana, Cy, [Bo]); volley(Ana, Melee, Cy); volley(Bo, Melee, Cy)
    fails: Cy has rolled for this volley
  allies fight on when one gives:
    characters: *deck
    roll: begin_conflict(Ana, Cy, [Bo], [Di]); [give(Cy), Cy.defeated, len(game.conflict)]
    expect: [none, true, 4]
  giving in the middle of a volley drops it:
    characters: *deck
    roll: begin_conflict(Ana, Cy, [], [Di]); volley(Ana, Melee, Cy); give(Cy); [game.volley, in_open_volley(Ana)]
    expect: [none, false]
  a side loses with its last, and all harm shakes out only then:
    characters: *deck
    roll: begin_conflict(Ana, Cy, [Bo], [Di]); hurt(Cy, 5); give(Cy); during = Cy.harm; won = give(Di); eliminate(Di);
      [during, Cy.harm, won, game.conflict, Cy.defeated]
    expect: [[{level: 5}], [{level: 1}], Ana, [], false]
  the fallen of the winning side are not eliminated:
    characters: *deck
    roll: begin_conflict(Ana, Cy, [Bo]); give(Bo); give(Cy); eliminate(Bo)
    fails: only after losing
  a fight is between two:
    characters: *deck
    roll: begin_conflict(Ana, Cy, [Bo]); fight(Ana, Cy)
    fails: already in conflict

  # ---- Secrets
  one minus is rolled again:
    characters: {Ana: {secrets: [Lucky]}}
    roll: attempt(Ana, Melee).dice
    dice: [-1, -1, 0, 1]
    expect: [-1, 0, 1]
  a failure is rolled again:    # it fails 17/27 of the time, and twice running 289/729
    characters: {Ana: {pools: {Reason: 1}, secrets: [Try Again]}}
    odds: attempt(Ana, Lore, using=[Try_Again]).success
    expect: {false: 289/729}
  armor stops what it lists, or anything if it lists nothing:
    characters: {Ana: {abilities: {Melee: 3, Orate: 3}}, Bo: {secrets: [Thick Hide, Serenity]}}
    game: {conflict: [Ana, Bo]}
    roll: volley(Ana, Melee, Bo); settle(); Bo.next_penalty = 0; volley(Ana, Orate, Bo); settle(); Bo.harm
    dice: [0, 0, 0,  0, 0, 0,  0, 0, 0,  0, 0, 0]
    expect: [{level: 1, pool: Vigor}, {level: 2, pool: Reason}]
  paid armor counts for one volley, on either side of it:
    characters: {Ana: {pools: {Vigor: 1}, secrets: [Brace]}, Bo: {abilities: {Melee: 4}}}
    game: {conflict: [Ana, Bo]}
    roll: volley(Ana, Endure, Bo, Melee, using=[Brace]); settle(); Ana.next_penalty = 0; volley(Ana, Melee, Bo);
      settle(); Ana.harm
    dice: [0, 0, 0,  0, 0, 0,  0, 0, 0,  0, 0, 0]
    expect: [{level: 2}, {level: 4}]
  a fight pays for a Secret while it can:    # 1 + 2, and then 1 alone
    characters: {Ana: {pools: {Vigor: 2}, abilities: {Melee: 1}, secrets: [Mighty Blow]}, Bo: {}}
    roll: fight(Ana, Bo, rounds=2, using=[Mighty_Blow, Mighty_Blow]); [Ana.spent.Vigor, len(Bo.harm)]
    dice: [0, 0, 0,  0, 0, 0,  0, 0, 0,  0, 0, 0, 0]
    expect: [2, 2]

  # ---- Battles
  an empty side loses at once:
    characters: *deck
    roll: "[battle([], [Cy]), battle([Ana], []), battle([], [])]"
    expect: [{winner: them, rounds: 0}, {winner: us, rounds: 0}, {winner: none, rounds: 0, fallen: []}]
  nobody battles on both sides: {characters: *deck, roll: "battle([Ana, Bo], [Bo])", fails: Bo is listed twice}
  the outnumbered only defend against the second attacker:
    characters: {Ana: {abilities: {Melee: 2, React: 1}}, Cy: {}, Di: {}}
    roll: "[battle([Ana], [Cy, Di], rounds=1), len(Cy.harm), len(Di.harm), game.conflict]"
    dice: [0, 0, 0,  0, 0, 0,  0, 0, 0,  0, 0, 0]
    expect: [{winner: none, rounds: 1, fallen: []}, 1, 0, []]
  the most hurt are attacked first, and the Broken who cannot pay fall:
    characters: {Ana: {abilities: {Melee: 4}}, Cy: {}, Di: {harm: [{level: 4, pool: Reason}, {level: 5, pool: Reason}]}}
    roll: "[battle([Ana], [Cy, Di], most_hurt, rounds=1).fallen, Cy.harm]"
    dice: [0, 0, 0,  0, 0, 0,  0, 0, 0,  0, 0, 0]
    expect: [[Di], []]
  people use their Secrets, and buy a die when behind:
    characters:
      Ana: {pools: {Vigor: 3}, abilities: {Melee: 4}, secrets: [Mighty Blow], weapon: greatsword}
      Cy: {pools: {Vigor: 2}}
    roll: battle([Ana], [Cy])
    dice: [0, 0, 0,  0, 0, 0,  0]
    expect: {winner: us, rounds: 1, fallen: [Cy], spent: {us: 1, them: 1}}
  those who give have not fallen:
    characters: {Ana: {abilities: {Melee: 4}}, Cy: {}}
    roll: battle([Ana], [Cy], their_give=when_hindered)
    dice: [0, 0, 0,  0, 0, 0]
    expect: {winner: us, rounds: 1, fallen: []}
  an archer fights with Aim:
    characters: {Ana: {abilities: {Aim: 2}, weapon: bow}, Cy: {}}
    roll: battle([Ana], [Cy], rounds=1); Cy.harm
    dice: [0, 0, 0,  0, 0, 0]
    expect: [{pool: Instinct}]
  a battle takes up a conflict that is under way:
    characters: {Ana: {abilities: {Melee: 4}, weapon: fabled blade}, Cy: {}, Di: {}}
    roll: begin_conflict(Ana, Cy, [], [Di]); give(Cy); battle([Ana], [Di]).winner
    dice: [0, 0, 0,  0, 0, 0]
    expect: us
  a battle leaves nobody of a conflict out:
    characters: *deck
    roll: begin_conflict(Ana, Cy, [Bo]); battle([Ana], [Cy])
    fails: other sides
