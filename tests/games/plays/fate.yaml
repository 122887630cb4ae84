no conceding once the dice show a hit:
  characters: &fight {Ghoul: {skills: {Fight: 2}}, Ruth: {skills: {Athletics: 1}}, Ethan: {}}
  roll: attack(Ghoul, Ruth); concede(Ruth)
  dice: &level [0, 0, 0, 0, 0, 0, 0, 0]
  refused: too late to concede
nor once an invoke has made it one:
  characters: *fight
  roll: attack(Ghoul, Ruth); invoke(Ghoul, "Claws"); concede(Ruth)
  dice: &tied [0, 0, 0, 0, 1, 0, 0, 0]
  refused: too late to concede
a hit on someone else does not free the target to concede:
  characters: *fight
  roll: attack(Ghoul, Ruth); take_hit(Ethan); concede(Ruth)
  dice: *level
  refused: too late to concede
conceding after taking the hit:
  characters: *fight
  roll: attack(Ghoul, Ruth); take_hit(Ruth, taking=[mild], called="Gash"); concede(Ruth)
  dice: *level
  value: 5
  said:
    - "2 against 1: Ghoul hits Ruth for 1."
    - Ruth takes the mild consequence Gash.
    - Ruth marks no physical stress, and stays in the scene.
    - Ruth concedes, and earns 2 fate points.
conceding after a tie:
  characters: *fight
  roll: attack(Ghoul, Ruth); concede(Ruth)
  dice: *tied
  said: ["2 against 2: Ghoul ties with Ruth, does no harm, and earns a boost.", "Ruth concedes, and earns 1 fate point."]
a bystander may concede:
  characters: *fight
  roll: attack(Ghoul, Ruth); concede(Ethan)
  dice: *level
  value: 4
the chance that it is not too late:
  # Eight Fudge dice total below 0 in (6561 - 1107) / 2 = 2727 of 6561 ways, and Ghoul is 1 ahead.
  characters: *fight
  odds: attack(Ghoul, Ruth); hit_is_due()
  p: {false: 2727/6561, true: 3834/6561}

nobody attacks one who has conceded:
  characters: *fight
  roll: concede(Ruth); attack(Ghoul, Ruth)
  refused: Ruth is out
nor hits them:
  characters: *fight
  roll: concede(Ruth); take_hit(Ruth, 1)
  refused: Ruth is out
nor do they invoke:
  characters: *fight
  roll: concede(Ruth); attempt(Ethan, Will); invoke(Ruth, "Loyal")
  dice: &blank [0, 0, 0, 0]
  refused: Ruth is out
nor defend:
  characters: *fight
  roll: concede(Ruth); attempt(Ethan, Will); oppose(Ruth, Will)
  dice: *blank
  refused: Ruth is out
nor join a team:
  characters: *fight
  roll: concede(Ruth); team_attempt([Ghoul, Ruth], Fight)
  refused: Ruth is out

one roll makes one advantage:
  characters: *fight
  roll: attempt(Ghoul, Fight); create_advantage("Pinned"); create_advantage("Pinned")
  dice: *blank
  refused: is settled
no invoke after the hit is taken:
  characters: *fight
  roll: attack(Ghoul, Ruth); take_hit(Ruth); invoke(Ruth, "Nimble", hinder)
  dice: *level
  refused: is settled
no invoke after the scene:
  characters: *fight
  roll: attempt(Ruth, Will); end_scene(); invoke(Ruth, "Stubborn")
  dice: *blank
  refused: is settled
the same dice again are a new roll:
  characters: *fight
  roll: attempt(Ghoul, Fight); create_advantage("A"); attempt(Ghoul, Fight); create_advantage("B")
  dice: *level
  value: 1
a forgotten hit is pointed out:
  characters: *fight
  roll: attack(Ghoul, Ruth); attempt(Ethan, Will, 1)
  dice: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
  said:
    - "2 against 1: Ghoul hits Ruth for 1."
    - Ruth never took the last hit, of 1.
    - "0 against 1: Ethan fails, or succeeds at a major cost."
a tied advantage:
  characters: *fight
  roll: attempt(Ethan, Crafts); create_advantage("Smoke")
  dice: *blank
  value: 0
  said:
    - "0 against 0: Ethan ties, and succeeds at a minor cost or takes a boost."
    - "A tie: Smoke is no new aspect, but it may be taken as a boost."
a boost is invoked once for free:
  characters: *fight
  roll: take_boost("Off Balance"); attempt(Ruth, Will); [invoke(Ruth, "Off Balance").effort, Ruth.fate_points]
  dice: *blank
  value: [2, 3]
a defender's reroll keeps the skill and the invokes:
  characters: *fight
  roll: attack(Ghoul, Ruth); invoke(Ruth, "Nimble", hinder); invoke(Ruth, "Lucky", reroll_defense).shifts
  dice: [0, 0, 0, 0, -1, -1, -1, 0, 1, 1, 0, 0]
  value: -3
only a defense can be rerolled as one:
  characters: *fight
  roll: attack(Ghoul, Ruth); attempt(Ruth, Will); invoke(Ruth, "Lucky", reroll_defense)
  dice: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
  refused: Nobody is defending
a team adds no more than its best rating:
  characters: {A: {skills: {Lore: 1}}, B: {skills: {Lore: 2}}, C: {skills: {Lore: 1}}, D: {skills: {Lore: 1}}}
  roll: team_attempt([A, B, C, D], Lore).effort
  dice: *blank
  value: 4
