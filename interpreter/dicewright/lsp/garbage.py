"""When cycles are collected. A collection stops every thread, and a full one takes longer than a hover may.

So Python is left only its youngest generation. An analysis makes no cycles, and a hover's odds make few.
They are collected when the client rests, or once much has piled up.
"""

import gc
import sys

_YOUNG_OBJECTS, _NEVER = 4000, 1 << 30
_MOST_SPARE_BLOCKS = 1_000_000  # about 70 MB. An analysis of a large ruleset takes a quarter of that


class Sweeper:
    """What exists when it is made is taken to be no garbage."""

    def __init__(self) -> None:
        gc.freeze()
        gc.set_threshold(_YOUNG_OBJECTS, _NEVER, _NEVER)
        self._blocks = sys.getallocatedblocks()

    def is_urgent(self) -> bool:
        return sys.getallocatedblocks() > self._blocks + _MOST_SPARE_BLOCKS

    def collect(self) -> None:
        gc.collect()
        self._blocks = sys.getallocatedblocks()
