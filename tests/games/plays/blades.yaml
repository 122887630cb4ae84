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
