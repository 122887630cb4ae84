<<# yaml-language-server: $$schema=$schema
>>## A house rule holds only what it changes. To use a line below, take away the "# " before it and before its headings.
<<##   See what there is to change:  dicewright show $base
##   Check it after each change:   dicewright validate $file
##   See what it does to the odds: dicewright diff $base $file
>>format: 1
name: $name
extends: $reference
$options$ladder
## A new rule. With the name of an inherited one, it changes that one.
# rules:
#   lucky_roll:
#     doc: The best two of three dice.
#     result: 3d6kh2

## Your own tests.<< validate runs them.>>
# examples:
#   the lowest die is dropped:
#     roll: lucky_roll()
#     dice: [1, 4, 6]
#     expect: 10
