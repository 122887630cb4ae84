"""Pausing Python's collector of cycles."""

import gc
from _thread import _count as other_threads


class without_collector:  # it reads as a function where it is used
    """For work that makes millions of objects and few garbage cycles: looking for some would take a third of its time.

    The collector belongs to the whole process, so it is left alone if there are other threads, unless those are
    `our_threads`.
    """

    def __init__(self, *, our_threads: bool = False) -> None:
        self.our_threads = our_threads

    def __enter__(self) -> None:
        self.is_pausing = gc.isenabled() and (self.our_threads or not other_threads())
        if self.is_pausing:
            gc.disable()

    def __exit__(self, *exception: object) -> None:
        if self.is_pausing:
            gc.enable()
