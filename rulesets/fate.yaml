format: 1
name: fate
title: Fate Condensed, the core rules
credit: >-
  This work is based on Fate Condensed (found at http://www.faterpg.com/), a product of Evil Hat Productions, LLC,
  developed, authored, and edited by PK Sullivan, Lara Turner, Leonard Balsera, Fred Hicks, Richard Bellingham,
  Robert Hanz, Ryan Macklin, and Sophie Lagacé, and licensed for our use under the Creative Commons Attribution 3.0
  Unported license (http://creativecommons.org/licenses/by/3.0/). The rules are abridged and reworded here.
doc: >-
  Roll four Fudge dice, add a skill, and see how far you beat the difficulty. The roll stays on the table while
  players invoke aspects to change it. Then it becomes an advantage, a hit, or whatever the story needs.
  A dagger (†) marks a ruling where the book leaves the matter open.

options:
  invoke_bonus:
    doc: What one invoke adds to a roll or to its difficulty.
    source: Fate Condensed, Invoking Aspects
    type: 1..4
    default: 2

types:
  skill:
    doc: What characters can be good at.
    source: Fate Condensed, Skill List
    type: [Academics, Athletics, Burglary, Contacts, Crafts, Deceive, Drive, Empathy, Fight, Investigate, Lore,
           Notice, Physique, Provoke, Rapport, Resources, Shoot, Stealth, Will]
  rating:
    doc: A step on the adjective ladder, as a number or by its name.
    source: Fate Condensed, The Adjective Ladder
    type: -4..8
    names: adjectives

tables:
  adjectives:
    doc: The adjective ladder, which names skills, difficulties and efforts.
    source: Fate Condensed, The Adjective Ladder
    Horrifying: -4
    Catastrophic: -3
    Terrible: -2
    Poor: -1
    Mediocre: 0
    Average: 1
    Fair: 2
    Good: 3
    Great: 4
    Superb: 5
    Fantastic: 6
    Epic: 7
    Legendary: 8
  pyramid:
    doc: How many skills a new character has at each rating. All the others are Mediocre.
    source: Fate Condensed, Skills
    Great: 1
    Good: 2
    Fair: 3
    Average: 4
  tracks:
    doc: The two stress tracks, each with the skill that lengthens it.
    source: Fate Condensed, Stress and Consequences
    physical: Physique
    mental: Will
  severities:
    doc: The shifts that each consequence absorbs.
    source: Fate Condensed, Taking Harm
    mild: 2
    moderate: 4
    severe: 6

ladders:
  outcome:
    doc: What the shifts of a roll mean, and the free invokes that they earn on a new advantage.
    source: Fate Condensed, Outcomes and Create an Advantage
    Fail:               {range: -1 or below, invokes: 0}
    Tie:                {range: 0, invokes: 0}
    Success:            {range: 1-2, invokes: 1}
    Success with Style: {range: 3+, invokes: 2}
  toughness:
    doc: The stress boxes that a rating in Physique or Will gives.
    source: Fate Condensed, Stress and Consequences
    Ordinary: {range: 0 or below, boxes: 3}
    Sturdy:   {range: 1-2, boxes: 4}
    Hardy:    {range: 3+, boxes: 6}

rules:
  check:
    doc: Four Fudge dice plus a skill, against a difficulty.
    source: Fate Condensed, Taking Action
    params:
      skill: rating
      difficulty: {type: rating, default: 0}
    result: judge(4dF + skill, difficulty)
  judge:
    doc: Shifts are how far an effort is above the difficulty.
    source: Fate Condensed, Outcomes
    params: {effort: int, difficulty: int}
    let:
      shifts: effort - difficulty
    result:
      effort: effort
      shifts: shifts
      name: outcome(shifts).name
  standing:
    doc: How the roll on the table stands.
    source: Fate Condensed, Modifying the Dice
    result: judge(game.dice + game.bonus, game.difficulty)
  adjective:
    doc: The name of a number. Beyond the ends of the ladder, the last name serves.
    source: Fate Condensed, The Adjective Ladder
    params: {number: int}
    let:
      step: clamp(number, min(values(adjectives)), max(values(adjectives)))
    result: first([word for word in adjectives if adjectives[word] == step])
  boxes:
    doc: The length of a stress track.
    source: Fate Condensed, Stress and Consequences, and Minor NPCs
    params: {who: character, track: tracks}
    cases:
      - when: who.minor_npc_boxes != none
        then: who.minor_npc_boxes
      - otherwise: toughness(who.skills[tracks[track]]).boxes
  best_skills:
    doc: A character's three highest skills, which stand for the rest in a summary.
    source: Fate Condensed, Skills
    params: {who: character}
    let:
      highest_first: sort(skill, by=[-who.skills[each] for each in skill])
    result: take(highest_first, 3)
  roll_is_settled:
    doc: Whether the roll on the table has been turned into a hit or an advantage, or its scene has ended.
    source: Fate Condensed, Taking Action
    result: game.settled_roll == [game.dice, game.bonus, game.difficulty]
  hit_is_due:
    doc: Whether the roll on the table is an attack that hits, and the hit has not been taken.
    source: Fate Condensed, Taking Harm
    result: game.attacked != none and standing().shifts > 0 and not roll_is_settled()

sheet:
  doc: A player's character, or one of the game master's.
  source: Fate Condensed, Create Your Characters
  fields:
    aspects:
      doc: Phrases that say who the character is.
      source: Fate Condensed, Aspects
      type: list of text
      default: []
    skills:
      doc: A rating in each skill.
      source: Fate Condensed, Skills
      type: rating
      per: skill
      default: 0
    refresh:
      doc: The fewest fate points with which the character starts a session.
      source: Fate Condensed, Refresh
      type: 1..
      default: 3
    fate_points:
      doc: Spent on invokes, and earned by compels and concessions.
      source: Fate Condensed, Refresh
      type: 0..
      default: 3
    stress:
      doc: The boxes marked on each track. A box absorbs one shift.
      source: Fate Condensed, Taking Harm
      type: 0..
      per: tracks
      default: 0
    consequences:
      doc: The aspect written in each slot, or none while the slot is free.
      source: Fate Condensed, Taking Harm
      type: text
      per: severities
      default: none
    fresh_consequences:
      doc: How many consequences were taken in this scene.
      source: Fate Condensed, Conceding
      type: 0..
      default: 0
      hidden: true
    out:
      doc: Taken out, or conceded, until the scene ends.
      source: Fate Condensed, Getting Taken Out
      type: bool
      default: false
    minor_npc_boxes:
      doc: Only for a minor NPC, who has this many boxes on each track† and takes no consequences.
      source: Fate Condensed, Minor NPCs
      type: 0..3
      default: none
  summary:
    - if: who.out
      then:
        - say: out
    - "fate points {who.fate_points}"
    - for: track
      in: tracks
      do:
        - say: "{track} {who.stress[track]}/{boxes(who, track)}"
    - for: slot
      in: severities
      do:
        - if: who.consequences[slot] != none
          then:
            - say: "{who.consequences[slot]} ({slot})"
    - for: each
      in: best_skills(who)
      do:
        - if: who.skills[each] != 0
          then:
            - say: "{each} {who.skills[each]}"
  always:
    stress fits its track:
      doc: Nobody marks more boxes than they have.
      source: Fate Condensed, Taking Harm
      require: all([who.stress[track] <= boxes(who, track) for track in tracks])
  creation:
    skills form the pyramid:
      doc: Each rating has its number of skills.
      source: Fate Condensed, Skills
      require: all([count(values(who.skills), adjectives[step]) == pyramid[step] for step in pyramid])
    other skills are Mediocre:
      doc: No skill stands outside the pyramid.
      source: Fate Condensed, Skills
      require: count(values(who.skills), != 0) == sum(values(pyramid))

templates:
  Minor NPC: {minor_npc_boxes: 1, fate_points: 0}

game:
  doc: The roll on the table, and the advantages of the scene.
  source: Fate Condensed, Taking Action
  fields:
    dice:
      doc: What the four dice show.
      source: Fate Condensed, Taking Action
      type: -4..4
      default: 0
      hidden: true
    bonus:
      doc: The skill, with what stunts and invokes add.
      source: Fate Condensed, Modifying the Dice
      type: int
      default: 0
      hidden: true
    difficulty:
      doc: The number to beat, set by the game master or by a defender's roll.
      source: Fate Condensed, Difficulty and Opposition
      type: int
      default: 0
      hidden: true
    invoked:
      doc: The aspects that fate points have invoked on this roll.
      source: Fate Condensed, Invoking Aspects
      type: list of text
      default: []
      hidden: true
    free_invokes:
      doc: Each aspect, once for every free invoke that it holds.
      source: Fate Condensed, Create an Advantage
      type: list of text
      default: []
    rolled_by:
      doc: Whose roll is on the table.
      source: Fate Condensed, Taking Action
      type: character
      default: none
      hidden: true
    attacked:
      doc: Whom the roll attacks, if it is an attack.
      source: Fate Condensed, Attack
      type: character
      default: none
      hidden: true
    attack_is_rolling:
      doc: True between an attacker's dice and the defender's, when there is no outcome to tell yet.
      source: Fate Condensed, Attack
      type: bool
      default: false
      hidden: true
    opposed_by:
      doc: Who defends against the roll, if anyone does.
      source: Fate Condensed, Defend
      type: character
      default: none
      hidden: true
    opposing_dice:
      doc: What the defender's four dice show.
      source: Fate Condensed, Defend
      type: -4..4
      default: 0
      hidden: true
    settled_roll:
      doc: The dice, bonus and difficulty of the roll on the table, once it is settled.
      source: Fate Condensed, Taking Action
      type: list of int
      default: []
      hidden: true
  summary:
    - if: hit_is_due()
      then:
        - say: "{game.attacked} has a hit of {standing().shifts} to take"
    - for: aspect
      in: unique(game.free_invokes)
      do:
        - say: "{aspect} ({count(game.free_invokes, aspect)} free)"

actions:
  attempt:
    doc: Put a roll on the table, to overcome an obstacle or create an advantage. A stunt usually gives a bonus of 2.
    source: Fate Condensed, Taking Action
    params:
      who: character
      skill: skill
      difficulty: {type: rating, default: 0}
      bonus: {type: int, default: 0}
    caption: "{who}, {skill} {who.skills[skill]}"
    outcome: "{result.effort}  {adjective(result.effort)}"
    do:
      - require: not who.out
        else: "{who} is out of this scene."
      - game.dice = 4dF
      - game.bonus = who.skills[skill] + bonus
      - game.difficulty = difficulty
      - game.invoked = []
    result: standing()
  attack:
    doc: An attempt against the target's own roll. Once the invokes are done, its shifts are the hit to take.
    source: Fate Condensed, Attack and Defend
    params:
      who: character
      target: character
      skill: {type: skill, default: Fight}
      defense: {type: skill, default: Athletics}
      bonus: {type: int, default: 0}
    do:
      - attempt(who, skill, bonus=bonus)
      - oppose(target, defense)
    result: standing()
  oppose:
    doc: Defend against the roll on the table. The defender's effort becomes its difficulty.
    source: Fate Condensed, Defend
    params:
      who: character
      skill: skill
    caption: "{who}, {skill} {who.skills[skill]}"
    outcome: "{game.difficulty}  {adjective(game.difficulty)}"
    do:
      - game.opposed_by = who
      - game.opposing_dice = 4dF
      - game.difficulty = game.opposing_dice + who.skills[skill]
    result: standing()
  team_attempt:
    doc: >-
      The most skilled of a team rolls. Each of the others who is at least Average adds 1, up to the roller's own
      rating.
    source: Fate Condensed, Teamwork
    params:
      team: {type: list of character, size: 2..}
      skill: skill
      difficulty: {type: rating, default: 0}
    do:
      - for: member
        in: team
        do:
          - require: not member.out
            else: "{member} is out of this scene."
      - best = max([member.skills[skill] for member in team])
      - leader = first([member for member in team if member.skills[skill] == best])
      - helpers = [member for member in unique(team) if member != leader and member.skills[skill] >= 1]
      - support = min(len(helpers), max(0, best))
      - say: "{leader} leads, with +{support} from the team."
      - attempt(leader, skill, difficulty, support)
    result: standing()
  invoke:
    doc: >-
      Use an aspect to help the roll on the table, to reroll it, or to hinder it. A free invoke is used if there is
      one, unless free is false. Otherwise it costs a fate point, and works once for each aspect on a roll.
      A defender invokes to hinder, or to reroll the defense.
    source: Fate Condensed, Invoking Aspects
    params:
      who: character
      aspect: text
      to: {type: [help, reroll, hinder, reroll defense], default: help}
      free: {type: bool, default: true}
    caption: "Reroll for {aspect}"
    do:
      - if: free and aspect in game.free_invokes
        then:
          - game.free_invokes = without(game.free_invokes, aspect)
          - price = "nothing"
        else:
          - require: aspect not in game.invoked
            else: "{aspect} has already been invoked on this roll."
          - require: who.fate_points > 0
            else: "{who} has no fate point to spend."
          - who.fate_points -= 1
          - game.invoked += [aspect]
          - price = "a fate point"
      - cases:
          - when: to == help
            then:
              - game.bonus += invoke_bonus
              - say: "{who} invokes {aspect} for {price}, and adds {invoke_bonus} to the roll."
          - when: to == reroll
            then:
              - say: "{who} invokes {aspect} for {price}, and the dice are rolled again."
              - game.dice = 4dF
          - when: to == hinder
            then:
              - game.difficulty += invoke_bonus
              - say: "{who} invokes {aspect} for {price}, and adds {invoke_bonus} against the roll."
          - when: to == reroll_defense
            then:
              - require: game.opposed_by != none
                else: Nobody is defending against this roll.
              - say: "{who} invokes {aspect} for {price}, and the defense is rolled again."
              - new_dice = 4dF
              - game.difficulty += new_dice - game.opposing_dice
              - game.opposing_dice = new_dice
    result: standing()
  create_advantage:
    doc: Turn the roll on the table into a new aspect, and give the number of its free invokes.
    source: Fate Condensed, Create an Advantage
    params: {aspect: text}
    do:
      - earned = outcome(standing().shifts).invokes
      - repeat: earned
        do:
          - game.free_invokes += [aspect]
      - cases:
          - when: earned == 1
            then:
              - say: "{aspect} is in play, with a free invoke."
          - when: earned > 1
            then:
              - say: "{aspect} is in play, with {earned} free invokes."
          - when: standing().shifts == 0
            then:
              - say: "A tie: {aspect} is no new aspect, but it may be taken as a boost."
          - otherwise:
              - say: "{aspect} does not come about, unless the enemy is given its free invoke."
      - settle_roll()
    result: earned
  take_boost:
    doc: Name a boost, or give an aspect a free invoke for any other reason.
    source: Fate Condensed, Boosts
    params: {aspect: text}
    do:
      - game.free_invokes += [aspect]
      - say: "{aspect} can be invoked once for free."
  take_hit:
    doc: >-
      Absorb a hit with the consequences chosen, and the rest with stress. Whoever cannot absorb it all is taken out.
      The hit is the roll on the table, unless its shifts are given.
    source: Fate Condensed, Taking Harm
    params:
      who: character
      shifts: {type: 0.., default_from: "max(0, standing().shifts)"}
      track: {type: tracks, default: physical}
      taking: {type: list of severities, default: []}
      called: {type: text, default: Hurt}
    do:
      - for: slot
        in: taking
        do:
          - require: who.minor_npc_boxes == none
            else: "{who} is a minor NPC, and takes no consequences."
          - require: who.consequences[slot] == none
            else: "{who} already has a {slot} consequence."
          - who.consequences[slot] = called
          - who.fresh_consequences += 1
          - game.free_invokes += [called]
          - say: "{who} takes the {slot} consequence {called}."
      - rest = max(0, shifts - sum([severities[slot] for slot in taking]))
      - if: who.stress[track] + rest <= boxes(who, track)
        then:
          - who.stress[track] += rest
          - say: "{who} marks {if rest > 0 then rest else 'no'} {track} stress, and stays in the scene."
        else:
          - who.out = true
          - say: "{who} is taken out."
  compel:
    doc: Accept the trouble that an aspect brings and earn a fate point, or pay one to refuse it.
    source: Fate Condensed, Aspects and Fate Points
    params:
      who: character
      accept: {type: bool, default: true}
    do:
      - require: accept or who.fate_points > 0
        else: "{who} has no fate point with which to refuse."
      - who.fate_points += if accept then 1 else -1
      - if: accept
        then:
          - say: "{who} accepts the compel, and earns a fate point."
        else:
          - say: "{who} pays a fate point to refuse the compel."
    result: who.fate_points
  concede:
    doc: >-
      Lose a conflict on your own terms, for a fate point and one more for each consequence taken in it. It is too
      late once the dice show a hit on you. After an attack that does not hit, you may concede before the next.†
    source: Fate Condensed, Conceding
    params: {who: character}
    do:
      - require: not who.out
        else: "{who} is already out of this scene."
      - require: not (hit_is_due() and who == game.attacked)
        else: "The dice are rolled, so it is too late to concede. {who} must take the hit first."
      - earned = 1 + who.fresh_consequences
      - who.out = true
      - who.fate_points += earned
      - say: "{who} concedes, and earns {earned} fate {if earned == 1 then 'point' else 'points'}."
    result: who.fate_points
  recover:
    doc: Free a consequence's slot, once it has been treated and has had time to heal.
    source: Fate Condensed, Recovering from Conflicts
    params: {who: character, slot: severities}
    do:
      - healed = who.consequences[slot]
      - who.consequences[slot] = none
      - if: healed == none
        then:
          - say: "{who} has no {slot} consequence."
        else:
          - say: "{who} recovers from {healed}."
  minor_npcs_arrive:
    doc: Bring on nameless opposition, numbered from 1. What they are is their aspect, and they have one skill.
    source: Fate Condensed, Minor NPCs
    params:
      name: text
      skill: skill
      rating: {type: rating, default: 1}
      count: {type: 1..20, default: 1}
      boxes: {type: 0..3, default: 1}
    do:
      - newcomers = create(Minor_NPC, name=name, count=count, aspects=[name], minor_npc_boxes=boxes)
      - for: each
        in: newcomers
        do:
          - each.skills[skill] = rating
      - say: "Enter {join(newcomers)}, {adjective(rating)} at {skill}."
    result: newcomers
  end_scene:
    doc: The scene is over.
    source: Fate Condensed, Recovering from Conflicts
  start_session:
    doc: The group sits down to play.
    source: Fate Condensed, Refresh
  settle_roll:
    doc: The roll on the table stands, and can no longer be changed. Taking a hit or an advantage does this too.
    source: Fate Condensed, Taking Action
    do:
      - game.settled_roll = [game.dice, game.bonus, game.difficulty]

triggers:
  the_fallen_take_no_part:
    doc: Whoever is taken out or concedes has left the scene.
    source: Fate Condensed, Getting Taken Out
    before: [oppose, invoke, take_hit]
    do:
      - require: not who.out
        else: "{who} is out of this scene."
  a_roll_counts_once:
    doc: Invokes and defense come before the outcome, and one roll makes one advantage.
    source: Fate Condensed, Taking Action
    before: [oppose, invoke, create_advantage]
    do:
      - require: not roll_is_settled()
        else: The last roll is settled. Make a new attempt or attack first.
  a_new_roll_clears_the_table:
    doc: A new roll takes the place of the last. A hit that nobody took is let go.†
    source: Fate Condensed, Taking Action
    before: attempt
    do:
      - if: hit_is_due()
        then:
          - say: "{game.attacked} never took the last hit, of {standing().shifts}."
      - game.rolled_by = who
      - game.attacked = none
      - game.opposed_by = none
      - game.settled_roll = []
  an_attack_begins:
    doc: An attack is two rolls, and needs a target who is still in the scene.
    source: Fate Condensed, Attack
    before: attack
    do:
      - require: not target.out
        else: "{target} is out of this scene."
      - game.attack_is_rolling = true
  an_attack_is_rolled:
    doc: Both sides have rolled.
    source: Fate Condensed, Attack
    after: attack
    do:
      - game.attack_is_rolling = false
      - game.attacked = target
  the_roll_is_told:
    doc: After each roll and each invoke, say how things stand.
    source: Fate Condensed, Outcomes, Attack and Defend
    after: [attempt, attack, oppose, invoke]
    when: game.rolled_by != none and not game.attack_is_rolling
    do:
      - roller = game.rolled_by
      - target = game.attacked
      - shifts = standing().shifts
      - totals = join([standing().effort, game.difficulty], " against ")
      - cases:
          - when: target == none and shifts < 0
            then:
              - say: "{totals}: {roller} fails, or succeeds at a major cost."
          - when: target == none and shifts == 0
            then:
              - say: "{totals}: {roller} ties, and succeeds at a minor cost or takes a boost."
          - when: target == none
            then:
              - say: "{totals}: {roller} succeeds by {shifts}."
          - when: shifts <= -3
            then:
              - say: "{totals}: {target} defends with style, and earns a boost."
          - when: shifts < 0
            then:
              - say: "{totals}: {roller} misses {target}."
          - when: shifts == 0
            then:
              - say: "{totals}: {roller} ties with {target}, does no harm, and earns a boost."
          - otherwise:
              - say: "{totals}: {roller} hits {target} for {shifts}."
  a_hit_settles_the_attack:
    doc: Once the target has taken the hit, it is too late to invoke.
    source: Fate Condensed, Taking Harm
    after: take_hit
    when: who == game.attacked
    do:
      - settle_roll()
  minor_npcs_do_not_linger:
    doc: A minor NPC who is taken out, or concedes, leaves the game.†
    source: Fate Condensed, Minor NPCs
    after: [take_hit, concede]
    when: who.out and who.minor_npc_boxes != none
    do:
      - remove(who)
  stress_clears:
    doc: Everyone starts the next scene with empty stress boxes.
    source: Fate Condensed, Recovering from Conflicts
    after: end_scene
    do:
      - for: who
        in: characters
        do:
          - who.stress = record(physical=0, mental=0)
          - who.fresh_consequences = 0
          - who.out = false
      - settle_roll()
      - say: The scene ends, and all stress clears.
  advantages_fade:
    doc: Free invokes end with the scene, except those on a consequence.
    source: Fate Condensed, Aspects and Fate Points
    after: end_scene
    do:
      - lasting = flatten([values(who.consequences) for who in characters])
      - game.free_invokes = [aspect for aspect in game.free_invokes if aspect in lasting]
  fate_points_refresh:
    doc: Whoever has fewer fate points than their refresh rises to it.
    source: Fate Condensed, Refresh
    after: start_session
    do:
      - for: who
        in: characters
        do:
          - if: who.fate_points < who.refresh and who.minor_npc_boxes == none
            then:
              - who.fate_points = who.refresh
              - say: "{who}'s fate points refresh to {who.refresh}."

examples:
  Average Investigate against a Fair difficulty:
    source: Fate Condensed, Overcome
    roll: check(Average, Fair)
    dice: [0, 0, 1, 1]
    expect: {effort: 3, shifts: 1, name: Success}
  an even match:
    doc: Of the 81 ways in which four dice fall, 19 make 0, 26 make 1 or 2, and 5 make more.
    odds: check(Good, Good).name
    expect: {Fail: 31/81, Tie: 19/81, Success: 26/81, Success with Style: 5/81}
  numbers have names:
    roll: "[adjective(-1), adjective(4), adjective(11)]"
    expect: [Poor, Great, Legendary]
  an invoke turns a failure into a success:
    characters: {Ruth: {skills: {Burglary: Fair}}}
    roll: attempt(Ruth, Burglary, Good); [invoke(Ruth, "Light Fingers").name, Ruth.fate_points]
    dice: [0, 0, 0, 0]
    expect: [Success, 2]
  a reroll keeps the bonuses:
    characters: {Ruth: {}}
    roll: attempt(Ruth, Will); invoke(Ruth, "Stubborn"); invoke(Ruth, "Lucky", reroll).effort
    dice: [-1, -1, -1, -1, 1, 0, 0, 0]
    expect: 3
  an aspect is paid for once on a roll:
    characters: {Ruth: {}}
    roll: attempt(Ruth, Will); invoke(Ruth, "Stubborn"); invoke(Ruth, "Stubborn")
    fails: already been invoked
  style earns two free invokes, which stack:
    characters: {Ethan: {fate_points: 0}}
    roll: >-
      attempt(Ethan, Crafts); create_advantage("On Fire");
      attempt(Ethan, Athletics); invoke(Ethan, "On Fire"); invoke(Ethan, "On Fire").effort
    dice: [1, 1, 1, 0, 0, 0, 0, 0]
    expect: 4
  the ghoul's claws cost two boxes:
    source: Fate Condensed, Taking Harm
    characters: {Ghoul: {skills: {Fight: Fair}}, Charles: {skills: {Athletics: Good}}}
    roll: attack(Ghoul, Charles); take_hit(Charles); Charles.stress.physical
    dice: [0, 0, 1, 1, 0, 0, 0, -1]
    expect: 2
  a moderate consequence and the last box absorb five shifts:
    source: Fate Condensed, Taking Harm
    characters: {Charles: {stress: {physical: 2}}}
    roll: take_hit(Charles, 5, taking=[moderate], called="Chest Wound"); [Charles.stress.physical, Charles.out]
    expect: [3, false]
  nine shifts are too many:
    source: Fate Condensed, Getting Taken Out
    characters: {Charles: {stress: {physical: 3}, consequences: {moderate: Chest Wound}}}
    roll: take_hit(Charles, 9, taking=[mild, severe]); Charles.out
    expect: true
  conceding pays for new consequences only:
    characters: {Ruth: {fate_points: 0, consequences: {severe: Broken Leg}}}
    roll: take_hit(Ruth, 2, taking=[mild]); concede(Ruth)
    expect: 2
  stress clears but consequences stay:
    characters: {Ruth: {}}
    game: {free_invokes: [Smoke]}
    roll: >-
      take_hit(Ruth, 3, mental, [mild], "Shaken"); end_scene();
      [Ruth.stress.mental, Ruth.consequences.mild, game.free_invokes]
    expect: [0, Shaken, [Shaken]]
  refresh never takes points away:
    source: Fate Condensed, Refresh
    characters: {Charles: {refresh: 2, fate_points: 5}, Ethan: {fate_points: 1}}
    roll: start_session(); [Charles.fate_points, Ethan.fate_points]
    expect: [5, 3]
  conceding comes before the dice:
    source: Fate Condensed, Conceding
    characters: {Ghoul: {skills: {Fight: Fair}}, Charles: {}}
    roll: attack(Ghoul, Charles); concede(Charles)
    dice: [0, 0, 0, 0, 0, 0, 0, 0]
    fails: too late
  a minor NPC with one box falls to two shifts:
    source: Fate Condensed, Minor NPCs
    roll: cultists = minor_npcs_arrive("Cultist", Fight, count=3); take_hit(cultists[0], 2); len(characters)
    expect: 2
