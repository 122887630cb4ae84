format: 1
name: pbta
title: Powered by the Apocalypse, the core as Dungeon World plays it
credit: >-
  Based on Dungeon World by Sage LaTorra and Adam Koebel (https://github.com/Sagelt/Dungeon-World), licensed under
  the Creative Commons Attribution 3.0 Unported license (http://creativecommons.org/licenses/by/3.0/). The rules are
  abridged and reworded here. The system comes from Apocalypse World by D. Vincent Baker and Meguey Baker.
doc: >-
  Every move is two dice plus a stat: you get what you want, get it at a cost, or run into trouble. Other games of the
  family have their own stats and moves. A dagger (†) marks a ruling where the book leaves the matter open.

chapters:
  Playing the game:
    doc: Say what you do, and if it is a move, roll. On a Miss, the game master (GM) says what happens.
    source: Dungeon World, Playing the Game
    types:
      stat: {type: [STR, DEX, CON, INT, WIS, CHA], doc: What a move adds to the dice.}
    ladders:
      outcome:
        doc: A Miss is trouble, a Weak Hit is success at a cost, and a Strong Hit is what you wanted.
        Miss: 6 or below
        Weak Hit: 7-9
        Strong Hit: 10+
    rules:
      check:
        doc: Two dice plus a stat and any bonus.
        params:
          stat: -3..3
          bonus: {type: int, default: 0}
        let:
          total: 2d6 + stat + bonus
        result: {total: total, name: outcome(total).name}
        outcome: "{result.total}  {result.name}"
      is_miss:
        helper: true
        doc: A rung that a house rule has added goes by its place on the ladder.
        params: {rung: text}
        result: rung not in ["Weak Hit", "Strong Hit"] and rung <= outcome(6).name
      is_strong_hit:
        helper: true
        params: {rung: text}
        result: rung not in ["Miss", "Weak Hit"] and rung >= outcome(10).name
      with_sign:
        helper: true
        params: {modifier: int}
        result: join([if modifier < 0 then "" else "+", modifier], "")
      stat_in_words:
        helper: true
        params: {who: character, stat: stat}
        result: join([stat, with_sign(who.stats[stat])], " ")
    sheet:
      doc: A player's character. The game master never rolls a move, and needs no sheet.
      source: Dungeon World, Playing the Game
      fields:
        stats: {type: -3..3, per: stat, default: 0, doc: The modifier of each stat.}
      summary:
        - "level {who.level}"
        - "XP {who.xp}"
        - "HP {hp_left(who)}/{who.full_hp}"
        - if: who.armor_rating > 0
          then: [say: "armor {who.armor_rating}"]
        - for: each
          in: "[each for each in stat if who.stats[each] != 0]"
          do: [say: "{stat_in_words(who, each)}"]
        - if: who.forward != 0
          then: [say: "{with_sign(who.forward)} forward"]
        - if: who.ongoing != 0
          then: [say: "{with_sign(who.ongoing)} ongoing"]
        - for: move
          in: "[move for move in moves if who.hold[move] > 0]"
          do: [say: "hold {who.hold[move]} for {move}"]
    examples:
      a one and a four, plus 1:
        roll: check(1)
        dice: [1, 4]
        expect: {total: 6, name: Miss}
      no stat:
        doc: Of 36 rolls, 15 are below 7 and 6 are above 9.
        odds: check(0).name
        expect: {Miss: 15/36, Weak Hit: 15/36, Strong Hit: 6/36}

  Basic moves:
    doc: Anyone can make these moves, and can aid or interfere with someone else's.
    source: Dungeon World, Basic Moves
    tables:
      moves:
        doc: The stat of each move, and the hold that a strong or weak hit gives. If it has no stat, you choose one.
        columns:
          stat: {type: stat, default: none}
          strong_hold: {type: 0.., default: 0}
          weak_hold: {type: 0.., default: 0}
        Hack and Slash: {stat: STR}
        Volley: {stat: DEX}
        Defy Danger: {stat: none}
        Defend: {stat: CON, strong_hold: 3, weak_hold: 1}
        Spout Lore: {stat: INT}
        Discern Realities: {stat: WIS}
        Parley: {stat: CHA}
      hits_in_words:
        doc: What a character does with a strong or a weak hit on each move.
        Hack and Slash:
          strong: deals damage unharmed, or deals 1d6 more and is attacked in return
          weak: deals damage, and is attacked in return
        Volley:
          strong: deals damage
          weak: deals damage, but must step into danger, deal 1d6 less, or use up 1 ammo
        Defy Danger:
          strong: gets past the danger
          weak: falters, and is offered something worse, a price or a hard choice
        Defend:
          strong: stands firm in defense
          weak: stands in defense, barely
        Spout Lore:
          strong: recalls something both interesting and useful
          weak: recalls something interesting, and must find a use for it
        Discern Realities:
          strong: asks three questions, and has +1 forward to act on the answers
          weak: asks one question, and has +1 forward to act on the answer
        Parley:
          strong: gets a deal in return for a promise
          weak: gets a deal, but must back the promise up at once
    rules:
      move_in_words:
        helper: true
        params: {move: text, rung: text}
        cases:
          - when: is_miss(rung)
            then: '"misses, and the GM makes a move"'
          - when: move not in hits_in_words
            then: join(["scores a", rung, "on", move], " ")
          - when: is_strong_hit(rung)
            then: hits_in_words[move].strong
          - otherwise: hits_in_words[move].weak
    actions:
      make_move:
        doc: Roll two dice, and add the move's stat, whatever you have forward and ongoing, and any other bonus.
        source: Dungeon World, Playing the Game
        params:
          who: character
          move: moves
          stat: {type: stat, default: none}
          bonus: {type: int, default: 0}
        caption: "{who}, {move} ({stat_in_words(who, if stat == none then moves[move].stat else stat)})"
        do:
          - used = if stat == none then moves[move].stat else stat
          - require: used != none
            else: "Say which stat {who} uses to {move}, as in stat=DEX."
        result: check(who.stats[used], who.forward + who.ongoing + bonus)
      aid_or_interfere:
        doc: >-
          Roll and add your bonds with someone, which may be none.† A hit gives them +1, or -2 if you interfere, and a
          weak one also puts you at risk. They take it forward, so make this move before theirs.†
        source: Dungeon World, Aid or Interfere
        params:
          who: character
          target: character
          to: {type: [aid, interfere], default: aid}
        caption: "{who}, Aid or Interfere (bonds {count(who.bonded_with, target)})"
        do:
          - require: target != who
            else: "{who} can only aid or interfere with someone else."
          - bonds = count(who.bonded_with, target)
          - rolled = check(0, bonds + who.forward + who.ongoing)
          - who.forward = 0
          - if: is_miss(rolled.name)
            then:
              - say: "{who} fails to {to}, and the GM makes a move."
              - learn_from_miss(who)
              - stop
          - if: to == aid
            then:
              - target.forward += 1
              - say: "{who} aids {target}, who takes +1."
            else:
              - target.forward -= 2
              - say: "{who} interferes with {target}, who takes -2."
          - if: not is_strong_hit(rolled.name)
            then: [say: "It puts {who} in danger, or has a cost."]
        result: rolled
    sheet:
      fields:
        bonded_with:
          doc: Whom the character has bonds with, once for each bond.
          source: Dungeon World, Bonds
          type: list of character
          default: []
    triggers:
      the_move_is_told:
        doc: On a Miss the GM makes a move. On a hit, your own move says what you get.
        after: make_move
        do: [say: "{who} {move_in_words(move, result.name)}."]
    examples:
      Defy Danger needs a stat:
        characters: {Avon: {}}
        roll: make_move(Avon, Defy_Danger)
        fails: which stat
      one bond makes a six enough to aid:
        characters: {Lux: {bonded_with: [Avon]}, Avon: {}}
        roll: aid_or_interfere(Lux, Avon); Avon.forward
        dice: [2, 4]
        expect: 1

  Forward, ongoing and hold:
    doc: Some moves leave you something for later. Note it on your sheet until it is used up.
    source: Dungeon World, The Effects of Moves
    sheet:
      fields:
        forward: {type: int, default: 0, doc: A bonus or penalty to the next move only.}
        ongoing: {type: int, default: 0, doc: "A bonus or penalty to every move, until something ends it."}
        hold: {type: 0.., per: moves, default: 0, doc: "Choices saved for later, each for the move that gave it."}
    actions:
      take_forward:
        doc: Add to your next move.
        params:
          who: character
          amount: {type: int, default: 1}
        do:
          - who.forward += amount
          - say: "{who} now has {with_sign(who.forward)} forward."
      take_ongoing:
        doc: Add to every move. To end the effect, take the opposite amount.
        params:
          who: character
          amount: {type: int, default: 1}
        do:
          - who.ongoing += amount
          - say: "{who} now has {with_sign(who.ongoing)} ongoing."
      spend_hold:
        doc: Spend hold, one for each choice, on what the move that gave it allows.
        params:
          who: character
          move: moves
          amount: {type: 1.., default: 1}
        do:
          - require: who.hold[move] >= amount
            else: "{who} holds {who.hold[move]} for {move}."
          - who.hold[move] -= amount
          - say: "{who} spends {amount} hold on {move}, and has {who.hold[move]} left."
        result: who.hold[move]
    triggers:
      forward_is_used_up:
        doc: Forward counts for one move.
        after: make_move
        do: who.forward = 0
      hits_give_hold:
        doc: A hit gives the move's hold. Hold left from its last use is lost.†
        source: Dungeon World, Defend
        after: make_move
        do:
          - cases:
              - when: result.name >= Strong_Hit
                then: who.hold[move] = moves[move].strong_hold
              - when: result.name == Weak_Hit
                then: who.hold[move] = moves[move].weak_hold
              - otherwise: who.hold[move] = 0
          - if: who.hold[move] > 0
            then: [say: "{who} holds {who.hold[move]}."]
    examples:
      forward counts once and ongoing stays:
        characters: {Avon: {stats: {DEX: 1}}}
        roll: >-
          take_forward(Avon, 2); take_ongoing(Avon, -1); [make_move(Avon, Volley).total, make_move(Avon, Volley).total]
        dice: [4, 4, 4, 4]
        expect: [10, 8]
      a strong Defend holds three:
        characters: {Lux: {stats: {CON: 2}}}
        roll: make_move(Lux, Defend); spend_hold(Lux, Defend)
        dice: [3, 5]
        expect: 2
      hold stays with its move:
        characters: {Lux: {hold: {Defend: 3}}}
        roll: spend_hold(Lux, Parley)
        fails: holds 0

  Harm and healing:
    doc: Damage, less armor, comes off your hit points (HP). At 0 HP you are dying.
    source: Dungeon World, Harm and Healing
    sheet:
      fields:
        full_hp: {type: 1.., default: 18, doc: "Hit points when unhurt: the class's base plus Constitution."}
        hp_lost: {type: 0.., default: 0, doc: The damage taken and not yet healed.}
        armor_rating: {type: 0.., default: 0, doc: Taken off the damage of each blow.}
        damage_roll: {type: dice, default: 1d6, doc: "The class's damage die, with what the weapon adds."}
    rules:
      hp_left:
        helper: true
        params: {who: character}
        result: max(0, who.full_hp - who.hp_lost)
      after_armor:
        doc: Armor is taken off damage, unless the blow ignores it. Damage is never below 0.
        params: {damage: int, armor: 0.., ignores_armor: bool}
        result: max(0, if ignores_armor then damage else damage - armor)
    actions:
      lose_hp:
        doc: Take damage from a trap, a fall or anything else, less your armor.
        params:
          who: character
          amount: int
          ignores_armor: {type: bool, default: false}
        do:
          - taken = after_armor(amount, who.armor_rating, ignores_armor)
          - who.hp_lost = min(who.hp_lost + taken, who.full_hp)
          - cases:
              - when: taken == 0
                then: [say: "{who} is unhurt."]
              - when: hp_left(who) > 0
                then: [say: "{who} takes {taken} damage, and has {hp_left(who)} HP left."]
              - otherwise: [say: "{who} takes {taken} damage, and is dying. It is time for the Last Breath."]
        result: hp_left(who)
      regain_hp:
        doc: Heal, up to full hit points. A night in camp heals half of them, rounded up.†
        source: Dungeon World, Harm and Healing, and Make Camp
        params:
          who: character
          amount: {type: 0.., default_from: ceil(who.full_hp / 2)}
        do:
          - healed = min(amount, who.hp_lost)
          - who.hp_lost -= healed
          - say: "{who} heals {healed}, and has {hp_left(who)} HP."
        result: hp_left(who)
      take_last_breath:
        doc: >-
          At 0 HP, roll with nothing added, not even forward or ongoing.† On a Strong Hit you live. On a Weak Hit,
          Death offers you a bargain for your life. On a Miss you die, when the GM says.
        source: Dungeon World, Last Breath
        params: {who: character}
        caption: "{who}, Last Breath"
        do:
          - require: hp_left(who) == 0
            else: "{who} has {hp_left(who)} HP, and is not dying."
          - rolled = check(0)
          - cases:
              - when: is_strong_hit(rolled.name)
                then: [say: "{who} cheats Death, and lies unconscious until healed."]
              - when: not is_miss(rolled.name)
                then: [say: "Death offers {who} a bargain: take it, or die."]
              - otherwise:
                  - say: "Death claims {who}. The GM says when."
                  - learn_from_miss(who)
        result: rolled
    triggers:
      the_dying_make_no_moves:
        doc: At 0 HP you can do nothing until you are healed.
        source: Dungeon World, Death
        before: [make_move, aid_or_interfere, damage_monster]
        do:
          - require: hp_left(who) > 0
            else: "{who} is at 0 HP, and can do nothing until healed."

  Experience:
    doc: You learn from failure, and trade what you learn for levels.
    source: Dungeon World, Playing the Game and Level Up
    options:
      xp_on_miss: {type: 0..3, default: 1, doc: The experience that a Miss earns.}
      level_cost: {type: 0..20, default: 7, doc: "A new level costs this much experience, plus the present level."}
      highest_level:
        doc: The level at which levelling up ends.
        source: Dungeon World, Beyond 10th Level
        type: 1..
        default: 10
    sheet:
      fields:
        xp: {type: 0.., default: 0, doc: Experience not yet spent.}
        level: {type: 1.., default: 1, doc: How far the character has come.}
    actions:
      level_up:
        doc: >-
          In a quiet moment, spend XP equal to your level plus {= level_cost}, to gain a level and choose a new move.
          Level {= highest_level} is the last.
        params: {who: character}
        do:
          - require: who.level < highest_level
            else: "There is no level above {highest_level}. {who} may retire, take an apprentice or change class."
          - cost = who.level + level_cost
          - require: who.xp >= cost
            else: "{who} needs {cost} XP, and has {who.xp}."
          - who.xp -= cost
          - who.level += 1
          - say: "{who} reaches level {who.level}, and chooses a new move."
        result: who.level
      learn_from_miss:
        helper: true
        params: {who: character}
        do:
          - stop: xp_on_miss == 0
          - who.xp += xp_on_miss
          - say: "{who} marks {xp_on_miss} XP."
    triggers:
      misses_teach:
        doc: Mark {= xp_on_miss} XP whenever you roll a Miss.
        after: make_move
        when: result.name == Miss and xp_on_miss > 0
        do: learn_from_miss(who)
    examples:
      a Miss earns experience:
        characters: {Lux: {stats: {STR: 2}}}
        odds: make_move(Lux, Hack_and_Slash); Lux.xp
        expect: {1: 6/36, 0: 30/36}
      the second level costs eight:
        characters: {Lux: {xp: 9}}
        roll: "[level_up(Lux), Lux.xp]"
        expect: [2, 1]
      the tenth level is the last:
        source: Dungeon World, Beyond 10th Level
        characters: {Lux: {level: 10, xp: 17}}
        roll: level_up(Lux)
        fails: no level above 10

  Monsters:
    doc: A monster makes no moves. It deals its damage when a player's move, or the GM, says so.
    source: Dungeon World, Monsters
    sheets:
      dungeon_monster:
        doc: One of the game master's creatures.
        fields:
          hp: {type: 1.., default: 6, doc: The hit points that it has left.}
          armor: {type: 0.., default: 0, doc: Taken off the damage of each blow.}
          damage: {type: dice, default: 1d6, doc: What its attack deals.}
          ignores_armor: {type: bool, default: false, doc: Whether its attack goes through armor.}
        summary:
          - "HP {who.hp}"
          - "armor {who.armor}"
          - "damage {who.damage}"
          - if: who.ignores_armor
            then: [say: ignores armor]
    templates:
      # From Dungeon World, Cavern Dwellers.
      Goblin:          {sheet: dungeon_monster, hp: 3, armor: 1, damage: 1d6}
      Goblin Orkaster: {sheet: dungeon_monster, hp: 12, damage: 1d10+1, ignores_armor: true}
      Troglodyte:      {sheet: dungeon_monster, hp: 10, armor: 1, damage: 1d8}
      Ankheg:          {sheet: dungeon_monster, hp: 10, armor: 3, damage: 1d8+1}
    actions:
      damage_monster:
        doc: Roll your damage, with any extra such as 1d6 more or less, and take off its armor. At 0 HP it falls.
        source: Dungeon World, Harm and Healing
        params:
          who: character
          foe: dungeon_monster
          extra: {type: dice, default: 0}
          ignores_armor: {type: bool, default: false}
        caption: "{who}, damage"
        do:
          - dealt = after_armor(roll(who.damage_roll) + roll(extra), foe.armor, ignores_armor)
          - cases:
              - when: dealt == 0
                then: [say: "{who} does {foe} no harm."]
              - when: dealt < foe.hp
                then:
                  - foe.hp -= dealt
                  - say: "{who} deals {dealt} to {foe}, which has {foe.hp} HP left."
              - otherwise:
                  - say: "{who} deals {dealt} to {foe}, which falls."
                  - remove(foe)
        result: dealt
      suffer_attack:
        doc: >-
          One monster, or several at once, deal their damage. Only the highest is rolled, which is the one with the
          best average,† and each of the others adds 1.
        source: Dungeon World, Damage From Multiple Creatures
        params:
          who: character
          foes: {type: list of dungeon_monster, size: 1..}
        caption: "Damage to {who}"
        do:
          - attackers = unique(foes)
          - deadliest = last(sort(attackers, by=[mean(roll(each.damage)) for each in attackers]))
          - damage = roll(deadliest.damage) + len(attackers) - 1
          - lose_hp(who, damage, deadliest.ignores_armor)
        result: hp_left(who)
    examples:
      three goblins deal a d6 and 2 more:
        source: Dungeon World, Damage From Multiple Creatures
        characters: {Lux: {armor_rating: 1}}
        roll: goblins = create(Goblin, count=3); suffer_attack(Lux, goblins); Lux.hp_lost
        dice: [4]
        expect: 5
