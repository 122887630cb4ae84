format: 1
name: skirmish
extends: tsoy-2d6
actions:
  skirmish:
    doc: Two sides fight until one has left the order of action. Each attacks the first foe who is still in it.
    params: {us: list of character, them: list of character}
    do:
      - initiative(us + them)
      - repeat: 400
        until: not any([who in game.order for who in us]) or not any([who in game.order for who in them])
        do:
          - who = first(game.order)
          - foes = [foe for foe in (if who in us then them else us) if foe in game.order]
          - press(who, first(foes))
      - standing = [who for who in us if who in game.order]
      - won = len(standing) == len(game.order)
      - game.order = []
    result: {won: won, standing: len(standing)}
