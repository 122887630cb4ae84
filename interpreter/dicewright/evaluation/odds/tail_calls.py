"""Turns a rule that ends by calling itself into a loop, which can be solved exactly."""

from dataclasses import replace

from dicewright.checking import tree
from dicewright.checking.routine import Routine
from dicewright.checking.tree import NONE, Assign, Block, Const, Local
from dicewright.core.values import FALSE, TRUE


def without_tail_calls(routine: Routine) -> Routine:
    if not routine.circle:
        return routine
    done, result, first_spare = routine.size, routine.size + 1, routine.size + 2
    jumps: list[tree.Call] = []

    def jumping(node: tree.Node) -> tree.Node:
        """For a node whose value is the routine's."""
        match node:
            case tree.Call(callee, args, slots) if callee is routine:
                jumps.append(node)
                held = [Assign(first_spare + slot, arg) for slot, arg in zip(slots, args, strict=True)]
                passed = [Assign(slot, Local(first_spare + slot)) for slot in slots]
                return Block((*held, *passed, Assign(done, Const(FALSE)), NONE))
            case Block((*steps, last)):
                return Block((*steps, jumping(last)))
            case tree.Select(arms, otherwise):
                return tree.Select(tuple(replace(arm, body=jumping(arm.body)) for arm in arms), jumping(otherwise))
        return node

    one_pass = Block((Assign(done, Const(TRUE)), Assign(result, jumping(routine.body))))
    if not jumps:
        return routine
    loop = tree.Repeat(None, Local(done), one_pass, routine.cost, jumps[0].span)
    body = Block((Assign(done, Const(FALSE)), Assign(result, NONE), loop, Local(result)))
    return replace(routine, body=body, size=first_spare + len(routine.params))
