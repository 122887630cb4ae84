format: 1
ruleset: fleet.yaml
characters:
  Ana: {friend: Bo}
  Bo: {wounds: 4, notes: Owes the cook}
  Goblin 2: {wounds: 1}
sheets:
  ship:
    Gull: {hull: 2, captain: Ana, crew: [Ana, Bo], berths: {fore: Bo, aft: [Bo, Ana]}}
  mount:
    Dobbin: {rider: Ana}
templates:
  Orc: {wounds: 4}
  Sloop: {hull: 5}
