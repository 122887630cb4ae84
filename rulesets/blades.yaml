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
  rep_to_develop:
    doc: The rep that fills a crew's track.
    source: Blades in the Dark SRD, Development and Turf
    params: {crew: scoundrel_crew}
    result: 12 - crew.turf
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

sheets:
  scoundrel_crew:
    doc: The scoundrels' crew, or a rival faction.
    source: Blades in the Dark SRD, The Faction Game
    fields:
      members:
        doc: The scoundrels who belong to it.
        source: Blades in the Dark SRD, Crew Creation
        type: list of character
        default: []
      tier:
        doc: Its wealth, influence and scale.
        source: Blades in the Dark SRD, Tier
        type: 0..6
        default: 0
      hold:
        doc: How firmly it keeps its Tier.
        source: Blades in the Dark SRD, Hold
        type: [weak, strong]
        default: strong
      rep:
        doc: Its renown. With turf, it fills a track of 12.
        source: Blades in the Dark SRD, Development
        type: 0..12
        default: 0
      turf:
        doc: Each piece stands for 1 rep, and is kept when the crew develops.
        source: Blades in the Dark SRD, Turf
        type: 0..6
        default: 0
      heat:
        doc: The attention that its crimes have drawn. At 9 it becomes a wanted level.
        source: Blades in the Dark SRD, Heat
        type: 0..8
        default: 0
      wanted_level:
        doc: How hard the law comes down on it.
        source: Blades in the Dark SRD, Heat
        type: 0..4
        default: 0
      coin:
        doc: Its money. What the lair cannot store is for the table to spend or share out.
        source: Blades in the Dark SRD, Coin and Stash
        type: 0..
        default: 2
    summary:
      - "Tier {who.tier}"
      - "{who.hold} hold"
      - "rep {who.rep}/{rep_to_develop(who)}"
      - "heat {who.heat}/9"
      - "wanted level {who.wanted_level}"
      - "coin {who.coin}"
      - if: who.members != []
        then:
          - say: "members {join(who.members, ' & ')}"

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
      - best_die = max([rolled.best for rolled in rolls])
      - any_critical = Critical in [rolled.name for rolled in rolls]
      - best_result = if any_critical then Critical else outcome(best_die).name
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
    outcome: "{result} stress"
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
  crew_forms:
    doc: Start a crew at Tier 0. Unless its members are named, everyone joins.
    source: Blades in the Dark SRD, Crew Creation
    params:
      name: text
      members: {type: list of character, default_from: characters}
    do:
      - crew = create(scoundrel_crew, name=name)
      - crew.members = unique(members)
      - say: "{crew} is a new crew."
    result: crew
  crew_recruits:
    doc: A scoundrel joins a crew.
    source: Blades in the Dark SRD, Crew Creation
    params: {crew: scoundrel_crew, who: character}
    do:
      - require: who not in crew.members
        else: "{who} is already in {crew}."
      - crew.members += [who]
      - say: "{who} joins {crew}."
  crew_is_paid:
    doc: >-
      The payoff of a score: its coin, and 2 rep, with 1 more or less for each Tier that the target is above or
      below the crew. A score that nobody hears of earns no rep.
    source: Blades in the Dark SRD, Payoff
    params:
      crew: scoundrel_crew
      coin: 0..
      target_tier: {type: 0..6, default_from: crew.tier}
      quiet: {type: bool, default: false}
    do:
      - earned = if quiet then 0 else max(0, 2 + target_tier - crew.tier)
      - room = max(0, rep_to_develop(crew) - crew.rep)
      - marked = min(earned, room)
      - crew.coin += coin
      - crew.rep += marked
      - say: "The score brings {crew} {coin} coin and {marked} rep."
      - if: marked == room
        then:
          - say: "The rep track is full, so {crew} can develop."
  crew_spends:
    doc: Spend the crew's coin, or share it out.
    source: Blades in the Dark SRD, Coin and Stash
    params: {crew: scoundrel_crew, coin: 1..}
    do:
      - require: crew.coin >= coin
        else: "That costs {coin} coin, and {crew} can pay only {crew.coin}."
      - crew.coin -= coin
      - say: "{coin} coin spent leaves {crew} with {crew.coin}."
  crew_takes_heat:
    doc: >-
      A score draws 0, 2, 4 or 6 heat, from quiet to wild. Add 1 each for a prominent target, hostile turf and war,
      and 2 for a killing. Every 9 become a wanted level, and the rest stay. At the highest level they still clear.†
    source: Blades in the Dark SRD, Heat
    params: {crew: scoundrel_crew, heat: 0..}
    do:
      - total = crew.heat + heat
      - crew.heat = total % 9
      - crew.wanted_level = min(4, crew.wanted_level + total // 9)
      - if: total >= 9
        then:
          - say: "The heat on {crew} boils over: wanted level {crew.wanted_level}, with {crew.heat} heat."
        else:
          - say: "The heat on {crew} stands at {crew.heat}."
  crew_reduces_heat:
    doc: In downtime, a member rolls an action. It clears as much heat as a fortune roll ticks segments.
    source: Blades in the Dark SRD, Downtime Activities
    params:
      crew: scoundrel_crew
      who: character
      action: action_list
      bonus: {type: -4..4, default: 0}
    caption: "{who}, {action} {who.ratings[action]}"
    do:
      - require: who in crew.members
        else: "{who} is not in {crew}."
      - rolled = check(max(0, who.ratings[action] + bonus))
      - cleared = min(crew.heat, progress[rolled.name])
      - crew.heat -= cleared
      - say: "{who} takes {cleared} heat off {crew}."
    result: cleared
  crew_serves_time:
    doc: >-
      Someone goes to prison for the crew's crimes, which clears its heat and one wanted level. It may be a member,
      even a retired one, or a friend, a contact or a framed enemy.
    source: Blades in the Dark SRD, Incarceration
    params: {crew: scoundrel_crew}
    do:
      - crew.heat = 0
      - crew.wanted_level = max(0, crew.wanted_level - 1)
      - say: "Someone takes the fall for {crew}: no heat, and wanted level {crew.wanted_level}."
  crew_develops:
    doc: >-
      Spend a full rep track. Weak hold becomes strong. With strong hold, the crew pays 8 coin times its new Tier,
      and holds that Tier weakly.
    source: Blades in the Dark SRD, Development
    params: {crew: scoundrel_crew}
    do:
      - require: crew.rep >= rep_to_develop(crew)
        else: "Developing takes {rep_to_develop(crew)} rep, and {crew} can show only {crew.rep}."
      - crew.rep = 0
      - if: crew.hold == weak
        then:
          - crew.hold = strong
        else:
          - require: crew.tier < 6
            else: There is no Tier above 6.
          - crew.tier += 1
          - crew_spends(crew, 8 * crew.tier)
          - crew.hold = weak
      - say: "That puts {crew} at Tier {crew.tier}, with {crew.hold} hold."
  crew_loses_hold:
    doc: Strong hold becomes weak. With weak hold a Tier is lost, and at Tier 0 the lair comes under threat.
    source: Blades in the Dark SRD, Reducing Hold
    params: {crew: scoundrel_crew}
    do:
      - cases:
          - when: crew.hold == strong
            then:
              - crew.hold = weak
          - when: crew.tier > 0
            then:
              - crew.tier -= 1
          - otherwise:
              - say: "The lair of {crew} comes under threat."
      - say: "That leaves {crew} at Tier {crew.tier}, with {crew.hold} hold."

triggers:
  retired_scoundrels_rest:
    doc: After the last trauma, a scoundrel takes no more part.
    source: Blades in the Dark SRD, Trauma
    before: [act, resist, indulge_vice, lead_group_action, crew_recruits, crew_reduces_heat]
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
  the retired cannot help:
    characters: {Cross: {}, Silas: {trauma: 4}}
    roll: act(Cross, Prowl, helper=Silas)
    fails: Silas has retired
  four heat on top of seven:
    source: Blades in the Dark SRD, Heat
    roll: crew = crew_forms("Crows"); crew_takes_heat(crew, 7); crew_takes_heat(crew, 4); [crew.wanted_level, crew.heat]
    expect: [1, 2]
