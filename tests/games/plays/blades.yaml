the retired do not help:
  characters: &retired {Cross: {}, Silas: {trauma: 4}}
  roll: act(Cross, Prowl, helper=Silas)
  refused: Silas has retired
nor mark stress, and so a fifth trauma:
  characters: *retired
  roll: take_stress(Silas, 9)
  refused: Silas has retired
nor indulge:
  characters: *retired
  roll: indulge_vice(Silas)
  refused: Silas has retired
nor lead:
  characters: *retired
  roll: lead_group_action(Silas, [Cross], Prowl)
  refused: Silas has retired
nor follow:
  characters: *retired
  roll: lead_group_action(Cross, [Silas], Prowl)
  refused: Silas has retired
a sheet that is already past the limit still opens:
  characters: {Cross: {}, Silas: {trauma: 5, stress: 2}}
  roll: take_stress(Silas, -2); [act(Cross, Hunt).name, Silas.stress]
  dice: [4, 6]
  value: [Partial, 0]
help that ends a career still gives its die:
  characters: {Cross: {}, Silas: {trauma: 3, stress: 8}}
  roll: act(Cross, Sway, desperate, helper=Silas)
  dice: [4]
  said:
    - Silas suffers trauma and drops out of the action.
    - Silas must retire.
    - Cross does it, with a severe consequence.

the best roll counts for the team:
  characters: &team {Cross: {ratings: {Prowl: 1}}, Silas: {ratings: {Prowl: 2}}, Wren: {}}
  roll: "[lead_group_action(Cross, characters, Prowl), Cross.stress]"
  dice: [2, 5, 1, 6, 3]
  value: [Partial, 2]
  said: ["The team does it, with a consequence.", Cross takes 2 stress for leading.]
sixes in different hands are no Critical:
  # Failure: all three dice are low. Critical: both of Silas's are sixes. No six at all: 125 of 216.
  characters: *team
  odds: lead_group_action(Wren, [Cross, Silas], Prowl)
  p: {Failure: 27/216, Partial: 98/216, Success: 85/216, Critical: 6/216}
a leader who retires by pushing takes no more stress:
  characters: {Cross: {stress: 8, trauma: 3}}
  roll: lead_group_action(Cross, [Cross], Prowl, pushing=[Cross]); [Cross.stress, Cross.trauma]
  dice: [1]
  value: [0, 4]

a house rule with another rung and position:
  house: |
    types: {position: [risky, desperate, doomed]}
    ladders: {outcome: {Failure: 2-3, Botch: 1}}
    tables: {progress: {Botch: 0}}
  characters: *team
  roll: act(Cross, Prowl); act(Cross, Prowl, doomed); lead_group_action(Wren, [Cross, Silas], Prowl)
  dice: [1, 6, 1, 6, 6]
  value: Critical
  said:
    - Cross rolls Botch.
    - Cross rolls Success.
    - The team does it, with increased effect.
    - Wren takes 1 stress for leading.

a new crew:
  characters: *team
  roll: c = crew_forms("Crows"); [c.members, c.tier, c.hold, c.rep, c.coin]
  value: [[Cross, Silas, Wren], 0, strong, 0, 2]
rep follows the target's Tier, as in the book:
  sheets: {scoundrel_crew: {Low: {tier: 1}, High: {tier: 3}}}
  roll: crew_is_paid(Low, 6, 3); crew_is_paid(High, 6, 1); crew_is_paid(Low, 2, quiet=true); [Low.rep, High.rep, Low.coin]
  value: [4, 0, 10]
turf shortens the rep track:
  sheets: {scoundrel_crew: {Crows: {rep: 9, turf: 2}}}
  roll: crew_is_paid(Crows, 0); Crows.rep
  value: 10
heat rolls over, as in the book:
  sheets: {scoundrel_crew: {Crows: {heat: 7}}}
  roll: crew_takes_heat(Crows, 4); [Crows.heat, Crows.wanted_level]
  value: [2, 1]
the wanted level stops at 4:
  sheets: {scoundrel_crew: {Crows: {heat: 8, wanted_level: 3}}}
  roll: crew_takes_heat(Crows, 11); [Crows.heat, Crows.wanted_level]
  value: [1, 4]
reducing heat with two dice:
  characters: *team
  sheets: &crows {scoundrel_crew: {Crows: {members: [Cross, Silas], heat: 4, wanted_level: 2, rep: 11}}}
  odds: crew_reduces_heat(Crows, Silas, Prowl); Crows.heat
  p: {3: 9/36, 2: 16/36, 1: 10/36, 0: 1/36}
