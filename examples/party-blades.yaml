format: 1
ruleset: blades
title: The Lamplighters

characters:
  Moth:
    ratings: {Prowl: 2, Finesse: 2, Survey: 1, Tinker: 1, Sway: 1}
  Gannet:
    ratings: {Skirmish: 2, Command: 2, Prowl: 1, Wreck: 1, Consort: 1}
    stress: 6

sheets:
  scoundrel_crew:
    Lamplighters:
      members: [Moth, Gannet]
      rep: 9
      heat: 6
