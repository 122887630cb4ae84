# Each option is a ruling on a point where the review is silent or can be read two ways.
format: 1
name: tsoy-fudge
title: The Shadow of Yesterday, 2005 edition (Fudge dice)
credit: The Shadow of Yesterday is by Clinton R. Nixon (2005). The rules are his; the wording here is not.
doc: Three Fudge dice plus a rank. One roll settles a conflict, unless a player brings down the pain.
source: A review of the 2005 edition that goes through its rules. † marks what the review does not confirm.

chapters:
  Playing:
    doc: Each player has a character, and the Story Guide plays everyone else. When an outcome is in doubt, say what
      your character intends and with which ability. The Story Guide sets the stakes, and then you roll.
    source: Review, Resolution
    sheet:
      fields:
        player: {type: text, default: none, doc: Who plays this character. The Story Guide's characters have none.}

  Pools:
    doc: Every character has points of {= [pool for pool in pools]} to spend on bonus dice, Secrets and healing.
      Spent points come back only when the pool is refreshed, in a scene with another character.
    source: Review, Pools and Pool Refreshment
    tables:
      pools:
        doc: Every ability draws on one of these.
        Vigor:    {doc: Strength of body and will.}
        Instinct: {doc: "Quick reactions, in a fight or in company."}
        Reason:   {doc: The power of thought.}
      activities:
        doc: What two characters may do together to refresh a pool.
        exertion:    {doc: "Wearing yourself out for the fun of it, by drink or by brawl."}
        socializing: {doc: "A party, a courtship, a night at cards."}
        stimulation: {doc: "A debate, a game of chess, a play."}
    sheet:
      fields:
        pools: {type: 0.., per: pools, default: 0, doc: Each pool's size.}
        spent: {type: 0.., per: pools, default: 0, doc: Points gone from each pool.}
      always:
        no pool is overspent:
          doc: No more points are gone from a pool than it holds.
          require: all([who.spent[pool] <= who.pools[pool] for pool in pools])
    rules:
      left:
        helper: true
        doc: The points still in a pool.
        params: {who: character, pool: pools}
        result: who.pools[pool] - who.spent[pool]
    actions:
      scene:
        doc: To refresh a pool, play out a scene of the right kind with a partner, who may be one of the Story Guide's
          characters. Nobody rolls, and the pool fills up. A scene spent alone refreshes nothing.
        params: {who: character, did: list of activities, partner: {type: character, default: none}}
      refresh:
        helper: true
        doc: Fills a pool, but only in someone else's company.
        params: {who: character, pool: pools, partner: {type: character, default: none}}
        do:
          - if: partner == none or partner == who
            then: [say: "{who}'s {pool} is not refreshed: that takes another character as partner."]
            else:
              - who.spent[pool] = 0
              - say: "{who}'s {pool} is refreshed."
      pay:
        helper: true
        doc: Takes points from a pool. It is refused if they are not there.
        params: {who: character, pool: pools, points: 0..}
        do:
          - require: points <= left(who, pool)
            else: "{who} needs {points} {pool} and has {left(who, pool)} left."
          - who.spent[pool] += points
    triggers:
      refresh_vigor:
        doc: Vigor is refreshed by exertion for the fun of it, such as drinking or brawling with someone.
        after: scene
        when: exertion in did
        do: refresh(who, Vigor, partner)
      refresh_instinct:
        doc: Instinct is refreshed by socializing, such as going to a party or playing cards with someone.
        after: scene
        when: socializing in did
        do: refresh(who, Instinct, partner)
      refresh_reason:
        doc: Reason is refreshed by stimulation of the mind, such as debating or seeing a play with someone.
        after: scene
        when: stimulation in did
        do: refresh(who, Reason, partner)
    examples:
      nobody refreshes alone:
        characters: {Ana: {pools: {Reason: 2}, spent: {Reason: 2}}}
        roll: scene(Ana, [stimulation]); Ana.spent.Reason
        expect: 2

  Abilities:
    doc: An ability is something that a character can do. It has a rank, which adds to the dice, and a pool, which
      pays for more of them. Anyone may try an ability that is not on their sheet, at rank 0.
    source: Review, Abilities
    types:
      rank: {type: 0..4, names: ranks, doc: "An ability's rank, by number or name."}
    tables:
      ranks:
        doc: What each rank adds to a roll.
        Unskilled: 0
        Competent: 1
        Adept: 2
        Master: 3
        Grand Master: 4
      abilities:
        doc: Each ability's pool. Everyone has the innate ones, {= [each for each in abilities if each.innate]}, and
          defends with them.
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
    sheet:
      fields:
        abilities: {type: rank, per: abilities, default: 0, doc: Each ability's rank.}

  Secrets:
    doc: A Secret is a special talent that improves certain abilities. One that costs nothing is always on. For any
      other, pay its cost before you roll. A scalable one may be paid for several times, and works as many times.
    source: Review, Secrets
    types:
      secret_list: {type: list of secrets, default: [], doc: Secrets by name.}
    tables:
      secrets:
        doc: Each Secret works on checks of the abilities that it lists. Its bonus is a number of bonus dice, and its
          harm adds to a blow that lands. If it lifts the limit, your pool may buy any number of dice for that check.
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
        Mighty Blow:   {abilities: [Melee], cost: {Vigor: 1}, scalable: true, harm: 1, doc: Your weight is behind it.}
        Steady Hand:   {abilities: [Aim], cost: {Instinct: 1, Reason: 1}, bonus: 2, harm: 1, doc: Time holds still.}
        Second Wind:   {doc: Serious harm restores a point of Vigor.}
    sheet:
      fields:
        secrets: {type: secret_list, doc: Secrets known.}
    rules:
      is_free:
        helper: true
        doc: Whether a Secret costs nothing, and so is always on.
        params: {secret: secrets}
        result: sum(values(secret.cost)) == 0
      active_secrets:
        helper: true
        doc: The Secrets that count on a check. They are the free ones that serve its ability, and those paid for.
        params: {who: character, skill: abilities, using: secret_list}
        let:
          free: "[secret for secret in who.secrets if skill in secret.abilities and is_free(secret)]"
        result: free + [secret for secret in using if not is_free(secret)]
      secrets_in_use:
        helper: true
        doc: The Secrets that count on the check which a character has just rolled.
        params: {who: character}
        result: if who.open_check == none then [] else who.open_check.secrets
      limit_lifted:
        helper: true
        doc: Whether one of these Secrets lets pool points buy any number of dice.
        params: {active: secret_list}
        result: any([secret.lifts_limit for secret in active])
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
        result: skill in secret.abilities or (secret.abilities == [] and secret_powers(secret).adds_armor > 0)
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
              - require: secret.scalable or count(using, secret) == 1
                else: "{secret} is not scalable, so it can be used only once on a check."
              - for: pool
                in: pools
                do: pay(who, pool, secret.cost[pool])

  Keys:
    doc: A Key is something that matters to a character. It earns experience points (XP) whenever it comes into play.
    source: Review, Keys
    tables:
      key_kinds:
        doc: The XP that each kind of Key may pay, and what its buyoff pays.
        motivation: {pays: [1, 3], buyoff: 10, doc: "The least for acting on it, and the most against heavy odds."}
        dramatic:   {pays: [1, 2, 5], buyoff: 10, doc: "For coming up, for minor trouble, and for major trouble."}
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
    sheet:
      fields:
        keys: {type: list of keys, default: [], doc: Keys held.}
        bought_off: {type: list of keys, default: [], doc: Keys given up for good.}
        xp: {type: 0.., default: 0, doc: Experience not yet spent.}
      always:
        five Keys at most:
          doc: Nobody holds more than {= limits.keys} Keys.
          require: len(who.keys) <= limits.keys
        a Key bought off is gone:
          doc: A Key that was bought off is never held again.
          require: not any([key in who.bought_off for key in who.keys])
        no Secret or Key is held twice:
          doc: Each Secret and Key stands on a sheet once.
          require: who.secrets == unique(who.secrets) and who.keys == unique(who.keys)
    rules:
      key_rewards:
        doc: A Key's kind says how much XP it may earn, and how much its buyoff earns.
        params: {key: keys}
        result: {earns: key.kind.pays, buyoff: key.kind.buyoff}
    actions:
      earn:
        doc: When one of your Keys comes into play, take one of the amounts of XP that its kind pays.
        params: {who: character, key: keys, xp: {type: 1.., default: 1}}
        do:
          - require: key in who.keys
            else: "{who} does not hold the Key {key}."
          - require: xp in key.kind.pays
            else: "{key} is a {key.kind} Key, which pays {join(key.kind.pays, ' or ')} XP, not {xp}."
          - who.xp += xp
          - say: "{who} earns {xp} XP from the Key {key}."
        result: who.xp
      buy_off:
        doc: Do the deed that buys a Key off, and take {= join(unique([kind.buyoff for kind in key_kinds]), " or ")} XP.
          You lose the Key, and can never hold it again.
        params: {who: character, key: keys}
        do:
          - require: key in who.keys
            else: "{who} does not hold the Key {key}."
          - who.keys -= [key]
          - who.bought_off += [key]
          - who.xp += key.kind.buyoff
          - say: "{who} buys off the Key {key}, for {key.kind.buyoff} XP."
        result: who.xp
    examples:
      a Key bought off is gone for good:
        characters: {Ana: {keys: [Vow]}}
        roll: buy_off(Ana, Vow); take_key(Ana, Vow)
        fails: never hold it again

  Creating a character:
    doc: Begin with a name, and a few sentences on who the character is and what they care about. Then fill in the
      pools, abilities, Secrets and Keys that everyone starts with. Last, spend {= starting_advances} advances on more.
    source: Review, Creating a Character
    options:
      starting_advances: {type: 0.., default: 5, doc: A new character's advances. A group may choose more or fewer.}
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
    sheet:
      creation:
        eleven pool points, 1 to 7 in each:
          doc: Split {= starting.pool_points} points among {= [pool for pool in pools]}, with
            {= starting.smallest_pool} to {= starting.largest_pool} in each.
          require: min(values(who.pools)) >= starting.smallest_pool
            and sum([min(size, starting.largest_pool) for size in values(who.pools)]) >= starting.pool_points
        innate abilities at 2, 1 and 0:
          doc: Share the ranks {= join(reverse(starting.innate_ranks))} among
            {= [each for each in abilities if each.innate]}.
          require: at_least(ranks_of(who, innate=true), starting.innate_ranks)
        one other ability at 2 and three at 1:
          doc: Choose {= len(starting.other_ranks)} other abilities, at ranks {= join(reverse(starting.other_ranks))}.
          require: at_least(ranks_of(who, innate=false), starting.other_ranks)
        a Secret and a Key:
          doc: Choose {= starting.secrets} of the Secrets and {= starting.keys} of the Keys.
          require: len(who.secrets) >= starting.secrets and len(who.keys) >= starting.keys
        no more than the starting advances:
          doc: Spend up to {= starting_advances} advances on anything more. You may keep some to spend in play.
          source: Review, Creating a Character. † The costs are recalled.
          require: who.advances <= advances_left(who)
    rules:
      advances_left:
        doc: All that a new character has beyond the basics comes out of the {= starting_advances} starting advances.
        source: Review, Creating a Character. † The costs are recalled.
        params: {who: character}
        let:
          on_abilities: rank_cost(values(who.abilities)) - rank_cost(starting.innate_ranks + starting.other_ranks)
          on_pools: sum(values(who.pools)) - starting.pool_points
          on_secrets: len(who.secrets) - starting.secrets
          on_keys: len(who.keys) - starting.keys
        result: starting_advances - on_abilities - on_pools - on_secrets - on_keys
      ranks_of:
        helper: true
        doc: A character's ranks in the innate abilities, or in the others, from the lowest up.
        params: {who: character, innate: bool}
        result: sort([who.abilities[each] for each in abilities if each.innate == innate])
      at_least:
        helper: true
        doc: Whether some ranks match or beat those wanted, best against best.
        params: {held: list of int, wanted: list of int}
        result: all([count(held, >= rank) >= count(wanted, >= rank) for rank in wanted if rank > 0])
    examples:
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

  Advances:
    doc: An advance costs {= xp_per_advance} XP, and improves a pool, an ability, or your Secrets or Keys.
      {= if advances_must_vary then "You may not" else "You may"} buy the same kind of improvement twice running.
    source: Review, Creating a Character. † The costs are recalled.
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
      advance_kinds: {type: [ability, pool, secret, key], doc: What an advance can buy.}
    sheet:
      fields:
        advances: {type: 0.., default: 0, doc: "Advances in hand, which are spent before any XP."}
        last_advance: {type: advance_kinds, default: none, hidden: true, doc: The last kind., source: † Recalled.}
    rules:
      training_cost:
        doc: To raise an ability by several ranks, pay for each step in turn.
        params: {rank_now: rank, rank_wanted: rank}
        let:
          advances: sum(rank_now + 1..rank_wanted)
        result: {advances: advances, xp: advances * xp_per_advance}
      rank_cost:
        helper: true
        doc: The advances that it takes to raise abilities from nothing to these ranks. Each step costs its new rank.
        params: {held: list of 0..4}
        result: sum([sum(1..rank) for rank in held])
    actions:
      raise_ability:
        doc: Raising an ability by one rank costs as many advances as its new rank.
        params: {who: character, skill: abilities}
        do:
          - require: who.abilities[skill] < ranks.Grand_Master
            else: "{who} is already a Grand Master of {skill}."
          - advance(who, ability, cost=who.abilities[skill] + 1)
          - who.abilities[skill] += 1
          - say: "{who} raises {skill} to {who.abilities[skill]}."
      raise_pool:
        doc: One advance makes a pool a point larger.
        params: {who: character, pool: pools}
        do:
          - advance(who, "pool")
          - who.pools[pool] += 1
          - say: "{who} raises {pool} to {who.pools[pool]}."
      learn_secret:
        doc: One advance buys a new Secret.
        params: {who: character, secret: secrets}
        do:
          - require: secret not in who.secrets
            else: "{who} already knows {secret}."
          - advance(who, "secret")
          - who.secrets += [secret]
          - say: "{who} learns the Secret {secret}."
      take_key:
        doc: One advance buys a new Key, unless you once bought it off or already hold {= limits.keys}.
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
      advance:
        helper: true
        doc: Pays for an improvement, with advances in hand and then with XP.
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
    examples:
      an advance costs 5 XP:
        characters: {Ana: {xp: 20, abilities: {Aim: Competent}}}
        roll: raise_ability(Ana, Aim); Ana.xp
        expect: 10
      an advance costs 10 XP in a slower game:
        options: {xp_per_advance: 10}
        characters: {Ana: {xp: 20, abilities: {Aim: Competent}}}
        roll: raise_ability(Ana, Aim); Ana.xp
        expect: 0
      no two advances of a kind in a row:
        characters: {Ana: {advances: 2}}
        roll: raise_pool(Ana, Vigor); raise_pool(Ana, Reason)
        fails: same kind
      two advances of a kind in a row:
        options: {advances_must_vary: false}
        characters: {Ana: {advances: 2}}
        roll: raise_pool(Ana, Vigor); raise_pool(Ana, Reason); Ana.advances
        expect: 0

  Ability checks:
    doc: A Fudge die shows a plus, a minus or a blank, which count as 1, -1 and 0. One check settles the whole matter.
    source: Review, Resolution
    groups:
      effort:
        doc: All that goes into a check, besides the rank.
        spend: {type: extra_dice, doc: Pool points spent on bonus dice before the roll.}
        bonus: extra_dice
        penalty: extra_dice
        difficulty: guide_dice
        using: {type: secret_list, doc: The Secrets paid for. Name a scalable one once for each time that it is paid.}
    ladders:
      success:
        doc: The success level that a total reaches. Its name helps you to tell how well it went.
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
        doc: Roll three Fudge dice, add your rank, and find the total's level. Unless opposed, level 1 succeeds.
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
        result: {total: total, level: rung.level, name: rung.name, success: rung.level >= 1, dice: dice}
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
        doc: Before you roll, pay for any Secrets and pool dice. Add the bonus dice that those and any help give you,
          and the penalty dice from harm and from the Story Guide. Then make the check.
        params: {who: character, skill: abilities, effort: effort}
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
        params: {who: character, skill: abilities, resistance: resistance}
        do:
          - pay(who, skill.pool, fee(who, skill))
          - use_secrets(who, skill, using)
          - active = active_secrets(who, skill, using)
          - who.open_check = record(skill=skill, secrets=active)
          - buy_dice(who, spend)
          - bonus += spend + who.next_bonus + sum([secret.bonus for secret in active])
          - penalty += who.next_penalty + harm_dice(who, skill)
          - who.next_bonus = 0
          - who.next_penalty = 0
          - minuses = sum([secret_powers(secret).rerolls_minuses for secret in active])
          - second_try = any([secret_powers(secret).rerolls_failure for secret in active])
          - if: minuses == 0 and not second_try
            then: who.last_check = check(who.abilities[skill], bonus, penalty)
            else:
              - rolled = check(who.abilities[skill], bonus, penalty)
              - who.last_check = minuses_rerolled(who.abilities[skill], rolled.dice, minuses)
              - if: second_try and not who.last_check.success
                then: who.last_check = check(who.abilities[skill], bonus, penalty)
    examples:
      Competent with two plusses and a minus is level 2:
        roll: check(Competent)
        dice: [1, 1, -1]
        expect: {total: 2, level: 2}
      no level is below 0:
        roll: check(Unskilled)
        dice: [-1, -1, 0]
        expect: {total: -2, level: 0, success: false}

  Bonus, penalty and gift dice:
    doc: Bonus and penalty dice cancel, one for one. Roll those that are left along with your three. With bonus dice
      keep the best three, and with penalty dice the worst three. A point from the ability's pool buys a bonus die, up
      to {= pool_dice_per_check} on one check.
    source: Review, Bonus, Penalty, and Gift Dice
    options:
      pool_dice_per_check: {type: 0.., default: 1, doc: The most pool dice on one check. The review does not say.}
    types:
      extra_dice: {type: 0.., default: 0, doc: A number of bonus or penalty dice.}
      guide_dice: {type: 0..2, default: 0, doc: The penalty dice that the Story Guide adds for hard circumstances.}
    game:
      fields:
        people:
          type: list
          of: {fields: {name: text, gifts: {type: 0.., default: 0}}}
          default: []
          doc: Everyone at the table, the Story Guide too, with the gift dice that each has left.
    rules:
      kept_dice:
        helper: true
        doc: Rolls the extra dice as well, and keeps the best three or the worst three.
        params: {extra: int}
        cases:
          - when: extra > 0
            then: faces((3 + extra)dFkh3)
          - when: extra < 0
            then: faces((3 - extra)dFkl3)
          - otherwise: faces(3dF)
    actions:
      boost:
        doc: You may buy your pool die after you see the roll. Roll it, and drop the lowest of it and your three.
        params: {who: character}
        do:
          - buy_dice(who, 1)
          - roll = add_die(who)
        result: roll
      new_session:
        doc: Each session everyone, the Story Guide too, starts with as many gift dice as there are people at the table.
        do:
          - game.people = [merge(person, record(gifts=len(game.people))) for person in game.people]
          - say: "Everyone's gift dice are back to {len(game.people)}."
      gift:
        doc: Give your gift dice to any character but your own, as many as you like. Before a roll, each is a bonus die.
          After it, roll the die, and drop the lowest of it and the three.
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
      buy_dice:
        helper: true
        doc: Pays for dice on the check under way, a point each from its pool. A Secret may lift the limit.
        params: {who: character, dice: extra_dice}
        do:
          - stop: dice == 0
          - require: who.open_check != none
            else: "{who} has no check to add a die to."
          - who.open_check.pool_dice += dice
          - bought = who.open_check.pool_dice
          - require: bought <= pool_dice_per_check or limit_lifted(who.open_check.secrets)
            else: Pool dice are limited to {pool_dice_per_check} a check, and this would make {bought}.
          - pay(who, who.open_check.skill.pool, dice)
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
          - tell_anew(who)
        result: who.last_check
      tell_anew:
        helper: true
        doc: Says how a contest or a volley stands, now that one of its checks has another die.
        params: {who: character}
        do:
          - if: who in game.resisted and len(game.resisted) == 2
            then: tell_contest(game.resisted[0], game.resisted[1])
          - for: rolled
            in: "[each for each in volleys_waiting() if who in each.pair]"
            do:
              - a = rolled.pair[0]
              - b = rolled.pair[1]
              - tell_volley(a, b, verdict(a, b), rolled.kind == parallel)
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
    examples:
      the Unskilled fail about three times in five:
        odds: check(Unskilled).success
        expect: {false: 17/27}
      the Unskilled can just beat a Grand Master:
        odds: opposed(Unskilled, Grand_Master).outcome
        expect: {win: 7/729}
      a die after the roll replaces the lowest:
        characters: {Ana: {pools: {Instinct: 1}}}
        roll: attempt(Ana, React); boost(Ana)
        dice: [-1, 0, 1, 1]
        expect: {total: 2, dice: [0, 1, 1]}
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

  Contests and teamwork:
    doc: When two characters are at odds, both roll and compare their {= contests_compare}. The higher wins, and the
      difference is the margin. When they work together, one check helps or hinders the other.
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
      outcomes: {type: [lose, tie, win], doc: How the first side fared.}
      contest_result: {fields: {outcome: outcomes, level: int, their_level: int, margin: int}, doc: How two compare.}
    groups:
      modifiers: {doc: One side's extra dice., bonus: extra_dice, penalty: extra_dice}
      pairing:
        doc: Who acts and who resists, each with an ability.
        who: character
        skill: abilities
        target: character
        their_skill: {type: abilities, default_from: skill}
      outlay: {doc: The pool points and Secrets put into a check., spend: extra_dice, using: secret_list}
      resistance:
        doc: An effort to which the Story Guide adds no penalty dice.
        spend: extra_dice
        bonus: extra_dice
        penalty: extra_dice
        using: secret_list
    rules:
      opposed:
        doc: In a resisted check, one side acts and the other tries to stop it. A tie goes to the side that resists.
        params: {skill: rank, against: rank, modifiers: modifiers, their: modifiers}
        result: compare(check(skill, bonus, penalty).total, check(against, their_bonus, their_penalty).total)
      competitive:
        doc: In a competition, both sides try to outdo each other at the same thing. A tie is a draw.
        params: {skill: rank, against: rank, modifiers: modifiers, their: modifiers}
        result: compare(check(skill, bonus, penalty).total, check(against, their_bonus, their_penalty).total,
          competing=true)
      chain:
        doc: To use two abilities together, check one and then the other. Success on the first gives the second a bonus
          {= if chain_passes_level then "die for each level" else "die"}, and failure gives it a penalty die.
        params: {first: rank, second: rank, modifiers: modifiers}
        let:
          passed: passed_on(check(first).level)
        result: check(second, bonus + passed.bonus, penalty + passed.penalty)
      verdict:
        doc: Once both sides have added all the dice that they want, compare the two checks again.
        params: {who: character, target: character, competing: {type: bool, default: false}}
        result: compare(last_total(who), last_total(target), competing)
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
      passed_on:
        helper: true
        doc: What a first check or a helper hands on. Success is a bonus die, and failure a penalty die.
        params: {level: 0..}
        result:
          bonus: if chain_passes_level then level else min(level, 1)
          penalty: if level == 0 then 1 else 0
    actions:
      contest:
        doc: Each side names an ability and makes a check with it, the one who acts first. Either may then add dice.
        params: {pairing: pairing, effort: effort, their: resistance, competing: {type: bool, default: false}}
        do:
          - require: who != target
            else: "{who} needs someone else to contend with."
          - total = attempt(who, skill, effort).total
          - their_total = attempt(target, their_skill, their_spend, their_bonus, their_penalty, using=their_using).total
          - game.resisted = if competing then [] else [who, target]
          - tell_contest(who, target, competing)
        result: compare(total, their_total, competing)
      help:
        doc: To help someone, make a check of your own first. Success gives their next check a bonus
          {= if chain_passes_level then "die for each level" else "die"}, and failure gives it a penalty die.
        params: {who: character, to: character, skill: abilities, outlay: outlay}
        do:
          - attempt(who, skill, spend, using=using)
          - passed = carry(who, to)
        result: passed
      carry:
        doc: A check that you have just rolled, with any dice added, can help a next one, yours or someone else's.
        params: {who: character, to: {type: character, default_from: who}}
        do:
          - close_check(who)
          - passed = passed_on(success(last_total(who)).level)
          - to.next_bonus += passed.bonus
          - to.next_penalty += passed.penalty
          - if: passed.bonus > 0
            then: [say: "{who} succeeds, which helps {to}'s next check."]
            else: [say: "{who} fails, which hinders {to}'s next check."]
        result: passed
      tell_contest:
        helper: true
        doc: Says how a resisted check or a competition stands.
        params: {who: character, target: character, competing: {type: bool, default: false}}
        do:
          - margin = verdict(who, target).margin
          - cases:
              - when: margin > 0
                then: [say: "{who} beats {target} by {margin}."]
              - when: margin < 0
                then: [say: "{who} loses to {target} by {-margin}."]
              - when: competing
                then: [say: "{who} and {target} tie."]
              - otherwise: [say: "{who} and {target} tie, and a tie goes to {target}, who resists."]
    examples:
      a tie goes to the defender, or is a draw in a competition:
        roll: "[opposed(2, 2).outcome, competitive(2, 2).outcome]"
        dice: [0, 0, 0,  0, 0, 0,  0, 0, 0,  0, 0, 0]
        expect: [lose, tie]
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

  Harm, weapons and armor:
    doc: Harm may be a wound, weariness, shame or a broken will. It is marked on a track of {= limits.boxes} boxes, and
      each mark carries the pool of the ability that dealt it.
    source: Review, Bringing Down the Pain
    options:
      serious_harm_stacks:
        type: bool
        default: false
        doc: Two Serious marks of one pool cost a die each. The review gives "a" penalty die for the two.
      broken_hinders_all:
        type: bool
        default: false
        doc: The Broken pay a point and take a penalty die on every check. The review charges only for one pool.
        source: Review, Bringing Down the Pain. † The harsher rule is recalled.
    tables:
      weapons:
        doc: A weapon adds its rating to the harm that you deal with the abilities that it lists.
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
        doc: Armor takes its rating off the harm that is dealt to you with the abilities that it lists.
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
        doc: What a mark in each box of the harm track does to you.
        source: Review, Bringing Down the Pain. † Only Broken has its name from there.
        Light:   {range: 3 or below, doc: A penalty die on your next check.}
        Serious: {range: 4-5, doc: A penalty die on that pool's abilities.}
        Broken:  {range: 6+, doc: That pool's abilities cost a point to use.}
    sheet:
      fields:
        weapon: {type: weapons, default: fists, doc: The weapon in hand.}
        armor: {type: armors, default: clothes, doc: The armor worn.}
        harm:
          type: list
          of: {fields: {level: 1.., pool: {type: pools, default: Vigor}}}
          default: []
          doc: The marked boxes of the harm track, from the lowest up.
        healing: {type: 0.., per: pools, default: 0, doc: Points paid towards healing., source: "Review, Recovering"}
        next_bonus: {type: extra_dice, doc: Bonus dice for the next check., source: "Review, Types of Ability Checks"}
        next_penalty: {type: extra_dice, doc: Penalty dice for the next check.}
      always:
        harm is in order, one mark to a box:
          doc: The marks go from the lowest up, and each has one of the {= limits.boxes} boxes to itself.
          require: >-
            [mark.level for mark in who.harm] == [box for box in 1..limits.boxes if box in [m.level for m in who.harm]]
    rules:
      damage:
        doc: A blow deals the harm that you earned in the volley. Add your weapon's rating and any harm from Secrets,
          and take off the rating of their armor, down to 0. A weapon or armor counts only if it lists the ability that
          you attacked with. If you earned nothing, no weapon or Secret helps.
        source: Review, Bringing Down the Pain. † The numbers for weapons and armor are recalled.
        params:
          level: {type: 0.., doc: What the attacker earned in the volley.}
          weapon: {type: weapons, default: fists}
          armor: {type: armors, default: clothes}
          skill: {type: abilities, default: Melee}
          extra: {type: 0.., default: 0, doc: Harm from Secrets.}
        let:
          added: if skill in weapon.abilities then weapon.rating else 0
          stopped: if skill in armor.abilities then armor.rating else 0
        result: if level == 0 then 0 else max(0, level + extra + added - stopped)
      harm_dice:
        doc: A Serious mark puts a penalty die on every ability of its pool, for as long as it stays.
          {= if serious_harm_stacks then "Each further one of that pool adds another" else "A second adds no more"}.
        params: {who: character, skill: abilities}
        let:
          serious: count(marks(who, Serious), skill.pool)
          broken: if broken_hinders_all and len(marks(who, Broken)) > 0 then 1 else 0
        result: broken + (if serious_harm_stacks then serious else min(serious, 1))
      fee:
        doc: While you are Broken, {= if broken_hinders_all then "every check takes a penalty die and" else
          "each check that draws on the marked pool"} first costs a point from its pool. That point buys no die.
        params: {who: character, skill: abilities}
        result: if any([broken_hinders_all or pool == skill.pool for pool in marks(who, Broken)]) then 1 else 0
      marks:
        helper: true
        doc: The pools of the marks of one severity on a character's harm track.
        params: {who: character, kind: [Light, Serious, Broken]}
        result: "[mark.pool for mark in who.harm if severity(mark.level).name == kind]"
      armor_from_secrets:
        helper: true
        doc: What Secrets take off harm dealt with an ability. A paid one counts only in the volley in which it is used.
        source: † This ruleset's own.
        params: {who: character, skill: abilities, used: secret_list}
        let:
          working: "[each for each in who.secrets if is_free(each)] + [each for each in used if not is_free(each)]"
        result: sum([secret_powers(secret).adds_armor for secret in working if secret_serves(secret, skill)])
    actions:
      hurt:
        doc: When you take harm, mark the box of that number, or the next free one above if it is taken. If that would
          go past box {= limits.boxes}, you are defeated.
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
              - otherwise: [say: "{who} takes no harm."]
        result: {box: box, defeated: who.defeated}
    examples:
      a sword against chain mail:
        roll: damage(3, sword, chain_mail)
        expect: 2
      harm moves up to a free box, and then off the track:
        characters: {Ana: {}}
        roll: "[hurt(Ana, 5), hurt(Ana, 5), hurt(Ana, 5)]"
        expect: [{box: 5}, {box: 6}, {box: none, defeated: true}]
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

  Bringing down the pain:
    doc: A player who will not accept a resisted check may have it out blow by blow, be it a duel or a debate. Each
      side states its intent, and they trade volleys until one gives or is defeated. The other then has its intent.
    source: Review, Bringing Down the Pain
    options:
      defense_earns_dice:
        type: bool
        default: true
        doc: A winning defense makes its margin bonus dice. The review gives it only a change of intent.
        source: † Recalled.
    sheet:
      fields:
        intent: {type: text, default: none, doc: The stakes in a conflict.}
        may_change_intent: {type: bool, default: false, hidden: true, doc: They tied or defended in the last volley.}
        defeated: {type: bool, default: false, doc: "Out of a conflict until it ends, by harm or by giving."}
        removed: {type: bool, default: false, doc: Out of the story for good.}
    game:
      fields:
        resisted: {type: character_list, hidden: true, doc: Who has just acted and who resisted.}
        conflict: {type: character_list, hidden: true, doc: All who are Bringing Down the Pain.}
        volley: {type: [opposed, parallel], default: none, hidden: true, doc: The kind of the latest unsettled volley.}
        winner: {type: character, default: none, hidden: true, doc: One of the side that won the last conflict.}
        loser: {type: character, default: none, hidden: true, doc: One of the side that lost the last conflict.}
    actions:
      bring_down_the_pain:
        doc: Only a player may call for it, straight after a resisted check. Whoever won that check takes its margin as
          bonus dice on their first volley. Either side may bring allies. If one of the two is already in a conflict,
          the other joins it on the opposite side.
        source: Review, Bringing Down the Pain. † The bonus dice are recalled, and allies are this ruleset's own.
        params:
          who: character
          intent: {type: text, default: none}
          their_intent: {type: text, default: none}
          allies: character_list
          their_allies: character_list
        do:
          - require: who.player != none
            else: "Only a player may bring down the pain, and {who}'s sheet names no player."
          - require: len(game.resisted) == 2 and who in game.resisted
            else: "{who} has not just been in a resisted check."
          - other = first(game.resisted - [who])
          - margin = verdict(who, other).margin
          - say: "{who} brings down the pain."
          - begin_conflict(who, other, allies, their_allies)
          - who.next_bonus += max(0, margin)
          - other.next_bonus += max(0, -margin)
          - who.intent = if intent == none then who.intent else intent
          - other.intent = if their_intent == none then other.intent else their_intent
      volley:
        doc: Both sides say what they do, and each makes a check. The actions are opposed, or parallel if neither gets
          in the other's way. {= [each for each in abilities if each.innate]} make defensive actions, which are never
          parallel. Either side may add dice before the volley is settled.
        source: Review, Bringing Down the Pain. † The kinds of action other than defense are recalled.
        params: {pairing: pairing, parallel: {type: bool, default: false}, effort: effort, their: resistance}
        do:
          - require: target in other_side(who)
            else: "{who} and {target} are not in conflict{if who in game.conflict and target in game.conflict
              then ' with each other.' else '. A player must bring down the pain first.'}"
          - require: not who.defeated and not target.defeated
            else: "{if who.defeated then who else target} is defeated, and must give."
          - require: not parallel or not (skill.innate or their_skill.innate)
            else: A defensive action opposes the other side's, so the volley cannot be parallel.
          - total = attempt(who, skill, effort).total
          - their_total = 0
          - stop: who not in game.conflict  # Transcendence has ended it
          - their_total = attempt(target, their_skill, their_spend, their_bonus, their_penalty, using=their_using).total
          - stop: who not in game.conflict
          - game.volley = if parallel then "parallel" else opposed
          - if: game.conflict_sides != []
            then: game.open_volleys += [record(pair=[who, target], kind=game.volley)]
          - tell_volley(who, target, compare(total, their_total), parallel)
        result: compare(total, their_total, competing=true)
      settle:
        doc: In an opposed volley the winner earns the margin, and in a parallel one each side earns its own level. An
          attack deals what it earned as harm, changed by weapons and armor. A defense deals no harm, and
          {= if defense_earns_dice then "takes what it earned as bonus dice for its next check" else "gains no dice"}.
          If both sides are defeated at once, nobody wins.
        source: Review, Bringing Down the Pain. † The amounts are recalled.
        params: {only: {type: character, default: none, doc: Whose volley to settle. Otherwise all are.}}
        do:
          - waiting = [rolled for rolled in volleys_waiting() if only == none or only in rolled.pair]
          - if: waiting == []
            then:
              - ended = end_deserted_conflicts()
              - require: ended > 0 or (only == none and game.volley != none)
                else: No volley is waiting to be settled.
              - record_conflicts(all_conflicts())
              - if: ended == 0
                then: [say: The volley comes to nothing.]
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
      change_intent:
        doc: After you have taken a defensive action, or a volley was a tie, you may state a new intent.
        params: {who: character, intent: text}
        do:
          - require: who in game.conflict and who.may_change_intent and not in_open_volley(who)
            else: "{who} may change intent only after a defensive action or a tie."
          - who.intent = intent
          - who.may_change_intent = false
          - say: "{who} has a new intent: {intent}."
      give:
        doc: You may give at any time, and so stop taking harm. When the last of a side gives, the other has its intent.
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
      eliminate:
        doc: A named character can be killed, or put out of the story for good, only by losing such a conflict.
        params: {who: character}
        do:
          - require: who == game.loser or who in game.conflict_losers
            else: "{who} can be removed only after losing when the pain is brought down."
          - who.removed = true
          - say: "{who} is out of the story."
      end_conflict:
        doc: When a conflict ends, everyone on the winning side has their intent. Nobody stays defeated, bonus dice won
          in it are lost, and harm shakes out. The table may also call a conflict off, with no winner.
        params:
          winner: {type: character, default: none}
          among: {type: character, default: none, doc: "Whose conflict ends, if it has no winner. Otherwise all do."}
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
                do: [say: "Nobody wins the conflict of {roll_call(sides.us)} against {roll_call(sides.them)}."]
            else:
              - game.loser = first(other_side(winner))
              - game.conflict_losers += other_side(winner)
              - for: who
                in: own_side(winner)
                do: [say: "{who} wins{if who.intent == none then '' else join([': ', who.intent], '')}."]
          - for: who
            in: flatten([sides.us + sides.them for sides in ending])
            do: stand_down(who)
          - record_conflicts(all_conflicts() - ending)
      tell_volley:
        helper: true
        doc: Says how a volley stands before it is settled.
        params: {who: character, target: character, roll: contest_result, parallel: bool}
        do:
          - cases:
              - when: parallel
                then: [say: "{who} is at level {roll.level}, and {target} at level {roll.their_level}."]
              - when: roll.margin == 0
                then: [say: "{who} and {target} are level."]
              - otherwise: [say: "{if roll.margin > 0 then who else target} is ahead by {abs(roll.margin)}."]
      exchange:
        helper: true
        doc: Both act at once on what they earned. A side with nobody left standing loses, and if both do nobody wins.
        params: {a: character, b: character, a_earned: 0.., b_earned: 0..}
        do:
          - game.open_volleys = [rolled for rolled in game.open_volleys if a not in rolled.pair]
          - game.volley = if game.open_volleys == [] then none else last(game.open_volleys).kind
          - tie = a_earned == b_earned
          - if: tie
            then: [say: "{a} and {b} tie, and either may change intent."]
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
          - extra = sum([secret.harm for secret in who.open_check.secrets])
          - who.open_check = none
          - who.may_change_intent = tie or skill.innate
          - stop: earned == 0
          - if: skill.innate
            then:
              - who.next_bonus += if defense_earns_dice then earned else 0
              - say: "{who} holds {target} off with {skill}."
            else:
              - dealt = damage(earned, who.weapon, target.armor, skill, extra)
              - dealt = max(0, dealt - armor_from_secrets(target, skill, their_secrets))
              - say: "{who} hits {target} with {skill} for {dealt}."
              - hurt(target, dealt, skill.pool)
    examples:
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

  Recovering:
    doc: Harm eases when a conflict ends, but it goes away only with a healer's care or for pool points.
    source: Review, Recovering
    game:
      fields:
        treated: {type: character_list, hidden: true, doc: Who has had a healing check this scene.}
    actions:
      shake_out:
        doc: After a conflict, slide your marks down into the lowest boxes. They keep their order and their pools.
        params: {who: character}
        do:
          - who.harm = [record(level=place, pool=who.harm[place - 1].pool) for place in 1..len(who.harm)]
        result: who.harm
      heal:
        doc: A healer makes a check, and erases the patient's highest mark that is at or below its level. A patient gets
          one such check in a scene.
        params: {who: character, patient: character, skill: {type: abilities, default: First Aid}, outlay: outlay}
        do:
          - attempt(who, skill, spend, using=using)
          - healed = treat(who, patient)
        result: healed
      treat:
        doc: A healer may also roll first and add dice, and then use that check on a patient.
        params: {who: character, patient: character}
        do:
          - require: patient not in game.treated
            else: "{patient} has already had a healing check this scene."
          - close_check(who)
          - game.treated += [patient]
          - healed = last([mark for mark in patient.harm if mark.level <= success(last_total(who)).level])
          - patient.harm = [mark for mark in patient.harm if mark != healed]
          - if: healed == none
            then: [say: "{who} heals none of {patient}'s harm."]
            else: [say: "{who} heals {patient}'s {healed.pool} harm in box {healed.level}."]
        result: healed
      self_heal:
        doc: To erase a mark yourself, pay as many points as the number of its box, from the mark's own pool. You may
          pay a part, refresh the pool, and then pay the rest.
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
              - who.harm -= [mark]
              - say: "{who} recovers from the {mark.pool} harm in box {level}."
            else: [say: "{who} needs {owed - paid} more {mark.pool} to recover from the harm in box {level}."]
        result: {healed: paid == owed, owed: owed - paid}
      stand_down:
        helper: true
        doc: After a conflict, defeat is cleared and harm shakes out. Dice won in it are not kept.
        params: {who: character}
        do:
          - who.defeated = false
          - who.intent = none
          - who.may_change_intent = false
          - who.next_bonus = 0
          - who.open_check = none
          - shake_out(who)
    triggers:
      healing_allowed_again:
        doc: With a new scene, every patient may have another healing check.
        after: scene
        do: game.treated = []
      second_wind:
        doc: If you know the Secret Second Wind, each Serious mark that you take restores a point of Vigor.
        source: † This ruleset's own, to show a Secret that needs a trigger.
        after: hurt
        when: Second_Wind in who.secrets and result.box != none and severity(result.box).name == Serious
        do: who.spent.Vigor = max(0, who.spent.Vigor - 1)
    examples:
      healing is paid for in parts across a refresh:
        characters: {Ana: {pools: {Vigor: 3}, harm: [{level: 5, pool: Vigor}]}, Bo: {}}
        roll: self_heal(Ana, 5, points=3); scene(Ana, [exertion], Bo); self_heal(Ana, 5); [Ana.harm, Ana.spent.Vigor]
        expect: [[], 2]

  Transcendence:
    doc: Level {= limits.transcendent_level}, on the roll or by a die added to it, ends the story of a player's
      character. The player tells what happens. An eclipse comes within the hour, and within a day the character dies,
      retires or departs. The player may then bring in a new one.
    source: Review, Character Transcendence
    sheet:
      fields:
        transcendent: {type: bool, default: false, doc: This character's story ends within a day.}
    game:
      fields:
        eclipse: {type: bool, default: false, doc: "Someone has transcended, and the sun or the moon goes dark."}
    triggers:
      transcendence:
        doc: When a player's character reaches level {= limits.transcendent_level}, their side wins its conflict at
          once. If they are in none, every conflict ends with no winner.
        source: Review, Character Transcendence. † The review speaks of only one conflict.
        after: [attempt, add_die]
        when: result.level >= limits.transcendent_level and who.player != none
        do:
          - who.transcendent = true
          - game.eclipse = true
          - say: "{who} transcends. An eclipse comes within the hour, and within a day their story is over."
          - if: len(game.conflict) > 0
            then: end_conflict(winner=if who in game.conflict then who else none)
    examples:
      a gift die can bring Transcendence:
        characters: {Ana: {player: Ivy, abilities: {Aim: Grand Master}}}
        game: {people: [{name: Raj, gifts: 1}]}
        roll: attempt(Ana, Aim); gift("Raj", Ana); [Ana.transcendent, game.eclipse]
        dice: [1, 1, 0, 1]
        expect: [true, true]

  Allies and sides:
    doc: A side may have several characters, but each volley is between two, and the table decides who faces whom.
      Allies fight on when one of them gives or is defeated. A side loses when nobody on it stands.
    source: † The review describes only one against one.
    types:
      conflict_parties: {fields: {us: list of character, them: list of character}, doc: The two sides of one conflict.}
      character_list: {type: list of character, default: [], doc: Any number of characters.}
    game:
      fields:
        conflict_sides:
          type: list of conflict_parties
          default: []
          hidden: true
          doc: The sides of each conflict. It stays empty while there is only one, of one against one.
        open_volleys:
          type: list
          of: {fields: {pair: list of character, kind: [opposed, parallel]}}
          default: []
          hidden: true
          doc: The volleys that are rolled and not yet settled, while `conflict_sides` is in use.
        conflict_losers: {type: character_list, hidden: true, doc: All who lost their last conflict.}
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
        result: flatten([sides.them for sides in all_conflicts() if who in sides.us]
          + [sides.us for sides in all_conflicts() if who in sides.them])
      still_standing:
        helper: true
        doc: Those of a side who have not been defeated, given, or left the story.
        params: {side: list of character}
        result: "[who for who in side if not who.defeated and not who.removed]"
      volleys_waiting:
        helper: true
        doc: The volleys that are rolled and not yet settled. One from which a character has gone comes to nothing.
        cases:
          - when: game.conflict_sides != []
            then: "[rolled for rolled in game.open_volleys if len(rolled.pair) == 2]"
          - when: game.volley != none and len(game.conflict) == 2
            then: "[record(pair=game.conflict, kind=game.volley)]"
          - otherwise: "[]"
      in_open_volley:
        helper: true
        doc: Whether a character has rolled for a volley that is not yet settled.
        source: Review, Bringing Down the Pain
        params: {who: character}
        cases:
          - when: game.conflict_sides != []
            then: any([who in rolled.pair and len(rolled.pair) == 2 for rolled in game.open_volleys])
          - otherwise: game.volley != none and who in game.conflict and len(game.conflict) == 2
      roll_call:
        helper: true
        doc: Names for a sentence, as in "Ana, Bram and Cole".
        params: {side: list of character}
        cases:
          - when: len(side) > 1
            then: join([join(take(side, len(side) - 1)), last(side)], " and ")
          - otherwise: if side == [] then "nobody" else join(side)
    actions:
      begin_conflict:
        doc: Each side starts with any allies that it has. Several conflicts may go on at once, but nobody is in two. If
          one of the two opponents is already in a conflict, the others join that one.
        source: Review, Bringing Down the Pain. † Allies, and several conflicts at once, are this ruleset's own.
        params: {who: character, target: character, allies: character_list, their_allies: character_list}
        do:
          - require: who != target
            else: "{who} needs someone else to contend with."
          - end_deserted_conflicts()
          - require: who not in game.conflict or target not in game.conflict
            else: "{who} and {target} are already in conflict{if target in other_side(who) then ''
              else ' with others'}."
          - ours = unique(own_side(who) + other_side(target) + [who] + allies)
          - theirs = unique(own_side(target) + other_side(who) + [target] + their_allies)
          - draw_up_sides(ours, theirs, in_place_of=[who, target])
          - game.resisted = []
      join_conflict:
        doc: A latecomer may take an ally's side without a roll, and states an intent of their own.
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
          - others = [each for each in all_conflicts() if not any([who in each.us + each.them for who in in_place_of])]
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
        do:
          - before = len(all_conflicts())
          - for: sides
            in: all_conflicts()
            do: end_if_decided(first(sides.us + sides.them))
        result: before - len(all_conflicts())
    examples:
      a side fights on until its last gives:
        characters: {Ana: {}, Bo: {}, Cy: {}}
        roll: begin_conflict(Ana, Bo, their_allies=[Cy]); [give(Bo), give(Cy)]
        expect: [none, Ana]

  Fights and battles:
    doc: These play a whole conflict out by fixed tactics, for a Story Guide who wants to know how dangerous a foe is.
      They add no rules of their own.
    source: † The tactics are this ruleset's own. Every volley is from Review, Bringing Down the Pain.
    types:
      battle_target:
        type: [first foe, most hurt, least hurt, any foe]
        doc: Whom to attack in a battle. Hurt is the sum of the marked boxes, and any foe is picked at random.
      battle_buying:
        type: [when behind, every roll, no dice]
        doc: When to buy a pool die in a battle. When behind is after the roll, and every roll is before it.
      battle_giving:
        type: [to the end, when broken, when hindered]
        doc: Whether to give never, or rather than pay to act, or rather than take a lasting penalty die.
      battle_tactics:
        fields:
          target: battle_target
          secrets: list of secrets
          buy: battle_buying
          give: battle_giving
          skill: {type: abilities, default: none}
        doc: How one side fights, and the paid Secrets that it may use.
      battle_winner: {type: [us, them], doc: The two sides of a battle.}
    actions:
      fight:
        doc: Two characters trade opposed volleys, with no check beforehand and no dice bought. Whoever is defeated or
          cannot pay to act loses, and only the stubborn pay at all. They use only the paid Secrets that you name. If
          both would fight on after the last round, nobody wins.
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
      battle:
        doc: Two sides fight to the end. In each round they pair off for opposed volleys, and then each who is left over
          attacks a foe who can only defend. Both sides use the same tactics, unless you give the second its own. The
          fallen are those who were defeated or could not pay to act. If the rounds run out, nobody wins.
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
          - theirs = record(target=their_target, secrets=their_secrets, buy=their_buy, give=their_give,
              skill=their_skill)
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
      tell_unused_secrets:
        helper: true
        doc: Names the paid Secrets that would help in a fight, and that it is not allowed to use.
        params: {who: character, skill: abilities, their_skill: abilities, allowed: secret_list}
        do:
          - unused = helpful_secrets(who, skill, their_skill, who.secrets - allowed)
          - if: unused != []
            then:
              - say: "{who} leaves {join(unused, ' and ')} unused.
                  A fight pays only for the Secrets listed in using=[…]."
      battle_opening:
        helper: true
        doc: Puts the sides in conflict, unless they are already. It gives who fell.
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
        doc: The two lines pair off. Then each who is left over attacks the first in the other line. It gives who fell.
        params: {us: list of character, them: list of character, ours: battle_tactics, theirs: battle_tactics}
        do:
          - we = battle_line([who for who in us if who in game.conflict], theirs.target)
          - they = battle_line([who for who in them if who in game.conflict], ours.target)
          - pairs = min(len(we), len(they))
          - fallen = []
          - for: place
            in: 0..pairs - 1
            do: fallen += battle_volley(we[place], they[place], ours, theirs)
          - for: who
            in: skip(we, pairs)
            do: fallen += battle_volley(who, first(battle_line(they, ours.target)), ours, theirs, outnumbered=true)
          - for: who
            in: skip(they, pairs)
            do: fallen += battle_volley(who, first(battle_line(we, theirs.target)), theirs, ours, outnumbered=true)
        result: fallen
      battle_volley:
        helper: true
        doc: One volley, with the Secrets and dice that the tactics call for. The outnumbered defend. It gives who fell.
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
          - stop: who not in game.conflict  # Transcendence has ended it
          - exchange(who, foe, max(0, margin), max(0, -margin))
          - fallen = [each for each in [who, foe] if each.defeated or each in game.conflict_losers]
          - stop: who not in game.conflict
          - if: battle_leaves(who, skill, ours.give) or battle_leaves(foe, attack, theirs.give)
            then: fallen += battle_losses([who], [foe], ours, theirs)
        result: fallen
      battle_losses:
        helper: true
        doc: All at once, those who cannot pay to act fall, and those who have had enough give. It gives who fell.
        params: {us: list of character, them: list of character, ours: battle_tactics, theirs: battle_tactics}
        do:
          - fallen = []
          - standing = still_standing(us + them)
          - for: who
            in: standing
            do:
              - tactics = if who in us then ours else theirs
              - skill = battle_skill(who, tactics.skill)
              - if: battle_leaves(who, skill, tactics.give)
                then:
                  - falls = not fights_on(who, skill, stubborn=true)
                  - say: "{who} {if falls then 'cannot pay to act, and falls' else 'gives'}."
                  - fallen += if falls then [who] else []
                  - who.defeated = true
          - if: still_standing(standing) != standing
            then: end_if_decided(first(standing - still_standing(standing)))
        result: fallen
    rules:
      fights_on:
        helper: true
        doc: Whether someone in a fight takes another volley. Only the stubborn pay the fee, and only while they can.
        params: {who: character, skill: abilities, stubborn: bool}
        result: not who.defeated and fee(who, skill) <= (if stubborn then left(who, skill.pool) else 0)
      battle_skill:
        helper: true
        doc: The ability to fight with. It is the one given, or else the best of those that the weapon in hand serves.
        params: {who: character, given: {type: abilities, default: none}}
        let:
          served: weapons[who.weapon].abilities
          choices: if served != [] then served else [each for each in abilities if not each.innate]
        result: if given != none then given else best_ability_among(who, choices)
      battle_defense:
        helper: true
        doc: The best innate ability that a character can pay to use, or failing that the one that they fight with.
        params: {who: character, skill: abilities}
        let:
          choices: "[each for each in abilities if each.innate and fights_on(who, each, stubborn=true)]"
        result: if choices == [] then skill else best_ability_among(who, choices)
      best_ability_among:
        helper: true
        doc: The ability with the highest rank. A tie goes to the first listed.
        params: {who: character, choices: list of abilities}
        result: first(sort(choices, by=[-who.abilities[each] for each in choices]))
      battle_affords:
        helper: true
        doc: Whether a character can pay for a check, with any fee, some Secrets and so many pool dice.
        params: {who: character, skill: abilities, using: secret_list, dice: extra_dice}
        let:
          owed: fee(who, skill) + dice
        result: all([sum([secret.cost[pool] for secret in using]) + (if pool == skill.pool then owed else 0)
          <= left(who, pool) for pool in pools])
      secret_helps:
        helper: true
        doc: Whether a Secret is worth paying for in a volley. Harm is no use on a defense, nor armor against one.
        params: {secret: secrets, skill: abilities, their_skill: abilities}
        let:
          powers: secret_powers(secret)
          harms: powers.harm > 0 and not skill.innate
          guards: powers.adds_armor > 0 and secret_serves(secret, their_skill) and not their_skill.innate
          improves: powers.bonus > 0 or powers.rerolls_minuses > 0 or powers.rerolls_failure or powers.lifts_limit
          by_trigger: powers.harm == 0 and powers.adds_armor == 0
        result: secret_serves(secret, skill) and (harms or guards or improves or by_trigger)
      helpful_secrets:
        helper: true
        doc: Those of some Secrets that a character knows, must pay for, and would gain by.
        params: {who: character, skill: abilities, their_skill: abilities, among: secret_list}
        result: "[secret for secret in among
          if secret in who.secrets and not is_free(secret) and secret_helps(secret, skill, their_skill)]"
      battle_secrets:
        helper: true
        doc: The paid Secrets to use on a roll, each in turn if it can be paid for. A scalable one may be listed again.
        params: {who: character, skill: abilities, their_skill: abilities, allowed: secret_list}
        do:
          - using = []
          - for: secret
            in: helpful_secrets(who, skill, their_skill, allowed)
            do:
              - if: (secret not in using or secret.scalable) and battle_affords(who, skill, using + [secret])
                then: using += [secret]
        result: using
      battle_dice:
        helper: true
        doc: For `every roll`, the pool dice to buy beforehand. It is one, if the rules and the pool allow.
        params: {who: character, skill: abilities, using: secret_list}
        let:
          allowed: pool_dice_per_check > 0 or limit_lifted(active_secrets(who, skill, using))
        result: if allowed and battle_affords(who, skill, using, dice=1) then 1 else 0
      battle_boosts:
        helper: true
        doc: Whoever is behind buys a die if they may, and if a plus in place of their lowest would raise the margin.
        params: {who: character, foe: character, buy: battle_buying}
        cases:
          - when: buy != when_behind or who.open_check == none or left(who, who.open_check.skill.pool) == 0
            then: false
          - when: who.open_check.pool_dice >= pool_dice_per_check and not limit_lifted(who.open_check.secrets)
            then: false
          - otherwise: plus_would_help(last_total(who), min(who.last_check.dice), last_total(foe))
      plus_would_help:
        helper: true
        doc: Whether a plus in place of one die would raise the margin.
        params: {total: int, die: int, their_total: int}
        result: compare(total - die + 1, their_total).margin > compare(total, their_total).margin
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
        result: not fights_on(who, skill, stubborn=give == to_the_end)
          or (give == when_hindered and harm_dice(who, skill) > 0)
      same_people:
        helper: true
        doc: Whether some who stand are, in any order, all who still stand on a side.
        params: {standing: list of character, side: list of character}
        result: standing - side == [] and still_standing(side) - standing == []
      battle_points:
        helper: true
        doc: All the points gone from a side's pools.
        source: Review, Pools
        params: {side: list of character}
        result: sum([sum(values(who.spent)) for who in side])

# What is kept between plays, and how a sheet and the game are summed up.
sheet:
  doc: A character.
  source: Review, Creating a Character
  fields:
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
      in: "[pool for pool in pools if who.pools[pool] > 0]"
      do: [say: "{pool} {left(who, pool)}/{who.pools[pool]}"]
    - for: mark
      in: who.harm
      do: [say: "harm {mark.level} ({mark.pool})"]
    - if: who.next_bonus > 0
      then: [say: "next bonus {who.next_bonus}"]
    - if: who.next_penalty > 0
      then: [say: "next penalty {who.next_penalty}"]
    - if: who.xp > 0
      then: [say: "{who.xp} XP"]
    - if: who.defeated
      then: [say: defeated]
    - if: who.transcendent
      then: [say: transcendent]
    - if: who.removed
      then: [say: out of the story]

game:
  doc: What the table shares.
  source: Review
  summary:
    - for: sides
      in: all_conflicts()
      do: [say: "{roll_call(sides.us)} against {roll_call(sides.them)}"]
    - for: rolled
      in: volleys_waiting()
      do: [say: "{roll_call(rolled.pair)} have a volley to settle"]
    - for: person
      in: game.people
      do: [say: "{person.name}'s gift dice {person.gifts}"]
    - if: game.eclipse
      then: [say: an eclipse]
