"""Exact odds, by forward propagation of a distribution over the values that are still needed.

This is variable elimination in program order, with the order given by liveness analysis. Weights are integers over
one total. docs/architecture.md works one question through.

1. lowering.py puts a routine into a normal form (like A-normal form), in which each step rolls one dice term, makes one
   call, or rolls nothing. On the way, rewriting.py asks each term for no more than is read of it (needs.py).
2. evaluation/effects.py says what each step reads and writes. From that, planner.py works out which locations are live
   between steps, and so make up a state (states.py).
3. Each step becomes a transition (transition.py): a memoised Markov kernel from the few values that it reads to a
   distribution of the live values that it writes. The kinds of transition are in steps.py, loops.py,
   endless.py, recursion.py and choices.py.
4. A transformer (transformers.py) pushes a whole distribution of states through a transition, and merges the states
   that come out equal. That merging is what beats enumerating the dice. Where a step branches or calls, each state
   finds its own transition by a route (routes.py).

Two more kinds of memory serve long plays: speculation.py solves an action without its untaken branches, and endings.py
remembers the rest of a run of steps by a whole distribution.

best_play.py uses the same transitions between choices. With trails (trails.py) in place of weights,
the same code finds dice that lead to a fault.
"""
