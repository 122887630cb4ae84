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

chapters:
  Characters:
    doc: Write a few aspects that say who you are. Then rate {= sum(values(pyramid))} skills, as the pyramid shows.
    source: Fate Condensed, Skills
    types:
      skill:
        doc: What characters can be good at.
        source: Fate Condensed, Skill List
        type: [Academics, Athletics, Burglary, Contacts, Crafts, Deceive, Drive, Empathy, Fight, Investigate, Lore,
               Notice, Physique, Provoke, Rapport, Resources, Shoot, Stealth, Will]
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
        doc: How many skills a new character has at each rating. All the others are {= adjective(0)}.
        Great: 1
        Good: 2
        Fair: 3
        Average: 4
    rules:
      best_skills:
        helper: true
        params: {who: character}
        let:
          highest_first: sort(skill, by=[-who.skills[each] for each in skill])
        result: "[each for each in take(highest_first, 3) if who.skills[each] != 0]"
    sheet:
      doc: A player's character, or one of the game master's.
      source: Fate Condensed, Create Your Characters
      fields:
        aspects:
          doc: Phrases that say who the character is.
          source: Fate Condensed, Aspects
          type: list of text
          default: []
        skills: {type: rating, per: skill, default: 0, doc: A rating in each skill.}
      creation:
        skills form the pyramid:
          doc: Each rating has its number of skills.
          require: all([count(values(who.skills), adjectives[step]) == pyramid[step] for step in pyramid])
        other skills are Mediocre:
          doc: No skill stands outside the pyramid.
          require: count(values(who.skills), != 0) == sum(values(pyramid))
      summary:
        - if: who.out
          then: [say: out]
        - "fate points {who.fate_points}"
        - for: track
          in: tracks
          do: [say: "{track} {who.stress[track]}/{boxes(who, track)}"]
        - for: slot
          in: "[slot for slot in severities if who.consequences[slot] != none]"
          do: [say: "{who.consequences[slot]} ({slot})"]
        - for: each
          in: best_skills(who)
          do: [say: "{each} {who.skills[each]}"]

  Taking action:
    doc: >-
      Your effort is four Fudge dice plus a skill, and your shifts are how far it is above the difficulty. Below 0
      you fail, or succeed at a major cost. On a tie you succeed at a minor cost, or take a boost.
    source: Fate Condensed, Taking Action and Outcomes
    types:
      rating:
        doc: A step on the adjective ladder, as a number or by its name.
        source: Fate Condensed, The Adjective Ladder
        type: -4..8
        names: adjectives
    ladders:
      outcome:
        doc: What the shifts of a roll mean, and the free invokes that they earn on a new advantage.
        source: Fate Condensed, Outcomes and Create an Advantage
        Fail:               {range: -1 or below, invokes: 0}
        Tie:                {range: 0, invokes: 0}
        Success:            {range: 1-2, invokes: 1}
        Success with Style: {range: 3+, invokes: 2}
    rules:
      check:
        doc: Roll four Fudge dice, which each show -1, 0 or +1, and add a skill. Compare that with the difficulty.
        params:
          skill: rating
          difficulty: {type: rating, default: 0}
        result: judge(4dF + skill, difficulty)
      judge:
        helper: true
        params: {effort: int, difficulty: int}
        let:
          shifts: effort - difficulty
        result: {effort: effort, shifts: shifts, name: outcome(shifts).name}
      adjective:
        doc: The name of a number. Beyond the ends of the adjective ladder, the last name serves.
        source: Fate Condensed, The Adjective Ladder
        params: {number: int}
        let:
          step: clamp(number, min(values(adjectives)), max(values(adjectives)))
        result: first([word for word in adjectives if adjectives[word] == step])
      standing:
        doc: A roll stays on the table, and invokes can change it, until it is settled as a hit or an advantage.
        source: Fate Condensed, Modifying the Dice
        result: judge(game.dice + game.bonus, game.difficulty)
      roll_is_settled:
        helper: true
        result: game.settled_roll == [game.dice, game.bonus, game.difficulty]
    game:
      doc: The roll on the table, and the advantages of the scene.
      source: Fate Condensed, Taking Action
      fields:
        dice: {type: -4..4, default: 0, hidden: true, doc: What the four dice show.}
        bonus: {type: int, default: 0, hidden: true, doc: "The skill, with what stunts and invokes add."}
        difficulty:
          doc: The number to beat, set by the game master or by a defender's roll.
          source: Fate Condensed, Difficulty and Opposition
          type: int
          default: 0
          hidden: true
        rolled_by: {type: character, default: none, hidden: true, doc: Whose roll is on the table.}
        settled_roll: {type: list of int, default: [], hidden: true, doc: The roll as it stood when it was settled.}
      summary:
        - if: hit_is_due()
          then: [say: "{game.attacked} has a hit of {standing().shifts} to take"]
        - for: aspect
          in: unique(game.free_invokes)
          do: [say: "{aspect} ({count(game.free_invokes, aspect)} free)"]
    actions:
      attempt:
        doc: Roll to overcome an obstacle or create an advantage. A stunt usually gives a bonus of 2.
        params:
          who: character
          skill: skill
          difficulty: {type: rating, default: 0}
          bonus: {type: int, default: 0}
        caption: "{who}, {skill} {who.skills[skill]}"
        outcome: "{result.effort}  {adjective(result.effort)}"
        do:
          - be_in_the_scene(who)
          - game.rolled_by = who
          - game.dice = 4dF
          - game.bonus = who.skills[skill] + bonus
          - game.difficulty = difficulty
          - game.invoked = []
        result: standing()
      team_attempt:
        doc: >-
          The most skilled of a team rolls. Each of the others who is at least {= adjective(1)} adds 1, up to the
          roller's own rating.
        source: Fate Condensed, Teamwork
        params:
          team: {type: list of character, size: 2..}
          skill: skill
          difficulty: {type: rating, default: 0}
        do:
          - for: member
            in: team
            do: be_in_the_scene(member)
          - best = max([member.skills[skill] for member in team])
          - leader = first([member for member in team if member.skills[skill] == best])
          - helpers = count([member.skills[skill] >= 1 for member in unique(team) - [leader]])
          - support = min(helpers, max(0, best))
          - say: "{leader} leads, with +{support} from the team."
          - attempt(leader, skill, difficulty, support)
        result: standing()
      be_in_the_scene:
        helper: true
        source: Fate Condensed, Getting Taken Out
        params: {who: character}
        do:
          - require: not who.out
            else: "{who} is out of this scene."
      be_in_time:
        helper: true
        do:
          - require: not roll_is_settled()
            else: The last roll is settled. Make a new attempt or attack first.
      settle_roll:
        helper: true
        do: game.settled_roll = [game.dice, game.bonus, game.difficulty]
    triggers:
      a_new_roll_clears_the_table:
        doc: A new roll takes the place of the last. A hit that nobody took is let go.†
        before: attempt
        do:
          - if: hit_is_due()
            then: [say: "{game.attacked} never took the last hit, of {standing().shifts}."]
          - game.rolled_by = none
          - game.attacked = none
          - game.opposed_by = none
          - game.settled_roll = []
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

  Attack and defense:
    doc: When someone stands in your way, you both roll, and their effort is your difficulty.
    source: Fate Condensed, Attack and Defend
    rules:
      hit_is_due:
        helper: true
        result: game.attacked != none and standing().shifts > 0 and not roll_is_settled()
    game:
      fields:
        attacked: {type: character, default: none, hidden: true, doc: Whom the roll attacks.}
        attack_is_rolling: {type: bool, default: false, hidden: true, doc: The defender has yet to roll.}
        opposed_by: {type: character, default: none, hidden: true, doc: Who defends against the roll.}
        opposing_dice: {type: -4..4, default: 0, hidden: true, doc: What the defender's four dice show.}
    actions:
      attack:
        doc: >-
          Roll against the target's defense. Once the invokes are done, your shifts are the hit that they take. A tie
          does no harm, but earns you a boost. A defender who wins by 3 or more earns one instead.
        params:
          who: character
          target: character
          skill: {type: skill, default: Fight}
          defense: {type: skill, default: Athletics}
          bonus: {type: int, default: 0}
        do:
          - be_in_the_scene(target)
          - attempt(who, skill, bonus=bonus)
          - game.attacked = target
          - oppose(target, defense)
        result: standing()
      oppose:
        doc: Defend against any roll on the table, with four Fudge dice plus a skill.
        params: {who: character, skill: skill}
        caption: "{who}, {skill} {who.skills[skill]}"
        outcome: "{game.difficulty}  {adjective(game.difficulty)}"
        do:
          - be_in_the_scene(who)
          - be_in_time()
          - game.opposed_by = who
          - game.opposing_dice = 4dF
          - game.difficulty = game.opposing_dice + who.skills[skill]
        result: standing()
    triggers:
      an_attack_begins:
        doc: The attacker rolls first.
        before: attack
        do: game.attack_is_rolling = true
      an_attack_is_rolled:
        doc: An attack has no outcome until both sides have rolled.
        after: attack
        do: game.attack_is_rolling = false
      the_roll_is_told:
        doc: Compare the effort with the difficulty after each roll, and again after each invoke.
        source: Fate Condensed, Outcomes, Attack and Defend
        after: [attempt, attack, oppose, change_the_roll]
        when: game.rolled_by != none and not game.attack_is_rolling
        do:
          - roller = game.rolled_by
          - target = game.attacked
          - shifts = standing().shifts
          - totals = join([standing().effort, game.difficulty], " against ")
          - cases:
              - when: target == none and shifts < 0
                then: [say: "{totals}: {roller} fails, or succeeds at a major cost."]
              - when: target == none and shifts == 0
                then: [say: "{totals}: {roller} ties, and succeeds at a minor cost or takes a boost."]
              - when: target == none
                then: [say: "{totals}: {roller} succeeds by {shifts}."]
              - when: shifts <= -3
                then: [say: "{totals}: {target} defends with style, and earns a boost."]
              - when: shifts < 0
                then: [say: "{totals}: {roller} misses {target}."]
              - when: shifts == 0
                then: [say: "{totals}: {roller} ties with {target}, does no harm, and earns a boost."]
              - otherwise: [say: "{totals}: {roller} hits {target} for {shifts}."]

  Aspects and fate points:
    doc: >-
      An aspect is a phrase that is true of a character, a place or a scene. Spend fate points to turn one to your
      advantage, and earn them when one brings you trouble.
    source: Fate Condensed, Aspects and Fate Points, and Invoking Aspects
    options:
      invoke_bonus: {type: 1..4, default: 2, doc: What one invoke adds to a roll or to its difficulty.}
    sheet:
      fields:
        refresh:
          doc: The fewest fate points with which the character starts a session.
          source: Fate Condensed, Refresh
          type: 1..
          default: 3
        fate_points: {type: 0.., default: 3, doc: "Spent on invokes, and earned by compels and concessions."}
    game:
      fields:
        invoked: {type: list of text, default: [], hidden: true, doc: The aspects paid for on this roll.}
        free_invokes: {type: list of text, default: [], doc: "Each aspect, once for every free invoke that it holds."}
    actions:
      invoke:
        doc: >-
          Use an aspect to add {= invoke_bonus} to the roll on the table, or to roll its dice again. A defender adds
          {= invoke_bonus} against it, or rerolls the defense. It costs a fate point, and you may pay for each aspect
          once on a roll. A free invoke costs nothing, and is used first unless you choose to keep it.
        params:
          who: character
          aspect: text
          to: {type: [help, reroll, hinder, reroll defense], default: help}
          free: {type: bool, default: true}
        caption: "Reroll for {aspect}"
        do:
          - be_in_the_scene(who)
          - be_in_time()
          - if: free and aspect in game.free_invokes
            then:
              - game.free_invokes -= [aspect]
              - price = "nothing"
            else:
              - require: aspect not in game.invoked
                else: "{aspect} has already been invoked on this roll."
              - require: who.fate_points > 0
                else: "{who} has no fate point to spend."
              - who.fate_points -= 1
              - game.invoked += [aspect]
              - price = "a fate point"
          - change_the_roll(who, aspect, to, price)
        result: standing()
      change_the_roll:
        helper: true
        params: {who: character, aspect: text, to: text, price: text}
        do:
          - cases:
              - when: to == "help"
                then:
                  - game.bonus += invoke_bonus
                  - say: "{who} invokes {aspect} for {price}, and adds {invoke_bonus} to the roll."
              - when: to == "reroll"
                then:
                  - say: "{who} invokes {aspect} for {price}, and the dice are rolled again."
                  - game.dice = 4dF
              - when: to == "hinder"
                then:
                  - game.difficulty += invoke_bonus
                  - say: "{who} invokes {aspect} for {price}, and adds {invoke_bonus} against the roll."
              - when: to == "reroll defense"
                then:
                  - require: game.opposed_by != none
                    else: Nobody is defending against this roll.
                  - say: "{who} invokes {aspect} for {price}, and the defense is rolled again."
                  - game.difficulty -= game.opposing_dice
                  - game.opposing_dice = 4dF
                  - game.difficulty += game.opposing_dice
      create_advantage:
        doc: Turn the roll on the table into a new aspect, with the free invokes that its outcome earns.
        source: Fate Condensed, Create an Advantage
        params: {aspect: text}
        do:
          - be_in_time()
          - earned = outcome(standing().shifts).invokes
          - repeat: earned
            do: game.free_invokes += [aspect]
          - cases:
              - when: earned > 0
                then: [say: "{aspect} is in play, with {earned} free {if earned == 1 then 'invoke' else 'invokes'}."]
              - when: standing().shifts == 0
                then: [say: "A tie: {aspect} is no new aspect, but it may be taken as a boost."]
              - otherwise: [say: "{aspect} does not come about, unless the enemy is given its free invoke."]
          - settle_roll()
        result: earned
      take_boost:
        doc: A boost is a passing aspect with one free invoke. Name one, or give any aspect a free invoke.
        source: Fate Condensed, Boosts
        params: {aspect: text}
        do:
          - game.free_invokes += [aspect]
          - say: "{aspect} can be invoked once for free."
      compel:
        doc: Accept the trouble that an aspect brings and earn a fate point, or pay one to refuse it.
        params:
          who: character
          accept: {type: bool, default: true}
        do:
          - if: accept
            then:
              - who.fate_points += 1
              - say: "{who} accepts the compel, and earns a fate point."
            else:
              - require: who.fate_points > 0
                else: "{who} has no fate point with which to refuse."
              - who.fate_points -= 1
              - say: "{who} pays a fate point to refuse the compel."
        result: who.fate_points
    examples:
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

  Taking harm:
    doc: >-
      Absorb every shift of a hit with stress and consequences. If you cannot, you are taken out, and the attacker
      says what becomes of you. Whoever is out can neither act nor be attacked until the scene ends.
    source: Fate Condensed, Stress and Consequences, and Taking Harm
    tables:
      tracks:
        doc: The stress tracks, each with the skill that lengthens it.
        physical: Physique
        mental: Will
      severities:
        doc: The shifts that each consequence absorbs.
        mild: 2
        moderate: 4
        severe: 6
    ladders:
      toughness:
        doc: The stress boxes that a rating in {= join(values(tracks), " or ")} gives.
        Ordinary: {range: 0 or below, boxes: 3}
        Sturdy:   {range: 1-2, boxes: 4}
        Hardy:    {range: 3+, boxes: 6}
    rules:
      boxes:
        doc: The length of a stress track goes by its skill. A minor NPC's is fixed.
        params: {who: character, track: tracks}
        result: if is_minor_npc(who) then who.minor_npc_boxes else toughness(who.skills[tracks[track]]).boxes
    sheet:
      fields:
        stress: {type: 0.., per: tracks, default: 0, doc: The boxes marked on each track. A box absorbs one shift.}
        consequences: {type: text, per: severities, default: none, doc: The aspect written in each slot.}
        fresh_consequences: {type: 0.., default: 0, hidden: true, doc: How many were taken in this scene.}
        out:
          doc: Taken out, or conceded, until the scene ends.
          source: Fate Condensed, Getting Taken Out
          type: bool
          default: false
      always:
        stress fits its track:
          doc: Nobody marks more boxes than they have.
          require: all([who.stress[track] <= boxes(who, track) for track in tracks])
    actions:
      take_hit:
        doc: >-
          Choose which free consequence slots to fill, and mark stress for the rest. Each consequence is a new
          aspect with a free invoke. The hit is the roll on the table, unless its shifts are given.
        params:
          who: character
          shifts: {type: 0.., default_from: "max(0, standing().shifts)"}
          track: {type: tracks, default: physical}
          taking: {type: list of severities, default: []}
          called: {type: text, default: Hurt}
        do:
          - be_in_the_scene(who)
          - if: who == game.attacked
            then: settle_roll()
          - for: slot
            in: taking
            do:
              - require: not is_minor_npc(who)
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
              - say: "{who} is taken out."
              - leave_the_scene(who)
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
          - who.fate_points += earned
          - say: "{who} concedes, and earns {earned} fate {if earned == 1 then 'point' else 'points'}."
          - leave_the_scene(who)
        result: who.fate_points
      leave_the_scene:
        helper: true
        params: {who: character}
        do:
          - who.out = true
          - if: is_minor_npc(who)
            then: remove(who)
    examples:
      the ghoul's claws cost two boxes:
        characters: {Ghoul: {skills: {Fight: Fair}}, Charles: {skills: {Athletics: Good}}}
        roll: attack(Ghoul, Charles); take_hit(Charles); Charles.stress.physical
        dice: [0, 0, 1, 1, 0, 0, 0, -1]
        expect: 2
      a moderate consequence and the last box absorb five shifts:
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
      conceding comes before the dice:
        source: Fate Condensed, Conceding
        characters: {Ghoul: {skills: {Fight: Fair}}, Charles: {}}
        roll: attack(Ghoul, Charles); concede(Charles)
        dice: [0, 0, 0, 0, 0, 0, 0, 0]
        fails: too late

  Recovery:
    doc: Stress clears with the scene, fate points return with the session, and consequences take longer.
    source: Fate Condensed, Recovering from Conflicts, and Refresh
    actions:
      recover:
        doc: Free a consequence's slot, once it has been treated and has had time to heal.
        params: {who: character, slot: severities}
        do:
          - if: who.consequences[slot] == none
            then: [say: "{who} has no {slot} consequence."]
            else:
              - say: "{who} recovers from {who.consequences[slot]}."
              - who.consequences[slot] = none
      end_scene: {doc: The game master ends a scene when its business is done.}
      start_session: {doc: The group sits down to play.}
    triggers:
      stress_clears:
        doc: Everyone starts the next scene with empty stress boxes, and whoever was out is back.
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
        doc: At the start of a session, whoever has fewer fate points than their refresh rises to it.
        after: start_session
        do:
          - for: who
            in: characters
            do:
              - if: who.fate_points < who.refresh and not is_minor_npc(who)
                then:
                  - who.fate_points = who.refresh
                  - say: "{who}'s fate points refresh to {who.refresh}."
    examples:
      stress clears but consequences stay:
        characters: {Ruth: {}}
        game: {free_invokes: [Smoke]}
        roll: >-
          take_hit(Ruth, 3, mental, [mild], "Shaken"); end_scene();
          [Ruth.stress.mental, Ruth.consequences.mild, game.free_invokes]
        expect: [0, Shaken, [Shaken]]
      refresh never takes points away:
        characters: {Charles: {refresh: 2, fate_points: 5}, Ethan: {fate_points: 1}}
        roll: start_session(); [Charles.fate_points, Ethan.fate_points]
        expect: [5, 3]

  Minor NPCs:
    doc: >-
      Nameless opposition has one aspect, one skill and a few stress boxes, and takes no consequences. One who is taken
      out, or concedes, leaves the game.†
    source: Fate Condensed, Minor NPCs
    sheet:
      fields:
        minor_npc_boxes: {type: 0..3, default: none, doc: A minor NPC has this many boxes on each track.†}
    templates:
      Minor NPC: {minor_npc_boxes: 1, fate_points: 0}
    rules:
      is_minor_npc:
        helper: true
        params: {who: character}
        result: who.minor_npc_boxes != none
    actions:
      minor_npcs_arrive:
        doc: Bring on minor NPCs, numbered from 1. What they are called is also their aspect.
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
            do: each.skills[skill] = rating
          - say: "Enter {newcomers}, {adjective(rating)} at {skill}."
        result: newcomers
    examples:
      a minor NPC with one box falls to two shifts:
        roll: cultists = minor_npcs_arrive("Cultist", Fight, count=3); take_hit(cultists[0], 2); len(characters)
        expect: 2
