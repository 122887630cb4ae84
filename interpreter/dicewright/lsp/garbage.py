"""When cycles are collected. A collection stops every thread, and a full one takes longer than a hover may.

So Python is left only its youngest generation. The rest is collected when the client rests, or once much has piled up.
"""

import gc
import sys

_YOUNG_OBJECTS, _NEVER = 4000, 1 << 30
_MOST_SPARE_BLOCKS = 500_000  # about 35 MB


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
