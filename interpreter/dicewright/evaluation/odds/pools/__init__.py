"""Odds of a stretch of a routine that reads pools, by revealing each pool one face at a time.

Of n dice that are still unseen, the number that show the next face is binomial (hypergeometric for a deck). So a state
need only hold how many are unseen, and what the faces so far mean for the result. Liu (AIIDE 2022) has that walk, with
a state machine that the user writes. Here it is derived:

1. regions.py finds the stretches of steps from where a pool is rolled to where it is last read.
2. execution.py runs one symbolically, on the values that it starts with. A list is a bag of items, each with a symbolic
   number of copies (symbolic.py, bags.py, sources.py, rules.py). What comes out is a network (network.py): pools,
   and an arithmetic circuit (circuit.py) over their counts. Any step with no symbolic rule is a kernel of the network,
   which the ordinary transitions solve (fragments.py).
3. ordering.py fixes an order of the faces, and writes each count as a difference of the numbers unseen, so that sums
   of counts telescope. schedule.py regroups each sum, minimum and maximum by when its operands are known.
4. elimination.py then pushes a distribution through the reveals, holding only the live gates.

No estimate tells reliably which order is best, or whether the ordinary transitions are better. So they take turns, with
growing allowances of work, and the first to finish gives the answer (race.py, portfolio.py).
"""
