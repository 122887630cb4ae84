# A source names a chapter and section of the 2003 text. † marks what that text does not confirm.
# Each option is a ruling on a point where the text is silent or can be read two ways.
format: 1
name: tsoy-2d6
title: The Shadow of Yesterday, 2003 edition (2d6)
credit: The Shadow of Yesterday is by Clinton R. Nixon (Anvilwerks, 2003). The rules are his; the wording here is not.
doc: Two dice plus a skill, read on a ladder of success. Pools buy extra dice, and living well refills them.
source: The chapters Rules for Story Creation and Odds and Ends. Those on creation, skills and Secrets are lost.

chapters:
  Characters:
    doc: A character has pools to spend, skills to roll, and perhaps Secrets.
    types:
      score: {type: 0..10, doc: A skill's score., source: "Story Creation, The Skill Check"}
    tables:
      pools:
        doc: The six pools. Every skill draws on one.
        source: Story Creation, Pool refreshment
        Vigor:  {doc: Strength and appetite.}
        Grace:  {doc: Speed and balance.}
        Force:  {doc: The will to prevail.}
        Wits:   {doc: Sense and learning.}
        Grit:   {doc: Staying power.}
        Charm:  {doc: A way with others.}
      skills:
        doc: Each skill's pool, and whether it is an Open Skill, which the surprised may still use.
        source: † The text names these skills. Their pools, and which are Open, stand in for a lost chapter.
        columns:
          pool: {type: pools, default: Vigor}
          open: {type: bool, default: false}
        Athletics:     {pool: Vigor, open: true}
        Melee:         {pool: Vigor}
        Bash and Hold: {pool: Vigor}
        React:         {pool: Grace, open: true}
        Aim:           {pool: Grace}
        Stealth:       {pool: Grace}
        Orate:         {pool: Force}
        Battle:        {pool: Force}
        Apportation:   {pool: Force}
        Awareness:     {pool: Wits, open: true}
        Woodscraft:    {pool: Wits}
        Stay Up:       {pool: Grit, open: true}
        Resist:        {pool: Grit, open: true}
        Sway:          {pool: Charm}
        Savoir-Faire:  {pool: Charm}
        Animal Ken:    {pool: Charm}
    sheet:
      doc: A character. No creation budget is enforced.
      source: † The chapter on creation is lost, so the fields are those that the other rules need.
      fields:
        player: {type: text, default: none, doc: Who plays this character., source: "Story Creation, Pool refreshment"}
        pools: {type: 0.., per: pools, default: 0, doc: Each pool's size., source: "Story Creation, Pool refreshment"}
        spent: {type: 0.., per: pools, default: 0, doc: The points gone., source: "Story Creation, Pool refreshment"}
        skills: {type: score, per: skills, default: 0, doc: Each skill's score., source: "Story Creation, The Skill Check"}
        ratings:
          type: ratings
          per: skills
          default: C
          doc: How easily each skill is raised.
          source: † Story Creation, Buying advances, uses ratings. How they are assigned is lost.
        secrets: {type: list of secrets, default: [], doc: Secrets known., source: "Story Creation, Buying advances"}
        keys: {type: list of keys, default: [], doc: Key Secrets held., source: "Story Creation, Key Secrets"}
        xp: {type: 0.., default: 0, doc: Experience not yet spent., source: "Story Creation, Advancement"}
        weapon: {type: weapons, default: fists, doc: The weapon in hand., source: "Odds and Ends, Weapons and armor"}
        armor: {type: armors, default: clothes, doc: The armor worn., source: "Odds and Ends, Weapons and armor"}
        size: {type: number above 0, default: 1, doc: A human is 1 and a pixie 1/8., source: "Odds and Ends, Size"}
        damage: {type: 0.., default: 0, doc: All damage not yet healed., source: "Story Creation, Damage"}
        status: {type: statuses, default: normal, doc: How badly hurt., source: "Story Creation, Damage"}
        surprised:
          type: extra_dice
          doc: Penalty dice on React until this character's turn. 0 is not surprised.
          source: Story Creation, Surprise
        carried:
          type: int
          default: 0
          doc: Bonus dice from a first skill, or a penalty die if negative, for the next action.
          source: Story Creation, Using skills together
        tokens:
          type: 0..
          per: pools
          default: 0
          doc: Tokens given to a full pool. Each takes 1 off the cost of the next action.
          source: Story Creation, Pool refreshment
        paid_armor:
          type: 0..
          default: 0
          doc: Armor from a paid Secret, which lasts until it takes something off a blow.
          source: † A stand-in for the lost chapter on Secrets.
        order_total:
          type: int
          default: 0
          doc: The React total that gave this character a place in the order of action.
          hidden: true
          source: Story Creation, Determining order of actions
        last_check:
          fields: {total: int, level: 0.., name: text, success: bool, dice: list of int}
          default: none
          doc: The latest check from this sheet.
          hidden: true
          source: Story Creation, The Skill Check
        open_check:
          fields: {skill: skills, pool_dice: extra_dice, penalized: {type: bool, default: false}}
          default: none
          doc: How the latest check was rolled, for as long as a die may be added to it.
          hidden: true
          source: Story Creation, Bonus and penalty dice
      summary:
        - for: pool
          in: "[pool for pool in pools if who.pools[pool] > 0]"
          do:
            - say: "{pool} {left(who, pool)}/{who.pools[pool]}"
        - if: who.damage > 0
          then:
            - say: "damage {who.damage}"
        - if: who.status != normal
          then:
            - say: "{who.status}"
        - if: who.surprised > 0
          then:
            - say: surprised
        - if: who.xp > 0
          then:
            - say: "{who.xp} XP"
      always:
        no pool is overspent:
          require: all([who.spent[pool] <= who.pools[pool] for pool in pools])
          doc: No more points are gone from a pool than it holds.
          source: Story Creation, Pool refreshment
        no Secret is held twice:
          require: who.secrets == unique(who.secrets) and who.keys == unique(who.keys)
          doc: Each Secret and Key Secret stands on a sheet once.
          source: † A stand-in for the lost chapter on Secrets.
    game:
      doc: What the table shares.
      source: Story Creation
      fields:
        people:
          type: list
          of: {fields: {name: text, gifts: {type: 0.., default: 0}}}
          default: []
          doc: Everyone at the table, the GM too, with the tokens that each has left to give.
          source: Story Creation, Pool refreshment
        order:
          type: list of character
          default: []
          doc: The order of action, from the top. It is empty when timing does not matter.
          source: Story Creation, Determining order of actions
      summary:
        - if: game.order != []
          then:
            - say: "order {join(game.order, ' > ')}"
        - for: person
          in: game.people
          do:
            - say: "{person.name} has {person.gifts} to give"

  Skill checks:
    doc: Roll two dice, add a skill, and read the total on the ladder.
    options:
      pool_dice_per_check:
        type: 0..
        default: 1
        doc: How many dice pool points may buy for one check. The text sells one die for one point, and mentions no second.
        source: Story Creation, Bonus and penalty dice
    types:
      extra_dice:
        type: 0..
        default: 0
        doc: A number of bonus or penalty dice.
        source: Story Creation, Bonus and penalty dice
      gm_dice:
        type: 0..2
        names: difficulties
        default: 0
        doc: The penalty dice that the GM adds, two at most.
        source: Odds and Ends, The Key Rules
    tables:
      difficulties:
        doc: The GM's penalty dice for a very hard task, and for one that is all but impossible.
        source: Odds and Ends, The Key Rules
        moderate: 0
        major: 1
        extreme: 2
    ladders:
      success:
        doc: How well a total does. Any task succeeds at Mediocre.
        source: Story Creation, The Skill Check
        Failure:      {range: 8 or below, level: 0}
        Mediocre:     {range: 9-11, level: 1}
        Good:         {range: 12-13, level: 2}
        Great:        {range: 14-15, level: 3}
        Amazing:      {range: 16-17, level: 4}
        Legendary:    {range: 18-19, level: 5}
        Ultimate:     {range: 20-21, level: 6}
        Transcendent: {range: 22+, level: 7}
    rules:
      check:
        doc: Two dice plus a skill, read on the ladder of success.
        source: Story Creation, The Skill Check
        params: {skill: score, bonus: extra_dice, penalty: extra_dice}
        result: reading(skill, kept_dice(bonus - penalty))
        outcome: "{result.total}  {result.name}"
      kept_dice:
        helper: true
        doc: Bonus and penalty dice cancel. Roll those that are left as well, and keep the best two or the worst two.
        source: Story Creation, Bonus and penalty dice
        params: {extra: int}
        cases:
          - when: extra > 0
            then: faces((2 + extra)d6kh2)
          - when: extra < 0
            then: faces((2 - extra)d6kl2)
          - otherwise: faces(2d6)
      reading:
        helper: true
        doc: What a skill and the kept dice come to.
        source: Story Creation, The Skill Check
        params: {skill: int, dice: list of int}
        let:
          total: skill + sum(dice)
          rung: success(total)
        result:
          total: total
          level: rung.level
          name: rung.name
          success: rung.level >= 1
          dice: dice
    actions:
      attempt:
        doc: >-
          A check from the sheet, with injuries, surprise and Secrets applied. Each point in `spend` buys a bonus die.
          In the order of action it takes the character's turn, unless they are `defending`.
        source: Story Creation, The Skill Check
        params:
          who: character
          skill: skills
          spend: extra_dice
          bonus: extra_dice
          penalty: extra_dice
          difficulty: gm_dice
          using: {type: list of secrets, default: []}
          defending: {type: bool, default: false}
          quietly: {type: bool, default: false, doc: "Says nothing, since the check is part of something larger."}
        do:
          - require: who.status != dead
            else: "{who} is dead."
          - require: may_use(who, skill)
            else: "{who} is surprised, and {skill} is not an Open Skill."
          - for: secret
            in: unique(using)
            do:
              - require: skill in secrets[secret].skills or secret_powers(secret).adds_armor > 0
                else: "{secret} does nothing for {skill}."
              - use_secret(who, secret)
          - pay(who, skills[skill].pool, fee(who, defending))
          - buy_dice(who, skill, spend)
          - bonus += spend + secret_dice(who, skill, using)
          - penalty += difficulty + injury_dice(who) + (if skill == React then who.surprised else 0)
          - if: secret_rerolls(who, skill, using)
            then: who.last_check = check_with_reroll(who, skill, bonus, penalty)
            else: who.last_check = check(who.skills[skill], bonus, penalty)
          - who.open_check = record(skill=skill, pool_dice=spend, penalized=penalty > bonus)
          - cases:
              - when: not quietly and who.last_check.success
                then:
                  - say: "{who} succeeds at {skill}, at level {who.last_check.level}."
              - when: not quietly
                then:
                  - say: "{who} fails at {skill}."
        result: who.last_check
        caption: "{who}, {skill} {who.skills[skill]}"
      boost:
        doc: After the roll, a pool point buys one more die, unless a penalty die was rolled.
        source: Story Creation, Bonus and penalty dice
        params: {who: character}
        do:
          - require: who.open_check != none and who.last_check != none
            else: "{who} has no check to add a die to."
          - require: not who.open_check.penalized
            else: "{who} rolled a penalty die, so the point had to be spent before the roll."
          - buy_dice(who, who.open_check.skill, 1, already=who.open_check.pool_dice)
          - who.open_check.pool_dice += 1
          - kept = who.last_check.dice
          - who.last_check = reading(who.last_check.total - sum(kept), highest(kept + [1d6], 2))
          - say: "{who}'s {who.open_check.skill} check now stands at level {who.last_check.level}."
        result: who.last_check
        caption: "{who}, a pool die for {who.open_check.skill}"
        outcome: "{result.total}  {result.name}"
      buy_dice:
        helper: true
        doc: Pays for bonus dice from a skill's pool, a point each, up to the limit for one check.
        source: Story Creation, Bonus and penalty dice
        params: {who: character, skill: skills, dice: extra_dice, already: extra_dice}
        do:
          - require: already + dice <= pool_dice_per_check
            else: "Pool dice are limited to {pool_dice_per_check} a check, and this would make {already + dice}."
          - pay(who, skills[skill].pool, dice)
    examples:
      only a natural 12 and a skill of 10 transcend:
        source: Story Creation, The Skill Check
        odds: check(9).level == 7 or check(10).level == 7
        expect: {true: 1/36}
      bonus and penalty dice cancel:
        roll: check(3, bonus=1, penalty=2)
        dice: [6, 2, 4]
        expect: {total: 9, name: Mediocre, dice: [2, 4]}
      a pool die may follow the roll:
        characters: {Ana: {pools: {Grace: 1}}}
        roll: attempt(Ana, React); boost(Ana).total
        dice: [2, 4, 6]
        expect: 10
      but not a roll with a penalty die:
        characters: {Ana: {pools: {Grace: 1}}}
        roll: attempt(Ana, React, difficulty=major); boost(Ana)
        dice: [2, 4, 6]
        fails: before the roll
      one pool die a check:
        characters: {Ana: {pools: {Grace: 2}}}
        roll: attempt(Ana, React, spend=2)
        fails: limited to 1
      two pool dice a check:
        options: {pool_dice_per_check: 2}
        characters: {Ana: {pools: {Grace: 2}}}
        roll: attempt(Ana, React, spend=2).total
        dice: [1, 2, 3, 4]
        expect: 7

  Opposed checks:
    doc: Both sides roll, and the higher total wins.
    types:
      outcomes: {type: [lose, tie, win], doc: How the first side fared., source: "Story Creation, Opposed skill checks"}
    rules:
      opposed:
        doc: Only one side can succeed. The lower total fails however high it is, and in a tie both fail.
        source: Story Creation, Opposed skill checks
        params:
          skill: score
          against: score
          bonus: extra_dice
          penalty: extra_dice
          their_bonus: extra_dice
          their_penalty: extra_dice
        result: compare(check(skill, bonus, penalty).total, check(against, their_bonus, their_penalty).total)
      competitive:
        doc: Both sides try the same thing. The higher total does it better, and each keeps the level that it rolled.
        source: Story Creation, Opposed skill checks
        params:
          skill: score
          against: score
          bonus: extra_dice
          penalty: extra_dice
          their_bonus: extra_dice
          their_penalty: extra_dice
        result: compare(check(skill, bonus, penalty).total, check(against, their_bonus, their_penalty).total,
          competing=true)
      compare:
        helper: true
        doc: Sets one total against another.
        source: Story Creation, Opposed skill checks
        params: {total: int, their_total: int, competing: {type: bool, default: false}}
        let:
          margin: total - their_total
        result:
          outcome: if margin > 0 then win else if margin < 0 then lose else tie
          level: if competing or margin > 0 then success(total).level else 0
          their_level: if competing or margin < 0 then success(their_total).level else 0
          margin: margin
      open_total:
        helper: true
        doc: The total of a check that is rolled and not yet settled, or 0 for someone who made none.
        source: Story Creation, Opposed skill checks
        params: {who: character}
        result: if who.open_check == none or who.last_check == none then 0 else who.last_check.total
      verdict:
        doc: How a contest stands now, with any dice bought since it was rolled.
        source: Story Creation, Opposed skill checks
        params: {who: character, target: character, competing: {type: bool, default: false}}
        result: compare(open_total(who), open_total(target), competing)
    actions:
      contest:
        doc: >-
          An opposed check between two sheets, or a competition. A target who cannot roll puts up no resistance.
          Either side may `boost` afterwards, and `verdict` then tells how it stands.
        source: Story Creation, Opposed skill checks
        params:
          who: character
          skill: skills
          target: character
          their_skill: {type: skills, default_from: skill}
          spend: extra_dice
          bonus: extra_dice
          penalty: extra_dice
          difficulty: gm_dice
          using: {type: list of secrets, default: []}
          their_spend: extra_dice
          their_bonus: extra_dice
          their_penalty: extra_dice
          their_using: {type: list of secrets, default: []}
          size_helps: {type: favored_size, default: neither}
          competing: {type: bool, default: false}
          quietly: {type: bool, default: false, doc: "Says nothing, since the contest is part of something larger."}
        do:
          - require: who != target
            else: "{who} needs someone else to contend with."
          - size = size_dice(who.size, target.size, size_helps)
          - total = attempt(who, skill, spend, bonus + size.bonus, penalty + size.penalty, difficulty, using,
              quietly=true).total
          - if: can_pay(target, their_skill, defending=true) and may_use(target, their_skill)
            then:
              - their_total = attempt(target, their_skill, their_spend, their_bonus + size.penalty,
                  their_penalty + size.bonus, using=their_using, defending=true, quietly=true).total
            else:
              - say: "{target} cannot resist."
              - target.open_check = none
              - their_total = 0
          - if: not quietly
            then: tell_contest(who, target, compare(total, their_total, competing))
        result: compare(total, their_total, competing)
      tell_contest:
        helper: true
        doc: Says how a contest came out. The higher total may still be too low to succeed.
        source: Story Creation, Opposed skill checks
        params:
          who: character
          target: character
          roll: {fields: {outcome: outcomes, level: int, their_level: int, margin: int}}
        do:
          - ahead = if roll.margin > 0 then who else target
          - behind = if roll.margin > 0 then target else who
          - level = max(roll.level, roll.their_level)
          - cases:
              - when: roll.margin == 0 and level == 0
                then:
                  - say: "{who} and {target} tie, and neither succeeds."
              - when: roll.margin == 0
                then:
                  - say: "{who} and {target} tie, and both succeed at level {level}."
              - when: level == 0
                then:
                  - say: "{ahead} does better than {behind}, but neither succeeds."
              - otherwise:
                  - say: "{ahead} beats {behind}, at level {level}."
    examples:
      both racers finish, and the higher total wins:
        source: Story Creation, Opposed skill checks
        roll: competitive(5, 5)
        dice: [4, 4, 5, 5]
        expect: {outcome: lose, level: 2, their_level: 3}
      hiding fails against a better Awareness:
        source: Story Creation, Opposed skill checks
        roll: opposed(5, 5)
        dice: [4, 4, 5, 5]
        expect: {outcome: lose, level: 0, their_level: 3, margin: -2}
      nobody wins a tie:
        source: Story Creation, Opposed skill checks
        roll: opposed(5, 4)
        dice: [4, 4, 4, 5]
        expect: {outcome: tie, level: 0, their_level: 0}

  Using skills together:
    doc: One check can earn bonus dice for the next.
    types:
      setback:
        type: [no effect, penalty die, no second check]
        default: no effect
        doc: What failing the first of two linked checks does to the second.
        source: Story Creation, Using skills together
    rules:
      chain:
        doc: Two skills together. The first check's level is bonus dice on the second, which `bonus` and `penalty` are for.
        source: Story Creation, Using skills together
        params: {first: score, second: score, on_failure: setback, bonus: extra_dice, penalty: extra_dice}
        let:
          lead: check(first)
        cases:
          - when: lead.success or on_failure == no_effect
            then: check(second, bonus + lead.level, penalty)
          - when: on_failure == penalty_die
            then: check(second, bonus, penalty + 1)
          - otherwise: {total: 0, level: 0, name: success(0).name, success: false, dice: []}
    actions:
      carry:
        doc: Makes the check just rolled the first of two skills. Its level is bonus dice on the character's next action.
        source: Story Creation, Using skills together
        params: {who: character, on_failure: setback}
        do:
          - require: who.open_check != none and who.last_check != none
            else: "{who} has no check to carry over."
          - who.open_check = none
          - cases:
              - when: who.last_check.success
                then:
                  - who.carried = who.last_check.level
                  - say: "{who} takes {who.carried} bonus {if who.carried == 1 then 'die' else 'dice'} to the second check."
              - when: on_failure == penalty_die
                then:
                  - who.carried = -1
                  - say: "{who} takes a penalty die to the second check."
              - when: on_failure == no_second_check
                then:
                  - say: "{who} cannot go on to the second check."
              - otherwise:
                  - say: "{who} takes nothing to the second check."
        result: who.carried
    examples:
      Apportation moves the key, and Stealth gets its level in dice:
        source: Story Creation, Using skills together
        roll: chain(4, 2, on_failure=no_second_check)
        dice: [4, 4, 1, 2, 5, 6]
        expect: {total: 13, dice: [5, 6]}
      the key stays put, so there is no Stealth check:
        source: Story Creation, Using skills together
        roll: chain(4, 2, on_failure=no_second_check)
        dice: [1, 1]
        expect: {success: false, dice: []}
      with no food found, the bear is approached anyway:
        source: Story Creation, Using skills together
        roll: chain(4, 2)
        dice: [1, 1, 3, 4]
        expect: {total: 9, success: true}

  The order of action:
    doc: When timing matters, characters take turns.
    actions:
      initiative:
        doc: React totals set the order. Ties go to the higher React, then to whoever is listed first.
        source: Story Creation, Determining order of actions. † The text does not break ties.
        params: {among: {type: list of character, default_from: "[who for who in characters if who.status != dead]"}}
        do:
          - require: among == unique(among)
            else: Each character rolls for the order once.
          - game.order = []
          - for: who
            in: among
            do: attempt(who, React, quietly=true)
          - reorder(among)
        result: game.order
      reorder:
        doc: Sorts the order by the React checks just rolled. Call it again if someone adds a die to theirs.
        source: Story Creation, Determining order of actions. † The text does not break ties.
        params: {among: {type: list of character, default_from: game.order}}
        do:
          - for: who
            in: among
            do: who.order_total = open_total(who)
          - game.order = sort(among, by=[[-open_total(who), -who.skills.React] for who in among])
          - if: game.order != []
            then:
              - say: "{first(game.order)} goes first."
        result: game.order
      roll_into_order:
        doc: A latecomer rolls React, and takes a place in the order of action. Nobody else moves.
        source: Story Creation, Determining order of actions. † The text does not say where a latecomer goes.
        params: {who: character, spend: extra_dice}
        do:
          - require: who not in game.order
            else: "{who} is already in the order of action."
          - attempt(who, React, spend, quietly=true)
          - place_in_order(who)
        result: game.order
      place_in_order:
        doc: >-
          A latecomer follows the slowest of those who rolled better, or else goes ahead of the fastest. Ties go to the
          higher React, then to whoever was there first. Call it again if the latecomer adds a die.
        source: † The text does not say where a latecomer goes.
        params: {who: character}
        do:
          - require: who.open_check != none and who.open_check.skill == React
            else: "{who} has no React check to take a place by."
          - who.order_total = open_total(who)
          - others = without(game.order, who)
          - ranked = sort(others + [who], by=[[-each.order_total, -each.skills.React] for each in others + [who]])
          - rank = index(ranked, who)
          - cases:
              - when: others == []
                then: place = 0
              - when: rank == 0
                then: place = index(others, ranked[1])
              - otherwise: place = index(others, ranked[rank - 1]) + 1
          - game.order = take(others, place) + [who] + skip(others, place)
          - if: place == 0
            then:
              - say: "{who} goes first."
            else:
              - say: "{who} goes after {others[place - 1]}."
        result: game.order
      take_turn:
        doc: Whoever is on top acts and goes to the bottom. A check does this itself, so call it for a turn with no roll.
        source: Story Creation, Determining order of actions
        params: {who: character}
        do:
          - come_up(who)
          - game.order = skip(game.order, 1) + [who]
      hold:
        doc: Whoever is on top waits, and moves down one place.
        source: Story Creation, Determining order of actions
        params: {who: character}
        do:
          - come_up(who)
          - others = skip(game.order, 1)
          - game.order = take(others, 1) + [who] + skip(others, 1)
          - say: "{who} holds, and it is {first(game.order)}'s turn."
        result: game.order
      come_up:
        helper: true
        doc: Only the top of the order may act or hold. Coming up ends surprise.
        source: Story Creation, Surprise
        params: {who: character}
        do:
          - require: who in game.order
            else: "{who} is not in the order of action."
          - require: who == first(game.order)
            else: "It is {first(game.order)}'s turn, not {who}'s."
          - who.surprised = 0
      withdraw:
        doc: Leaves the order of action.
        source: Story Creation, Complex resolution
        params: {who: character}
        do:
          - game.order = without(game.order, who)
    triggers:
      one_roll_a_turn:
        doc: In the order of action a check takes a turn, so two skills together take two. Resisting takes none.
        source: Story Creation, What can be done in one action
        before: attempt
        when: who in game.order and not defending
        do: take_turn(who)
      second_skill:
        doc: What the first of two skills passed on goes to the next action.
        source: Story Creation, Using skills together
        before: attempt
        when: who.carried != 0 and not defending
        do:
          - bonus += max(0, who.carried)
          - penalty += max(0, -who.carried)
          - who.carried = 0
    examples:
      a charge takes two actions:
        source: Story Creation, What can be done in one action
        characters: {Jack: {skills: {Athletics: 3}}, Priest: {}}
        game: {order: [Jack, Priest]}
        roll: attempt(Jack, Athletics); carry(Jack); take_turn(Priest); attempt(Jack, Melee).total
        dice: [3, 3, 1, 5, 6]
        expect: 11

  Surprise:
    doc: The surprised are slow to react until their turn comes.
    rules:
      may_use:
        helper: true
        doc: The surprised may use only Open Skills.
        source: Story Creation, Surprise
        params: {who: character, skill: skills}
        result: who.surprised == 0 or skills[skill].open
    actions:
      surprise:
        doc: Penalty dice on React until the character's turn, by the level of Stealth or Battle, or 1 by the GM's call.
        source: Story Creation, Surprise
        params: {who: character, level: {type: 0.., default: 1}}
        do:
          - who.surprised = max(who.surprised, level)
          - say: "{who} is {if who.surprised > 0 then 'surprised' else 'not surprised'}."
      ambush:
        doc: One Stealth or Battle check surprises its targets by its level. Those who are `wary` resist with Awareness.
        source: Story Creation, Surprise
        params:
          who: character
          targets: list of character
          skill: {type: [Stealth, Battle], default: Stealth}
          wary: {type: bool, default: true}
          spend: extra_dice
        do:
          - require: who not in targets
            else: "{who} cannot be a target of their own ambush."
          - roll = attempt(who, skill, spend, quietly=true)
          - for: target
            in: unique(targets)
            do:
              - if: wary and can_pay(target, Awareness, defending=true)
                then:
                  - their_total = attempt(target, Awareness, defending=true, quietly=true).total
                  - surprise(target, compare(roll.total, their_total).level)
                else: surprise(target, roll.level)
        result: [target for target in targets if target.surprised > 0]

  Damage:
    doc: Damage adds up, and each wound calls for a roll to stay up.
    options:
      hit_needs_success:
        type: bool
        default: true
        doc: An attack must reach level 1 as well as win. The text hurts whoever fails to dodge, and ignores a poor win.
        source: Story Creation, Damage
      stay_up_takes_penalty:
        type: bool
        default: false
        doc: The injured take their penalty die on the roll to stay up. The text exempts damage from the rules for checks.
        source: Story Creation, Damage
      collapsed_pay_to_defend:
        type: bool
        default: true
        doc: The collapsed pay for defense too. The text charges them for action, and does not say whether resisting is one.
        source: Story Creation, Damage
      recovery_takes_penalty:
        type: bool
        default: true
        doc: The injured take their penalty die to recover. The text calls it a check, and puts that die on every action.
        source: Story Creation, Damage
    types:
      statuses:
        type: [normal, bopped, collapsed, dead]
        doc: Each failure to stay up is one step along.
        source: Story Creation, Damage
    rules:
      injury_dice:
        helper: true
        doc: The bopped and the collapsed take one penalty die.
        source: Story Creation, Damage
        params: {who: character}
        result: if who.status == normal then 0 else 1
      stay_up_total:
        helper: true
        doc: Two dice plus Stay Up, which is no ordinary check.
        source: Story Creation, Damage
        params: {who: character}
        let:
          penalty: if stay_up_takes_penalty then injury_dice(who) else 0
        result: sum(kept_dice(-penalty)) + who.skills.Stay_Up
        caption: "{who}, Stay Up {who.skills.Stay_Up}"
        outcome: "{result}  against {who.damage}"
      fee:
        helper: true
        doc: The collapsed pay a point from a skill's pool before each roll. It buys no die.
        source: Story Creation, Damage
        params: {who: character, defending: {type: bool, default: false}}
        result: if who.status == collapsed and (collapsed_pay_to_defend or not defending) then 1 else 0
      can_pay:
        helper: true
        doc: Whether someone is alive and can afford to roll a skill.
        source: Story Creation, Damage
        params: {who: character, skill: skills, defending: {type: bool, default: false}}
        let:
          pool: skills[skill].pool
        result: who.status != dead and fee(who, defending) <= left(who, pool) + who.tokens[pool]
    actions:
      attack:
        doc: The weapon's skill against React, and any damage. To buy dice after the roll, use contest and settle.
        source: Story Creation, Damage
        params:
          who: character
          target: character
          weapon: {type: weapons, default_from: who.weapon}
          spend: extra_dice
          bonus: extra_dice
          penalty: extra_dice
          difficulty: gm_dice
          using: {type: list of secrets, default: []}
          their_spend: extra_dice
          size_helps: {type: favored_size, default: smaller}
          their_using: {type: list of secrets, default: []}
        do:
          - roll = contest(who, weapons[weapon].skill, target, React, spend, bonus, penalty, difficulty, using,
              their_spend, their_using=their_using, size_helps=size_helps, quietly=true)
          - blow = strike(who, target, weapon, roll.outcome == win, roll.level)
        result: blow
      settle:
        doc: Makes an attack of the contest just rolled, with any dice bought since.
        source: Story Creation, Damage
        params: {who: character, target: character, weapon: {type: weapons, default_from: who.weapon}}
        do:
          - require: who.open_check != none and who.open_check.skill == weapons[weapon].skill
            else: "{who} has no {weapons[weapon].skill} check to settle."
          - roll = verdict(who, target)
          - blow = strike(who, target, weapon, roll.outcome == win, roll.level)
        result: blow
      strike:
        helper: true
        doc: An attack hits if it wins and succeeds. It does damage by its level, the weapon, size and armor.
        source: Story Creation, Damage
        params: {who: character, target: character, weapon: weapons, won: bool, level: 0..}
        do:
          - who.open_check = none
          - target.open_check = none
          - hit = won and (level >= 1 or not hit_needs_success)
          - amount = if hit then damage(level, weapon, target.armor, doubles(who.size, target.size)) else 0
          - if: armor_from_secrets(target) > 0 and amount > 0
            then:
              - amount = max(0, amount - armor_from_secrets(target))
              - target.paid_armor = 0
          - cases:
              - when: amount > 0
                then:
                  - say: "{who} hits {target} for {amount} ({weapon})."
              - when: hit
                then:
                  - say: "{who} hits {target}, but does no damage ({weapon})."
              - otherwise:
                  - say: "{who} misses {target}."
          - if: hit
            then: hurt(target, amount)
        result: {hit: hit, damage: amount}
      hazard:
        doc: A trap, a fall or a fire does set damage, and armor is no help.
        source: Story Creation, Damage
        params: {who: character, amount: 0..}
        do:
          - say: "{who} takes {amount} damage."
          - hurt(who, amount)
        result: who.status
      hurt:
        doc: Adds damage. Two dice plus Stay Up must reach the new total, or the character's status is one step worse.
        source: Story Creation, Damage
        params: {who: character, amount: 0..}
        do:
          - who.damage += amount
          - stop: amount == 0 or who.status == dead
          - if: stay_up_total(who) >= who.damage
            then:
              - say: "{who} stays up."
            else:
              - who.status = statuses[index(statuses, who.status) + 1]
              - say: "{who} is {who.status}."
        result: who.status
      recover:
        doc: A Stay Up check after a combat or a rest, with no fee. Success heals its level, and one step of status.
        source: Story Creation, Damage
        params: {who: character, spend: extra_dice, bonus: extra_dice, penalty: extra_dice}
        do:
          - stop: who.status == dead or (who.status == normal and who.damage == 0)
          - buy_dice(who, Stay_Up, spend)
          - penalty += if recovery_takes_penalty then injury_dice(who) else 0
          - bonus += spend + secret_dice(who, Stay_Up)
          - if: secret_rerolls(who, Stay_Up)
            then: roll = check_with_reroll(who, Stay_Up, bonus, penalty)
            else: roll = check(who.skills.Stay_Up, bonus, penalty)
          - who.open_check = none
          - if: roll.success
            then:
              - who.damage = max(0, who.damage - roll.level)
              - who.status = if who.status == collapsed then bopped else normal
              - say: "{who} recovers, and is {who.status} with {who.damage} damage."
            else:
              - say: "{who} does not recover."
        result: {damage: who.damage, status: who.status}
        caption: "{who}, Stay Up {who.skills.Stay_Up} to recover"
      end_combat:
        doc: Clears the order of action, and everyone who was in it tries to recover, from the top down.
        source: Story Creation, Damage
        params: {among: {type: list of character, default_from: game.order}}
        do:
          - game.order = []
          - say: The combat is over.
          - for: who
            in: unique(among)
            do:
              - who.surprised = 0
              - who.order_total = 0
              - recover(who)
    triggers:
      death:
        doc: The dead leave the order of action.
        source: Story Creation, Damage
        after: hurt
        when: who.status == dead
        do: withdraw(who)
    examples:
      three failures to stay up kill:
        characters: {Ana: {}}
        roll: "[hurt(Ana, 13), hurt(Ana, 1), hurt(Ana, 1), hurt(Ana, 1)]"
        expect: [bopped, collapsed, dead, dead]
      a win below level 1 misses:
        characters: {Ana: {weapon: dagger}, Bo: {}}
        roll: attack(Ana, Bo)
        dice: [4, 4, 1, 1]
        expect: {hit: false, damage: 0}
      a win below level 1 hits:
        options: {hit_needs_success: false}
        characters: {Ana: {weapon: dagger}, Bo: {}}
        roll: attack(Ana, Bo)
        dice: [4, 4, 1, 1, 3, 3]
        expect: {hit: true, damage: 1}
      the bopped stay up on two dice:
        characters: {Ana: {status: bopped}}
        roll: hurt(Ana, 7)
        dice: [3, 4]
        expect: bopped
      the bopped stay up on the worst two of three:
        options: {stay_up_takes_penalty: true}
        characters: {Ana: {status: bopped}}
        roll: hurt(Ana, 7)
        dice: [3, 4, 1]
        expect: collapsed
      the collapsed pay to defend:
        characters: {Ana: {status: collapsed, pools: {Grace: 1}}}
        roll: attempt(Ana, React, defending=true); Ana.spent.Grace
        expect: 1
      the collapsed defend for nothing:
        options: {collapsed_pay_to_defend: false}
        characters: {Ana: {status: collapsed, pools: {Grace: 1}}}
        roll: attempt(Ana, React, defending=true); Ana.spent.Grace
        expect: 0
      recovery takes the penalty die:
        characters: {Ana: {status: collapsed, damage: 9}}
        roll: recover(Ana)
        dice: [6, 6, 3]
        expect: {damage: 8, status: bopped}
      recovery takes no penalty die:
        options: {recovery_takes_penalty: false}
        characters: {Ana: {status: collapsed, damage: 9}}
        roll: recover(Ana)
        dice: [6, 6]
        expect: {damage: 7, status: bopped}

  Pool refreshment:
    doc: Living well refills a pool.
    tables:
      activities:
        doc: What a character may do in a scene. The refreshment triggers listen for these.
        source: Story Creation, Pool refreshment
        hot meal:        {doc: Eating well.}
        revelry:         {doc: A wild night.}
        exercise:        {doc: "Hard exertion by choice, with no danger behind it."}
        unaided victory: {doc: Winning any contest with nobody's help.}
        stimulation:     {doc: "A good argument, a play, or hours with a book."}
        rest:            {doc: A night of sound sleep.}
        intimacy:        {doc: Time alone with someone dear.}
    rules:
      left:
        doc: The points still in a pool.
        source: Story Creation, Pool refreshment
        params: {who: character, pool: pools}
        result: who.pools[pool] - who.spent[pool]
    actions:
      pay:
        helper: true
        doc: Takes points from a pool, less any tokens given for the action. It is refused if they are not there.
        source: Story Creation, Pool refreshment
        params: {who: character, pool: pools, points: 0..}
        do:
          - stop: points == 0
          - covered = min(points, who.tokens[pool])
          - require: points - covered <= left(who, pool)
            else: "{who} needs {points - covered} {pool} and has {left(who, pool)} left."
          - who.tokens[pool] -= covered
          - who.spent[pool] += points - covered
      scene:
        doc: Says what a character did. The refreshment triggers do the rest.
        source: Story Creation, Pool refreshment
        params: {who: character, did: list of activities, partner: {type: character, default: none}}
      refresh:
        doc: Fills a pool.
        source: Story Creation, Pool refreshment
        params: {who: character, pool: pools}
        do:
          - if: who.spent[pool] > 0
            then:
              - say: "{who}'s {pool} is full again."
          - who.spent[pool] = 0
      new_adventure:
        doc: Every pool refills between adventures.
        source: Story Creation, Pool refreshment
        do:
          - for: who
            in: characters
            do:
              - for: pool
                in: pools
                do: refresh(who, pool)
      new_session:
        doc: Everyone at the table, the GM too, starts with as many tokens as there are people.
        source: Story Creation, Pool refreshment
        do:
          - game.people = [merge(person, record(gifts=len(game.people))) for person in game.people]
      gift:
        doc: A token for someone else's fine description. It restores a point, or to a full pool takes 1 off the next cost.
        source: Story Creation, Pool refreshment
        params: {giver: text, who: character, pool: pools}
        do:
          - seat = index([person.name for person in game.people], giver)
          - require: seat != none
            else: "{giver} is not among the people at the table."
          - require: giver != who.player
            else: "{giver} cannot give a token to their own character."
          - require: game.people[seat].gifts > 0
            else: "{giver} has no tokens left."
          - game.people[seat].gifts -= 1
          - if: who.spent[pool] > 0
            then:
              - who.spent[pool] -= 1
              - say: "{giver}'s token restores a point of {who}'s {pool}."
            else:
              - who.tokens[pool] += 1
              - say: "{giver}'s token takes 1 {pool} off the cost of {who}'s next action."
    triggers:
      tokens_lapse:
        doc: A token given to a full pool serves one action, and cannot be saved.
        source: Story Creation, Pool refreshment
        after: [attempt, boost, living_morph]
        do:
          - stop: sum(values(who.tokens)) == 0
          - for: pool
            in: pools
            do: who.tokens[pool] = 0
      refresh_vigor:
        doc: Vigor takes both a hot meal and a night of revelry.
        source: Story Creation, Pool refreshment
        after: scene
        when: hot_meal in did and revelry in did
        do: refresh(who, Vigor)
      refresh_grace:
        doc: Grace takes hard exercise for its own sake.
        source: Story Creation, Pool refreshment
        after: scene
        when: exercise in did
        do: refresh(who, Grace)
      refresh_force:
        doc: Force takes beating someone without help.
        source: Story Creation, Pool refreshment
        after: scene
        when: unaided_victory in did
        do: refresh(who, Force)
      refresh_wits:
        doc: Wits takes something to think about.
        source: Story Creation, Pool refreshment
        after: scene
        when: stimulation in did
        do: refresh(who, Wits)
      refresh_grit:
        doc: Grit takes a good night's sleep.
        source: Story Creation, Pool refreshment
        after: scene
        when: rest in did
        do: refresh(who, Grit)
      refresh_charm:
        doc: Charm takes time alone with someone close.
        source: Story Creation, Pool refreshment
        after: scene
        when: intimacy in did
        do: refresh(who, Charm)
      sleep_heals:
        doc: Every good night's sleep brings a check to recover.
        source: Story Creation, Damage
        after: scene
        when: rest in did
        do: recover(who)
    examples:
      a meal alone does not refresh Vigor:
        characters: {Ana: {pools: {Vigor: 2}, spent: {Vigor: 2}}}
        roll: scene(Ana, [hot_meal]); before = Ana.spent.Vigor; scene(Ana, [hot_meal, revelry]); [before, Ana.spent.Vigor]
        expect: [2, 0]

  Advancement:
    doc: Experience buys advances.
    options:
      xp_per_advance:
        type: 1..
        default: 5
        doc: What an advance costs. The text sets 5, and suggests 10, 15 or 20 for a slower game.
        source: Story Creation, Setting the standard advance
    tables:
      keys:
        doc: A Key Secret pays experience whenever it comes into play.
        source: † The text explains Key Secrets and lists none. These stand in for a lost chapter.
        Vow:     {doc: Keeping your word costs you something.}
        Love:    {doc: You put one person before yourself.}
        Revenge: {doc: You strike at those who wronged you.}
      ratings:
        doc: How many skills of each rating one advance raises.
        source: Story Creation, Buying advances
        A: 3
        B: 2
        C: 1
    actions:
      earn:
        doc: A Key Secret comes into play, and pays at once.
        source: Story Creation, Key Secrets. † The amounts are lost, so the table says how much.
        params: {who: character, key: keys, xp: {type: 1.., default: 1}}
        do:
          - require: key in who.keys
            else: "{who} does not hold the Key Secret {key}."
          - who.xp += xp
          - say: "{who} earns {xp} XP from {key}."
        result: who.xp
      key_scene:
        doc: Everyone present at a Key Scene earns 1 XP.
        source: Story Creation, Key Scenes
        params: {present: list of character}
        do:
          - for: who
            in: unique(present)
            do: who.xp += 1
      advance:
        helper: true
        doc: Pays for one advance. The four actions that follow call it.
        source: Story Creation, Setting the standard advance
        params: {who: character}
        do:
          - require: who.xp >= xp_per_advance
            else: "An advance costs {xp_per_advance} XP, and {who} has {who.xp}."
          - who.xp -= xp_per_advance
      raise_skills:
        doc: An advance adds 1 to three skills rated A, two rated B or one rated C.
        source: Story Creation, Buying advances
        params: {who: character, chosen: list of skills}
        do:
          - rated = unique([who.ratings[skill] for skill in chosen])
          - require: len(rated) == 1 and chosen == unique(chosen)
            else: An advance raises different skills of one rating.
          - require: len(chosen) == ratings[rated[0]]
            else: "An advance raises {ratings[rated[0]]} of the skills rated {rated[0]}, not {len(chosen)}."
          - advance(who)
          - for: skill
            in: chosen
            do: who.skills[skill] += 1
      raise_pool:
        doc: An advance adds 1 to a pool.
        source: Story Creation, Buying advances
        params: {who: character, pool: pools}
        do:
          - advance(who)
          - who.pools[pool] += 1
      learn_secret:
        doc: An advance buys a Secret.
        source: Story Creation, Buying advances
        params: {who: character, secret: secrets}
        do:
          - require: secret not in who.secrets
            else: "{who} already knows {secret}."
          - advance(who)
          - who.secrets += [secret]
      take_key:
        doc: An advance buys a Key Secret, like any other Secret.
        source: Story Creation, Buying advances
        params: {who: character, key: keys}
        do:
          - require: key not in who.keys
            else: "{who} already holds {key}."
          - advance(who)
          - who.keys += [key]
    examples:
      an advance costs 5 XP:
        characters: {Ana: {xp: 12}}
        roll: raise_pool(Ana, Grit); Ana.xp
        expect: 7
      an advance costs 10 XP in a slower game:
        options: {xp_per_advance: 10}
        characters: {Ana: {xp: 12}}
        roll: raise_pool(Ana, Grit); Ana.xp
        expect: 2

  Weapons and armor:
    doc: A weapon adds to damage, and the right armor takes from it.
    options:
      armor_stops_equal:
        type: bool
        default: false
        doc: Any armor stops damage equal to its rating. The text covers only a rating above the damage and one below it.
        source: Odds and Ends, Weapons and armor
    tables:
      weapons:
        doc: The rating goes by size and adds to damage. The text leaves each weapon's edge to common sense.
        source: Odds and Ends, Weapons and armor
        columns:
          rating: {type: 0..4, default: 0}
          edge: {type: [blunt, sharp], default: blunt}
          skill: {type: skills, default: Melee}
        fists:            {rating: 0, edge: blunt}
        feet:             {rating: 0, edge: blunt}
        dagger:           {rating: 1, edge: sharp}
        sap:              {rating: 1, edge: blunt}
        bag of iron:      {rating: 1, edge: blunt}
        thrown dagger:    {rating: 1, edge: sharp, skill: Aim}
        dart:             {rating: 1, edge: sharp, skill: Aim}
        hand crossbow:    {rating: 1, edge: sharp, skill: Aim}
        blowgun:          {rating: 1, edge: sharp, skill: Aim}
        short sword:      {rating: 2, edge: sharp}
        baton:            {rating: 2, edge: blunt}
        small club:       {rating: 2, edge: blunt}
        throwing axe:     {rating: 2, edge: sharp, skill: Aim}
        bow:              {rating: 2, edge: sharp, skill: Aim}
        bolas:            {rating: 2, edge: blunt, skill: Aim}
        broadsword:       {rating: 3, edge: sharp}
        large club:       {rating: 3, edge: blunt}
        mace:             {rating: 3, edge: blunt}
        short spear:      {rating: 3, edge: sharp}
        warhammer:        {rating: 3, edge: blunt}
        crossbow:         {rating: 3, edge: sharp, skill: Aim}
        two-handed sword: {rating: 4, edge: sharp}
        two-handed maul:  {rating: 4, edge: blunt}
        ballista:         {rating: 4, edge: sharp, skill: Aim}
        catapult:         {rating: 4, edge: blunt, skill: Aim}
      armors:
        doc: The rating goes by toughness. Whatever bends is soft, however heavy, and the rest is hard.
        source: Odds and Ends, Weapons and armor
        columns:
          rating: {type: 0..4, default: 0}
          kind: {type: [soft, hard], default: soft}
        clothes:            {rating: 0, kind: soft}
        skin:               {rating: 0, kind: soft}
        leather:            {rating: 1, kind: soft}
        cloth:              {rating: 1, kind: soft}
        light hide:         {rating: 1, kind: soft}
        thick hide:         {rating: 2, kind: soft}
        reinforced leather: {rating: 2, kind: soft}
        bamboo:             {rating: 2, kind: hard}
        chain mail:         {rating: 3, kind: soft}
        plate:              {rating: 3, kind: hard}
        oliphant hide:      {rating: 3, kind: soft}
        obsidian:           {rating: 4, kind: hard}
        full plate:         {rating: 4, kind: hard}
      protects_against:
        doc: The edge that each kind of armor blunts.
        source: Odds and Ends, Weapons and armor
        soft: blunt
        hard: sharp
    rules:
      damage:
        doc: The attack's level plus the weapon's rating and any doubles in size, less what the armor takes.
        source: Odds and Ends, Weapons and armor
        params:
          level: 0..
          weapon: {type: weapons, default: fists}
          armor: {type: armors, default: clothes}
          doubles: {type: int, default: 0}
        result: through_armor(max(0, level + weapons[weapon].rating + doubles), weapon, armor)
      through_armor:
        helper: true
        doc: Armor rated above a blow stops all of it. Otherwise it takes off its rating, if it is the right kind.
        source: Odds and Ends, Weapons and armor
        params: {blow: 0.., weapon: weapons, armor: armors}
        let:
          rating: armors[armor].rating
        cases:
          - when: rating > blow or (rating == blow and armor_stops_equal)
            then: 0
          - when: protects_against[armors[armor].kind] == weapons[weapon].edge
            then: blow - rating
          - otherwise: blow
    examples:
      oliphant hide is soft, and bamboo is hard:
        source: Odds and Ends, Weapons and armor
        roll: "[damage(2, weapon, armor) for armor in [oliphant_hide, bamboo] for weapon in [mace, broadsword]]"
        expect: [2, 5, 5, 3]
      the wrong armor lets equal damage through:
        roll: damage(1, short_sword, chain_mail)
        expect: 3
      the wrong armor stops equal damage:
        options: {armor_stops_equal: true}
        roll: damage(1, short_sword, chain_mail)
        expect: 0

  Size:
    doc: Each doubling in size is worth a die, and a point of damage.
    options:
      doubles_round:
        type: [towards zero, to nearest, away from zero]
        default: towards zero
        doc: How a part of a doubling in size counts. The text shows only an exact one, eight times the size.
        source: Odds and Ends, Size
    types:
      favored_size:
        type: [smaller, larger, neither]
        doc: Whom size helps. The small are hard to hit, and the large win a tug-of-war.
        source: Odds and Ends, Size
    rules:
      doubles:
        doc: How many doublings lie between two sizes. It is negative for the smaller.
        source: Odds and Ends, Size
        params: {size: number above 0, their_size: number above 0}
        let:
          ratio: max(size, their_size) / min(size, their_size)
          side: sign(size - their_size)
        cases:
          - when: doubles_round == towards_zero
            then: side * log(ratio)
          - when: doubles_round == away_from_zero
            then: side * -log(1 / ratio)
          - otherwise: side * log(2 * ratio * ratio, base=4)
      size_dice:
        doc: The side that size helps gains a bonus die for each double, and the other side as many penalty dice.
        source: Odds and Ends, Size
        params: {size: number above 0, their_size: number above 0, helps: favored_size}
        let:
          larger_by: doubles(size, their_size)
          edge: if helps == larger then larger_by else if helps == smaller then -larger_by else 0
        result:
          bonus: max(0, edge)
          penalty: max(0, -edge)
    actions:
      living_morph:
        doc: Doubles or halves a creature's size. For an unwilling one, first win the task `use magic`.
        source: Odds and Ends, Size
        params: {who: character, target: character, change: [double, halve]}
        do:
          - if: who == first(game.order)
            then: come_up(who)
          - use_secret(who, Living_Morph)
          - target.size = if change == double then target.size * 2 else target.size / 2
          - say: "{target} {if change == double then 'doubles' else 'halves'} in size."
        result: target.size
    examples:
      eight times the size is three doubles:
        source: Odds and Ends, Size
        roll: "[doubles(8, 1), doubles(1, 8)]"
        expect: [3, -3]
      a pixie hits a human easily, and for little:
        source: Odds and Ends, Size
        characters: {Pixie: {size: 1/8, weapon: short sword}, Human: {}}
        roll: attack(Pixie, Human)
        dice: [1, 1, 1, 6, 6,  1, 1, 6, 6, 6,  3, 3]
        expect: {hit: true, damage: 1}
      a human wins the tug-of-war:
        source: Odds and Ends, Size
        roll: "[size_dice(1, 1/8, helps=larger), size_dice(1/8, 1, helps=larger)]"
        expect: [{bonus: 3, penalty: 0}, {bonus: 0, penalty: 3}]
      doubles round towards zero:
        roll: "[doubles(5, 1), doubles(1, 7)]"
        expect: [2, -2]
      doubles round to nearest:
        options: {doubles_round: to nearest}
        roll: "[doubles(5, 1), doubles(1, 7)]"
        expect: [2, -3]
      doubles round away from zero:
        options: {doubles_round: away from zero}
        roll: "[doubles(5, 1), doubles(1, 7)]"
        expect: [3, -3]

  Common tasks:
    doc: What to roll, and what resists it.
    tables:
      tasks:
        doc: The skill for each common task, and the one that resists it. Apportation stands for any magic skill.
        source: Odds and Ends, Common tasks
        columns:
          skill: {type: skills, default: Athletics}
          resisted_by: {type: skills, default: none}
        hit in melee:     {skill: Melee, resisted_by: React}
        hit with missile: {skill: Aim, resisted_by: React}
        outrun:           {skill: Athletics, resisted_by: Athletics}
        convince:         {skill: Sway, resisted_by: Resist}
        convince a crowd: {skill: Orate, resisted_by: Resist}
        seduce:           {skill: Savoir-Faire, resisted_by: Resist}
        use magic:        {skill: Apportation, resisted_by: Resist}
        track:            {skill: Woodscraft}
        lift or break:    {skill: Bash and Hold}
        wrestle:          {skill: Bash and Hold, resisted_by: Bash and Hold}
        hold a door:      {skill: Bash and Hold, resisted_by: Bash and Hold}
    actions:
      task:
        doc: One of the common tasks, resisted by the target if there is one. Outrunning someone is a competition.
        source: Odds and Ends, Common tasks
        params:
          who: character
          task: tasks
          target: {type: character, default: none}
          spend: extra_dice
          difficulty: gm_dice
          size_helps: {type: favored_size, default: neither}
          skill: {type: skills, default_from: "tasks[task].skill"}
        do:
          - resisted_by = tasks[task].resisted_by
          - require: target == none or resisted_by != none
            else: "Nothing resists the task {task}. Leave out the target, or use contest."
          - if: target == none
            then: roll = attempt(who, skill, spend, difficulty=difficulty)
            else: roll = contest(who, skill, target, resisted_by, spend, difficulty=difficulty, size_helps=size_helps,
              competing=task == outrun)
        result: roll

  Secrets:
    doc: A Secret is a special talent.
    tables:
      secrets:
        doc: >-
          A Secret gives bonus dice or a reroll to the skills that it lists, or gives armor. A free one is always on; name
          any other in `using`.
        source: † The text names only Living Morph, without its cost. The others stand in for a lost chapter.
        columns:
          skills: {type: list of skills, default: []}
          bonus: extra_dice
          cost: {type: 0.., per: pools, default: 0}
          rerolls_failure: {type: bool, default: false, doc: A failed check of those skills is rolled once more.}
          adds_armor: {type: 0.., default: 0, doc: Taken off a blow after worn armor. A paid one serves for one blow.}
        Living Morph: {doc: Doubles or halves a creature's size. The action living_morph uses it.}
        Light Step:   {skills: [Stealth], bonus: 1, doc: You make no more noise than a cat.}
        Fury:         {skills: [Melee, Bash and Hold], bonus: 2, cost: {Vigor: 1, Grit: 1}, doc: You hold nothing back.}
    rules:
      secret_dice:
        helper: true
        doc: The bonus dice from Secrets that are free or paid for. The surprised get none.
        source: † A stand-in for the lost chapter on Secrets. The limit on the surprised is from Story Creation, Surprise.
        params: {who: character, skill: skills, using: {type: list of secrets, default: []}}
        let:
          active: "[s for s in who.secrets if s in using or sum(values(secrets[s].cost)) == 0]"
        result: if who.surprised > 0 then 0 else sum([secrets[s].bonus for s in active if skill in secrets[s].skills])
      secret_powers:
        helper: true
        doc: A Secret's row. If a house rule's table lacks the columns for rerolls and armor, its Secrets give neither.
        source: † A stand-in for the lost chapter on Secrets.
        params: {secret: secrets}
        result: merge(record(rerolls_failure=false, adds_armor=0), secrets[secret])
      secret_is_paid:
        helper: true
        doc: Whether a Secret costs anything.
        source: † A stand-in for the lost chapter on Secrets.
        params: {secret: secrets}
        result: sum(values(secrets[secret].cost)) > 0
      secret_rerolls:
        helper: true
        doc: Whether a Secret that is free or paid for rerolls a failed check of this skill. Not for the surprised.
        source: † A stand-in for the lost chapter on Secrets. The limit on the surprised is from Story Creation, Surprise.
        params: {who: character, skill: skills, using: {type: list of secrets, default: []}}
        let:
          active: "[s for s in who.secrets if s in using or not secret_is_paid(s)]"
        result: any([secret_powers(s).rerolls_failure for s in active if skill in secrets[s].skills]) and who.surprised == 0
      armor_from_secrets:
        helper: true
        doc: What Secrets take off the next blow, whatever its edge. The free ones do nothing for the surprised.
        source: † A stand-in for the lost chapter on Secrets. The limit on the surprised is from Story Creation, Surprise.
        params: {who: character}
        let:
          free: sum([secret_powers(s).adds_armor for s in who.secrets if not secret_is_paid(s)])
        result: who.paid_armor + (if who.surprised > 0 then 0 else free)
    actions:
      use_secret:
        doc: Pays for a Secret that the character knows. The surprised can use none.
        source: † A stand-in for the lost chapter on Secrets. The limit on the surprised is from Story Creation, Surprise.
        params: {who: character, secret: secrets}
        do:
          - require: secret in who.secrets
            else: "{who} does not know the Secret {secret}."
          - require: who.status != dead and who.surprised == 0
            else: "{who} is {if who.status == dead then dead else 'surprised'}, and can use no Secret."
          - for: pool
            in: pools
            do: pay(who, pool, secrets[secret].cost[pool])
          - say: "{who} uses {secret}."
          - if: secret_is_paid(secret)
            then: who.paid_armor = max(who.paid_armor, secret_powers(secret).adds_armor)
      check_with_reroll:
        helper: true
        doc: A check that a Secret rolls once more if it fails, with the same bonus and penalty dice.
        source: † A stand-in for the lost chapter on Secrets.
        params: {who: character, skill: skills, bonus: extra_dice, penalty: extra_dice}
        do:
          - roll = check(who.skills[skill], bonus, penalty)
          - stop: roll.success
          - say: "A Secret lets {who} roll again."
          - roll = check(who.skills[skill], bonus, penalty)
        result: roll

  Fights and battles:
    doc: Whole combats, fought by fixed tactics.
    types:
      battle_target:
        type: [first foe, most hurt, least hurt, any foe]
        doc: Whom to attack in a battle. Hurt is damage, ties go to the first listed, and any foe is picked at random.
        source: † The tactics are this ruleset's own.
      battle_buying:
        type: [every roll, to attack, to defend, no dice]
        doc: When to buy pool dice in a battle. They are bought before the roll, after any Secrets are paid for.
        source: † The tactics are this ruleset's own.
      battle_giving:
        type: [to the end, when collapsed, when bopped]
        doc: When to give, and leave a battle.
        source: † The tactics are this ruleset's own.
      battle_tactics:
        fields: {secrets: list of secrets, buy: battle_buying, give: battle_giving}
        doc: How one side fights. `secrets` lists the paid Secrets that it may use.
        source: † The tactics are this ruleset's own.
    tables:
      battle_sides:
        doc: What each side of a battle is called when it wins.
        source: † The policy is this ruleset's own.
        first side: us
        second side: them
    rules:
      battle_foe:
        helper: true
        doc: Whom to attack, among the foes who are still in the order of action.
        source: † The tactics are this ruleset's own.
        params: {side: list of character, target: battle_target}
        let:
          foes: "[foe for foe in side if foe in game.order]"
        cases:
          - when: target == first_foe or len(foes) < 2
            then: first(foes)
          - when: target == most_hurt
            then: first(sort(foes, by=[-foe.damage for foe in foes]))
          - when: target == least_hurt
            then: first(sort(foes, by=[foe.damage for foe in foes]))
          - otherwise: d(foes)
      battle_budget:
        helper: true
        doc: The points that each pool has to spare for a roll, after any fee and the Secrets in `using`.
        source: † The tactics are this ruleset's own.
        params: {who: character, pool: pools, skill: skills, using: list of secrets, defending: bool}
        let:
          owed: if pool == skills[skill].pool then fee(who, defending) else 0
        result: left(who, pool) + who.tokens[pool] - owed - sum([secrets[s].cost[pool] for s in using])
      battle_secrets:
        helper: true
        doc: The paid Secrets to use on a roll. Each that is `allowed` and helps is taken in turn, if it can be paid for.
        source: † The tactics are this ruleset's own.
        params: {who: character, skill: skills, allowed: list of secrets, defending: {type: bool, default: false}}
        do:
          - using = []
          - for: secret
            in: "[s for s in who.secrets if s in allowed and secret_is_paid(s)]"
            do:
              - helps = skill in secrets[secret].skills or (defending and secret_powers(secret).adds_armor > who.paid_armor)
              - if: helps and all([battle_budget(who, pool, skill, using + [secret], defending) >= 0 for pool in pools])
                then: using += [secret]
        result: using
      battle_dice:
        helper: true
        doc: As many pool dice as one check allows and the pool can spare, if the tactic is to buy them now.
        source: † The tactics are this ruleset's own.
        params:
          who: character
          skill: skills
          using: list of secrets
          buy: battle_buying
          defending: {type: bool, default: false}
        cases:
          - when: buy == every_roll or buy == (if defending then to_defend else to_attack)
            then: clamp(battle_budget(who, skills[skill].pool, skill, using, defending), 0, pool_dice_per_check)
          - otherwise: 0
      battle_fallen:
        helper: true
        doc: The fallen are the dead, and the collapsed who cannot pay to attack.
        source: † The policy is this ruleset's own.
        params: {who: character}
        result: not can_pay(who, weapons[who.weapon].skill)
      battle_gives:
        helper: true
        doc: Whether someone is hurt enough to give.
        source: † The tactics are this ruleset's own.
        params: {who: character, give: battle_giving}
        result: (give == when_bopped and who.status != normal) or (give == when_collapsed and who.status == collapsed)
      battle_holds:
        helper: true
        doc: Whether anyone of a side is still in the order of action.
        source: † The policy is this ruleset's own.
        params: {side: list of character}
        result: any([who in game.order for who in side])
      battle_points:
        helper: true
        doc: All the points gone from a side's pools.
        source: † The policy is this ruleset's own.
        params: {side: list of character}
        result: sum([sum(values(who.spent)) for who in side])
    actions:
      fight:
        doc: >-
          A whole combat, for odds. The two roll for the order, then take turns to attack with the weapons on their sheets,
          buying no dice, and using only the paid Secrets that `secrets` lists. Whoever dies, or cannot pay to act, loses.
          If both could fight on after `rounds` turns each (16 unless given), nobody wins. Nobody recovers afterwards.
        source: † The policy is this ruleset's own. Its steps are from Story Creation, Complex resolution and Damage.
        params:
          a: character
          b: character
          rounds: {type: 0..100, default: 16}
          secrets: {type: list of secrets, default: []}
        do:
          - require: a != b
            else: "{a} needs someone else to fight."
          - tell_unused(a, secrets)
          - tell_unused(b, secrets)
          - initiative([who for who in [a, b] if can_pay(who, React)])
          - repeat: 2 * rounds
            until: len(game.order) < 2
            do:
              - if: first(game.order) == a
                then: press(a, b, secrets)
                else: press(b, a, secrets)
          - for: who
            in: game.order
            do:
              - if: len(game.order) == 2 and not can_pay(who, weapons[who.weapon].skill)
                then: withdraw(who)
          - winner = if len(game.order) == 1 then first(game.order) else none
          - game.order = []
          - say: "{if winner == none then 'Nobody' else winner} wins the fight."
        result: {winner: winner}
      tell_unused:
        helper: true
        doc: Says which of someone's paid Secrets a fight or a battle leaves unused.
        source: † The policy is this ruleset's own.
        params: {who: character, allowed: list of secrets}
        do:
          - for: secret
            in: "[s for s in who.secrets if secret_is_paid(s)]"
            do:
              - helps = weapons[who.weapon].skill in secrets[secret].skills or React in secrets[secret].skills
              - cases:
                  - when: not helps and secret_powers(secret).adds_armor == 0
                    then:
                      - say: "{who} leaves {secret} unused, since its row does nothing for this attack or defense."
                  - when: secret not in allowed
                    then:
                      - say: "{who} leaves {secret} unused, since it is not listed in secrets."
      press:
        helper: true
        doc: One turn of a fight. Attack, or withdraw for want of a point to pay with.
        source: † The policy is this ruleset's own.
        params: {who: character, target: character, secrets: {type: list of secrets, default: []}}
        do:
          - cases:
              - when: not can_pay(who, weapons[who.weapon].skill)
                then: withdraw(who)
              - when: secrets == []
                then: attack(who, target)
              - otherwise:
                  - tactics = record(secrets=secrets, buy=no_dice, give=to_the_end)
                  - battle_attack(who, target, tactics, tactics)
      battle:
        doc: >-
          Two sides fight to the end. All roll for the order, and in each round each attacks once with the weapon on their
          sheet. Whoever falls or gives leaves at once, and the side that is left wins. After `rounds` rounds (50 unless
          given) nobody does. The tactics hold for both sides, unless those that start with `their_` say otherwise.
          The `fallen` are the dead, and the collapsed who could not pay to roll for the order or cannot pay to attack.
          `spent` is the pool points that each side used. Nobody recovers afterwards.
        source: † The policy is this ruleset's own. Its steps are from Story Creation, Complex resolution and Damage.
        params:
          us: list of character
          them: list of character
          target: {type: battle_target, default: first foe}
          secrets: {type: list of secrets, default_from: "[secret for secret in secrets]"}
          buy: {type: battle_buying, default: every roll}
          give: {type: battle_giving, default: to the end}
          rounds: {type: 0..1000, default: 50}
          their_target: {type: battle_target, default_from: target}
          their_secrets: {type: list of secrets, default_from: secrets}
          their_buy: {type: battle_buying, default_from: buy}
          their_give: {type: battle_giving, default_from: give}
        do:
          - twice = (us + them) - unique(us + them)
          - require: twice == []
            else: "{first(twice)} is listed twice. Each character fights once, and on one side."
          - for: who
            in: us + them
            do: tell_unused(who, if who in us then secrets else their_secrets)
          - ours = record(secrets=secrets, buy=buy, give=give)
          - theirs = record(secrets=their_secrets, buy=their_buy, give=their_give)
          - spent_before = record(us=battle_points(us), them=battle_points(them))
          - entered = initiative([who for who in us + them if can_pay(who, React)])
          - for: who
            in: entered
            do: battle_forget(who)
          - for: who
            in: entered
            do: battle_exit(who, if who in us then give else their_give)
          - fought = 0
          - repeat: rounds
            until: not (battle_holds(us) and battle_holds(them))
            do:
              - fought += 1
              - say: "Round {fought}."
              - for: who
                in: game.order
                do:
                  - cases:
                      - when: who in game.order and who in us
                        then: battle_turn(who, them, target, ours, theirs)
                      - when: who in game.order
                        then: battle_turn(who, us, their_target, theirs, ours)
          - unit = if fought == 1 then "round" else "rounds"
          - cases:
              - when: battle_holds(us) == battle_holds(them)
                then:
                  - winner = none
                  - say: "Neither side wins, after {fought} {unit}."
              - otherwise:
                  - winner = if battle_holds(us) then battle_sides[first_side] else battle_sides[second_side]
                  - say: "The battle is won in {fought} {unit} by {join(game.order)}."
          - game.order = []
        result:
          winner: winner
          rounds: fought
          fallen: "[who for who in us + them if who not in entered or battle_fallen(who)]"
          spent: record(us=battle_points(us), them=battle_points(them)) - spent_before
      battle_turn:
        helper: true
        doc: One turn of a battle. If the attack ends it, the attacker has won, even with their last point.
        source: † The policy is this ruleset's own.
        params:
          who: character
          foes: list of character
          target: battle_target
          ours: battle_tactics
          theirs: battle_tactics
        do:
          - foe = battle_foe(foes, target)
          - stop: foe == none
          - battle_attack(who, foe, ours, theirs)
          - battle_exit(foe, theirs.give)
          - if: battle_holds(foes)
            then: battle_exit(who, ours.give)
      battle_attack:
        helper: true
        doc: An attack in which each side uses the Secrets and buys the dice that its tactics call for.
        source: † The policy is this ruleset's own.
        params: {who: character, foe: character, ours: battle_tactics, theirs: battle_tactics}
        do:
          - skill = weapons[who.weapon].skill
          - using = battle_secrets(who, skill, ours.secrets)
          - their_using = if foe.surprised > 0 then [] else battle_secrets(foe, React, theirs.secrets, defending=true)
          - spend = battle_dice(who, skill, using, ours.buy)
          - their_spend = battle_dice(foe, React, their_using, theirs.buy, defending=true)
          - attack(who, foe, spend=spend, using=using, their_spend=their_spend, their_using=their_using)
          - battle_forget(who)
          - battle_forget(foe)
      battle_forget:
        helper: true
        doc: Wipes the record of someone's last roll, which nobody will add to. Exact odds then have less to tell apart.
        source: † The policy is this ruleset's own.
        params: {who: character}
        do:
          - stop: who not in characters
          - who.last_check = none
          - who.open_check = none
          - who.order_total = 0
      battle_exit:
        helper: true
        doc: Whoever cannot fight on, or gives, leaves the order of action. The dead have left it already.
        source: † The policy is this ruleset's own.
        params: {who: character, give: battle_giving}
        do:
          - stop: who.status == dead or not (battle_fallen(who) or battle_gives(who, give))
          - say: "{who} {if battle_fallen(who) then 'cannot fight on' else 'gives'}."
          - withdraw(who)
