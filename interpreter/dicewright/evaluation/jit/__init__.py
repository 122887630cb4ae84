"""A just-in-time compiler, for the many quiet rolls of a sample.

Each routine becomes a Python function when it is first called (translation.py). Only control flow, look-ups and
arithmetic on whole numbers are written out. Every other operation is a *site*, which runs that node's own closure, and
so has no second meaning. A site that only works out a value has an inline cache: what it gave, and the steps that it
took, for each of its inputs so far (caches.py). So has a *region*: a larger part, or a whole routine, that changes
nothing and whose inputs can be read beforehand (purity.py).

For the same dice, a roll gives the value, the state and the count of steps that the closures give. It does not say why
it fails: whoever meets a failure rolls the same dice again with the closures (deoptimisation).
"""


class RollFailed(Exception):
    """The closures will tell why, from the same dice."""
