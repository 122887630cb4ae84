<<# yaml-language-server: $$schema=$schema
>># A small game to make your own.<< Check it after each change: dicewright validate $file>>
format: 1
name: $name
title: $title
credit: Who wrote the game, and its licence.

# A chapter holds one topic, and its docs are for the players.<< Try: dicewright book $file -o rules.html>>
chapters:
  Checks:
    doc: When it matters whether you succeed, roll.

    # Plain data. The names of the rows need no quotes in an expression: hard.bonus
    tables:
      tasks:
        doc: What each kind of task adds to the roll, and the harm that a failure does.
        easy: {bonus: 1, harm: 1}
        fair: {bonus: 0, harm: 1}
        hard: {bonus: -2, harm: 2}

    # A ladder gives each total a name.
    ladders:
      outcome:
        doc: How well it went.
        Failure: 6 or below
        Partial: 7-9
        Success: 10 or more

    # A rule works something out and changes nothing.<< Try: dicewright odds -r $file "check(1)">>
    rules:
      check:
        doc: Two dice plus a skill and the task's bonus.
        params:
          skill: 0..3
          task: {type: tasks, default: fair}
        let:
          total: 2d6 + skill + task.bonus
        result:
          total: total
          name: outcome(total).name

    # Your own tests.<< validate runs them.>>
    examples:
      a partial success:
        roll: check(1)
        dice: [3, 4]
        expect: {total: 8, name: Partial}
      the unskilled seldom succeed:
        odds: check(0).name
        expect: {Success: 1/6}

  Danger:
    # A number in {= …} comes from the rules, so the sentence stays true when they change.
    doc: Failure hurts, and with {= toughness} wounds you are out.

    # Switches.<< Try another value with --set toughness=4>>
    options:
      toughness: {type: 1..6, default: 3, doc: How many wounds take a character out.}

    # What a character is.<< Start a game with: dicewright new party.yaml --game $file>>
    sheet:
      fields:
        skill: {type: 0..3, default: 1, doc: Added to every check.}
        wounds: {type: 0.., default: 0, doc: What failures have cost.}

    # An action changes the game.<< Try: dicewright play party.yaml "risk(Ana, hard)">>
    actions:
      risk:
        doc: Make a check, and take the task's harm in wounds if it fails.
        params:
          who: character
          task: {type: tasks, default: fair}
        do:
          - require: who.wounds < toughness
            else: "{who} is out."
          - roll = check(who.skill, task)
          - if: roll.name == Failure
            then: who.wounds += task.harm
        result: roll

    # A trigger runs by itself, before or after an action.
    triggers:
      taken out:
        doc: A character who is out can take no more risks.
        after: risk
        when: who.wounds >= toughness
        do:
          - say: "{who} is taken out."
