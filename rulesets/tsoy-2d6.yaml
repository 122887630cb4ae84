# A source names a chapter and section of the 2003 text. A definition without one has that of its chapter here.
# † marks what the text does not confirm. Each option rules on a point where it is silent or can be read two ways.
format: 1
name: tsoy-2d6
title: The Shadow of Yesterday, 2003 edition (2d6)
credit: The Shadow of Yesterday is by Clinton R. Nixon (Anvilwerks, 2003). The rules are his; the wording here is not.
doc: Two dice plus a skill, read on a ladder of success. Pools buy extra dice, and living well refills them.
source: The chapters Rules for Story Creation and Odds and Ends. Those on creation, skills and Secrets are lost.

chapters:
  Characters:
    doc: You have skills to roll, and pools of points to spend on them. Agree with the GM on what you start with.
    source: † The chapter on creation is lost, so a sheet holds what the other rules need.
    types:
      score: {type: 0..10, doc: How good you are at a skill., source: "Story Creation, The Skill Check"}
    tables:
      pools:
        doc: Your pools are {= [pool for pool in pools]}. Every skill draws on one.
        source: Story Creation, Pool refreshment
        Vigor:  {doc: Strength and appetite.}
        Grace:  {doc: Speed and balance.}
        Force:  {doc: The will to prevail.}
        Wits:   {doc: Sense and learning.}
        Grit:   {doc: Staying power.}
        Charm:  {doc: A way with others.}
      skills:
        doc: Each skill has its pool. You may use an Open Skill even while you are surprised.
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
      doc: What you write down about your character.
      fields:
        player: {type: text, default: none, doc: Who plays you., source: "Story Creation, Pool refreshment"}
        pools: {type: 0.., per: pools, default: 0, doc: Each pool's size., source: "Story Creation, Pool refreshment"}
        spent: {type: 0.., per: pools, default: 0, doc: The points gone., source: "Story Creation, Pool refreshment"}
        skills: {type: score, per: skills, default: 0, doc: Your scores., source: "Story Creation, The Skill Check"}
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
        surprised: {type: extra_dice, doc: Penalty dice on React until your turn., source: "Story Creation, Surprise"}
        carried:
          type: int
          default: 0
          doc: Bonus dice from a first skill, or a penalty die if negative, for your next action.
          source: Story Creation, Using skills together
        tokens:
          type: 0..
          per: pools
          default: 0
          doc: Tokens given to a full pool. Each takes 1 off the cost of your next action.
          source: Story Creation, Pool refreshment
        paid_armor: {type: 0.., default: 0, doc: "Armor from a paid Secret, until it takes something off a blow."}
        order_total:
          type: int
          default: 0
          hidden: true
          doc: The React total that gave you your place in the order of action.
          source: Story Creation, Determining order of actions
        last_check:
          fields: {total: int, level: 0.., name: text, success: bool, dice: list of int}
          default: none
          hidden: true
          doc: Your latest check.
          source: Story Creation, The Skill Check
        open_check:
          fields: {skill: skills, pool_dice: extra_dice, penalized: {type: bool, default: false}}
          default: none
          hidden: true
          doc: How your latest check was rolled, for as long as a die may be added to it.
          source: Story Creation, Bonus and penalty dice
      summary:
        - for: pool
          in: "[pool for pool in pools if who.pools[pool] > 0]"
          do: [say: "{pool} {left(who, pool)}/{who.pools[pool]}"]
        - if: who.damage > 0
          then: [say: "damage {who.damage}"]
        - if: who.status != normal
          then: [say: "{who.status}"]
        - if: who.surprised > 0
          then: [say: surprised]
        - if: who.xp > 0
          then: [say: "{who.xp} XP"]
      always:
        no pool is overspent:
          doc: You cannot spend more points than a pool holds.
          source: Story Creation, Pool refreshment
          require: all([who.spent[pool] <= who.pools[pool] for pool in pools])
        no Secret is held twice:
          doc: Each Secret and Key Secret stands on your sheet once.
          source: † A stand-in for the lost chapter on Secrets.
          require: who.secrets == unique(who.secrets) and who.keys == unique(who.keys)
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
          then: [say: "order {join(game.order, ' > ')}"]
        - for: person
          in: game.people
          do: [say: "{person.name} has {person.gifts} to give"]

  Skill checks:
    doc: When the outcome is in doubt, say what you intend and pick a skill. Roll, and then describe what happens.
    source: Story Creation, The Skill Check
    ladders:
      success:
        doc: >-
          A total of {= min([total for total in 2..22 if success(total).level >= 1])} or more succeeds at any task.
          A higher level means only that you did it better.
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
        doc: Roll two dice, add your score in the skill, and find the total on the ladder of success.
        params: {skill: score, extras: extras}
        result: reading(skill, kept_dice(bonus - penalty))
        outcome: "{result.total}  {result.name}"
      reading:
        helper: true
        doc: What a skill and the kept dice come to.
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
          Before you roll, pay for any Secrets that you use and any dice that you buy, and add their bonus dice. Then
          add the penalty dice for difficulty, injury and surprise.
        params:
          who: character
          skill: skills
          effort: effort
          defending: {type: bool, default: false, doc: Resisting someone does not take your turn.}
          quietly: {type: bool, default: false, doc: "Says nothing, since the check is part of something larger."}
        do:
          - require: who.status != dead
            else: "{who} is dead."
          - require: may_use(who, skill)
            else: "{who} is surprised, and {skill} is not an Open Skill."
          - for: secret
            in: unique(using)
            do:
              - require: skill in secret.skills or secret_powers(secret).adds_armor > 0
                else: "{secret} does nothing for {skill}."
              - use_secret(who, secret)
          - pay(who, skill.pool, fee(who, defending))
          - buy_dice(who, skill, spend)
          - bonus += spend + secret_dice(who, skill, using)
          - penalty += difficulty + injury_dice(who) + (if skill == React then who.surprised else 0)
          - if: secret_rerolls(who, skill, using)
            then: who.last_check = check_with_reroll(who, skill, bonus, penalty)
            else: who.last_check = check(who.skills[skill], bonus, penalty)
          - who.open_check = record(skill=skill, pool_dice=spend, penalized=penalty > bonus)
          - stop: quietly
          - if: who.last_check.success
            then: [say: "{who} succeeds at {skill}, at level {who.last_check.level}."]
            else: [say: "{who} fails at {skill}."]
        result: who.last_check
        caption: "{who}, {skill} {who.skills[skill]}"
    examples:
      only a natural 12 and a skill of 10 transcend:
        source: Story Creation, The Skill Check
        odds: check(9).level == 7 or check(10).level == 7
        expect: {true: 1/36}

  Bonus and penalty dice:
    doc: >-
      Bonus and penalty dice cancel, one for one. Roll those that are left along with your two dice. With bonus dice,
      keep the best two, and with penalty dice the worst two. A point from the skill's pool buys a bonus die, and you
      may buy {= pool_dice_per_check} for one check.
    source: Story Creation, Bonus and penalty dice
    options:
      pool_dice_per_check:
        type: 0..
        default: 1
        doc: How many dice pool points may buy for one check. The text sells one for a point, and mentions no second.
    types:
      extra_dice: {type: 0.., default: 0, doc: A number of bonus or penalty dice.}
      gm_dice:
        type: 0..2
        names: difficulties
        default: 0
        doc: The penalty dice that the GM adds for a hard task.
        source: Odds and Ends, The Key Rules
    groups:
      extras: {doc: The extra dice on a roll., bonus: extra_dice, penalty: extra_dice}
      effort:
        doc: What goes into a character's check. Each point that you spend buys a bonus die.
        spend: extra_dice
        bonus: extra_dice
        penalty: extra_dice
        difficulty: gm_dice
        using: secret_list
    tables:
      difficulties:
        doc: The GM adds penalty dice only for a very hard task, or for one that is all but impossible.
        source: Odds and Ends, The Key Rules
        moderate: 0
        major: 1
        extreme: 2
    rules:
      kept_dice:
        helper: true
        doc: The two dice that count, after so many bonus dice, or penalty dice if negative.
        params: {extra: int}
        cases:
          - when: extra > 0
            then: faces((2 + extra)d6kh2)
          - when: extra < 0
            then: faces((2 - extra)d6kl2)
          - otherwise: faces(2d6)
    actions:
      buy_dice:
        helper: true
        doc: Pays for bonus dice from a skill's pool, a point each, up to the limit for one check.
        params: {who: character, skill: skills, dice: extra_dice, already: extra_dice}
        do:
          - require: already + dice <= pool_dice_per_check
            else: "Pool dice are limited to {pool_dice_per_check} a check, and this would make {already + dice}."
          - pay(who, skill.pool, dice)
      boost:
        doc: If you rolled no penalty die, you may buy your die after the roll. Roll it, and keep the best two.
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
    examples:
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
    doc: When someone stands in your way, you both make a check, and the higher total wins.
    source: Story Creation, Opposed skill checks
    types:
      outcomes: {type: [lose, tie, win], doc: How the first side fared.}
    rules:
      opposed:
        doc: If only one of you can succeed, the lower total fails however high it is. In a tie you both fail.
        params: {skill: score, against: score, extras: extras, their: extras}
        result: compare(check(skill, bonus, penalty).total, check(against, their_bonus, their_penalty).total)
      competitive:
        doc: If you both try the same thing, as in a race, each keeps the level rolled. The higher total does it better.
        params: {skill: score, against: score, extras: extras, their: extras}
        result: compare(check(skill, bonus, penalty).total, check(against, their_bonus, their_penalty).total,
          competing=true)
      compare:
        helper: true
        doc: Sets one total against another. A total of 0 stands for no roll, and has no level.
        params: {total: int, their_total: int, competing: {type: bool, default: false}}
        let:
          margin: total - their_total
        result:
          outcome: if margin > 0 then win else if margin < 0 then lose else tie
          level: if (competing or margin > 0) and total != 0 then success(total).level else 0
          their_level: if (competing or margin < 0) and their_total != 0 then success(their_total).level else 0
          margin: margin
      open_total:
        helper: true
        doc: The total of a check that is rolled and not yet settled, or 0 for someone who made none.
        params: {who: character}
        result: if who.open_check == none or who.last_check == none then 0 else who.last_check.total
      verdict:
        doc: If either of you buys a die after the roll, compare the totals again.
        params: {who: character, target: character, competing: {type: bool, default: false}}
        result: compare(open_total(who), open_total(target), competing)
    actions:
      contest:
        doc: You roll first, and then your opponent. If they cannot roll, you need only succeed.
        params:
          who: character
          skill: skills
          target: character
          their_skill: {type: skills, default_from: skill}
          effort: effort
          their_spend: extra_dice
          their: extras
          their_using: secret_list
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
            then: their_total = attempt(target, their_skill, their_spend, their_bonus + size.penalty,
              their_penalty + size.bonus, using=their_using, defending=true, quietly=true).total
            else:
              - say: "{target} cannot resist."
              - target.open_check = none
              - their_total = 0
          - stop: quietly
          - roll = compare(total, their_total, competing)
          - level = max(roll.level, roll.their_level)
          - ahead = if roll.outcome == win then who else target
          - behind = if roll.outcome == win then target else who
          - cases:
              - when: roll.outcome == tie and level == 0
                then: [say: "{who} and {target} tie, and neither succeeds."]
              - when: roll.outcome == tie
                then: [say: "{who} and {target} tie, and both succeed at level {level}."]
              - when: level == 0
                then: [say: "{ahead} does better than {behind}, but neither succeeds."]
              - otherwise: [say: "{ahead} beats {behind}, at level {level}."]
        result: compare(total, their_total, competing)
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
    doc: One skill can prepare the way for another. Agree with the GM which matters more, and roll that one second.
    source: Story Creation, Using skills together
    types:
      setback:
        type: [no effect, penalty die, no second check]
        default: no effect
        doc: What failing the first check does to the second. Agree on it before you roll.
    rules:
      chain:
        doc: Each level of the first check is a bonus die on the second. Any other extra dice go to the second too.
        params: {first: score, second: score, on_failure: setback, extras: extras}
        let:
          lead: check(first)
        cases:
          - when: lead.success or on_failure == no_effect
            then: check(second, bonus + lead.level, penalty)
          - when: on_failure == penalty_die
            then: check(second, bonus, penalty + 1)
          # A check that is never rolled is no better than the first, or than two ones.
          - otherwise: {total: 0, level: 0, name: "min(lead.name, success(2).name)", success: false, dice: []}
    actions:
      carry:
        doc: When you have rolled the first check, note the dice that it passes on to your next action.
        params: {who: character, on_failure: setback}
        do:
          - require: who.open_check != none and who.last_check != none
            else: "{who} has no check to carry over."
          - who.open_check = none
          - cases:
              - when: who.last_check.success
                then:
                  - who.carried = who.last_check.level
                  - dice = if who.carried == 1 then "die" else "dice"
                  - say: "{who} takes {who.carried} bonus {dice} to the second check."
              - when: on_failure == penalty_die
                then:
                  - who.carried = -1
                  - say: "{who} takes a penalty die to the second check."
              - when: on_failure == no_second_check
                then: [say: "{who} cannot go on to the second check."]
              - otherwise: [say: "{who} takes nothing to the second check."]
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
    doc: When timing matters, as in a combat, everyone takes a place in a queue. Whoever is on top acts next.
    source: Story Creation, Determining order of actions
    actions:
      initiative:
        doc: All roll React, and the highest total goes first. Ties go to the higher React, then to the first named.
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
        doc: If someone buys a die after rolling for the order, sort everyone again by their totals.
        source: Story Creation, Determining order of actions. † The text does not break ties.
        params: {among: {type: list of character, default_from: game.order}}
        do:
          - for: who
            in: among
            do: who.order_total = open_total(who)
          - game.order = sort(among, by=[[-open_total(who), -who.skills.React] for who in among])
          - if: game.order != []
            then: [say: "{first(game.order)} goes first."]
            else: [say: "Nobody is in the order of action."]
        result: game.order
      take_turn:
        doc: When you have acted, with a roll or without one, go to the bottom of the order.
        params: {who: character}
        do:
          - come_up(who)
          - game.order = skip(game.order, 1) + [who]
      hold:
        doc: On your turn you may wait instead, and move down one place.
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
      roll_into_order:
        doc: If you arrive late, roll React to take a place in the order. Nobody else moves.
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
          higher React, then to whoever was there first. If you buy a die after the roll, find your place again.
        source: † The text does not say where a latecomer goes.
        params: {who: character}
        do:
          - require: who.open_check != none and who.open_check.skill == React
            else: "{who} has no React check to take a place by."
          - who.order_total = open_total(who)
          - others = game.order - [who]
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
            then: [say: "{who} goes first."]
            else: [say: "{who} goes after {others[place - 1]}."]
        result: game.order
      withdraw:
        doc: When you leave the action, you leave the order.
        source: Story Creation, Complex resolution
        params: {who: character}
        do: game.order = without(game.order, who)
    triggers:
      one_roll_a_turn:
        doc: A check takes your turn. Resisting someone does not, and nor does anything quick that needs no roll.
        source: Story Creation, What can be done in one action
        before: attempt
        when: who in game.order and not defending
        do: take_turn(who)
      second_skill:
        doc: Two skills together take two turns. The dice from the first wait for your next action, and not a defense.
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
    doc: >-
      While you are surprised you take penalty dice on React, and can use no Secrets and only the Open Skills, which
      are {= [skill for skill in skills if skill.open]}. It ends when your turn comes.
    source: Story Creation, Surprise
    rules:
      may_use:
        helper: true
        doc: The surprised may use only Open Skills.
        params: {who: character, skill: skills}
        result: who.surprised == 0 or skill.open
    actions:
      surprise:
        doc: When the GM simply rules that you are surprised, it is worth one penalty die.
        params: {who: character, level: {type: 0.., default: 1}}
        do:
          - who.surprised = max(who.surprised, level)
          - say: "{who} is {if who.surprised > 0 then 'surprised' else 'not surprised'}."
      ambush:
        doc: >-
          Sneak up with Stealth, or lay an ambush with Battle. Your targets are surprised, with a penalty die for each
          level of your check. If the GM says that they are wary, each resists with Awareness.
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
          - if: targets == []
            then: [say: "Nobody is there to surprise."]
        result: [target for target in targets if target.surprised > 0]

  Damage:
    doc: >-
      Damage adds up, and each new wound calls for a roll to stay up. Once you are bopped, you take a penalty die on
      your checks. Once you are collapsed, each check also costs a point from its pool, which buys no die.
    source: Story Creation, Damage
    options:
      hit_needs_success:
        type: bool
        default: true
        doc: An attack must reach level 1 as well as win. The text hurts whoever fails to dodge, and ignores a poor win.
      stay_up_takes_penalty:
        type: bool
        default: false
        doc: The injured take their penalty die to stay up. The text exempts damage from the rules for checks.
      collapsed_pay_to_defend:
        type: bool
        default: true
        doc: The collapsed pay for defense too. The text charges them for action, and does not say if resisting is one.
      recovery_takes_penalty:
        type: bool
        default: true
        doc: The injured take their penalty die to recover. The text calls it a check, and puts that die on all actions.
    types:
      statuses: {type: [normal, bopped, collapsed, dead], doc: Each failure to stay up takes you one step along.}
    rules:
      injury_dice:
        helper: true
        doc: The bopped and the collapsed take one penalty die.
        params: {who: character}
        result: if who.status == normal then 0 else 1
      fee:
        helper: true
        doc: The collapsed pay a point from a skill's pool before each roll. It buys no die.
        params: {who: character, defending: {type: bool, default: false}}
        result: if who.status == collapsed and (collapsed_pay_to_defend or not defending) then 1 else 0
      can_pay:
        helper: true
        doc: Whether someone is alive and can afford to roll a skill.
        params: {who: character, skill: skills, defending: {type: bool, default: false}}
        let:
          pool: skill.pool
        result: who.status != dead and fee(who, defending) <= left(who, pool) + who.tokens[pool]
      stay_up_total:
        helper: true
        doc: Two dice plus Stay Up, which is no ordinary check.
        params: {who: character}
        result: sum(kept_dice(if stay_up_takes_penalty then -injury_dice(who) else 0)) + who.skills.Stay_Up
        caption: "{who}, Stay Up {who.skills.Stay_Up}"
        outcome: "{result}  against {who.damage}"
    actions:
      attack:
        doc: Roll your weapon's skill against your target's React. Size helps the smaller of you.
        params:
          who: character
          target: character
          weapon: {type: weapons, default_from: who.weapon}
          effort: effort
          their_spend: extra_dice
          size_helps: {type: favored_size, default: smaller}
          their_using: secret_list
        do:
          - roll = contest(who, weapon.skill, target, React, effort, their_spend=their_spend, their_using=their_using,
              size_helps=size_helps, quietly=true)
          - blow = strike(who, target, weapon, roll.outcome == win, roll.level)
        result: blow
      settle:
        doc: To buy a die after an attack is rolled, roll it as an opposed check, and settle it once all dice are in.
        params: {who: character, target: character, weapon: {type: weapons, default_from: who.weapon}}
        do:
          - require: who.open_check != none and who.open_check.skill == weapon.skill
            else: "{who} has no {weapon.skill} check to settle."
          - roll = verdict(who, target)
          - blow = strike(who, target, weapon, roll.outcome == win, roll.level)
        result: blow
      strike:
        doc: >-
          You hit if you {= if hit_needs_success then 'succeed, with' else 'have'} the higher total. The damage is your
          level plus the weapon's rating. Size changes that first, then worn armor, then any from Secrets.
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
                then: [say: "{who} hits {target} for {amount} ({weapon})."]
              - when: hit
                then: [say: "{who} hits {target}, but does no damage ({weapon})."]
              - otherwise: [say: "{who} misses {target}."]
          - if: hit
            then: hurt(target, amount)
        result: {hit: hit, damage: amount}
      hazard:
        doc: A trap, a fall or a fire does set damage, and armor is no help.
        params: {who: character, amount: 0..}
        do:
          - say: "{who} takes {amount} damage."
          - hurt(who, amount)
        result: who.status
      hurt:
        doc: >-
          Add the damage to what you have, and roll two dice plus Stay Up. If that is less than all your damage, you go
          one step along: {= statuses}. The roll is free, and takes no extra dice
          {= if stay_up_takes_penalty then 'but that for injury' else 'even if you are injured'}.
        params: {who: character, amount: 0..}
        do:
          - who.damage += amount
          - stop: amount == 0 or who.status == dead
          - if: stay_up_total(who) >= who.damage
            then: [say: "{who} stays up."]
            else:
              - who.status = next(who.status)
              - say: "{who} is {who.status}."
        result: who.status
      recover:
        doc: >-
          After a combat or a night's sleep, make a Stay Up check, which is free even to the collapsed. Success heals as
          much damage as its level. It also leaves the collapsed only bopped, and brings the bopped back to normal.
        params: {who: character, spend: extra_dice, extras: extras}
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
            else: [say: "{who} does not recover."]
        result: {damage: who.damage, status: who.status}
        caption: "{who}, Stay Up {who.skills.Stay_Up} to recover"
      end_combat:
        doc: When a combat ends, so does the order of action. All who were in it try to recover, from the top down.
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
    doc: Points that you spend are gone until you refresh the pool. Each pool takes its own way of living well.
    source: Story Creation, Pool refreshment
    tables:
      activities:
        doc: What you may do in a scene to refresh a pool.
        hot meal:        {doc: Eating well.}
        revelry:         {doc: A wild night.}
        exercise:        {doc: "Hard exertion by choice, with no danger behind it."}
        unaided victory: {doc: Winning any contest with nobody's help.}
        stimulation:     {doc: "A good argument, a play, or hours with a book."}
        rest:            {doc: A night of sound sleep.}
        intimacy:        {doc: Time alone with someone dear.}
    rules:
      left:
        doc: What is left in a pool is its size, less the points that you have spent.
        params: {who: character, pool: pools}
        result: who.pools[pool] - who.spent[pool]
    actions:
      pay:
        doc: Tokens on a pool pay a cost first, and its points pay the rest. You cannot do what you cannot pay for.
        params: {who: character, pool: pools, points: 0..}
        do:
          - stop: points == 0
          - covered = min(points, who.tokens[pool])
          - require: points - covered <= left(who, pool)
            else: "{who} needs {points - covered} {pool} and has {left(who, pool)} left."
          - who.tokens[pool] -= covered
          - who.spent[pool] += points - covered
      scene:
        doc: Say what you did in a scene. It may refresh several pools at once.
        params: {who: character, did: list of activities, partner: {type: character, default: none}}
      refresh:
        doc: A pool that is refreshed gets all its points back.
        params: {who: character, pool: pools}
        do:
          - if: who.spent[pool] > 0
            then: [say: "{who}'s {pool} is full again."]
          - who.spent[pool] = 0
      new_adventure:
        doc: Every pool is refreshed between adventures, but not between the sessions of one.
        do:
          - for: who
            in: characters
            do:
              - for: pool
                in: pools
                do: refresh(who, pool)
      new_session:
        doc: Everyone at the table, the GM too, starts a session with as many tokens as there are people.
        do: game.people = [merge(person, record(gifts=len(game.people))) for person in game.people]
      gift:
        doc: >-
          Give a token to someone else whose description of an action delights you. It restores a point to that skill's
          pool. If the pool is full, it takes 1 off the cost of their next action.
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
        after: [attempt, boost, living_morph]
        do:
          - stop: sum(values(who.tokens)) == 0
          - for: pool
            in: pools
            do: who.tokens[pool] = 0
      refresh_vigor:
        doc: To refresh Vigor, eat a hot meal and spend the night in revelry. It takes both.
        after: scene
        when: hot_meal in did and revelry in did
        do: refresh(who, Vigor)
      refresh_grace:
        doc: To refresh Grace, take hard exercise for its own sake, such as a long run or a night of dancing.
        after: scene
        when: exercise in did
        do: refresh(who, Grace)
      refresh_force:
        doc: To refresh Force, beat someone at anything, with nobody's help.
        after: scene
        when: unaided_victory in did
        do: refresh(who, Force)
      refresh_wits:
        doc: To refresh Wits, give your mind real stimulation.
        after: scene
        when: stimulation in did
        do: refresh(who, Wits)
      refresh_grit:
        doc: To refresh Grit, get a good night's rest.
        after: scene
        when: rest in did
        do: refresh(who, Grit)
      refresh_charm:
        doc: To refresh Charm, spend some hours alone with someone close to you.
        after: scene
        when: intimacy in did
        do: refresh(who, Charm)
      sleep_heals:
        doc: Every good night's rest also brings a check to recover from damage.
        source: Story Creation, Damage
        after: scene
        when: rest in did
        do: recover(who)
    examples:
      a meal alone does not refresh Vigor:
        characters: {Ana: {pools: {Vigor: 2}, spent: {Vigor: 2}}}
        roll: scene(Ana, [hot_meal]); meal = Ana.spent.Vigor; scene(Ana, [hot_meal, revelry]); [meal, Ana.spent.Vigor]
        expect: [2, 0]

  Advancement:
    doc: Key Secrets and Key Scenes earn experience. At any time, spend {= xp_per_advance} XP on an advance.
    source: Story Creation, Buying advances
    options:
      xp_per_advance:
        type: 1..
        default: 5
        doc: What an advance costs. The text sets 5, and suggests 10, 15 or 20 for a slower game.
        source: Story Creation, Setting the standard advance
    tables:
      keys:
        doc: A Key Secret says what your story is about, and pays experience whenever it comes into play.
        source: † The text explains Key Secrets and lists none. These stand in for a lost chapter.
        Vow:     {doc: Keeping your word costs you something.}
        Love:    {doc: You put one person before yourself.}
        Revenge: {doc: You strike at those who wronged you.}
      ratings: {doc: How many skills of each rating one advance raises., A: 3, B: 2, C: 1}
    actions:
      earn:
        doc: Speak up when one of your Key Secrets comes into play, and take the experience at once.
        source: Story Creation, Key Secrets. † The amounts are lost, so the table says how much.
        params: {who: character, key: keys, xp: {type: 1.., default: 1}}
        do:
          - require: key in who.keys
            else: "{who} does not hold the Key Secret {key}."
          - who.xp += xp
          - say: "{who} earns {xp} XP from {key}."
        result: who.xp
      key_scene:
        doc: The GM marks some tense moments as Key Scenes beforehand. Everyone present earns 1 XP, however it ends.
        source: Story Creation, Key Scenes
        params: {present: list of character}
        do:
          - for: who
            in: unique(present)
            do: who.xp += 1
      advance:
        helper: true
        doc: Pays for one advance.
        source: Story Creation, Setting the standard advance
        params: {who: character}
        do:
          - require: who.xp >= xp_per_advance
            else: "An advance costs {xp_per_advance} XP, and {who} has {who.xp}."
          - who.xp -= xp_per_advance
      raise_skills:
        doc: An advance can add 1 to different skills of one rating, as many of them as that rating allows.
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
        doc: An advance can add 1 to a pool.
        params: {who: character, pool: pools}
        do:
          - advance(who)
          - who.pools[pool] += 1
      learn_secret:
        doc: An advance can buy a Secret.
        params: {who: character, secret: secrets}
        do:
          - require: secret not in who.secrets
            else: "{who} already knows {secret}."
          - advance(who)
          - who.secrets += [secret]
      take_key:
        doc: An advance can buy a Key Secret, like any other Secret.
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
    doc: A weapon adds its rating to the damage of a hit. Armor takes its own rating off, if it is the right kind.
    source: Odds and Ends, Weapons and armor
    options:
      armor_stops_equal:
        type: bool
        default: false
        doc: Any armor stops damage equal to its rating. The text covers only a rating above the damage and one below.
    tables:
      weapons:
        doc: The bigger the weapon, the higher its rating. Common sense says whether it is blunt or sharp.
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
        doc: The tougher the armor, the higher its rating. Whatever bends is soft, however heavy, and the rest is hard.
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
      protects_against: {doc: The weapons that each kind of armor is right for., soft: blunt, hard: sharp}
    rules:
      damage:
        doc: >-
          Add the weapon's rating to the level of the hit. Add 1 for each double by which the attacker is larger, or
          take 1 off for each by which they are smaller. Then set that against the armor.
        params:
          level: 0..
          weapon: {type: weapons, default: fists}
          armor: {type: armors, default: clothes}
          doubles: {type: int, default: 0, doc: Negative if the attacker is the smaller.}
        result: through_armor(max(0, level + weapons[weapon].rating + doubles), weapon, armor)
      through_armor:
        doc: >-
          Armor of any kind stops a blow if its rating is {= if armor_stops_equal then 'at least' else 'more than'}
          the damage. Otherwise the right kind takes off its rating, and the wrong kind does nothing.
        params: {blow: 0.., weapon: weapons, armor: armors}
        let:
          rating: armor.rating
        cases:
          - when: rating > blow or (rating == blow and armor_stops_equal)
            then: 0
          - when: protects_against[armor.kind] == weapon.edge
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
    doc: Between creatures of very different sizes, each doubling is worth a die to both rolls, and a point of damage.
    source: Odds and Ends, Size
    options:
      doubles_round:
        type: [towards zero, to nearest, away from zero]
        default: towards zero
        doc: How a part of a doubling in size counts. The text shows only an exact one, eight times the size.
    types:
      favored_size:
        type: [smaller, larger, neither]
        doc: Whom size helps. The small are hard to hit, and the large win a tug-of-war.
    rules:
      doubles:
        doc: Count how often the smaller must double to match the larger, rounding {= doubles_round}. A human is size 1.
        params: {size: number above 0, their_size: number above 0}
        let:
          ratio: max(size, their_size) / min(size, their_size)
          side: sign(size - their_size)
        cases:  # log counts the whole doublings in a number
          - when: doubles_round == towards_zero
            then: side * log(ratio)
          - when: doubles_round == away_from_zero
            then: side * -log(1 / ratio)
          - otherwise: side * log(2 * ratio * ratio, base=4)
      size_dice:
        doc: The side that size helps gains a bonus die for each double, and the other side as many penalty dice.
        params: {size: number above 0, their_size: number above 0, helps: favored_size}
        let:
          larger_by: doubles(size, their_size)
          edge: if helps == larger then larger_by else if helps == smaller then -larger_by else 0
        result:
          bonus: max(0, edge)
          penalty: max(0, -edge)
      damage_by_size:
        doc: A larger attacker adds the doubles to the damage, and a smaller takes them off. Armor applies after that.
        params:
          level: {type: 0.., default: 1}
          weapon: {type: weapons, default: fists}
          armor: {type: armors, default: clothes}
          size: {type: number above 0, default: 1}
          their_size: {type: number above 0, default: 1}
        result: damage(level, weapon, armor, doubles(size, their_size))
    actions:
      living_morph:
        doc: The Secret of Living Morph doubles or halves a creature's size. If it is unwilling, first beat its Resist.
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
    doc: These come up often. For anything else, agree with the GM on a skill.
    source: Odds and Ends, Common tasks
    tables:
      tasks:
        doc: The skill for each task, and the one that resists it. Apportation stands for any magic skill.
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
        doc: Roll the task's skill, as an opposed check if someone resists. Outrunning someone is a competition.
        params:
          who: character
          task: tasks
          target: {type: character, default: none}
          spend: extra_dice
          difficulty: gm_dice
          size_helps: {type: favored_size, default: neither}
          skill: {type: skills, default_from: task.skill}
        do:
          - resisted_by = task.resisted_by
          - require: target == none or resisted_by != none
            else: "Nothing resists the task {task}. Leave out the target, or use contest."
          - if: target == none
            then: roll = attempt(who, skill, spend, difficulty=difficulty)
            else: roll = contest(who, skill, target, resisted_by, spend, difficulty=difficulty, size_helps=size_helps,
              competing=task == outrun)
        result: roll

  Secrets:
    doc: A Secret is a special talent. A free one is always at work. Pay for any other before the roll that it helps.
    source: † A stand-in for the lost chapter on Secrets. The limit on the surprised is from Story Creation, Surprise.
    types:
      secret_list: {type: list of secrets, default: [], doc: The Secrets that you pay to use.}
    tables:
      secrets:
        doc: A Secret gives bonus dice or a reroll to the skills that it lists, or gives armor.
        source: † The text names only Living Morph, without its cost. The others stand in for a lost chapter.
        columns:
          skills: {type: list of skills, default: []}
          bonus: extra_dice
          cost: {type: 0.., per: pools, default: 0}
          rerolls_failure: {type: bool, default: false, doc: A failed check of those skills is rolled once more.}
          adds_armor: {type: 0.., default: 0, doc: Taken off a blow after worn armor. A paid one serves for one blow.}
        Living Morph: {doc: You double or halve a creature's size.}
        Light Step:   {skills: [Stealth], bonus: 1, doc: You make no more noise than a cat.}
        Fury:         {skills: [Melee, Bash and Hold], bonus: 2, cost: {Vigor: 1, Grit: 1}, doc: You hold nothing back.}
    rules:
      secret_is_paid:
        helper: true
        doc: Whether a Secret costs anything.
        params: {secret: secrets}
        result: sum(values(secret.cost)) > 0
      secret_powers:
        helper: true
        doc: A Secret's row. If a house rule's table lacks the columns for rerolls and armor, its Secrets give neither.
        params: {secret: secrets}
        result: merge(record(rerolls_failure=false, adds_armor=0), secrets[secret])
      secret_dice:
        helper: true
        doc: The bonus dice from Secrets that are free or paid for. The surprised get none.
        params: {who: character, skill: skills, using: secret_list}
        let:
          active: "[secret for secret in who.secrets if secret in using or not secret_is_paid(secret)]"
        result: if who.surprised > 0 then 0 else sum([secret.bonus for secret in active if skill in secret.skills])
      secret_rerolls:
        helper: true
        doc: Whether a Secret that is free or paid for rerolls a failed check of this skill. Not for the surprised.
        params: {who: character, skill: skills, using: secret_list}
        let:
          suited: "[each for each in who.secrets if skill in each.skills and secret_powers(each).rerolls_failure]"
        result: any([secret in using or not secret_is_paid(secret) for secret in suited]) and who.surprised == 0
      armor_from_secrets:
        helper: true
        doc: What Secrets take off the next blow, whatever its edge. The free ones do nothing for the surprised.
        params: {who: character}
        let:
          free: sum([secret_powers(secret).adds_armor for secret in who.secrets if not secret_is_paid(secret)])
        result: who.paid_armor + (if who.surprised > 0 then 0 else free)
    actions:
      use_secret:
        doc: Pay the cost of a Secret that you know. You can use none while you are surprised.
        params: {who: character, secret: secrets}
        do:
          - require: secret in who.secrets
            else: "{who} does not know the Secret {secret}."
          - require: who.status != dead and who.surprised == 0
            else: "{who} is {if who.status == dead then dead else 'surprised'}, and can use no Secret."
          - for: pool
            in: pools
            do: pay(who, pool, secret.cost[pool])
          - say: "{who} uses {secret}."
          - if: secret_is_paid(secret)
            then: who.paid_armor = max(who.paid_armor, secret_powers(secret).adds_armor)
      check_with_reroll:
        helper: true
        doc: A check that a Secret rolls once more if it fails, with the same bonus and penalty dice.
        params: {who: character, skill: skills, extras: extras}
        do:
          - roll = check(who.skills[skill], bonus, penalty)
          - stop: roll.success
          - say: "A Secret lets {who} roll again."
          - roll = check(who.skills[skill], bonus, penalty)
        result: roll

  Fights and battles:
    doc: To see who is likely to win, a whole combat can be fought by fixed tactics. Nobody recovers afterwards.
    source: † The tactics are this ruleset's own. The steps are from Story Creation, Complex resolution and Damage.
    types:
      battle_target:
        type: [first foe, most hurt, least hurt, any foe]
        doc: Whom to attack in a battle. Hurt is damage, ties go to the first listed, and any foe is picked at random.
      battle_buying:
        type: [every roll, to attack, to defend, no dice]
        doc: When to buy pool dice in a battle. They are bought before the roll, after any Secrets are paid for.
      battle_giving: {type: [to the end, when collapsed, when bopped], doc: When to give up and leave a battle.}
      battle_tactics:
        fields: {target: battle_target, secrets: list of secrets, buy: battle_buying, give: battle_giving}
        doc: How one side fights, and which paid Secrets it may use.
    tables:
      battle_sides: {doc: What each side of a battle is called when it wins., first side: us, second side: them}
    rules:
      battle_foe:
        helper: true
        doc: Whom to attack, among the foes who are still in the order of action.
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
        doc: The points that a pool has to spare for a roll, after any fee and the Secrets in use.
        params: {who: character, pool: pools, skill: skills, using: secret_list, defending: bool}
        let:
          owed: if pool == skill.pool then fee(who, defending) else 0
        result: left(who, pool) + who.tokens[pool] - owed - sum([secret.cost[pool] for secret in using])
      battle_secrets:
        helper: true
        doc: The paid Secrets to use on a roll. Each that is allowed and helps is taken in turn, if it can be paid for.
        params: {who: character, skill: skills, allowed: secret_list, defending: bool}
        do:
          - using = []
          - for: secret
            in: "[secret for secret in who.secrets if secret in allowed and secret_is_paid(secret)]"
            do:
              - helps = skill in secret.skills or (defending and secret_powers(secret).adds_armor > who.paid_armor)
              - if: helps and all([battle_budget(who, pool, skill, using + [secret], defending) >= 0 for pool in pools])
                then: using += [secret]
        result: using
      battle_dice:
        helper: true
        doc: As many pool dice as one check allows and the pool can spare, if the tactic is to buy them now.
        params: {who: character, skill: skills, using: secret_list, buy: battle_buying, defending: bool}
        cases:
          - when: buy == every_roll or buy == (if defending then to_defend else to_attack)
            then: clamp(battle_budget(who, skill.pool, skill, using, defending), 0, pool_dice_per_check)
          - otherwise: 0
      battle_fallen:
        helper: true
        doc: The fallen are the dead, and the collapsed who cannot pay to attack.
        params: {who: character}
        result: not can_pay(who, who.weapon.skill)
      battle_holds:
        helper: true
        doc: Whether anyone of a side is still in the order of action.
        params: {side: list of character}
        result: any([who in game.order for who in side])
      battle_points:
        helper: true
        doc: All the points gone from each side's pools.
        params: {us: list of character, them: list of character}
        result:
          us: sum([sum(values(who.spent)) for who in us])
          them: sum([sum(values(who.spent)) for who in them])
    actions:
      fight:
        doc: >-
          Two roll for the order, and take turns to attack. They buy no dice, and use only the paid Secrets named.
          Whoever dies, or cannot pay to act, loses. If both could fight on when the rounds run out, nobody wins.
        params: {a: character, b: character, rounds: {type: 0..100, default: 16}, using: secret_list}
        do:
          - require: a != b
            else: "{a} needs someone else to fight."
          - tell_unused(a, using, "using")
          - tell_unused(b, using, "using")
          - initiative([who for who in [a, b] if can_pay(who, React)])
          - repeat: 2 * rounds
            until: len(game.order) < 2
            do:
              - if: first(game.order) == a
                then: press(a, b, using=using)
                else: press(b, a, using=using)
          - for: who
            in: game.order
            do:
              - if: len(game.order) == 2 and battle_fallen(who)
                then: withdraw(who)
          - winner = if len(game.order) == 1 then first(game.order) else none
          - game.order = []
          - say: "{if winner == none then 'Nobody' else winner} wins the fight."
        result: {winner: winner}
      press:
        helper: true
        doc: One turn of a fight. Attack, or withdraw for want of a point to pay with.
        params: {who: character, target: character, using: secret_list}
        do:
          - cases:
              - when: not can_pay(who, who.weapon.skill)
                then: withdraw(who)
              - when: using == []
                then: attack(who, target)
              - otherwise:
                  - tactics = record(target=first_foe, secrets=using, buy=no_dice, give=to_the_end)
                  - battle_attack(who, target, tactics, tactics)
      tell_unused:
        helper: true
        doc: Says which of someone's paid Secrets a fight or a battle leaves unused.
        params: {who: character, allowed: secret_list, list_name: text}
        do:
          - for: secret
            in: "[secret for secret in who.secrets if secret_is_paid(secret)]"
            do:
              - helps = who.weapon.skill in secret.skills or React in secret.skills
              - cases:
                  - when: not helps and secret_powers(secret).adds_armor == 0
                    then: [say: "{who} leaves {secret} unused, since its row does nothing for this attack or defense."]
                  - when: secret not in allowed
                    then: [say: "{who} leaves {secret} unused, since it is not listed in {list_name}."]
      battle:
        doc: >-
          Two sides roll for the order, and in each round everyone attacks once. Whoever falls or gives up leaves at
          once, and the side that is left wins. The fallen are the dead, and the collapsed who could not pay to roll for
          the order or cannot pay to attack. Both sides use the same tactics, unless the second is given its own.
        params:
          us: list of character
          them: list of character
          target: {type: battle_target, default: first foe}
          secrets: {type: list of secrets, default_from: "[secret for secret in secrets]"}
          buy: {type: battle_buying, default: every roll}
          give: {type: battle_giving, default: to the end}
          rounds: {type: 0..1000, default: 50, doc: Nobody wins if both sides still stand after so many.}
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
            do: tell_unused(who, if who in us then secrets else their_secrets, "secrets")
          - ours = record(target=target, secrets=secrets, buy=buy, give=give)
          - theirs = record(target=their_target, secrets=their_secrets, buy=their_buy, give=their_give)
          - spent_before = battle_points(us, them)
          - entered = initiative([who for who in us + them if can_pay(who, React)])
          - for: who
            in: entered
            do:
              - battle_forget(who)
              - battle_exit(who, if who in us then give else their_give)
          - fought = 0
          - repeat: rounds
            until: not (battle_holds(us) and battle_holds(them))
            do:
              - fought += 1
              - say: "Round {fought}."
              - for: who
                in: game.order
                do:
                  - if: who in us
                    then: battle_turn(who, them, ours, theirs)
                    else: battle_turn(who, us, theirs, ours)
          - unit = if fought == 1 then "round" else "rounds"
          - if: battle_holds(us) == battle_holds(them)
            then:
              - winner = none
              - say: "Neither side wins, after {fought} {unit}."
            else:
              - winner = if battle_holds(us) then battle_sides[first_side] else battle_sides[second_side]
              - say: "The battle is won in {fought} {unit} by {join(game.order)}."
          - game.order = []
        result:
          winner: winner
          rounds: fought
          fallen: "[who for who in us + them if who not in entered or battle_fallen(who)]"
          spent: battle_points(us, them) - spent_before
      battle_turn:
        helper: true
        doc: One turn of a battle. If the attack ends it, the attacker has won, even with their last point.
        params: {who: character, foes: list of character, ours: battle_tactics, theirs: battle_tactics}
        do:
          - stop: who not in game.order
          - foe = battle_foe(foes, ours.target)
          - stop: foe == none
          - battle_attack(who, foe, ours, theirs)
          - battle_exit(foe, theirs.give)
          - if: battle_holds(foes)
            then: battle_exit(who, ours.give)
      battle_attack:
        helper: true
        doc: An attack in which each side uses the Secrets and buys the dice that its tactics call for.
        params: {who: character, foe: character, ours: battle_tactics, theirs: battle_tactics}
        do:
          - using = battle_secrets(who, who.weapon.skill, ours.secrets, defending=false)
          - their_using = if foe.surprised > 0 then [] else battle_secrets(foe, React, theirs.secrets, defending=true)
          - spend = battle_dice(who, who.weapon.skill, using, ours.buy, defending=false)
          - their_spend = battle_dice(foe, React, their_using, theirs.buy, defending=true)
          - attack(who, foe, spend=spend, using=using, their_spend=their_spend, their_using=their_using)
          - battle_forget(who)
          - battle_forget(foe)
      battle_forget:
        helper: true
        doc: Wipes the record of someone's last roll, which nobody will add to. Exact odds then have less to tell apart.
        params: {who: character}
        do:
          - stop: who not in characters
          - who.last_check = none
          - who.open_check = none
          - who.order_total = 0
      battle_exit:
        helper: true
        doc: Whoever cannot fight on, or is hurt enough to give, leaves the order of action. The dead have left already.
        params: {who: character, give: battle_giving}
        do:
          - gives = (give == when_bopped and who.status != normal)
              or (give == when_collapsed and who.status == collapsed)
          - stop: who.status == dead or not (battle_fallen(who) or gives)
          - say: "{who} {if battle_fallen(who) then 'cannot fight on' else 'gives'}."
          - withdraw(who)
