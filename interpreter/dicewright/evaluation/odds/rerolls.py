"""Moves the steps that read a pool after a loop into the loop, where that rolls the pool afresh at each pass.

"Roll six scores until two are 15 or more, and take the best" would otherwise carry every set of scores from one pass to
the next. With the test and the later steps at the end of the pass, they are one region, and only its result is carried.
"""

from dataclasses import replace

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.tree import NONE, Assign, Block, Local, Slot
from dicewright.core.values import TRUE
from dicewright.evaluation.effects import EffectAnalysis
from dicewright.evaluation.odds.regions import Sources, flattened

_MOST_MOVED = 20  # steps


def with_reads_in_loops(routine: Routine, analysis: EffectAnalysis, sources: Sources) -> Routine:
    if not sources.are_in(routine.body):
        return routine
    steps, size = list(flattened([routine.body])), routine.size
    for place in reversed(range(len(steps))):
        loop = steps[place]
        if not isinstance(loop, tree.Repeat) or not (pools := _rolled_afresh(loop, analysis, sources)):
            continue
        reading = [at for at in range(place + 1, len(steps)) if not pools.isdisjoint(analysis.of(steps[at]).reads)]
        stop = max(reading, default=place) + 1
        moved = steps[place + 1 : stop]
        if len(moved) > _MOST_MOVED or any(sources.contents(step).must_finish for step in moved):
            continue
        done, value, size = size, size + 1, size + 2
        gives_value = bool(moved) and stop == len(steps)
        tail = Block((*moved[:-1], Assign(value, moved[-1])) if gives_value else tuple(moved))
        ending = Assign(done, loop.until), tree.when(Local(done), TRUE, tail, loop.span)
        effects = analysis.of(tail)
        counters = tuple(slot for slot in loop.counters if slot not in effects.reads and slot not in effects.writes)
        rotated = replace(loop, until=Local(done), body=Block((loop.body, *ending)), counters=counters)
        steps[place:stop] = [Assign(value, NONE), *ending, rotated, *([Local(value)] if gives_value else [])]
    return routine if size == routine.size else replace(routine, body=Block(tuple(steps)), size=size)


def _rolled_afresh(loop: tree.Repeat, analysis: EffectAnalysis, sources: Sources) -> set[Slot]:
    """The locals that each pass gives a new pool, without a look at the old one, and that the loop's test reads."""
    if loop.times or sources.contents(loop.until).must_finish or sources.contents(loop.body).must_finish:
        return set()
    one_pass = analysis.of(loop.body)
    pools = sources.holders_after(flattened([loop.body])) & (one_pass.kills - one_pass.reads.keys())
    return set() if pools.isdisjoint(analysis.of(loop.until).reads) else pools
