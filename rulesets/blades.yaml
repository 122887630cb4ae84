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

chapters:
  Rolling the dice:
    doc: Every roll is read the same way, whether it is for an action, for resistance or for fortune.
    source: Blades in the Dark SRD, Rolling the Dice
    rules:
      check:
        doc: Read the best die. Two sixes are a Critical. With no dice, read the worse of two, and it is no Critical.
        params: {dice: 0..10}
        let:
          kept: faces(if dice == 0 then 2d6kl1 else (dice)d6kh2)
          best: max(kept)
        result:
          best: best
          name: if kept == [6, 6] then Critical else outcome(best).name
        outcome: "best {result.best}  {result.name}"
    ladders:
      outcome:
        doc: What the best die means.
        Failure: 1-3
        Partial: 4-5
        Success: 6
    tables:
      progress:
        doc: How far each result goes, when a roll ticks a clock or clears heat.
        source: Blades in the Dark SRD, NPC & Faction Downtime
        Failure: 1
        Partial: 2
        Success: 3
        Critical: 5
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

  Scoundrels:
    doc: You have a rating in each of {= len(action_list)} actions. They make up your attributes, {= attribute}.
    source: Blades in the Dark SRD, Action Ratings and Attribute Ratings, and the character sheet
    types:
      attribute: {type: [Insight, Prowess, Resolve], doc: What a scoundrel resists with.}
    tables:
      action_list:
        doc: The actions, each with the attribute that it stands under.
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
    rules:
      attribute_rating:
        doc: An attribute has one die for each of its actions in which you have any rating.
        params: {who: character, attribute: attribute}
        result: count([who.ratings[action] > 0 for action in action_list if action_list[action] == attribute])
    sheet:
      doc: A scoundrel.
      source: Blades in the Dark SRD, Characters
      fields:
        ratings: {type: 0..4, per: action_list, default: 0, doc: The dice for each action.}
        stress:
          doc: The boxes that are marked, out of {= stress_boxes}.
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
          then: [say: retired]
        - "stress {who.stress}/{stress_boxes}"
        - "trauma {who.trauma}/{trauma_limit}"
        - for: action
          in: "[action for action in action_list if who.ratings[action] > 0]"
          do: [say: "{action} {who.ratings[action]}"]
        - for: each
          in: "[each for each in attribute if who.xp[each] > 0]"
          do: [say: "{each} xp {who.xp[each]}"]
    actions:
      take_part: {helper: true, params: {who: character}, doc: Anything else that the retired cannot do.}
    triggers:
      retired_scoundrels_rest:
        doc: With {= trauma_limit} trauma a scoundrel retires, and can no longer roll, help or mark stress.
        source: Blades in the Dark SRD, Trauma
        before: [act, resist, take_part, lead_group_action, crew_recruits, crew_reduces_heat]
        do:
          - require: who.trauma < trauma_limit
            else: "{who} has retired."

  The action roll:
    doc: Say what you want, and choose the action that you use. The game master sets your position, and you roll.
    source: Blades in the Dark SRD, Action Roll
    types:
      position: {type: [controlled, risky, desperate], doc: How badly an action can go.}
    tables:
      outcomes_in_words:
        doc: What a scoundrel does with each result, in each position.
        Failure:
          controlled: falters, and may back off or press on from a risky position
          risky: fails, and faces a consequence
          desperate: fails, and faces a severe consequence
        Partial:
          controlled: may back off, or do it with a minor consequence
          risky: does it, with a consequence
          desperate: does it, with a severe consequence
        Success: {controlled: does it, risky: does it, desperate: does it}
        Critical:
          controlled: does it, with increased effect
          risky: does it, with increased effect
          desperate: does it, with increased effect
    rules:
      outcome_in_words:
        helper: true
        doc: A result or a position that a house rule has added has no words, and is simply named.
        params: {name: text, position: text}
        cases:
          - when: name in outcomes_in_words and position in outcomes_in_words[name]
            then: outcomes_in_words[name][position]
          - otherwise: join(["rolls", name], " ")
    actions:
      act:
        doc: >-
          Roll your rating in dice. A teammate may take 1 stress to give you another. For one more, either push yourself
          for {= push_cost} stress, or accept a Devil's Bargain: a complication that comes however you roll. Abilities
          and harm may add or take dice, as a bonus. Stress that ends in trauma still buys its die.†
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
            then: take_stress(who, push_cost)
          - if: push or bargain
            then: dice += 1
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
            do: rolls += [act(member, action, position, push=member in pushing)]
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
    game:
      fields:
        group_is_rolling: {type: bool, default: false, hidden: true, doc: A group action is being rolled.}
    triggers:
      the_action_is_told:
        doc: When you act alone, your own result and position say what comes of it.
        after: act
        when: not game.group_is_rolling
        do: [say: "{who} {outcome_in_words(result.name, position)}."]
      desperation_teaches:
        doc: A desperate action roll marks 1 xp in the action's attribute.
        source: Blades in the Dark SRD, Advancement
        after: act
        when: position == desperate
        do: who.xp[action_list[action]] += 1
    examples:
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

  Stress and trauma:
    doc: Stress pays for pushing, helping and resisting, and a vice clears it. Too much of it becomes trauma.
    source: Blades in the Dark SRD, Stress and Trauma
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
      trauma_limit: {type: 1..8, default: 4, doc: The trauma that ends a scoundrel's career.}
    sheet:
      always:
        the last stress box is empty:
          doc: A full track turns into trauma at once.
          require: who.stress < stress_boxes
    actions:
      take_stress:
        doc: Mark stress, or clear it with an amount below 0.
        params: {who: character, amount: int}
        do:
          - if: amount > 0
            then: take_part(who)
          - who.stress = max(0, who.stress + amount)
      indulge_vice:
        doc: Roll your weakest attribute, and clear stress equal to the best die. If you had less, you overindulge.
        source: Blades in the Dark SRD, Vice
        params: {who: character}
        caption: "{who}, vice"
        outcome: "best {relief}"
        do:
          - take_part(who)
          - weakest = min([attribute_rating(who, each) for each in attribute])
          - relief = check(weakest).best
          - if: relief > who.stress
            then: [say: "{who} overindulges."]
            else: [say: "{who} indulges, and clears {relief} stress."]
          - take_stress(who, -relief)
        result: who.stress
    triggers:
      stress_becomes_trauma:
        doc: At {= stress_boxes} stress you drop out of the action, to return with a trauma and no stress.
        after: take_stress
        when: who.stress >= stress_boxes
        do:
          - who.stress = 0
          - who.trauma += 1
          - say: "{who} suffers trauma and drops out of the action."
          - if: who.trauma >= trauma_limit
            then: [say: "{who} must retire."]
    examples:
      the last box is a trauma:
        characters: {Cross: {stress: 7}}
        roll: act(Cross, Wreck, push=true); [Cross.stress, Cross.trauma]
        expect: [0, 1]
      four traumas end a career:
        characters: {Cross: {stress: 8, trauma: 3}}
        roll: take_stress(Cross, 1); act(Cross, Hunt)
        fails: has retired
      the retired cannot help:
        characters: {Cross: {}, Silas: {trauma: 4}}
        roll: act(Cross, Prowl, helper=Silas)
        fails: Silas has retired
      vice follows the weakest attribute:
        characters: {Cross: {stress: 5, ratings: {Hunt: 2, Prowl: 2}}}
        roll: indulge_vice(Cross)
        dice: [6, 2]
        expect: 3

  Progress clocks:
    doc: A clock is a circle cut into segments, which fill as an effort goes on or a danger draws near.
    source: Blades in the Dark SRD, Progress Clocks
    game:
      doc: What the whole table shares.
      source: Blades in the Dark SRD, Progress Clocks
      fields:
        clocks:
          doc: The progress clocks, each with its segments and how many of them are filled.
          type: list
          of:
            fields:
              name: text
              segments: 1..
              filled: {type: 0.., default: 0}
          default: []
      always:
        no clock runs over:
          doc: A clock stops when it is full.
          require: all([clock.filled <= clock.segments for clock in game.clocks])
      summary:
        - for: clock
          in: game.clocks
          do: [say: "{clock.name} {clock.filled}/{clock.segments}"]
    rules:
      clock_place:
        helper: true
        params: {name: text}
        result: index([clock.name for clock in game.clocks], name)
    actions:
      start_clock:
        doc: Draw an empty clock. 4 segments suit a complex obstacle, 6 a harder one and 8 a daunting one.
        params:
          name: text
          segments: {type: 1.., default: 4}
        do:
          - require: clock_place(name) == none
            else: "There is already a clock called {name}."
          - game.clocks += [record(name=name, segments=segments)]
          - say: "The clock {name} has {segments} {if segments == 1 then 'segment' else 'segments'}."
      tick:
        doc: Fill segments of a clock, or empty them with a number below 0.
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
        doc: Roll some dice, and fill as many of a clock's segments as the result gives progress.
        source: Blades in the Dark SRD, NPC & Faction Downtime
        params: {name: text, dice: 0..10}
        caption: "Fortune for {name}"
        do: clock = tick(name, progress[check(dice).name])
        result: clock
      erase_clock:
        doc: Take a clock off the table.
        params: {name: text}
        do:
          - require: clock_place(name) != none
            else: "There is no clock called {name}."
          - game.clocks = [clock for clock in game.clocks if clock.name != name]
          - say: "The clock {name} is erased."
    triggers:
      clock_moves:
        doc: Everyone may see how a clock stands.
        after: tick
        when: result.filled < result.segments
        do: [say: "The clock {name} stands at {result.filled} of {result.segments}."]
      clock_fills:
        doc: When a clock is full, what it tracks comes about.
        after: tick
        when: result.filled == result.segments
        do: [say: "The clock {name} is full."]
    examples:
      a clock stops when it is full:
        roll: start_clock("Alarm", 4); tick("Alarm", 3); tick("Alarm", 3)
        expect: {filled: 4}
      a Critical fortune roll ticks five:
        game: {clocks: [{name: Turf War, segments: 8, filled: 1}]}
        roll: fortune("Turf War", 2).filled
        dice: [6, 6]
        expect: 6

  Resistance:
    doc: You may lessen or avoid any consequence. It always works, and the dice say only what it costs.
    source: Blades in the Dark SRD, Resistance and Armor
    rules:
      resistance:
        doc: Resisting costs 6 stress less the best die, and a Critical clears 1.
        params: {dice: 0..10}
        let:
          roll: check(dice)
        result: if roll.name == Critical then -1 else 6 - roll.best
    actions:
      resist:
        doc: Roll the attribute that suits the consequence, and mark the stress.
        params: {who: character, attribute: attribute}
        caption: "{who}, resisting with {attribute} {attribute_rating(who, attribute)}"
        outcome: "{result} stress"
        do:
          - cost = resistance(attribute_rating(who, attribute))
          - say: "{who} resists, {if cost < 0 then 'and clears' else 'for'} {abs(cost)} stress."
          - take_stress(who, cost)
        result: cost
    examples:
      Silas resists with three dice:
        characters: {Silas: {ratings: {Finesse: 1, Prowl: 1, Skirmish: 3}}}
        roll: resist(Silas, Prowess); Silas.stress
        dice: [2, 5, 3]
        expect: 1
      a Critical resistance clears stress:
        characters: {Silas: {stress: 4, ratings: {Hunt: 1, Study: 1}}}
        roll: resist(Silas, Insight); Silas.stress
        dice: [6, 6]
        expect: 3

  The crew:
    doc: The scoundrels share a crew. Scores earn it rep, and rep strengthens its hold and raises its Tier.
    source: Blades in the Dark SRD, The Faction Game (Tier, Hold, Development and Turf), and Crew Creation
    sheets:
      scoundrel_crew:
        doc: The scoundrels' crew, or a rival faction.
        source: Blades in the Dark SRD, The Faction Game, Heat, and Coin and Stash
        fields:
          members: {type: list of character, default: [], doc: The scoundrels who belong to it.}
          tier: {type: 0..6, default: 0, doc: "Its wealth, influence and scale."}
          hold: {type: [weak, strong], default: strong, doc: How firmly it keeps its Tier.}
          rep: {type: 0..12, default: 0, doc: Its renown.}
          turf: {type: 0..6, default: 0, doc: The territory that it holds. It is kept when the crew develops.}
          heat: {type: 0..8, default: 0, doc: The attention that its crimes have drawn.}
          wanted_level: {type: 0..4, default: 0, doc: How hard the law comes down on it.}
          coin: {type: 0.., default: 2, doc: Its money. Spend or share out what the lair cannot store.}
        summary:
          - "Tier {who.tier}"
          - "{who.hold} hold"
          - "rep {who.rep}/{rep_to_develop(who)}"
          - "heat {who.heat}/9"
          - "wanted level {who.wanted_level}"
          - "coin {who.coin}"
          - if: who.members != []
            then: [say: "members {join(who.members, ' & ')}"]
    rules:
      rep_to_develop:
        doc: The rep track has 12 boxes, and each piece of turf fills one.
        params: {crew: scoundrel_crew}
        result: 12 - crew.turf
    actions:
      crew_forms:
        doc: Start a crew at Tier 0. Unless its members are named, everyone joins.
        params:
          name: text
          members: {type: list of character, default_from: characters}
        do:
          - crew = create(scoundrel_crew, name=name, members=unique(members))
          - say: "{crew} is a new crew."
        result: crew
      crew_recruits:
        doc: A scoundrel joins a crew.
        params: {crew: scoundrel_crew, who: character}
        do:
          - require: who not in crew.members
            else: "{who} is already in {crew}."
          - crew.members += [who]
          - say: "{who} joins {crew}."
      crew_develops:
        doc: >-
          Spend a full rep track. Weak hold becomes strong. With strong hold, the crew pays 8 coin times its new Tier,
          and holds that Tier weakly.
        params: {crew: scoundrel_crew}
        do:
          - require: crew.rep >= rep_to_develop(crew)
            else: "Developing takes {rep_to_develop(crew)} rep, and {crew} can show only {crew.rep}."
          - crew.rep = 0
          - if: crew.hold == weak
            then: crew.hold = strong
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
                then: crew.hold = weak
              - when: crew.tier > 0
                then: crew.tier -= 1
              - otherwise: [say: "The lair of {crew} comes under threat."]
          - say: "That leaves {crew} at Tier {crew.tier}, with {crew.hold} hold."

  After the score:
    doc: The crew takes its payoff, and then its heat. In downtime it can try to cool things off.
    source: Blades in the Dark SRD, Payoff and Heat
    actions:
      crew_is_paid:
        doc: >-
          A score pays its coin, and 2 rep, with 1 more or less for each Tier that the target is above or below the
          crew. A score that nobody hears of earns no rep.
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
            then: [say: "The rep track is full, so {crew} can develop."]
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
          and 2 for a killing. Every 9 become a wanted level, and the rest stay. At level 4, the last, they
          still clear.†
        params: {crew: scoundrel_crew, heat: 0..}
        do:
          - total = crew.heat + heat
          - crew.heat = total % 9
          - crew.wanted_level = min(4, crew.wanted_level + total // 9)
          - if: total >= 9
            then: [say: "The heat on {crew} boils over: wanted level {crew.wanted_level}, with {crew.heat} heat."]
            else: [say: "The heat on {crew} stands at {crew.heat}."]
      crew_reduces_heat:
        doc: In downtime, a member rolls an action, and clears as much heat as the result gives progress.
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
    examples:
      four heat on top of seven:
        roll: >-
          crew = crew_forms("Crows"); crew_takes_heat(crew, 7); crew_takes_heat(crew, 4); [crew.wanted_level, crew.heat]
        expect: [1, 2]
