"""The best policy of a Markov decision process, among those under which play ends.

The strongly connected components are taken last to first, each by policy iteration. That starts from a policy that
ends, and a strict improvement never makes one that does not.
"""

from collections.abc import Container, Iterable, Sequence

from dicewright.core.budget import Budget
from dicewright.core.graphs import components, ways_to
from dicewright.evaluation.odds.absorption import MatrixRow
from dicewright.evaluation.odds.linear import Vector, dot, solve_linear, work_with


class Policy:
    """`worth` is given for the positions where play ends, and filled in for the others.

    `moves` has a next position for each position: on a way to an end at first, and then the best at each choice.
    """

    def __init__(
        self, rows: Sequence[MatrixRow], choices: Container[int], worth: Vector, moves: dict[int, int], budget: Budget
    ) -> None:
        self.rows, self.choices, self.worth, self.moves, self.budget = rows, choices, worth, moves, budget
        ends = list(worth)
        for component in components([0], lambda number: rows[number].targets() if number < len(rows) else ()):
            if component[0] not in worth:
                self._iterate(component)
        self._break_ties(ends)

    def row(self, number: int) -> MatrixRow:
        return MatrixRow([(self.moves[number], 1)]) if number in self.choices else self.rows[number]

    def best_options(self, number: int) -> list[int]:
        """Their places, starting with the one that is taken."""
        targets = self.rows[number].targets()
        places = [place for place, target in enumerate(targets) if self.worth[target] == self.worth[number]]
        return sorted(places, key=lambda place: targets[place] != self.moves[number])

    def _iterate(self, component: list[int]) -> None:
        (first, *others), members = component, set(component)
        if not others and first not in self.rows[first].targets():
            self._improve(component)
            weights, total, _, _ = self.row(first)
            if len(weights) == 1 and weights[0][1] == total:
                self.worth[first] = self.worth[weights[0][0]]
            else:
                self.worth[first] = dot(dict(weights), self.worth, self.budget) / total
            return
        while True:
            inside: dict[int, Vector] = {}
            leaving: Vector = {}
            for number in component:
                chances = self.row(number).chances()
                self.budget.spend(10 + 10 * len(chances))
                inside[number] = {target: chances.pop(target) for target in list(chances) if target in members}
                leaving[number] = dot(chances, self.worth, self.budget)
            self.worth |= solve_linear(inside, leaving, self.budget)
            if not self._improve(component):
                return

    def _improve(self, numbers: Iterable[int]) -> bool:
        worth, has_improved = self.worth, False
        for number in numbers:
            for target in self.rows[number].targets() if number in self.choices else ():
                self.budget.spend(work_with(worth[target]))
                if worth[target] > worth[self.moves[number]]:
                    self.moves[number], has_improved = target, True
        return has_improved

    def _break_ties(self, ends: list[int]) -> None:
        """In favour of the first option, except where play would then never end."""
        equally_good: dict[int, list[int]] = {}
        for number, row in enumerate(self.rows):
            self.budget.spend(10 * len(row.weights))
            equally_good[number] = targets = row.targets()
            if number in self.choices:
                equally_good[number] = [target for target in targets if self.worth[target] == self.worth[number]]
                self.moves[number] = equally_good[number][0]
        ending = ways_to(ends, {number: self.row(number).targets() for number in equally_good})
        self.moves |= {number: to for number, to in ways_to(ending, equally_good).items() if number not in ending}
