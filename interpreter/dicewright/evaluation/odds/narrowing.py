"""Asks decks, dice of lists and symbol dice for no more than is needed of them (projection pushdown).

These rewrites keep the odds, but not which items come up, so a solver that looks for a counter-example leaves them out.
"""

from dataclasses import replace

from dicewright.checking import tree
from dicewright.checking.routine import Routine, walk_with_callees
from dicewright.checking.tree import Apply, Dice
from dicewright.evaluation.effects import EffectAnalysis
from dicewright.evaluation.odds.needs import ALL, Needs
from dicewright.evaluation.odds.rewriting import count_in, is_hand, tested


class Narrowing:
    def __init__(self, needs: Needs, analysis: EffectAnalysis) -> None:
        self.needs, self.analysis = needs, analysis
        self._unordered: dict[Routine, Routine] = {}

    def of(self, node: tree.Node) -> tree.Node:
        match node:
            case Dice():
                return self._dice(node)
            case tree.Call(routine) if not self.needs.of_nodes.get(node, ALL).order:
                return replace(node, routine=self._in_any_order(routine))
            case tree.Collect() if drawn := self._drawn_from_results(node):
                return self._dice(drawn)
            case Apply(args=(tree.Collect() as items, *rest)) | tree.Count(args=(tree.Collect() as items, *rest)):
                return replace(node, args=(drawn, *rest)) if (drawn := self._drawn_from_results(items)) else node
        return node

    def _dice(self, dice: Dice) -> Dice:
        need = self.needs.of_nodes.get(dice, ALL)
        if dice.source == "list" and dice.asked == "sum":
            return replace(dice, fields=need.fields)
        if not is_hand(dice) or need.order:
            return dice
        if need.items:
            return replace(dice, asked="faces")
        return tested(dice, [(test.comparator, test.target()) for test in need.tests])

    def _drawn_from_results(self, collect: tree.Collect) -> Dice | None:
        """`[card.suit for card in draw(deck, 5)]` as a draw from the suits of the deck, of which many are alike.

        Some card is drawn, and it may be any, so the one can fail just when the other can.
        """
        hand, each = collect.source, self.analysis.of(collect.item)
        if not isinstance(hand, Dice) or hand.asked != "sequence" or not count_in(hand.args[0]):
            return None
        if collect.condition or each.staged or each.writes:
            return None
        drawn = replace(hand, args=(hand.args[0], replace(collect, source=hand.args[1])))
        self.needs.of_nodes[drawn] = self.needs.of_nodes.get(collect, ALL)
        return drawn

    def _in_any_order(self, routine: Routine) -> Routine:
        """A routine that deals a hand, for a caller to whom its order is nothing."""
        if routine not in self._unordered:
            body = Apply("in any order", (routine.body,), routine.span, True, "in any order")
            is_worth_it = (
                routine.kind.is_only("list") and not routine.circle and not routine.chooses and _deals(routine)
            )
            self._unordered[routine] = replace(routine, body=body) if is_worth_it else routine
        return self._unordered[routine]


def _deals(routine: Routine) -> bool:
    return any(isinstance(node, Dice) and node.asked == "sequence" for node in walk_with_callees(routine.body))
