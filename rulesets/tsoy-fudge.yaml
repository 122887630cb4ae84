# The 2005 text is not at hand, so a source names a section of a detailed review of it. † marks what the review
# does not confirm. Each option is a ruling on a point where the review is silent or can be read two ways.
format: 1
name: tsoy-fudge
title: The Shadow of Yesterday, 2005 edition (Fudge dice)
credit: The Shadow of Yesterday is by Clinton R. Nixon (2005). The rules are his; the wording here is not.
doc: Three Fudge dice plus a rank. One roll settles a conflict, unless a player brings down the pain.
source: A review of the 2005 edition that goes through its rules.

chapters:
  Pools:
    source: Review, Pools
    tables:
      pools:
        doc: The three pools. Every ability draws on one.
        Vigor:    {doc: Strength of body and will.}
        Instinct: {doc: "Quick reactions, in a fight or in company."}
        Reason:   {doc: The power of thought.}
      activities:
        doc: What two characters may do together in a scene. The refreshment triggers listen for these.
        source: Review, Pool Refreshment
        exertion:    {doc: "Wearing yourself out for the fun of it, by drink or by brawl."}
        socializing: {doc: "A party, a courtship, a night at cards."}
        stimulation: {doc: "A debate, a game of chess, a play."}
    rules:
      left:
        helper: true
        doc: The points still in a pool.
        params: {who: character, pool: pools}
        result: who.pools[pool] - who.spent[pool]
    actions:
      pay:
        helper: true
        doc: Takes points from a pool. It is refused if they are not there.
        params: {who: character, pool: pools, points: 0..}
        do:
          - require: points <= left(who, pool)
            else: "{who} needs {points} {pool} and has {left(who, pool)} left."
          - who.spent[pool] += points
      scene:
        doc: Says what a character did, and with whom. The refreshment triggers do the rest.
        source: Review, Pool Refreshment
        params: {who: character, did: list of activities, partner: {type: character, default: none}}
      refresh:
        helper: true
        doc: Fills a pool, but only in someone else's company.
        source: Review, Pool Refreshment
        params: {who: character, pool: pools, partner: {type: character, default: none}}
        do:
          - if: partner == none or partner == who
            then:
              - say: "{who}'s {pool} is not refreshed: that takes another character as partner."
            else:
              - who.spent[pool] = 0
              - say: "{who}'s {pool} is refreshed."
    triggers:
      refresh_vigor:
        doc: Vigor takes exertion for pleasure.
        source: Review, Pool Refreshment
        after: scene
        when: exertion in did
        do: refresh(who, Vigor, partner)
      refresh_instinct:
        doc: Instinct takes good company.
        source: Review, Pool Refreshment
        after: scene
        when: socializing in did
        do: refresh(who, Instinct, partner)
      refresh_reason:
        doc: Reason takes something to think about.
        source: Review, Pool Refreshment
        after: scene
        when: stimulation in did
        do: refresh(who, Reason, partner)

  Abilities:
    source: Review, Abilities
    types:
      rank: {type: 0..4, names: ranks, doc: "An ability's rank, by number or name.", source: "Review, Abilities"}
    tables:
      ranks:
        doc: The names of the ranks.
        Unskilled: 0
        Competent: 1
        Adept: 2
        Master: 3
        Grand Master: 4
      abilities:
        doc: Each ability's pool. Everyone has the three innate ones, which defend.
        source: Review, Abilities. † All but the innate three are a starter list of this ruleset's own.
        columns:
          pool: {type: pools, default: Vigor}
          innate: {type: bool, default: false}
        Endure:        {pool: Vigor, innate: true}
        React:         {pool: Instinct, innate: true}
        Resist:        {pool: Reason, innate: true}
        Melee:         {pool: Vigor}
        Athletics:     {pool: Vigor}
        Bash and Hold: {pool: Vigor}
        Aim:           {pool: Instinct}
        Stealth:       {pool: Instinct}
        Awareness:     {pool: Instinct}
        Sway:          {pool: Instinct}
        Deceit:        {pool: Instinct}
        Savoir-Faire:  {pool: Instinct}
        Animal Ken:    {pool: Instinct}
        Orate:         {pool: Reason}
        Battle:        {pool: Reason}
        Woodscraft:    {pool: Reason}
        Lore:          {pool: Reason}
        Crafts:        {pool: Reason}
        First Aid:     {pool: Reason}
        Counsel:       {pool: Reason}

  Secrets:
    source: Review, Secrets
    types:
      secret_list:
        type: list of secrets
        default: []
        doc: Secrets by name. In `using`, name a scalable one once for each time that its cost is paid.
    tables:
      secrets:
        doc: >-
          A Secret serves the abilities that it lists. It may give bonus dice, add to harm dealt in a volley, lift the limit
          on pool dice, reroll, or act as armor. A free one is always on; name any other in `using`. A trigger can make one
          do anything else.
        source: Review, Secrets. † It lists none, so these are this ruleset's own.
        columns:
          abilities: {type: list of abilities, default: []}
          cost: {type: 0.., per: pools, default: 0}
          scalable: {type: bool, default: false}
          bonus: extra_dice
          harm: {type: 0.., default: 0}
          lifts_limit: {type: bool, default: false}
          rerolls_minuses: {type: 0..3, default: 0, doc: So many kept dice that show a minus are rolled once more.}
          rerolls_failure: {type: bool, default: false, doc: A check that still fails is rolled once more.}
          adds_armor: {type: 0.., default: 0, doc: "Taken off harm from the abilities listed, or from any if none is."}
        Light Step:    {abilities: [Stealth], bonus: 1, doc: You make no more noise than a cat.}
        Healing Hands: {abilities: [First Aid], bonus: 1, doc: Wounds close cleanly under your care.}
        Keen Edge:     {abilities: [Melee], harm: 1, doc: You know where the armor ends.}
        Deep Reserves: {abilities: [Athletics, Endure], lifts_limit: true, doc: You can give everything at once.}
        Long Study:    {abilities: [Lore, Crafts], lifts_limit: true, doc: You can always think harder.}
        Silver Tongue: {abilities: [Sway, Deceit], cost: {Instinct: 1}, bonus: 2, doc: People want to believe you.}
        Cutting Word:  {abilities: [Orate, Sway], cost: {Reason: 1}, harm: 1, doc: You know what they dread to hear.}
        Mighty Blow:   {abilities: [Melee], cost: {Vigor: 1}, scalable: true, harm: 1, doc: Your whole weight is behind it.}
        Steady Hand:   {abilities: [Aim], cost: {Instinct: 1, Reason: 1}, bonus: 2, harm: 1, doc: The world holds still.}
        Second Wind:   {doc: Serious harm restores a point of Vigor. The trigger second_wind does it.}
    rules:
      active_secrets:
        helper: true
        doc: The Secrets that count on a check. They are the free ones that serve its ability, and those paid for.
        params: {who: character, skill: abilities, using: secret_list}
        let:
          free: "[s for s in who.secrets if skill in secrets[s].abilities and is_free(s)]"
        result: free + [s for s in using if not is_free(s)]
      is_free:
        helper: true
        doc: Whether a Secret costs nothing, and so is always on.
        params: {secret: secrets}
        result: sum(values(secrets[secret].cost)) == 0
      secret_powers:
        helper: true
        doc: A Secret's row. If a house rule's table lacks the columns for rerolls and armor, its Secrets give neither.
        source: † This ruleset's own.
        params: {secret: secrets}
        result: merge(record(rerolls_minuses=0, rerolls_failure=false, adds_armor=0), secrets[secret])
      secret_serves:
        helper: true
        doc: A Secret serves the abilities that it lists. Armor that lists none serves them all.
        source: Review, Secrets. † Secrets that give armor are this ruleset's own.
        params: {secret: secrets, skill: abilities}
        let:
          listed: secrets[secret].abilities
        result: skill in listed or (listed == [] and secret_powers(secret).adds_armor > 0)
      secrets_in_use:
        helper: true
        doc: The Secrets that count on the check which a character has just rolled.
        params: {who: character}
        result: if who.open_check == none then [] else who.open_check.secrets
      armor_from_secrets:
        helper: true
        doc: What Secrets take off harm dealt with an ability. A paid one counts only in the volley in which it is `used`.
        source: † This ruleset's own.
        params: {who: character, skill: abilities, used: secret_list}
        let:
          working: "[s for s in who.secrets if is_free(s)] + [s for s in used if not is_free(s)]"
        result: sum([secret_powers(s).adds_armor for s in working if secret_serves(s, skill)])
    actions:
      use_secrets:
        helper: true
        doc: Pays for the Secrets used on a check. Each must be known and serve the ability. Only the scalable repeat.
        params: {who: character, skill: abilities, using: secret_list}
        do:
          - for: secret
            in: using
            do:
              - require: secret in who.secrets
                else: "{who} does not know the Secret {secret}."
              - require: secret_serves(secret, skill)
                else: "{secret} does nothing for {skill}."
              - require: secrets[secret].scalable or count(using, secret) == 1
                else: "{secret} is not scalable, so it can be used only once on a check."
              - for: pool
                in: pools
                do: pay(who, pool, secrets[secret].cost[pool])

  Keys:
    source: Review, Keys
    tables:
      key_kinds:
        doc: The XP that each kind of Key may pay, and what its buyoff pays.
        motivation: {pays: [1, 3], buyoff: 10, doc: "1 for acting on it, and 3 against heavy odds."}
        dramatic:   {pays: [1, 2, 5], buyoff: 10, doc: "1 when it comes up, 2 for minor trouble, and 5 for major."}
      keys:
        doc: What earns a character experience, and the deed that buys the Key off.
        source: Review, Keys. † It lists none, so these are this ruleset's own.
        columns:
          kind: {type: key_kinds, default: motivation}
          buyoff: {type: text, default: Turn against it.}
        Mercy:     {kind: motivation, doc: You help those who cannot help themselves., buyoff: Ignore a plea for help.}
        Glory:     {kind: motivation, doc: You make your name known., buyoff: Let another take the credit.}
        Greed:     {kind: motivation, doc: You come away richer., buyoff: Give away all that you own.}
        Revenge:   {kind: motivation, doc: You strike at those who wronged you., buyoff: Spare your enemy.}
        Curiosity: {kind: motivation, doc: You uncover what was hidden., buyoff: Leave a mystery alone.}
        Vow:       {kind: dramatic, doc: You have sworn an oath., buyoff: Break it.}
        Guardian:  {kind: dramatic, doc: Someone depends on you., buyoff: Abandon them.}
        Outcast:   {kind: dramatic, doc: Your people have cast you out., buyoff: Be taken back.}
        Impostor:  {kind: dramatic, doc: You live under a false name., buyoff: Confess.}
        Faith:     {kind: dramatic, doc: You answer to a god., buyoff: Renounce your god.}
      limits:
        doc: The most Keys that a character may hold, the boxes on the harm track, and the level that ends a story.
        source: Review, Keys, Bringing Down the Pain and Character Transcendence
        keys: 5
        boxes: 6
        transcendent level: 7
    actions:
      earn:
        doc: A Key comes into play. A motivation Key pays 1 or 3, and a dramatic one 1, 2 or 5.
        params: {who: character, key: keys, xp: {type: 1.., default: 1}}
        do:
          - require: key in who.keys
            else: "{who} does not hold the Key {key}."
          - pays = key_kinds[keys[key].kind].pays
          - require: xp in pays
            else: "{key} is a {keys[key].kind} Key, which pays {join(pays, ' or ')} XP, not {xp}."
          - who.xp += xp
          - say: "{who} earns {xp} XP from the Key {key}."
        result: who.xp
      buy_off:
        doc: Turning against a Key pays 10 XP, and the character can never hold it again.
        params: {who: character, key: keys}
        do:
          - require: key in who.keys
            else: "{who} does not hold the Key {key}."
          - who.keys = without(who.keys, key)
          - who.bought_off += [key]
          - who.xp += key_kinds[keys[key].kind].buyoff
          - say: "{who} buys off the Key {key}, for {key_kinds[keys[key].kind].buyoff} XP."
        result: who.xp

  Creating a character:
    source: Review, Creating a Character
    options:
      starting_advances:
        type: 0..
        default: 5
        doc: The advances that a new character has to spend. The review says five, and that a group may choose otherwise.
    tables:
      starting:
        doc: What a new character has before spending any advances.
        pool points: 11
        smallest pool: 1
        largest pool: 7
        innate ranks: [0, 1, 2]
        other ranks: [1, 1, 1, 2]
        secrets: 1
        keys: 1
    rules:
      ranks_of:
        helper: true
        doc: A character's ranks in the innate abilities, or in the others, from the lowest up.
        params: {who: character, innate: bool}
        result: sort([who.abilities[each] for each in abilities if abilities[each].innate == innate])
      at_least:
        helper: true
        doc: Whether some ranks match or beat those wanted, best against best.
        params: {held: list of int, wanted: list of int}
        result: all([count(held, >= rank) >= count(wanted, >= rank) for rank in wanted if rank > 0])
      rank_cost:
        helper: true
        doc: The advances that it takes to raise abilities from nothing to these ranks. Each step costs its new rank.
        source: † Recalled.
        params: {held: list of 0..4}
        result: sum([sum(1..rank) for rank in held])
      advances_left:
        doc: The starting advances, less the cost of all that a sheet holds beyond what every new character has.
        source: Review, Creating a Character. † The costs are recalled.
        params: {who: character}
        let:
          on_abilities: rank_cost(values(who.abilities)) - rank_cost(starting.innate_ranks + starting.other_ranks)
          on_pools: sum(values(who.pools)) - starting.pool_points
          on_secrets: len(who.secrets) - starting.secrets
          on_keys: len(who.keys) - starting.keys
        result: starting_advances - on_abilities - on_pools - on_secrets - on_keys
    sheet:
      doc: A character.
      source: Review, Creating a Character
      fields:
        player:
          type: text
          default: none
          doc: Who plays this character. The Story Guide's characters have none.
          source: Review, Bringing Down the Pain
        pools: {type: 0.., per: pools, default: 0, doc: Each pool's size., source: "Review, Pools"}
        spent: {type: 0.., per: pools, default: 0, doc: Points gone from each pool., source: "Review, Pools"}
        abilities: {type: rank, per: abilities, default: 0, doc: Each ability's rank., source: "Review, Abilities"}
        secrets: {type: secret_list, doc: Secrets known., source: "Review, Secrets"}
        keys: {type: list of keys, default: [], doc: Keys held., source: "Review, Keys"}
        bought_off: {type: list of keys, default: [], doc: Keys given up for good., source: "Review, Keys"}
        xp: {type: 0.., default: 0, doc: Experience not yet spent., source: "Review, Keys"}
        advances:
          type: 0..
          default: 0
          doc: Advances in hand, such as those left from creation. They are spent before any XP.
          source: Review, Creating a Character
        last_advance:
          type: advance_kinds
          default: none
          hidden: true
          doc: The kind of advance last bought.
          source: † Recalled.
        weapon: {type: weapons, default: fists, doc: The weapon in hand., source: "Review, Bringing Down the Pain"}
        armor: {type: armors, default: clothes, doc: The armor worn., source: "Review, Bringing Down the Pain"}
        harm:
          type: list
          of: {fields: {level: 1.., pool: {type: pools, default: Vigor}}}
          default: []
          doc: The marked boxes of the harm track, from the lowest up.
          source: Review, Bringing Down the Pain
        healing:
          type: 0..
          per: pools
          default: 0
          doc: Points already paid towards healing a mark of each pool.
          source: Review, Recovering
        next_bonus: {type: extra_dice, doc: Bonus dice for the next check., source: "Review, Types of Ability Checks"}
        next_penalty: {type: extra_dice, doc: Penalty dice for the next check., source: "Review, Bringing Down the Pain"}
        intent: {type: text, default: none, doc: The stakes in a conflict., source: "Review, Bringing Down the Pain"}
        may_change_intent:
          type: bool
          default: false
          hidden: true
          doc: The last volley was a tie, or this character defended in it.
          source: Review, Bringing Down the Pain
        defeated:
          type: bool
          default: false
          doc: Harm has run off the track, or they gave and their allies fight on. It is cleared when the conflict ends.
          source: Review, Bringing Down the Pain
        removed: {type: bool, default: false, doc: Out of the story for good., source: "Review, Bringing Down the Pain"}
        transcendent:
          type: bool
          default: false
          doc: This character's story ends within a day.
          source: Review, Character Transcendence
        last_check:
          fields: {total: int, level: 0.., name: text, success: bool, dice: list of int}
          default: none
          hidden: true
          doc: The latest check from this sheet.
          source: Review, Resolution
        open_check:
          fields: {skill: abilities, secrets: secret_list, pool_dice: extra_dice}
          default: none
          hidden: true
          doc: How the latest check was rolled, for as long as dice may be added to it.
          source: Review, Bonus, Penalty, and Gift Dice
      summary:
        - for: pool
          in: pools
          do:
            - if: who.pools[pool] > 0
              then:
                - say: "{pool} {left(who, pool)}/{who.pools[pool]}"
        - for: mark
          in: who.harm
          do:
            - say: "harm {mark.level} ({mark.pool})"
        - if: who.next_bonus > 0
          then:
            - say: "next bonus {who.next_bonus}"
        - if: who.next_penalty > 0
          then:
            - say: "next penalty {who.next_penalty}"
        - if: who.xp > 0
          then:
            - say: "{who.xp} XP"
        - if: who.defeated
          then:
            - say: defeated
        - if: who.transcendent
          then:
            - say: transcendent
        - if: who.removed
          then:
            - say: out of the story
      always:
        no pool is overspent:
          require: all([who.spent[pool] <= who.pools[pool] for pool in pools])
          doc: No more points are gone from a pool than it holds.
          source: Review, Pools
        harm is in order, one mark to a box:
          require: >-
            [mark.level for mark in who.harm] == [box for box in 1..limits.boxes if box in [m.level for m in who.harm]]
          doc: The marks go from the lowest up, each in its own box of the six.
          source: Review, Bringing Down the Pain
        five Keys at most:
          require: len(who.keys) <= limits.keys
          doc: Nobody holds more than five Keys.
          source: Review, Keys
        a Key bought off is gone:
          require: not any([key in who.bought_off for key in who.keys])
          doc: A Key that was bought off is never held again.
          source: Review, Keys
        no Secret or Key is held twice:
          require: who.secrets == unique(who.secrets) and who.keys == unique(who.keys)
          doc: Each Secret and Key stands on a sheet once.
          source: Review, Secrets and Keys
      creation:
        eleven pool points, 1 to 7 in each:
          require: min(values(who.pools)) >= starting.smallest_pool
            and sum([min(size, starting.largest_pool) for size in values(who.pools)]) >= starting.pool_points
          doc: Eleven points are split among the pools, 1 to 7 in each. Any more were bought with advances.
          source: Review, Creating a Character
        innate abilities at 2, 1 and 0:
          require: at_least(ranks_of(who, innate=true), starting.innate_ranks)
          doc: One innate ability starts at Adept and one at Competent. Any more was bought with advances.
          source: Review, Creating a Character
        one other ability at 2 and three at 1:
          require: at_least(ranks_of(who, innate=false), starting.other_ranks)
          doc: One other ability starts at Adept and three at Competent. Any more was bought with advances.
          source: Review, Creating a Character
        a Secret and a Key:
          require: len(who.secrets) >= starting.secrets and len(who.keys) >= starting.keys
          doc: Everyone starts with a Secret and a Key. Any more were bought with advances.
          source: Review, Creating a Character
        no more than the starting advances:
          require: who.advances <= advances_left(who)
          doc: What the sheet holds beyond the basics, with any advances in hand, fits the starting advances.
          source: Review, Creating a Character. † The costs are recalled.

  Advances:
    source: Review, Creating a Character. † The cost is recalled.
    options:
      xp_per_advance:
        type: 1..
        default: 5
        doc: What an advance costs. The review gives no price.
        source: † Borrowed from the 2d6 edition.
      advances_must_vary:
        type: bool
        default: true
        doc: Nobody buys the same kind of advance twice running. The review lists the kinds, and sets no such limit.
        source: † Recalled.
    types:
      advance_kinds:
        type: [ability, pool, secret, key]
        doc: What an advance can buy.
        source: Review, Creating a Character
    actions:
      advance:
        helper: true
        doc: Pays for an improvement, with advances in hand and then with XP. The four actions that follow call it.
        source: † The costs are recalled.
        params: {who: character, kind: advance_kinds, cost: {type: 0.., default: 1}}
        do:
          - require: kind != who.last_advance or not advances_must_vary
            else: "{who}'s last advance was of the same kind ({kind}), so this one must differ."
          - in_hand = min(cost, who.advances)
          - price = (cost - in_hand) * xp_per_advance
          - require: price <= who.xp
            else: "This costs {price} XP, and {who} has {who.xp}."
          - who.advances -= in_hand
          - who.xp -= price
          - who.last_advance = kind
      raise_ability:
        doc: Raising an ability costs as many advances as its new rank.
        params: {who: character, skill: abilities}
        do:
          - require: who.abilities[skill] < ranks.Grand_Master
            else: "{who} is already a Grand Master of {skill}."
          - advance(who, ability, cost=who.abilities[skill] + 1)
          - who.abilities[skill] += 1
          - say: "{who} raises {skill} to {who.abilities[skill]}."
      raise_pool:
        doc: An advance adds 1 to a pool.
        params: {who: character, pool: pools}
        do:
          - advance(who, "pool")
          - who.pools[pool] += 1
          - say: "{who} raises {pool} to {who.pools[pool]}."
      learn_secret:
        doc: An advance buys a Secret.
        params: {who: character, secret: secrets}
        do:
          - require: secret not in who.secrets
            else: "{who} already knows {secret}."
          - advance(who, "secret")
          - who.secrets += [secret]
          - say: "{who} learns the Secret {secret}."
      take_key:
        doc: An advance buys a Key, unless it was bought off or the character has five.
        source: Review, Keys. † The cost is recalled.
        params: {who: character, key: keys}
        do:
          - require: key not in who.keys
            else: "{who} already holds {key}."
          - require: key not in who.bought_off
            else: "{who} bought off {key}, and can never hold it again."
          - require: len(who.keys) < limits.keys
            else: "{who} already holds {limits.keys} Keys."
          - advance(who, "key")
          - who.keys += [key]
          - say: "{who} takes the Key {key}."

  Ability checks:
    source: Review, Resolution
    ladders:
      success:
        doc: The level that a total reaches. Marginal is enough to succeed.
        source: Review, Resolution. † The names other than Marginal and Transcendent are recalled.
        Failure:      {range: 0 or below, level: 0}
        Marginal:     {range: 1, level: 1}
        Good:         {range: 2, level: 2}
        Great:        {range: 3, level: 3}
        Amazing:      {range: 4, level: 4}
        Legendary:    {range: 5, level: 5}
        Ultimate:     {range: 6, level: 6}
        Transcendent: {range: 7+, level: 7}
    rules:
      check:
        doc: Three Fudge dice plus a rank. The level is the total, but never below 0.
        params: {skill: rank, bonus: extra_dice, penalty: extra_dice}
        result: reading(skill, kept_dice(bonus - penalty))
        outcome: "{result.total}  {result.name}"
      reading:
        helper: true
        doc: What a rank and the kept dice come to.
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
      minuses_rerolled:
        helper: true
        doc: A check with some of its minuses rolled once more. The new dice stand.
        source: † This ruleset's own, for Secrets that reroll.
        params: {skill: rank, dice: list of int, most: 0..}
        let:
          minuses: take([die for die in dice if die == -1], most)
        result: reading(skill, sort(dice - minuses + [1dF for die in minuses]))
        outcome: "{result.total}  {result.name}"
      last_total:
        helper: true
        doc: The total of a character's last check, or 0 if there is none.
        params: {who: character}
        result: if who.last_check == none then 0 else who.last_check.total
    actions:
      attempt:
        doc: A check from the sheet, with harm, Secrets and waiting dice applied. Each point in `spend` buys a bonus die.
        params:
          who: character
          skill: abilities
          spend: extra_dice
          bonus: extra_dice
          penalty: extra_dice
          difficulty: guide_dice
          using: secret_list
        caption: "{who}, {skill} {who.abilities[skill]}"
        do:
          - require: not who.removed
            else: "{who} is out of the story."
          - require: not in_open_volley(who)
            else: "{who} has rolled for this volley. Settle it first."
          - game.resisted = []
          - pay_and_roll(who, skill, spend, bonus, penalty + difficulty, using)
        result: who.last_check
      pay_and_roll:
        helper: true
        doc: The heart of an attempt. It pays any fee, then for Secrets and dice, and rolls with all that applies.
        source: Review, Bonus, Penalty, and Gift Dice. † Secrets that reroll are this ruleset's own.
        params:
          who: character
          skill: abilities
          spend: extra_dice
          bonus: extra_dice
          penalty: extra_dice
          using: secret_list
        do:
          - pay(who, abilities[skill].pool, fee(who, skill))
          - use_secrets(who, skill, using)
          - active = active_secrets(who, skill, using)
          - who.open_check = record(skill=skill, secrets=active)
          - buy_dice(who, spend)
          - bonus += spend + who.next_bonus + sum([secrets[s].bonus for s in active])
          - penalty += who.next_penalty + harm_dice(who, skill)
          - who.next_bonus = 0
          - who.next_penalty = 0
          - minuses = sum([secret_powers(s).rerolls_minuses for s in active])
          - second_try = any([secret_powers(s).rerolls_failure for s in active])
          - if: minuses == 0 and not second_try
            then: who.last_check = check(who.abilities[skill], bonus, penalty)
            else:
              - rolled = check(who.abilities[skill], bonus, penalty)
              - who.last_check = minuses_rerolled(who.abilities[skill], rolled.dice, minuses)
              - if: second_try and not who.last_check.success
                then: who.last_check = check(who.abilities[skill], bonus, penalty)

  Bonus, penalty and gift dice:
    source: Review, Bonus, Penalty, and Gift Dice
    options:
      pool_dice_per_check:
        type: 0..
        default: 1
        doc: How many dice pool points may buy for one check. The review says that points buy dice, and not how many.
    types:
      extra_dice:
        type: 0..
        default: 0
        doc: A number of bonus or penalty dice.
      guide_dice:
        type: 0..2
        default: 0
        doc: The penalty dice that the Story Guide adds, two at most.
    rules:
      kept_dice:
        helper: true
        doc: Bonus and penalty dice cancel. Roll those that are left as well, and keep the best three or the worst three.
        params: {extra: int}
        cases:
          - when: extra > 0
            then: faces((3 + extra)dFkh3)
          - when: extra < 0
            then: faces((3 - extra)dFkl3)
          - otherwise: faces(3dF)
    actions:
      boost:
        doc: After the roll, a pool point buys one more die.
        params: {who: character}
        do:
          - buy_dice(who, 1)
          - roll = add_die(who)
        result: roll
      gift:
        doc: A gift die for someone else's character. It is added to the check just rolled, or given `ahead` for the next.
        params: {giver: text, who: character, ahead: {type: bool, default: false}}
        do:
          - seat = index([person.name for person in game.people], giver)
          - require: seat != none
            else: "{giver} is not among the people at the table."
          - require: giver != who.player
            else: "{giver} cannot give a die to their own character."
          - require: game.people[seat].gifts > 0
            else: "{giver} has no gift dice left."
          - game.people[seat].gifts -= 1
          - if: ahead
            then: who.next_bonus += 1
            else: add_die(who)
        result: if ahead then none else who.last_check
      new_session:
        doc: Everyone at the table, the Story Guide too, starts with as many gift dice as there are people.
        do:
          - game.people = [merge(person, record(gifts=len(game.people))) for person in game.people]
          - say: "Everyone's gift dice are back to {len(game.people)}."
      buy_dice:
        helper: true
        doc: Pays for dice on the check under way, a point each from its pool. A Secret may lift the limit.
        params: {who: character, dice: extra_dice}
        do:
          - stop: dice == 0
          - require: who.open_check != none
            else: "{who} has no check to add a die to."
          - who.open_check.pool_dice += dice
          - lifted = any([secrets[s].lifts_limit for s in who.open_check.secrets])
          - require: lifted or who.open_check.pool_dice <= pool_dice_per_check
            else: "Pool dice are limited to {pool_dice_per_check} a check, and this would make {who.open_check.pool_dice}."
          - pay(who, abilities[who.open_check.skill].pool, dice)
      add_die:
        helper: true
        doc: Rolls one more die for the check just made. It replaces the lowest kept die if it is higher.
        params: {who: character}
        caption: "{who}, one more die for {who.open_check.skill}"
        outcome: "{result.total}  {result.name}"
        do:
          - require: who.open_check != none and who.last_check != none
            else: "{who} has no check to add a die to."
          - kept = who.last_check.dice
          - who.last_check = reading(who.last_check.total - sum(kept), highest(kept + [1dF], 3))
          - if: who in game.resisted and len(game.resisted) == 2
            then: tell_contest(game.resisted[0], game.resisted[1])
          - for: rolled
            in: "[each for each in volleys_waiting() if who in each.pair]"
            do:
              - a = rolled.pair[0]
              - b = rolled.pair[1]
              - tell_volley(a, b, verdict(a, b), rolled.kind == parallel)
        result: who.last_check
      close_check:
        helper: true
        doc: Puts the check just rolled to use. No die can be added to it afterwards.
        params: {who: character}
        do:
          - require: who.open_check != none
            else: "{who} has no check waiting to be used."
          - require: not in_open_volley(who)
            else: "{who} has rolled for this volley. Settle it first."
          - who.open_check = none

  Contests and teamwork:
    source: Review, Types of Ability Checks
    options:
      contests_compare:
        type: [levels, totals]
        default: levels
        doc: What two sides compare. The review subtracts one level from the other, so all totals below 1 are alike.
      chain_passes_level:
        type: bool
        default: false
        doc: A first check or a helper passes on a bonus die for each level. The review speaks of one die.
        source: Review, Types of Ability Checks. † Passing on the level is borrowed from the 2d6 edition.
    types:
      outcomes: {type: [lose, tie, win], doc: How the first side fared., source: "Review, Types of Ability Checks"}
    rules:
      opposed:
        doc: A resisted check. The first side acts and the second resists, so a tie is a loss.
        params:
          skill: rank
          against: rank
          bonus: extra_dice
          penalty: extra_dice
          their_bonus: extra_dice
          their_penalty: extra_dice
        result: compare(check(skill, bonus, penalty).total, check(against, their_bonus, their_penalty).total)
      competitive:
        doc: Both sides try the same thing. The higher level wins, and they may tie.
        params:
          skill: rank
          against: rank
          bonus: extra_dice
          penalty: extra_dice
          their_bonus: extra_dice
          their_penalty: extra_dice
        result: compare(check(skill, bonus, penalty).total, check(against, their_bonus, their_penalty).total,
          competing=true)
      compare:
        helper: true
        doc: Sets one total against another. Each side keeps the level that it rolled.
        params: {total: int, their_total: int, competing: {type: bool, default: false}}
        let:
          level: success(total).level
          their_level: success(their_total).level
          margin: if contests_compare == levels then level - their_level else total - their_total
        result:
          outcome: if margin > 0 then win else if margin == 0 and competing then tie else lose
          level: level
          their_level: their_level
          margin: margin
      chain:
        doc: Two abilities together. The first check helps or hinders the second, which `bonus` and `penalty` are for.
        params: {first: rank, second: rank, bonus: extra_dice, penalty: extra_dice}
        let:
          passed: passed_on(check(first).level)
        result: check(second, bonus + passed.bonus, penalty + passed.penalty)
      passed_on:
        helper: true
        doc: What a first check or a helper hands on. Success is a bonus die, and failure a penalty die.
        params: {level: 0..}
        result:
          bonus: if chain_passes_level then level else min(level, 1)
          penalty: if level == 0 then 1 else 0
      verdict:
        doc: How the last checks of two characters compare now, with any dice added since they were rolled.
        params: {who: character, target: character, competing: {type: bool, default: false}}
        result: compare(last_total(who), last_total(target), competing)
    actions:
      contest:
        doc: A resisted check between two sheets, or a competition. Dice may follow, and `verdict` then tells how it stands.
        params:
          who: character
          skill: abilities
          target: character
          their_skill: {type: abilities, default_from: skill}
          spend: extra_dice
          bonus: extra_dice
          penalty: extra_dice
          difficulty: guide_dice
          using: secret_list
          their_spend: extra_dice
          their_bonus: extra_dice
          their_penalty: extra_dice
          their_using: secret_list
          competing: {type: bool, default: false}
        do:
          - require: who != target
            else: "{who} needs someone else to contend with."
          - total = attempt(who, skill, spend, bonus, penalty, difficulty, using).total
          - their_total = attempt(target, their_skill, their_spend, their_bonus, their_penalty, using=their_using).total
          - game.resisted = if competing then [] else [who, target]
          - tell_contest(who, target, competing)
        result: compare(total, their_total, competing)
      tell_contest:
        helper: true
        doc: Says how a resisted check or a competition stands.
        params: {who: character, target: character, competing: {type: bool, default: false}}
        do:
          - margin = verdict(who, target).margin
          - cases:
              - when: margin > 0
                then:
                  - say: "{who} beats {target} by {margin}."
              - when: margin < 0
                then:
                  - say: "{who} loses to {target} by {-margin}."
              - when: competing
                then:
                  - say: "{who} and {target} tie."
              - otherwise:
                  - say: "{who} and {target} tie, and a tie goes to {target}, who resists."
      help:
        doc: One character's check helps or hinders another's next. To add dice after the roll, use attempt and carry.
        params: {who: character, to: character, skill: abilities, spend: extra_dice, using: secret_list}
        do:
          - attempt(who, skill, spend, using=using)
          - passed = carry(who, to)
        result: passed
      carry:
        doc: Hands the check just rolled on to a next one, the character's own or that of someone being helped.
        params: {who: character, to: {type: character, default_from: who}}
        do:
          - close_check(who)
          - passed = passed_on(success(last_total(who)).level)
          - to.next_bonus += passed.bonus
          - to.next_penalty += passed.penalty
          - if: passed.bonus > 0
            then:
              - say: "{who} succeeds, which helps {to}'s next check."
            else:
              - say: "{who} fails, which hinders {to}'s next check."
        result: passed

  Bringing down the pain:
    source: Review, Bringing Down the Pain
    options:
      defense_earns_dice:
        type: bool
        default: true
        doc: A winning defense makes its margin bonus dice for the next volley. The review gives it only a change of intent.
        source: † Recalled.
    rules:
      in_open_volley:
        helper: true
        doc: Whether a character has rolled for a volley that is not yet settled.
        params: {who: character}
        cases:
          - when: game.conflict_sides != []
            then: any([who in rolled.pair and len(rolled.pair) == 2 for rolled in game.open_volleys])
          - otherwise: game.volley != none and who in game.conflict and len(game.conflict) == 2
    game:
      doc: What the table shares.
      source: Review
      fields:
        people:
          type: list
          of: {fields: {name: text, gifts: {type: 0.., default: 0}}}
          default: []
          doc: Everyone at the table, the Story Guide too, with the gift dice that each has left.
          source: Review, Bonus, Penalty, and Gift Dice
        resisted:
          type: list of character
          default: []
          hidden: true
          doc: The two sides of a resisted check that was just rolled, the acting one first.
          source: Review, Bringing Down the Pain
        conflict:
          type: list of character
          default: []
          hidden: true
          doc: All who are Bringing Down the Pain.
          source: Review, Bringing Down the Pain
        volley:
          type: [opposed, parallel]
          default: none
          hidden: true
          doc: The kind of the latest volley that is rolled and not yet settled.
          source: Review, Bringing Down the Pain
        winner:
          type: character
          default: none
          hidden: true
          doc: Who won the last conflict, or one of the side that did.
          source: Review, Bringing Down the Pain
        loser:
          type: character
          default: none
          hidden: true
          doc: Who lost the last conflict, or one of the side that did.
          source: Review, Bringing Down the Pain
        treated:
          type: list of character
          default: []
          hidden: true
          doc: Those who have had their healing check this scene.
          source: Review, Recovering
        eclipse:
          type: bool
          default: false
          doc: Someone has transcended, and the sun or the moon goes dark within the hour.
          source: Review, Character Transcendence
        conflict_sides:
          type: list of conflict_parties
          default: []
          hidden: true
          doc: The sides of each conflict. It stays empty while there is only one, of one against one.
          source: † The review describes only one against one.
        open_volleys:
          type: list
          of: {fields: {pair: list of character, kind: [opposed, parallel]}}
          default: []
          hidden: true
          doc: The volleys that are rolled and not yet settled, while `conflict_sides` is in use.
          source: † The review describes only one against one.
        conflict_losers:
          type: list of character
          default: []
          hidden: true
          doc: All who lost the last conflict that they were in.
          source: Review, Bringing Down the Pain
      summary:
        - for: sides
          in: all_conflicts()
          do:
            - say: "{roll_call(sides.us)} against {roll_call(sides.them)}"
        - for: rolled
          in: volleys_waiting()
          do:
            - say: "{roll_call(rolled.pair)} have a volley to settle"
        - for: person
          in: game.people
          do:
            - say: "{person.name}'s gift dice {person.gifts}"
        - if: game.eclipse
          then:
            - say: an eclipse
    actions:
      bring_down_the_pain:
        doc: >-
          A player sets aside the resisted check just rolled, and fights on. Its winner gets the margin in dice. Either
          may bring allies. If one of the two is already in a conflict, the other joins it on the opposite side.
        source: Review, Bringing Down the Pain. † The bonus dice are recalled, and allies are this ruleset's own.
        params:
          who: character
          intent: {type: text, default: none}
          their_intent: {type: text, default: none}
          allies: {type: list of character, default: []}
          their_allies: {type: list of character, default: []}
        do:
          - require: who.player != none
            else: "Only a player may bring down the pain, and {who}'s sheet names no player."
          - require: len(game.resisted) == 2 and who in game.resisted
            else: "{who} has not just been in a resisted check."
          - other = without(game.resisted, who)[0]
          - margin = verdict(who, other).margin
          - say: "{who} brings down the pain."
          - begin_conflict(who, other, allies, their_allies)
          - who.next_bonus += max(0, margin)
          - other.next_bonus += max(0, -margin)
          - who.intent = if intent == none then who.intent else intent
          - other.intent = if their_intent == none then other.intent else their_intent
      volley:
        doc: >-
          Both sides roll. Their actions are opposed, or `parallel` if neither gets in the other's way. Using an innate
          ability is a defensive action. Add any dice, then `settle`.
        source: Review, Bringing Down the Pain. † The kinds of action other than defense are recalled.
        params:
          who: character
          skill: abilities
          target: character
          their_skill: {type: abilities, default_from: skill}
          parallel: {type: bool, default: false}
          spend: extra_dice
          bonus: extra_dice
          penalty: extra_dice
          difficulty: guide_dice
          using: secret_list
          their_spend: extra_dice
          their_bonus: extra_dice
          their_penalty: extra_dice
          their_using: secret_list
        do:
          - require: target in other_side(who)
            else: "{who} and {target} are not in conflict{if who in game.conflict and target in game.conflict
              then ' with each other.' else '. A player must bring down the pain first.'}"
          - require: not who.defeated and not target.defeated
            else: "{if who.defeated then who else target} is defeated, and must give."
          - require: not parallel or not (abilities[skill].innate or abilities[their_skill].innate)
            else: A defensive action opposes the other side's, so the volley cannot be parallel.
          - total = attempt(who, skill, spend, bonus, penalty, difficulty, using).total
          - their_total = 0
          - stop: who not in game.conflict
            doc: Transcendence has ended it.
          - their_total = attempt(target, their_skill, their_spend, their_bonus, their_penalty, using=their_using).total
          - stop: who not in game.conflict
          - game.volley = if parallel then "parallel" else opposed
          - if: game.conflict_sides != []
            then: game.open_volleys += [record(pair=[who, target], kind=game.volley)]
          - tell_volley(who, target, compare(total, their_total), parallel)
        result: compare(total, their_total, competing=true)
      tell_volley:
        helper: true
        doc: Says how a volley stands before it is settled.
        params:
          who: character
          target: character
          roll: {fields: {outcome: outcomes, level: int, their_level: int, margin: int}}
          parallel: bool
        do:
          - cases:
              - when: parallel
                then:
                  - say: "{who} is at level {roll.level}, and {target} at level {roll.their_level}."
              - when: roll.margin == 0
                then:
                  - say: "{who} and {target} are level."
              - otherwise:
                  - leader = if roll.margin > 0 then who else target
                  - lead = abs(roll.margin)
                  - say: "{leader} is ahead by {lead}."
      settle:
        doc: >-
          Settles every volley that is waiting, or `only` that of one character. If opposed, the winner earns the margin. If
          parallel, each side earns its level.
        source: Review, Bringing Down the Pain. † The amounts are recalled.
        params: {only: {type: character, default: none}}
        do:
          - waiting = [rolled for rolled in volleys_waiting() if only == none or only in rolled.pair]
          - if: waiting == []
            then:
              - ended = end_deserted_conflicts()
              - require: ended > 0 or (only == none and game.volley != none)
                else: No volley is waiting to be settled.
              - record_conflicts(all_conflicts())
              - if: ended == 0
                then:
                  - say: The volley comes to nothing.
          - for: rolled
            in: waiting
            do:
              - a = rolled.pair[0]
              - b = rolled.pair[1]
              - roll = verdict(a, b, competing=true)
              - cases:
                  - when: in_open_volley(a) and rolled.kind == parallel
                    then: exchange(a, b, roll.level, roll.their_level)
                  - when: in_open_volley(a)
                    then: exchange(a, b, max(0, roll.margin), max(0, -roll.margin))
      exchange:
        helper: true
        doc: Both act at once on what they earned. A side with nobody left standing loses, and if both do nobody wins.
        params: {a: character, b: character, a_earned: 0.., b_earned: 0..}
        do:
          - game.open_volleys = [rolled for rolled in game.open_volleys if a not in rolled.pair]
          - game.volley = if game.open_volleys == [] then none else last(game.open_volleys).kind
          - tie = a_earned == b_earned
          - if: tie
            then:
              - say: "{a} and {b} tie, and either may change intent."
          - a_used = secrets_in_use(a)
          - strike(a, b, a_earned, tie, their_secrets=secrets_in_use(b))
          - strike(b, a, b_earned, tie, their_secrets=a_used)
          - if: a.defeated or b.defeated
            then: end_if_decided(a)
      strike:
        helper: true
        doc: One side's part in a volley. An attack deals harm of its ability's pool, and a defense earns dice instead.
        source: Review, Bringing Down the Pain. † The dice for a defense are recalled.
        params:
          who: character
          target: character
          earned: 0..
          tie: {type: bool, default: false}
          their_secrets: secret_list
        do:
          - require: who.open_check != none
            else: "{who} has not rolled for this volley."
          - skill = who.open_check.skill
          - extra = sum([secrets[s].harm for s in who.open_check.secrets])
          - who.open_check = none
          - who.may_change_intent = tie or abilities[skill].innate
          - stop: earned == 0
          - if: abilities[skill].innate
            then:
              - who.next_bonus += if defense_earns_dice then earned else 0
              - say: "{who} holds {target} off with {skill}."
            else:
              - dealt = damage(earned, who.weapon, target.armor, skill, extra)
              - dealt = max(0, dealt - armor_from_secrets(target, skill, their_secrets))
              - say: "{who} hits {target} with {skill} for {dealt}."
              - hurt(target, dealt, abilities[skill].pool)
      change_intent:
        doc: New stakes, after a defensive action or a tie.
        params: {who: character, intent: text}
        do:
          - require: who in game.conflict and who.may_change_intent and not in_open_volley(who)
            else: "{who} may change intent only after a defensive action or a tie."
          - who.intent = intent
          - who.may_change_intent = false
          - say: "{who} has a new intent: {intent}."
      give:
        doc: Anyone may stop at any time. When the last of a side does, the other wins its stakes.
        source: Review, Bringing Down the Pain. † That allies fight on is this ruleset's own.
        params: {who: character}
        do:
          - require: who in game.conflict
            else: "{who} is not in a conflict."
          - say: "{who} gives."
          - winner = none
          - if: still_standing(own_side(who) - [who]) == []
            then:
              - winner = first(still_standing(other_side(who)) + other_side(who))
              - end_conflict(winner, among=who)
            else:
              - who.defeated = true
              - game.open_volleys = [rolled for rolled in game.open_volleys if who not in rolled.pair]
              - record_conflicts(all_conflicts())
              - end_if_decided(who)
        result: winner
      end_conflict:
        doc: >-
          Ends the conflict of `winner`, whose whole side has its intents, and both sides stand down. With no winner it
          ends the one that `among` is in, and with neither it ends them all.
        params: {winner: {type: character, default: none}, among: {type: character, default: none}}
        do:
          - ending = declare_winner(winner, among)
          - for: who
            in: flatten([sides.us + sides.them for sides in ending])
            do: stand_down(who)
          - record_conflicts(all_conflicts() - ending)
      declare_winner:
        helper: true
        doc: The first part of `end_conflict`. It says and records who won and lost, and gives the conflicts that end.
        params: {winner: {type: character, default: none}, among: {type: character, default: none}}
        do:
          - named = if winner != none then winner else among
          - require: named == none or named in game.conflict
            else: "{named} is not in a conflict."
          - ending = [sides for sides in all_conflicts() if named == none or named in sides.us + sides.them]
          - game.winner = winner
          - if: winner == none
            then:
              - game.loser = none
              - for: sides
                in: ending
                do:
                  - say: "Nobody wins the conflict of {roll_call(sides.us)} against {roll_call(sides.them)}."
            else:
              - game.loser = first(other_side(winner))
              - game.conflict_losers += other_side(winner)
              - for: who
                in: own_side(winner)
                do:
                  - say: "{who} wins{if who.intent == none then '' else join([': ', who.intent], '')}."
        result: ending
      stand_down:
        helper: true
        doc: After a conflict, defeat is cleared and harm shakes out. Dice won in it are not kept.
        source: Review, Recovering
        params: {who: character}
        do:
          - who.defeated = false
          - who.intent = none
          - who.may_change_intent = false
          - who.next_bonus = 0
          - who.open_check = none
          - shake_out(who)
      eliminate:
        doc: Takes a named character out of the story for good. Only losing when the pain is brought down can do it.
        params: {who: character}
        do:
          - require: who == game.loser or who in game.conflict_losers
            else: "{who} can be removed only after losing when the pain is brought down."
          - who.removed = true
          - say: "{who} is out of the story."

  Harm, weapons and armor:
    source: Review, Bringing Down the Pain
    options:
      serious_harm_stacks:
        type: bool
        default: false
        doc: Boxes 4 and 5 in one pool cost a die each. The review gives "a" penalty die for the two.
      broken_hinders_all:
        type: bool
        default: false
        doc: The Broken pay a point and take a penalty die on every check. The review charges only for the marked pool.
        source: Review, Bringing Down the Pain. † The harsher rule is recalled.
    tables:
      weapons:
        doc: A weapon adds its rating to harm dealt with the abilities that it lists.
        source: † The review says only that weapons change harm. The ratings are recalled, and the list is our own.
        columns:
          rating: {type: 0..3, default: 1}
          abilities: {type: list of abilities, default: [Melee]}
        fists:          {rating: 0}
        sword:          {rating: 1}
        greatsword:     {rating: 2}
        fabled blade:   {rating: 3}
        bow:            {rating: 1, abilities: [Aim]}
        damning letter: {rating: 2, abilities: [Sway, Orate]}
      armors:
        doc: Armor takes its rating off harm dealt with the abilities that it lists.
        source: † The review says only that armor changes harm. The ratings are recalled, and the list is our own.
        columns:
          rating: {type: 0..3, default: 1}
          abilities: {type: list of abilities, default: [Melee, Aim]}
        clothes:    {rating: 0}
        leather:    {rating: 1}
        chain mail: {rating: 2}
        plate:      {rating: 3}
        good name:  {rating: 1, abilities: [Orate, Deceit]}
    ladders:
      severity:
        doc: What a box on the harm track means.
        source: Review, Bringing Down the Pain. † Only Broken has its name from there.
        Light:   {range: 3 or below, doc: A penalty die on the next check.}
        Serious: {range: 4-5, doc: A penalty die on that pool's abilities.}
        Broken:  {range: 6+, doc: That pool's abilities cost a point to use.}
    rules:
      damage:
        doc: The harm that a blow deals. Secrets, a weapon and armor count only if it deals at least 1 without them.
        source: Review, Bringing Down the Pain. † The numbers for weapons and armor are recalled.
        params:
          level: 0..
          weapon: {type: weapons, default: fists}
          armor: {type: armors, default: clothes}
          skill: {type: abilities, default: Melee}
          extra: {type: 0.., default: 0}
        let:
          added: if skill in weapons[weapon].abilities then weapons[weapon].rating else 0
          stopped: if skill in armors[armor].abilities then armors[armor].rating else 0
        result: if level == 0 then 0 else max(0, level + extra + added - stopped)
      marks:
        helper: true
        doc: The pools of the marks of one severity on a character's harm track.
        params: {who: character, kind: [Light, Serious, Broken]}
        result: "[mark.pool for mark in who.harm if severity(mark.level).name == kind]"
      harm_dice:
        doc: The penalty dice that lasting harm puts on an ability.
        params: {who: character, skill: abilities}
        let:
          serious: count(marks(who, Serious), abilities[skill].pool)
          broken: if broken_hinders_all and len(marks(who, Broken)) > 0 then 1 else 0
        result: broken + (if serious_harm_stacks then serious else min(serious, 1))
      fee:
        doc: The Broken pay a point to use an ability of the marked pool. It buys no die.
        params: {who: character, skill: abilities}
        result: if any([broken_hinders_all or pool == abilities[skill].pool for pool in marks(who, Broken)]) then 1 else 0
    actions:
      hurt:
        doc: Marks the box for this much harm, or the next free one above. With no box left, the character is defeated.
        source: Review, Bringing Down the Pain. † Moving up to a free box is recalled.
        params: {who: character, amount: 0.., pool: {type: pools, default: Vigor}}
        do:
          - marked = [mark.level for mark in who.harm]
          - box = if amount == 0 then none else first([box for box in amount..limits.boxes if box not in marked])
          - cases:
              - when: box != none
                then:
                  - who.harm = sort(who.harm + [record(level=box, pool=pool)], by="level")
                  - kind = severity(box).name
                  - who.next_penalty += if kind == Light then 1 else 0
                  - say: "{who} marks box {box} with {pool} harm: {kind}."
              - when: amount > 0
                then:
                  - who.defeated = true
                  - say: "{who} is defeated."
              - otherwise:
                  - say: "{who} takes no harm."
        result: {box: box, defeated: who.defeated}

  Recovering:
    source: Review, Recovering
    actions:
      shake_out:
        doc: Packs the marks down from box 1, in their order and with their pools.
        params: {who: character}
        do:
          - who.harm = [record(level=place, pool=who.harm[place - 1].pool) for place in 1..len(who.harm)]
        result: who.harm
      heal:
        doc: A healing check, and what it heals. To add dice after the roll, use attempt and treat.
        params:
          who: character
          patient: character
          skill: {type: abilities, default: First Aid}
          spend: extra_dice
          using: secret_list
        do:
          - attempt(who, skill, spend, using=using)
          - healed = treat(who, patient)
        result: healed
      treat:
        doc: The check just rolled removes the patient's highest mark at or below its level. A patient gets one try a scene.
        params: {who: character, patient: character}
        do:
          - require: patient not in game.treated
            else: "{patient} has already had a healing check this scene."
          - close_check(who)
          - game.treated += [patient]
          - healed = last([mark for mark in patient.harm if mark.level <= success(last_total(who)).level])
          - patient.harm = [mark for mark in patient.harm if mark != healed]
          - if: healed == none
            then:
              - say: "{who} heals none of {patient}'s harm."
            else:
              - say: "{who} heals {patient}'s {healed.pool} harm in box {healed.level}."
        result: healed
      self_heal:
        doc: A mark costs its level, from its own pool. Pay fewer `points` to leave the rest until after a refresh.
        params: {who: character, level: 1.., points: {type: 0.., default: none}}
        do:
          - mark = first([mark for mark in who.harm if mark.level == level])
          - require: mark != none
            else: "{who} has no harm in box {level}."
          - owed = max(0, level - who.healing[mark.pool])
          - paid = if points == none then owed else min(points, owed)
          - pay(who, mark.pool, paid)
          - who.healing[mark.pool] += paid
          - if: paid == owed
            then:
              - who.healing[mark.pool] -= level
              - who.harm = without(who.harm, mark)
              - say: "{who} recovers from the {mark.pool} harm in box {level}."
            else:
              - say: "{who} needs {owed - paid} more {mark.pool} to recover from the harm in box {level}."
        result: {healed: paid == owed, owed: owed - paid}
    triggers:
      healing_allowed_again:
        doc: With a new scene, every patient may have another healing check.
        after: scene
        do: game.treated = []
      second_wind:
        doc: With Second Wind, a mark in box 4 or 5 restores a point of Vigor.
        source: † This ruleset's own, to show a Secret that needs a trigger.
        after: hurt
        when: Second_Wind in who.secrets and result.box != none and severity(result.box).name == Serious
        do: who.spent.Vigor = max(0, who.spent.Vigor - 1)

  Transcendence:
    source: Review, Character Transcendence
    triggers:
      transcendence:
        doc: >-
          A player's character who reaches level 7 wins their conflict for their side, and brings the eclipse. Their story
          is ending. If they are in no conflict, every conflict ends with no winner.
        source: Review, Character Transcendence. † The review speaks of only one conflict.
        after: [attempt, add_die]
        when: result.level >= limits.transcendent_level and who.player != none
        do:
          - who.transcendent = true
          - game.eclipse = true
          - say: "{who} transcends. An eclipse comes within the hour, and within a day their story is over."
          - if: len(game.conflict) > 0
            then: end_conflict(winner=if who in game.conflict then who else none)

  Allies and sides:
    source: † The review describes only one against one.
    types:
      conflict_parties:
        fields: {us: list of character, them: list of character}
        doc: The two sides of one conflict.
    rules:
      all_conflicts:
        helper: true
        doc: Every conflict that is under way. One against one, with no other going on, needs only `game.conflict`.
        cases:
          - when: game.conflict_sides != []
            then: "[sides for sides in game.conflict_sides if sides.us + sides.them != []]"
          - when: game.conflict != []
            then: "[record(us=take(game.conflict, 1), them=skip(game.conflict, 1))]"
          - otherwise: "[]"
      own_side:
        helper: true
        doc: A character and all their allies, the defeated too. It is empty for someone who is in no conflict.
        params: {who: character}
        result: flatten([side for sides in all_conflicts() for side in [sides.us, sides.them] if who in side])
      other_side:
        helper: true
        doc: All whom a character is in conflict with, the defeated too.
        params: {who: character}
        let:
          everyone: flatten([sides.us + sides.them for sides in all_conflicts() if who in sides.us + sides.them])
        result: everyone - own_side(who)
      still_standing:
        helper: true
        doc: Those of a side who have not been defeated, given, or left the story.
        params: {side: list of character}
        result: "[who for who in side if not who.defeated and not who.removed]"
      same_people:
        helper: true
        doc: Whether two sides have the same people standing, in any order.
        source: † Bookkeeping.
        params: {one: list of character, other: list of character}
        result: still_standing(one) - other == [] and still_standing(other) - one == []
      volleys_waiting:
        helper: true
        doc: The volleys that are rolled and not yet settled. One from which a character has gone comes to nothing.
        cases:
          - when: game.conflict_sides != []
            then: "[rolled for rolled in game.open_volleys if len(rolled.pair) == 2]"
          - when: game.volley != none and len(game.conflict) == 2
            then: "[record(pair=game.conflict, kind=game.volley)]"
          - otherwise: "[]"
      roll_call:
        helper: true
        doc: Names for a sentence, as in "Ana, Bram and Cole".
        source: † Wording only.
        params: {side: list of character}
        cases:
          - when: len(side) > 1
            then: join([join(take(side, len(side) - 1)), last(side)], " and ")
          - when: len(side) == 1
            then: join(side)
          - otherwise: '"nobody"'
    actions:
      begin_conflict:
        doc: >-
          Puts two characters in conflict, each with any allies. If one of the two is already in a conflict, the others
          join it. Nobody is in two conflicts at once.
        source: Review, Bringing Down the Pain. † Allies, and several conflicts at once, are this ruleset's own.
        params:
          who: character
          target: character
          allies: {type: list of character, default: []}
          their_allies: {type: list of character, default: []}
        do:
          - require: who != target
            else: "{who} needs someone else to contend with."
          - end_deserted_conflicts()
          - require: who not in game.conflict or target not in game.conflict
            else: "{who} and {target} are already in conflict{if target in other_side(who) then '' else ' with others'}."
          - ours = unique(own_side(who) + other_side(target) + [who] + allies)
          - theirs = unique(own_side(target) + other_side(who) + [target] + their_allies)
          - draw_up_sides(ours, theirs, in_place_of=[who, target])
          - game.resisted = []
      join_conflict:
        doc: A latecomer takes an ally's side, with an intent of their own.
        params: {who: character, ally: character, intent: {type: text, default: none}}
        do:
          - end_deserted_conflicts()
          - require: who != ally and ally in game.conflict
            else: "{ally} is not in a conflict that {who} could join."
          - require: who not in own_side(ally)
            else: "{who} is already on {ally}'s side."
          - draw_up_sides(own_side(ally) + [who], other_side(ally), in_place_of=[ally])
          - who.intent = intent
      draw_up_sides:
        helper: true
        doc: Sets two sides against each other, in place of any conflict that those in `in_place_of` are in.
        params: {ours: list of character, theirs: list of character, in_place_of: list of character}
        do:
          - others = [sides for sides in all_conflicts() if not any([who in sides.us + sides.them for who in in_place_of])]
          - for: who
            in: ours + theirs
            do:
              - require: not (who in ours and who in theirs)
                else: "{who} cannot be on both sides."
              - require: not any([who in sides.us + sides.them for sides in others])
                else: "{who} is already in conflict with {roll_call(other_side(who))}."
              - if: who not in game.conflict
                then:
                  - who.open_check = none
                  - game.conflict_losers -= [who]
          - record_conflicts(others + [record(us=ours, them=theirs)])
          - game.winner = none
          - game.loser = none
          - say: "Now it is {roll_call(ours)} against {roll_call(theirs)}."
      record_conflicts:
        helper: true
        doc: Writes down the conflicts that are under way, and keeps the volleys that wait in them.
        source: † Bookkeeping.
        params: {under_way: list of conflict_parties}
        do:
          - everyone = flatten([sides.us + sides.them for sides in under_way])
          - waiting = [rolled for rolled in volleys_waiting() if all([who in everyone for who in rolled.pair])]
          - one_against_one = len(under_way) == 1 and len(under_way[0].us) == 1 and len(under_way[0].them) == 1
          - game.conflict = everyone
          - game.conflict_sides = if one_against_one then [] else under_way
          - game.open_volleys = if one_against_one then [] else waiting
          - game.volley = if waiting == [] then none else last(waiting).kind
      end_if_decided:
        helper: true
        doc: Ends a character's conflict if either side has nobody standing.
        source: Review, Bringing Down the Pain
        params: {who: character}
        do:
          - ours = still_standing(own_side(who))
          - theirs = still_standing(other_side(who))
          - if: who in game.conflict and (ours == [] or theirs == [])
            then: end_conflict(winner=first(ours + theirs), among=who)
      end_deserted_conflicts:
        helper: true
        doc: Ends each conflict in which a side has nobody standing, as when its sheets were removed. It gives how many.
        source: † Bookkeeping.
        do:
          - before = len(all_conflicts())
          - for: sides
            in: all_conflicts()
            do: end_if_decided(first(sides.us + sides.them))
        result: before - len(all_conflicts())

  Fights and battles:
    source: † The tactics are this ruleset's own.
    types:
      battle_target:
        type: [first foe, most hurt, least hurt, any foe]
        doc: Whom to attack in a battle. Hurt is the sum of the marked boxes, and any foe is picked at random.
      battle_buying:
        type: [when behind, every roll, no dice]
        doc: When to buy a pool die in a battle. When behind is after the roll, and every roll is before it.
      battle_giving:
        type: [to the end, when broken, when hindered]
        doc: When to give in a battle. It is never, or rather than pay to act, or rather than take a lasting penalty die.
      battle_tactics:
        fields:
          target: battle_target
          secrets: list of secrets
          buy: battle_buying
          give: battle_giving
          skill: {type: abilities, default: none}
        doc: How one side fights. `secrets` lists the paid Secrets that it may use.
      battle_winner: {type: [us, them], doc: The two sides of a battle., source: † The policy is this ruleset's own.}
    rules:
      fights_on:
        helper: true
        doc: Whether someone in a fight takes another volley. Only the stubborn pay the fee, and only while they can.
        source: † The policy is this ruleset's own.
        params: {who: character, skill: abilities, stubborn: bool}
        result: not who.defeated and fee(who, skill) <= (if stubborn then left(who, abilities[skill].pool) else 0)
      battle_skill:
        helper: true
        doc: The ability to fight with. It is the one given, or else the best of those that the weapon in hand serves.
        params: {who: character, given: {type: abilities, default: none}}
        let:
          served: weapons[who.weapon].abilities
          choices: if served != [] then served else [each for each in abilities if not abilities[each].innate]
        result: if given != none then given else best_ability_among(who, choices)
      battle_defense:
        helper: true
        doc: The best innate ability that a character can pay to use, or failing that the one that they fight with.
        params: {who: character, skill: abilities}
        let:
          choices: "[each for each in abilities if abilities[each].innate and fights_on(who, each, stubborn=true)]"
        result: if choices == [] then skill else best_ability_among(who, choices)
      best_ability_among:
        helper: true
        doc: The ability with the highest rank. A tie goes to the first listed.
        params: {who: character, choices: list of abilities}
        result: first(sort(choices, by=[-who.abilities[each] for each in choices]))
      battle_affords:
        helper: true
        doc: Whether a character can pay for a check, with any fee, the Secrets in `using` and so many pool `dice`.
        source: Review, Pools
        params: {who: character, skill: abilities, using: secret_list, dice: extra_dice}
        let:
          own_pool: abilities[skill].pool
          owed: fee(who, skill) + dice
        result: all([sum([secrets[s].cost[pool] for s in using]) + (if pool == own_pool then owed else 0) <= left(who, pool)
          for pool in pools])
      secret_helps:
        helper: true
        doc: Whether a Secret is worth paying for in a volley. Harm is no use on a defense, nor armor against one.
        params: {secret: secrets, skill: abilities, their_skill: abilities}
        let:
          powers: secret_powers(secret)
          harms: powers.harm > 0 and not abilities[skill].innate
          guards: powers.adds_armor > 0 and secret_serves(secret, their_skill) and not abilities[their_skill].innate
          improves: powers.bonus > 0 or powers.rerolls_minuses > 0 or powers.rerolls_failure or powers.lifts_limit
          by_trigger: powers.harm == 0 and powers.adds_armor == 0
        result: secret_serves(secret, skill) and (harms or guards or improves or by_trigger)
      battle_secrets:
        helper: true
        doc: >-
          The paid Secrets to use on a roll. Each of those `allowed` is taken in turn if it is known, helps, and can be
          paid for. A scalable one is taken as often as it is listed.
        params: {who: character, skill: abilities, their_skill: abilities, allowed: secret_list}
        do:
          - using = []
          - for: secret
            in: "[s for s in allowed if s in who.secrets and not is_free(s) and secret_helps(s, skill, their_skill)]"
            do:
              - if: (secret not in using or secrets[secret].scalable) and battle_affords(who, skill, using + [secret])
                then: using += [secret]
        result: using
      battle_dice:
        helper: true
        doc: For `every roll`, the pool dice to buy beforehand. It is one, if the rules and the pool allow.
        params: {who: character, skill: abilities, using: secret_list}
        let:
          allowed: pool_dice_per_check > 0 or any([secrets[s].lifts_limit for s in active_secrets(who, skill, using)])
        result: if allowed and battle_affords(who, skill, using, dice=1) then 1 else 0
      battle_boosts:
        helper: true
        doc: For `when behind`, whoever is losing a volley buys a die after the roll, if they may and it could help.
        params: {who: character, foe: character, buy: battle_buying}
        result: buy == when_behind and may_boost(who) and boost_could_help(who, last_total(foe))
      may_boost:
        helper: true
        doc: Whether a character has a point left for one more die on the check just rolled, and is allowed one.
        source: Review, Bonus, Penalty, and Gift Dice
        params: {who: character}
        result: who.open_check != none and left(who, abilities[who.open_check.skill].pool) > 0
          and (who.open_check.pool_dice < pool_dice_per_check or any([secrets[s].lifts_limit for s in secrets_in_use(who)]))
      boost_could_help:
        helper: true
        doc: Whether a plus in place of the lowest kept die would do better against a total.
        source: Review, Bonus, Penalty, and Gift Dice
        params: {who: character, their_total: int}
        let:
          gain: if who.last_check == none then 0 else 1 - sum(lowest(who.last_check.dice))
        result: compare(last_total(who) + gain, their_total).margin > compare(last_total(who), their_total).margin
      battle_line:
        helper: true
        doc: Those of a side who still stand, in the order in which their foes go for them.
        params: {side: list of character, target: battle_target}
        caption: Whom to attack
        let:
          line: still_standing(side)
        cases:
          - when: target == first_foe or len(line) < 2
            then: line
          - when: target == most_hurt
            then: sort(line, by=[-sum([mark.level for mark in who.harm]) for who in line])
          - when: target == least_hurt
            then: sort(line, by=[sum([mark.level for mark in who.harm]) for who in line])
          - otherwise: draw(line, len(line))
      battle_leaves:
        helper: true
        doc: Whether someone is out of a battle, for want of a point to act with or because they give.
        params: {who: character, skill: abilities, give: battle_giving}
        result: not fights_on(who, skill, stubborn=true) or battle_gives(who, skill, give)
      battle_gives:
        helper: true
        doc: Whether someone is hurt enough to give.
        params: {who: character, skill: abilities, give: battle_giving}
        cases:
          - when: give == when_broken
            then: fee(who, skill) > 0
          - when: give == when_hindered
            then: fee(who, skill) > 0 or harm_dice(who, skill) > 0
          - otherwise: false
      battle_points:
        helper: true
        doc: All the points gone from a side's pools.
        source: Review, Pools
        params: {side: list of character}
        result: sum([sum(values(who.spent)) for who in side])
    actions:
      fight:
        doc: >-
          A whole conflict, or the rest of one, for odds. With no check beforehand and no dice bought, the two trade
          opposed volleys of `skill` and `their_skill`. Whoever is defeated or cannot pay to act loses. Unless they are
          `stubborn`, the Broken give rather than pay. They use only the paid Secrets that `using` lists, while they can
          pay. If both would fight on after `rounds` volleys (20 unless given), nobody wins.
        source: † The policy is this ruleset's own. Every step in it is from Review, Bringing Down the Pain.
        params:
          a: character
          b: character
          skill: {type: abilities, default: Melee}
          their_skill: {type: abilities, default_from: skill}
          rounds: {type: 0..100, default: 20}
          stubborn: {type: bool, default: false}
          using: secret_list
        do:
          - if: own_side(a) != [a] or other_side(a) != [b]
            then:
              - begin_conflict(a, b)
              - require: own_side(a) == [a] and other_side(a) == [b]
                else: "{a} or {b} is already in conflict with others. A fight is for two, so use battle."
          - tell_unused_secrets(a, skill, their_skill, using)
          - tell_unused_secrets(b, their_skill, skill, using)
          - repeat: rounds
            until: a not in game.conflict or not (fights_on(a, skill, stubborn) and fights_on(b, their_skill, stubborn))
            do:
              - if: using == []
                then: margin = volley(a, skill, b, their_skill).margin
                else:
                  - a_uses = battle_secrets(a, skill, their_skill, using)
                  - b_uses = battle_secrets(b, their_skill, skill, using)
                  - margin = volley(a, skill, b, their_skill, using=a_uses, their_using=b_uses).margin
              - if: a in game.conflict
                then: exchange(a, b, max(0, margin), max(0, -margin))
          - a_stands = fights_on(a, skill, stubborn)
          - b_stands = fights_on(b, their_skill, stubborn)
          - if: a in game.conflict
            then: end_conflict(winner=if a_stands == b_stands then none else if a_stands then a else b, among=a)
        result: {winner: game.winner}
      tell_unused_secrets:
        helper: true
        doc: Names the paid Secrets that would help in a fight, and that it is not `allowed` to use.
        source: † The policy is this ruleset's own.
        params: {who: character, skill: abilities, their_skill: abilities, allowed: secret_list}
        do:
          - unused = [s for s in who.secrets if s not in allowed and not is_free(s) and secret_helps(s, skill, their_skill)]
          - if: unused != []
            then:
              - say: "{who} leaves {join(unused, ' and ')} unused. A fight pays only for the Secrets listed in using=[…]."
      battle:
        doc: >-
          Two sides fight a conflict, or the rest of one, to the end. In each round they pair off for opposed volleys,
          and then each who is left over attacks a foe who can only defend. After `rounds` rounds (50 unless given) nobody
          wins. The tactics hold for both sides, unless those that start with `their_` say otherwise. The `fallen` were
          defeated or could not pay to act, and `spent` is the pool points that each side used.
        source: † The policy is this ruleset's own. Every volley in it is from Review, Bringing Down the Pain.
        params:
          us: list of character
          them: list of character
          target: {type: battle_target, default: first foe}
          secrets: {type: list of secrets, default_from: "[secret for secret in secrets]"}
          buy: {type: battle_buying, default: when behind}
          give: {type: battle_giving, default: to the end}
          rounds: {type: 0..1000, default: 50}
          their_target: {type: battle_target, default_from: target}
          their_secrets: {type: list of secrets, default_from: secrets}
          their_buy: {type: battle_buying, default_from: buy}
          their_give: {type: battle_giving, default_from: give}
          skill: {type: abilities, default: none}
          their_skill: {type: abilities, default: none}
        do:
          - twice = (us + them) - unique(us + them)
          - require: twice == []
            else: "{first(twice)} is listed twice. Each character fights once, and on one side."
          - ours = record(target=target, secrets=secrets, buy=buy, give=give, skill=skill)
          - theirs = record(target=their_target, secrets=their_secrets, buy=their_buy, give=their_give, skill=their_skill)
          - spent_before = record(us=battle_points(us), them=battle_points(them))
          - fallen = (us + them) - still_standing(us + them)
          - fought = 0
          - if: still_standing(us) == [] or still_standing(them) == []
            then:
              - victor = first(still_standing(us + them))
              - say: A side has nobody who can fight, so there is no battle.
            else:
              - anchor = first(still_standing(us))
              - fallen += battle_opening(us, them, ours, theirs)
              - repeat: rounds
                until: anchor not in game.conflict
                do:
                  - fought += 1
                  - fallen += battle_round(us, them, ours, theirs)
              - if: anchor in game.conflict
                then: end_conflict(among=anchor)
              - victor = game.winner
          - fallen = [who for who in us + them if who in fallen]
          - spent = record(us=battle_points(us), them=battle_points(them)) - spent_before
          - say: "Rounds fought: {fought}. Fallen: {roll_call(fallen)}."
          - say: "Points spent: {spent.us} by us, and {spent.them} by them."
        result:
          winner: if victor == none then none else if victor in us then "us" else "them"
          rounds: fought
          fallen: fallen
          spent: spent
      battle_opening:
        helper: true
        doc: Puts the sides in conflict, unless they are already. It gives who fell.
        source: † The policy is this ruleset's own.
        params: {us: list of character, them: list of character, ours: battle_tactics, theirs: battle_tactics}
        do:
          - end_deserted_conflicts()
          - we = still_standing(us)
          - they = still_standing(them)
          - under_way = same_people(we, own_side(we[0])) and same_people(they, other_side(we[0]))
          - for: who
            in: we + they
            do:
              - require: under_way or who not in game.conflict
                else: "{who} is already in a conflict with other sides: {roll_call(own_side(who))} against
                  {roll_call(other_side(who))}."
              - require: not in_open_volley(who)
                else: "{who} has rolled for a volley. Settle it first."
          - if: not under_way
            then: begin_conflict(we[0], they[0], skip(we, 1), skip(they, 1))
          - fallen = battle_losses(we, they, ours, theirs)
        result: fallen
      battle_round:
        helper: true
        doc: >-
          Each side lines the other up by its `target`, and the two lines pair off. Then each who is left over attacks
          whoever is now first in the other line. It gives who fell.
        source: † The policy is this ruleset's own.
        params: {us: list of character, them: list of character, ours: battle_tactics, theirs: battle_tactics}
        do:
          - our_line = battle_line([who for who in us if who in game.conflict], theirs.target)
          - their_line = battle_line([who for who in them if who in game.conflict], ours.target)
          - pairs = min(len(our_line), len(their_line))
          - fallen = []
          - for: place
            in: 0..pairs - 1
            do: fallen += battle_volley(our_line[place], their_line[place], ours, theirs)
          - for: who
            in: skip(our_line, pairs)
            do: fallen += battle_volley(who, first(battle_line(their_line, ours.target)), ours, theirs, outnumbered=true)
          - for: who
            in: skip(their_line, pairs)
            do: fallen += battle_volley(who, first(battle_line(our_line, theirs.target)), theirs, ours, outnumbered=true)
        result: fallen
      battle_volley:
        helper: true
        doc: One volley, with the Secrets and dice that the tactics call for. The `outnumbered` defend. It gives who fell.
        source: † The policy is this ruleset's own.
        params:
          who: character
          foe: {type: character, default: none}
          ours: battle_tactics
          theirs: battle_tactics
          outnumbered: {type: bool, default: false}
        do:
          - fallen = []
          - stop: foe == none or who not in game.conflict
          - skill = battle_skill(who, ours.skill)
          - attack = battle_skill(foe, theirs.skill)
          - their_skill = if outnumbered then battle_defense(foe, attack) else attack
          - using = if who.secrets == [] then [] else battle_secrets(who, skill, their_skill, ours.secrets)
          - their_using = if foe.secrets == [] then [] else battle_secrets(foe, their_skill, skill, theirs.secrets)
          - spend = if ours.buy == every_roll then battle_dice(who, skill, using) else 0
          - their_spend = if theirs.buy == every_roll then battle_dice(foe, their_skill, their_using) else 0
          - margin = volley(who, skill, foe, their_skill, spend=spend, using=using, their_spend=their_spend,
              their_using=their_using).margin
          - until: margin == 0 or who not in game.conflict
              or not (if margin < 0 then battle_boosts(who, foe, ours.buy) else battle_boosts(foe, who, theirs.buy))
            do:
              - boost(if margin < 0 then who else foe)
              - margin = verdict(who, foe).margin
          - stop: who not in game.conflict
            doc: Transcendence has ended it.
          - exchange(who, foe, max(0, margin), max(0, -margin))
          - fallen = [each for each in [who, foe] if each.defeated or each in game.conflict_losers]
          - if: who in game.conflict and (battle_leaves(who, skill, ours.give) or battle_leaves(foe, attack, theirs.give))
            then: fallen += battle_losses([who], [foe], ours, theirs)
        result: fallen
      battle_losses:
        helper: true
        doc: All at once, those who cannot pay to act fall, and those who have had enough give. It gives who fell.
        source: † The policy is this ruleset's own.
        params: {us: list of character, them: list of character, ours: battle_tactics, theirs: battle_tactics}
        do:
          - fallen = []
          - leaving = []
          - for: who
            in: still_standing(us + them)
            do:
              - tactics = if who in us then ours else theirs
              - skill = battle_skill(who, tactics.skill)
              - cases:
                  - when: not fights_on(who, skill, stubborn=true)
                    then:
                      - fallen += [who]
                      - leaving += [who]
                      - say: "{who} cannot pay to act, and falls."
                  - when: battle_gives(who, skill, tactics.give)
                    then:
                      - leaving += [who]
                      - say: "{who} gives."
          - for: who
            in: leaving
            do: who.defeated = true
          - if: leaving != []
            then: end_if_decided(leaving[0])
        result: fallen

examples:
  Competent with two plusses and a minus is level 2:
    source: Review, Resolution
    roll: check(Competent)
    dice: [1, 1, -1]
    expect: {total: 2, level: 2}
  no level is below 0:
    source: Review, Resolution
    roll: check(Unskilled)
    dice: [-1, -1, 0]
    expect: {total: -2, level: 0, success: false}
  the Unskilled fail about three times in five:
    source: Review, Bonus, Penalty, and Gift Dice
    odds: check(Unskilled).success
    expect: {false: 17/27}
  the Unskilled can just beat a Grand Master:
    source: Review, Bonus, Penalty, and Gift Dice
    odds: opposed(Unskilled, Grand_Master).outcome
    expect: {win: 7/729}
  a die after the roll replaces the lowest:
    source: Review, Bonus, Penalty, and Gift Dice
    characters: {Ana: {pools: {Instinct: 1}}}
    roll: attempt(Ana, React); boost(Ana)
    dice: [-1, 0, 1, 1]
    expect: {total: 2, dice: [0, 1, 1]}
  a tie goes to the defender, or is a draw in a competition:
    source: Review, Types of Ability Checks
    roll: "[opposed(2, 2).outcome, competitive(2, 2).outcome]"
    dice: [0, 0, 0,  0, 0, 0,  0, 0, 0,  0, 0, 0]
    expect: [lose, tie]
  healing is paid for in parts across a refresh:
    source: Review, Recovering
    characters: {Ana: {pools: {Vigor: 3}, harm: [{level: 5, pool: Vigor}]}, Bo: {}}
    roll: self_heal(Ana, 5, points=3); scene(Ana, [exertion], Bo); self_heal(Ana, 5); [Ana.harm, Ana.spent.Vigor]
    expect: [[], 2]
  nobody refreshes alone:
    characters: {Ana: {pools: {Reason: 2}, spent: {Reason: 2}}}
    roll: scene(Ana, [stimulation]); Ana.spent.Reason
    expect: 2
  a Key bought off is gone for good:
    characters: {Ana: {keys: [Vow]}}
    roll: buy_off(Ana, Vow); take_key(Ana, Vow)
    fails: never hold it again
  harm moves up to a free box, and then off the track:
    characters: {Ana: {}}
    roll: "[hurt(Ana, 5), hurt(Ana, 5), hurt(Ana, 5)]"
    expect: [{box: 5}, {box: 6}, {box: none, defeated: true}]
  a gift die can bring Transcendence:
    characters: {Ana: {player: Ivy, abilities: {Aim: Grand Master}}}
    game: {people: [{name: Raj, gifts: 1}]}
    roll: attempt(Ana, Aim); gift("Raj", Ana); [Ana.transcendent, game.eclipse]
    dice: [1, 1, 0, 1]
    expect: [true, true]
  a side fights on until its last gives:
    characters: {Ana: {}, Bo: {}, Cy: {}}
    roll: begin_conflict(Ana, Bo, their_allies=[Cy]); [give(Bo), give(Cy)]
    expect: [none, Ana]
  an advance costs 5 XP:
    characters: {Ana: {xp: 20, abilities: {Aim: Competent}}}
    roll: raise_ability(Ana, Aim); Ana.xp
    expect: 10
  an advance costs 10 XP in a slower game:
    options: {xp_per_advance: 10}
    characters: {Ana: {xp: 20, abilities: {Aim: Competent}}}
    roll: raise_ability(Ana, Aim); Ana.xp
    expect: 0
  a new character has five advances:
    characters:
      Ana: &newcomer
        pools: {Vigor: 4, Instinct: 4, Reason: 3}
        abilities: {Endure: 2, React: 1, Aim: 3, Melee: 1, Sway: 1, Lore: 1}
        secrets: [Keen Edge]
        keys: [Glory]
    roll: advances_left(Ana)
    expect: 2
  a new character has ten advances:
    options: {starting_advances: 10}
    characters: {Ana: *newcomer}
    roll: advances_left(Ana)
    expect: 7
  no two advances of a kind in a row:
    characters: {Ana: {advances: 2}}
    roll: raise_pool(Ana, Vigor); raise_pool(Ana, Reason)
    fails: same kind
  two advances of a kind in a row:
    options: {advances_must_vary: false}
    characters: {Ana: {advances: 2}}
    roll: raise_pool(Ana, Vigor); raise_pool(Ana, Reason); Ana.advances
    expect: 0
  one pool die a check:
    characters: {Ana: {pools: {Instinct: 2}}}
    roll: attempt(Ana, React, spend=2)
    fails: limited to 1
  two pool dice a check:
    options: {pool_dice_per_check: 2}
    characters: {Ana: {pools: {Instinct: 2}}}
    roll: attempt(Ana, React, spend=2).total
    dice: [-1, -1, 0, 1, 1]
    expect: 2
  two failures tie:
    roll: competitive(0, 0)
    dice: [0, 0, 0, -1, -1, 0]
    expect: {outcome: tie, margin: 0}
  the lesser failure wins:
    options: {contests_compare: totals}
    roll: competitive(0, 0)
    dice: [0, 0, 0, -1, -1, 0]
    expect: {outcome: win, margin: 2}
  a chain passes on one die:
    roll: chain(2, 0).total
    dice: [0, 0, 0, -1, -1, 1, 1]
    expect: 1
  a chain passes on its level:
    options: {chain_passes_level: true}
    roll: chain(2, 0).total
    dice: [0, 0, 0, -1, -1, 1, 1, 1]
    expect: 3
  boxes 4 and 5 are one penalty die:
    characters: {Ana: {harm: [{level: 4, pool: Vigor}, {level: 5, pool: Vigor}]}}
    roll: "[harm_dice(Ana, Melee), harm_dice(Ana, Aim)]"
    expect: [1, 0]
  boxes 4 and 5 are two penalty dice:
    options: {serious_harm_stacks: true}
    characters: {Ana: {harm: [{level: 4, pool: Vigor}, {level: 5, pool: Vigor}]}}
    roll: "[harm_dice(Ana, Melee), harm_dice(Ana, Aim)]"
    expect: [2, 0]
  the Broken pay only for the marked pool:
    characters: {Ana: {harm: [{level: 6, pool: Vigor}]}}
    roll: "[fee(Ana, Melee), fee(Ana, Aim), harm_dice(Ana, Aim)]"
    expect: [1, 0, 0]
  the Broken pay for every check, and take a die:
    options: {broken_hinders_all: true}
    characters: {Ana: {harm: [{level: 6, pool: Vigor}]}}
    roll: "[fee(Ana, Melee), fee(Ana, Aim), harm_dice(Ana, Aim)]"
    expect: [1, 1, 1]
  a winning defense earns dice and deals no harm:
    characters: {Ana: {abilities: {React: Adept}}, Bo: {}}
    game: {conflict: [Ana, Bo]}
    roll: volley(Ana, React, Bo, Melee); settle(); [Ana.next_bonus, Bo.harm]
    dice: [0, 0, 0, 0, 0, 0]
    expect: [2, []]
  a winning defense earns nothing:
    options: {defense_earns_dice: false}
    characters: {Ana: {abilities: {React: Adept}}, Bo: {}}
    game: {conflict: [Ana, Bo]}
    roll: volley(Ana, React, Bo, Melee); settle(); [Ana.next_bonus, Bo.harm]
    dice: [0, 0, 0, 0, 0, 0]
    expect: [0, []]
