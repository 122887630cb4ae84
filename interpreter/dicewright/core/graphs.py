"""Searches of directed graphs, without recursion, since a path may be long."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import filterfalse
from typing import TypeVar

from dicewright.core.deadline import checkpoint

_Vertex = TypeVar("_Vertex", bound=Hashable)


def components(roots: Iterable[_Vertex], successors: Callable[[_Vertex], Iterable[_Vertex]]) -> Iterator[list[_Vertex]]:
    """The strongly connected components, each after all that it leads to (Tarjan's algorithm)."""
    closed: set[_Vertex] = set()
    open_vertices: list[_Vertex] = []
    lowest: dict[_Vertex, int] = {}  # of an open vertex: the lowest place among them that it is known to reach
    path: list[tuple[_Vertex, int, Iterator[_Vertex]]] = []

    def enter(vertex: _Vertex) -> None:
        checkpoint()
        lowest[vertex] = len(open_vertices)
        path.append((vertex, len(open_vertices), filterfalse(closed.__contains__, successors(vertex))))
        open_vertices.append(vertex)

    for root in roots:
        if root not in closed:
            enter(root)
        while path:
            vertex, place, unvisited = path[-1]
            for successor in unvisited:
                if successor not in lowest:
                    enter(successor)
                    break
                lowest[vertex] = min(lowest[vertex], lowest[successor])
            else:
                path.pop()
                if lowest[vertex] < place:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[vertex])
                    continue
                component = open_vertices[place:]
                del open_vertices[place:]
                closed.update(component)
                for member in component:
                    del lowest[member]
                yield component


def ways_to(goals: Iterable[_Vertex], successors: Mapping[_Vertex, Iterable[_Vertex]]) -> dict[_Vertex, _Vertex]:
    """Each vertex from which a goal can be reached, with the next one on a shortest way there. A goal has itself."""
    predecessors: dict[_Vertex, list[_Vertex]] = {}
    for vertex, targets in successors.items():
        checkpoint()
        for target in targets:
            predecessors.setdefault(target, []).append(vertex)
    onward = {goal: goal for goal in goals}
    queue = list(onward)
    for vertex in queue:
        checkpoint()
        for earlier in predecessors.get(vertex, ()):
            if earlier not in onward:
                onward[earlier] = vertex
                queue.append(earlier)
    return onward