the unskilled add nothing:
  characters: {A: {skills: {Lore: 4}}, B: {}, C: {skills: {Lore: 1}}}
  roll: team_attempt([A, B, C, C], Lore).effort
  dice: *blank
  value: 5

a roll that an older game file left on the table:
  characters: *fight
  game: {dice: 1, bonus: 2, difficulty: 4}
  roll: invoke(Ruth, "Stubborn"); create_advantage("Ready")
  value: 1
a house rule that puts its own roll on the table:
  house: |
    actions:
      luck: {do: [game.dice = 4dF, game.bonus = 0, game.difficulty = 0, "game.invoked = []"]}
  characters: *fight
  roll: attempt(Ghoul, Fight); create_advantage("A"); luck(); invoke(Ruth, "Lucky").effort
  dice: *level
  value: 2
a house rule with other skills and no ties:
  house: |
    remove: [ladders.outcome.Tie, tables.severities.severe]
    types: {skill: [Fight, Athletics, Physique, Will]}
    ladders: {outcome: {Success: {range: 0-2}}}
  characters: *fight
  roll: attack(Ghoul, Ruth).name
  dice: *tied
  value: Success

a minor NPC falls, and the fight goes on:
  characters: *fight
  roll: >-
    thugs = minor_npcs_arrive("Thug", Fight, count=2); attack(Ghoul, thugs[0]); take_hit(thugs[0]); attack(thugs[1], Ruth);
    end_scene(); start_session(); [characters, thugs[1].fate_points]
  dice: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
  value: [[Ghoul, Ruth, Ethan, Thug 2], 0]
a minor NPC has its own boxes, whatever its Physique:
  roll: brutes = minor_npcs_arrive("Brute", Physique, Good, boxes=3); take_hit(brutes[0], 3); take_hit(brutes[0], 1); characters
  value: []
  said: ["Enter Brute 1, Good at Physique.", "Brute 1 marks 3 physical stress, and stays in the scene.", Brute 1 is taken out.]
and no consequences:
  roll: guard = create(Minor_NPC); take_hit(guard, 3, taking=[mild])
  refused: takes no consequences
an attacker who is removed leaves the hit to be taken:
  characters: *fight
  roll: attack(Ghoul, Ruth); remove(Ghoul); invoke(Ruth, "Nimble", hinder); take_hit(Ruth); Ruth.stress.physical
  dice: [1, 1, 0, 0, 0, 0, 0, 0]
  value: 1
a target who is removed blocks nothing:
  characters: *fight
  roll: attack(Ghoul, Ruth); remove(Ruth); attempt(Ethan, Will); concede(Ghoul)
  dice: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
  value: 4

# House rules that were written for the first release
released, the ways to invoke are listed again, with one more:
  house: |
    actions: {invoke: {params: {to: [help, reroll, hinder, flip]}}}
    triggers: {flip: {after: invoke, when: to == flip, do: [game.dice = -game.dice]}}
  characters: {Ruth: {}}
  roll: attempt(Ruth, Will); invoke(Ruth, "Luck", flip); invoke(Ruth, "Grit").effort
  dice: [-1, -1, -1, 0]
  value: 5
released, an invoke has other steps and fewer choices:
  house: "actions: {invoke: {params: {to: [help, hinder]}, do: [game.bonus += 3]}}"
  characters: {Ruth: {}}
  roll: attempt(Ruth, Will); invoke(Ruth, "Luck").effort
  dice: [1, 0, 0, 0]
  value: 4
released, an attack has other steps:
  house: "actions: {attack: {do: ['attempt(who, skill)', 'game.difficulty = target.skills[defense]']}}"
  characters: {Ruth: {}, Ghoul: {skills: {Athletics: 1}}}
  roll: attack(Ruth, Ghoul); take_hit(Ghoul); Ghoul.stress.physical
  dice: [1, 1, 1, 0]
  value: 2
released, actions are written afresh with other parameters:
  house: |
    remove: [actions.attack, actions.invoke, actions.take_hit, actions.concede]
    actions:
      attack: {params: {a: character, b: character}, do: ["attempt(a, Fight, b.skills.Fight)"]}
      invoke: {do: [game.bonus += 3]}
      take_hit: {params: {victim: character}, do: [victim.stress.physical += standing().shifts]}
      concede: {params: {loser: character}, do: [loser.fate_points += 2]}
  characters: {Ruth: {}, Ghoul: {skills: {Fight: 2}}}
  roll: attack(Ruth, Ghoul); invoke(); take_hit(Ghoul); concede(Ghoul); [Ghoul.stress.physical, Ghoul.fate_points]
  dice: [1, 0, 0, 0]
  value: [2, 5]
released, actions are removed:
  house: "remove: [actions.invoke, actions.create_advantage, actions.take_hit, actions.concede]"
  characters: {Ruth: {}}
  roll: attempt(Ruth, Will).name
  dice: [1, 0, 0, 0]
  value: Success
released, a let and a cell are changed:
  house: |
    rules: {judge: {let: {shifts: effort - difficulty + 1}}}
    ladders: {outcome: {Success: {invokes: 3}}}
  characters: {Ruth: {}}
  roll: attempt(Ruth, Will); create_advantage("Smoke")
  dice: [0, 0, 0, 0]
  value: 3
