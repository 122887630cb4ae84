format: 1
name: blades
title: Blades in the Dark, the core rules
credit: >-
  This work is based on Blades in the Dark (found at http://www.bladesinthedark.com/), product of One Seven Design,
  developed and authored by John Harper, and licensed for our use under the Creative Commons Attribution 3.0 Unported
  license (http://creativecommons.org/licenses/by/3.0/). The rules are abridged and reworded here.
doc: >-
  Roll a pool of six-sided dice and read the best one. Scoundrels spend stress on extra dice and on resisting
  what goes wrong, until the stress becomes trauma. Clocks track what the whole table is working on, or dreading.
  A dagger (†) marks a ruling where the book leaves the matter open.

options:
  stress_boxes:
    doc: The length of the stress track.
    source: Blades in the Dark, the character sheet
    type: 1..12
    default: 9
  push_cost:
    doc: The stress that pushing yourself costs.
    source: Blades in the Dark SRD, Pushing Yourself
    type: 0..4
    default: 2
  trauma_limit:
    doc: The trauma that ends a scoundrel's career.
    source: Blades in the Dark SRD, Trauma
    type: 1..8
    default: 4

types:
  attribute:
    doc: What a scoundrel resists with.
    source: Blades in the Dark SRD, Attribute Ratings
    type: [Insight, Prowess, Resolve]
  position:
    doc: How badly an action can go.
    source: Blades in the Dark SRD, Action Roll
    type: [controlled, risky, desperate]

tables:
  action_list:
    doc: The twelve actions, each with the attribute that it stands under.
    source: Blades in the Dark SRD, Action Ratings, and the character sheet
    Hunt: Insight
    Study: Insight
    Survey: Insight
    Tinker: Insight
    Finesse: Prowess
    Prowl: Prowess
    Skirmish: Prowess
    Wreck: Prowess
    Attune: Resolve
    Command: Resolve
    Consort: Resolve
    Sway: Resolve
  progress:
    doc: The segments that a fortune roll ticks on a clock.
    source: Blades in the Dark SRD, NPC & Faction Downtime
    Failure: 1
    Partial: 2
    Success: 3
    Critical: 5
  outcomes_in_words:
    doc: What an action roll means in each position, as words that follow the scoundrel's name.
    source: Blades in the Dark SRD, Action Roll
    Failure:
      controlled: falters, and may back off or press on from a risky position
      risky: fails, and faces a consequence
      desperate: fails, and faces a severe consequence
    Partial:
      controlled: may back off, or do it with a minor consequence
      risky: does it, with a consequence
      desperate: does it, with a severe consequence
    Success:
      controlled: does it
      risky: does it
      desperate: does it
    Critical:
      controlled: does it, with increased effect
      risky: does it, with increased effect
      desperate: does it, with increased effect

ladders:
  outcome:
    doc: What the best die means.
    source: Blades in the Dark SRD, Rolling the Dice
    Failure: 1-3
    Partial: 4-5
    Success: 6

rules:
  check:
    doc: Read the best die; two sixes are a Critical. With no dice, read the worse of two, which is never a Critical.
    source: Blades in the Dark SRD, Rolling the Dice
    params: {dice: 0..10}
    let:
      kept: faces(if dice == 0 then 2d6kl1 else (dice)d6kh2)
      best: max(kept)
    result:
      best: best
      name: if kept == [6, 6] then Critical else outcome(best).name
    outcome: "best {result.best}  {result.name}"
  resistance:
    doc: Resisting costs 6 stress less the best die, and a Critical clears 1.
    source: Blades in the Dark SRD, Resistance and Armor
    params: {dice: 0..10}
    let:
      roll: check(dice)
    result: if roll.name == Critical then -1 else 6 - roll.best
  attribute_rating:
    doc: One die for each of the attribute's actions that has any rating.
    source: Blades in the Dark SRD, Attribute Ratings
    params: {who: character, attribute: attribute}
    result: count([who.ratings[action] > 0 for action in action_list if action_list[action] == attribute])
  outcome_in_words:
    doc: The words for a result. One that a house rule has added is simply named.
    source: Blades in the Dark SRD, Action Roll
    params: {name: text, position: text}
    cases:
      - when: name in outcomes_in_words and position in outcomes_in_words[name]
        then: outcomes_in_words[name][position]
      - otherwise: join(["rolls", name], " ")
  clock_place:
    doc: Where a clock stands in the game's list, or none if there is no such clock.
    source: Blades in the Dark SRD, Progress Clocks
    params: {name: text}
    result: index([clock.name for clock in game.clocks], name)

sheet:
  doc: A scoundrel.
  source: Blades in the Dark SRD, Characters
  fields:
    ratings:
      doc: The dice for each action.
      source: Blades in the Dark SRD, Action Ratings
      type: 0..4
      per: action_list
      default: 0
    stress:
      doc: The stress boxes that are marked.
      source: Blades in the Dark SRD, Stress
      type: 0..
      default: 0
    trauma:
      doc: How many trauma conditions the scoundrel has. They are permanent.
      source: Blades in the Dark SRD, Trauma
      type: 0..
      default: 0
    xp:
      doc: The experience marked in each attribute.
      source: Blades in the Dark SRD, Advancement
      type: 0..
      per: attribute
      default: 0
  summary:
    - if: who.trauma >= trauma_limit
      then:
        - say: retired
    - "stress {who.stress}/{stress_boxes}"
    - "trauma {who.trauma}/{trauma_limit}"
    - for: action
      in: action_list
      do:
        - if: who.ratings[action] > 0
          then:
            - say: "{action} {who.ratings[action]}"
    - for: each
      in: attribute
      do:
        - if: who.xp[each] > 0
          then:
            - say: "{each} xp {who.xp[each]}"
  always:
    the last stress box is empty:
      doc: A full track turns into trauma at once.
      source: Blades in the Dark SRD, Trauma
      require: who.stress < stress_boxes

game:
  doc: What the whole table shares.
  source: Blades in the Dark SRD, Progress Clocks
  fields:
    clocks:
      doc: The progress clocks, each with its segments and how many of them are filled.
      source: Blades in the Dark SRD, Progress Clocks
      type: list
      of:
        fields:
          name: text
          segments: 1..
          filled: {type: 0.., default: 0}
      default: []
    group_is_rolling:
      doc: True while a group action is being rolled, when no one scoundrel's roll is the outcome.
      source: Blades in the Dark SRD, Teamwork
      type: bool
      default: false
      hidden: true
  summary:
    - for: clock
      in: game.clocks
      do:
        - say: "{clock.name} {clock.filled}/{clock.segments}"
  always:
    no clock runs over:
      doc: A clock stops when it is full.
      source: Blades in the Dark SRD, Progress Clocks
      require: all([clock.filled <= clock.segments for clock in game.clocks])

actions:
  act:
    doc: >-
      An action roll. A helper adds a die for 1 stress. Pushing yourself adds another, or a Devil's Bargain does.
      The bonus is for whatever else adds or takes dice, such as abilities and harm. Stress that ends in trauma
      still buys its die.†
    source: Blades in the Dark SRD, Action Roll
    params:
      who: character
      action: action_list
      position: {type: position, default: risky}
      push: {type: bool, default: false}
      bargain: {type: bool, default: false}
      helper: {type: character, default: none}
      bonus: {type: -4..4, default: 0}
    caption: "{who}, {action} {who.ratings[action]}"
    do:
      - require: not (push and bargain)
        else: Push yourself or take a Devil's Bargain, but not both.
      - require: helper != who
        else: "{who} needs a teammate to help."
      - dice = who.ratings[action] + bonus
      - if: helper != none
        then:
          - take_stress(helper, 1)
          - dice += 1
      - if: push
        then:
          - take_stress(who, push_cost)
      - if: push or bargain
        then:
          - dice += 1
    result: check(max(0, dice))
  lead_group_action:
    doc: >-
      Everyone in the team rolls the same action, and the best result counts for all. The leader takes 1 stress for
      each roll of 1-3, and rolls only if named in the team too.
    source: Blades in the Dark SRD, Teamwork
    params:
      who: character
      team: {type: list of character, size: 1..}
      action: action_list
      position: {type: position, default: risky}
      pushing: {type: list of character, default: []}
    do:
      - require: all([member in team for member in pushing])
        else: Only those who roll can push themselves.
      - game.group_is_rolling = true
      - rolls = []
      - for: member
        in: unique(team)
        do:
          - rolled = act(member, action, position, push=member in pushing)
          - rolls += [rolled]
      - game.group_is_rolling = false
      - best_roll = last(sort(rolls, by=[rolled.best for rolled in rolls]))
      - best_result = if any([rolled.name == Critical for rolled in rolls]) then Critical else best_roll.name
      - stragglers = count([rolled.best <= 3 for rolled in rolls])
      - say: "The team {outcome_in_words(best_result, position)}."
      - if: stragglers > 0 and who.trauma < trauma_limit
        then:
          - say: "{who} takes {stragglers} stress for leading."
          - take_stress(who, stragglers)
    result: best_result
  resist:
    doc: Lessen or avoid a consequence. It always works, and the roll gives the stress that it costs.
    source: Blades in the Dark SRD, Resistance and Armor
    params: {who: character, attribute: attribute}
    caption: "{who}, resisting with {attribute} {attribute_rating(who, attribute)}"
    do:
      - cost = resistance(attribute_rating(who, attribute))
      - if: cost < 0
        then:
          - say: "{who} resists, and clears {-cost} stress."
        else:
          - say: "{who} resists, for {cost} stress."
      - take_stress(who, cost)
    result: cost
  take_stress:
    doc: Mark stress, or clear it with an amount below 0.
    source: Blades in the Dark SRD, Stress
    params: {who: character, amount: int}
    do:
      - who.stress = max(0, who.stress + amount)
  indulge_vice:
    doc: Roll the weakest attribute and clear stress equal to the best die. More than there was is overindulgence.
    source: Blades in the Dark SRD, Vice
    params: {who: character}
    caption: "{who}, vice"
    outcome: "best {relief}"
    do:
      - relief = check(min([attribute_rating(who, each) for each in attribute])).best
      - if: relief > who.stress
        then:
          - say: "{who} overindulges."
        else:
          - say: "{who} indulges, and clears {relief} stress."
      - take_stress(who, -relief)
    result: who.stress
  start_clock:
    doc: Draw an empty clock. 4 segments suit a complex obstacle, 6 a harder one and 8 a daunting one.
    source: Blades in the Dark SRD, Progress Clocks
    params:
      name: text
      segments: {type: 1.., default: 4}
    do:
      - require: clock_place(name) == none
        else: "There is already a clock called {name}."
      - game.clocks += [record(name=name, segments=segments)]
      - say: "The clock {name} has {segments} segments."
  tick:
    doc: Fill segments of a clock, or empty them with a number below 0.
    source: Blades in the Dark SRD, Progress Clocks
    params:
      name: text
      ticks: {type: int, default: 1}
    do:
      - place = clock_place(name)
      - require: place != none
        else: "There is no clock called {name}."
      - clock = game.clocks[place]
      - game.clocks[place].filled = clamp(clock.filled + ticks, 0, clock.segments)
    result: game.clocks[place]
  fortune:
    doc: Let the dice say how far a clock advances.
    source: Blades in the Dark SRD, NPC & Faction Downtime
    params: {name: text, dice: 0..10}
    caption: "Fortune for {name}"
    do:
      - clock = tick(name, progress[check(dice).name])
    result: clock
  erase_clock:
    doc: Take a clock off the table.
    source: Blades in the Dark SRD, Progress Clocks
    params: {name: text}
    do:
      - require: clock_place(name) != none
        else: "There is no clock called {name}."
      - game.clocks = [clock for clock in game.clocks if clock.name != name]
      - say: "The clock {name} is erased."

triggers:
  retired_scoundrels_rest:
    doc: After the last trauma, a scoundrel takes no more part.
    source: Blades in the Dark SRD, Trauma
    before: [act, resist, indulge_vice, lead_group_action]
    do:
      - require: who.trauma < trauma_limit
        else: "{who} has retired."
  the_retired_take_no_stress:
    doc: A retired scoundrel marks no more stress, and so can neither help nor gain another trauma.
    source: Blades in the Dark SRD, Trauma
    before: take_stress
    when: amount > 0
    do:
      - require: who.trauma < trauma_limit
        else: "{who} has retired."
  the_action_is_told:
    doc: Say what came of the roll.
    source: Blades in the Dark SRD, Action Roll
    after: act
    when: not game.group_is_rolling
    do:
      - say: "{who} {outcome_in_words(result.name, position)}."
  desperation_teaches:
    doc: A desperate action roll marks 1 xp in the action's attribute.
    source: Blades in the Dark SRD, Advancement
    after: act
    when: position == desperate
    do:
      - who.xp[action_list[action]] += 1
  stress_becomes_trauma:
    doc: Marking the last box takes a scoundrel out of the action, to return with a trauma and no stress.
    source: Blades in the Dark SRD, Trauma
    after: take_stress
    when: who.stress >= stress_boxes
    do:
      - who.stress = 0
      - who.trauma += 1
      - say: "{who} suffers trauma and drops out of the action."
      - if: who.trauma >= trauma_limit
        then:
          - say: "{who} must retire."
  clock_moves:
    doc: Say how a clock stands.
    source: Blades in the Dark SRD, Progress Clocks
    after: tick
    when: result.filled < result.segments
    do:
      - say: "The clock {name} stands at {result.filled} of {result.segments}."
  clock_fills:
    doc: When a clock is full, what it tracks comes about.
    source: Blades in the Dark SRD, Progress Clocks
    after: tick
    when: result.filled == result.segments
    do:
      - say: "The clock {name} is full."

examples:
  two sixes are a Critical:
    roll: check(3)
    dice: [6, 2, 6]
    expect: {best: 6, name: Critical}
  no dice are never a Critical:
    roll: check(0).name
    dice: [6, 6]
    expect: Success
  two dice:
    doc: Of 36 rolls, 9 have no die above 3, 25 have no six, and 1 has two.
    odds: check(2).name
    expect: {Failure: 9/36, Partial: 16/36, Success: 10/36, Critical: 1/36}
  help and a push add two dice:
    characters: {Cross: {ratings: {Prowl: 1}}, Silas: {}}
    roll: "[act(Cross, Prowl, push=true, helper=Silas).name, Cross.stress, Silas.stress]"
    dice: [1, 2, 5]
    expect: [Partial, 2, 1]
  a push and a bargain do not add up:
    characters: {Cross: {}}
    roll: act(Cross, Sway, push=true, bargain=true)
    fails: not both
  a desperate Skirmish marks Prowess:
    source: Blades in the Dark SRD, Advancement
    characters: {Cross: {}}
    roll: act(Cross, Skirmish, desperate); Cross.xp
    expect: {Insight: 0, Prowess: 1, Resolve: 0}
  Silas resists with three dice:
    source: Blades in the Dark SRD, Resistance and Armor
    characters: {Silas: {ratings: {Finesse: 1, Prowl: 1, Skirmish: 3}}}
    roll: resist(Silas, Prowess); Silas.stress
    dice: [2, 5, 3]
    expect: 1
  a Critical resistance clears stress:
    characters: {Silas: {stress: 4, ratings: {Hunt: 1, Study: 1}}}
    roll: resist(Silas, Insight); Silas.stress
    dice: [6, 6]
    expect: 3
  the last box is a trauma:
    characters: {Cross: {stress: 7}}
    roll: act(Cross, Wreck, push=true); [Cross.stress, Cross.trauma]
    expect: [0, 1]
  four traumas end a career:
    characters: {Cross: {stress: 8, trauma: 3}}
    roll: take_stress(Cross, 1); act(Cross, Hunt)
    fails: has retired
  vice follows the weakest attribute:
    characters: {Cross: {stress: 5, ratings: {Hunt: 2, Prowl: 2}}}
    roll: indulge_vice(Cross)
    dice: [6, 2]
    expect: 3
  a clock stops when it is full:
    roll: start_clock("Alarm", 4); tick("Alarm", 3); tick("Alarm", 3)
    expect: {filled: 4}
  a Critical fortune roll ticks five:
    game: {clocks: [{name: Turf War, segments: 8, filled: 1}]}
    roll: fortune("Turf War", 2).filled
    dice: [6, 6]
    expect: 6