an outsider cannot:
  characters: *team
  sheets: *crows
  roll: crew_reduces_heat(Crows, Wren, Prowl)
  refused: not in Crows
prison clears heat and a wanted level:
  characters: *team
  sheets: *crows
  roll: crew_serves_time(Crows); remove(Cross); crew_recruits(Crows, Wren); [Crows.heat, Crows.wanted_level, Crows.members]
  value: [0, 1, [Silas, Wren]]
the retired are not recruited:
  characters: *retired
  sheets: {scoundrel_crew: {Crows: {}}}
  roll: crew_recruits(Crows, Silas)
  refused: Silas has retired
developing needs a full track:
  characters: *team
  sheets: *crows
  roll: crew_develops(Crows)
  refused: takes 12 rep
weak hold becomes strong for nothing:
  sheets: {scoundrel_crew: {Crows: {tier: 1, hold: weak, rep: 12}}}
  roll: crew_develops(Crows); [Crows.tier, Crows.hold, Crows.rep, Crows.coin]
  value: [1, strong, 0, 2]
the second Tier costs 16:
  sheets: {scoundrel_crew: {Crows: {tier: 1, rep: 8, turf: 4, coin: 17}}}
  roll: crew_develops(Crows); [Crows.tier, Crows.hold, Crows.rep, Crows.turf, Crows.coin]
  value: [2, weak, 0, 4, 1]
and cannot be had for less:
  sheets: {scoundrel_crew: {Crows: {tier: 1, rep: 12, coin: 15}}}
  roll: crew_develops(Crows)
  refused: costs 16 coin
losing hold, all the way down:
  sheets: {scoundrel_crew: {Crows: {tier: 1}}}
  roll: crew_loses_hold(Crows); crew_loses_hold(Crows); crew_loses_hold(Crows)
  said:
    - That leaves Crows at Tier 1, with weak hold.
    - That leaves Crows at Tier 0, with weak hold.
    - The lair of Crows comes under threat.
    - That leaves Crows at Tier 0, with weak hold.

a house rule with a type and fields called crew:
  house: |
    types: {crew: [Hawkers, Shadows]}
    sheet: {fields: {crew: {type: crew, default: Shadows}}}
    game: {fields: {crew: {type: crew, default: Hawkers}, heat: {type: 0.., default: 1}}}
  characters: *team
  sheets: *crows
  roll: crew_takes_heat(Crows, game.heat); [Cross.crew, game.crew, crew, Crows.heat]
  value: [Shadows, Hawkers, [Hawkers, Shadows], 5]
a house rule with a table called crew:
  house: "tables: {crew: {Hawkers: 1, Shadows: 2}}"
  characters: *team
  roll: c = crew_forms("Crows"); crew_takes_heat(c, crew[Shadows]); c.heat
  value: 2

# House rules that were written for the first release
released, nobody retires:
  house: "remove: [triggers.retired_scoundrels_rest]"
  characters: {Cross: {trauma: 4}}
  roll: act(Cross, Prowl, push=true); indulge_vice(Cross)
  dice: [4, 1, 6]
  value: 1
released, stress and vice are written afresh with other parameters:
  house: |
    remove: [actions.take_stress, actions.indulge_vice]
    actions:
      take_stress: {params: {who: character, boxes: int}, do: [who.stress += 2 * boxes]}
      indulge_vice: {params: {sinner: character}, do: [sinner.stress -= 1]}
  characters: {Cross: {}}
  roll: act(Cross, Prowl, push=true); indulge_vice(Cross); Cross.stress
  dice: [4]
  value: 3
released, triggers that now share an action keep their order:
  house: "triggers: {desperation_teaches: {do: [who.stress += 4]}, stress_becomes_trauma: {after: [take_stress, act]}}"
  characters: {Cross: {stress: 5}}
  roll: act(Cross, Prowl, desperate); [Cross.stress, Cross.trauma]
  dice: [4, 4]
  value: [0, 1]
released, a let is changed and a rung removed:
  house: |
    remove: [ladders.outcome.Partial]
    ladders: {outcome: {Success: 4-6}}
    rules: {check: {let: {best: min(kept)}}}
  characters: {Cross: {ratings: {Prowl: 2}}}
  roll: act(Cross, Prowl)
  dice: [4, 6]
  value: {best: 4, name: Success}
