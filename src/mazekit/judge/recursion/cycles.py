"""The strongly connected components of a graph, by Kosaraju's two searches."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

Vertex = TypeVar("Vertex", bound=Hashable)


def components(graph: Mapping[Vertex, Iterable[Vertex]]) -> dict[Vertex, Vertex]:
    """Map each vertex to one that stands for its component. An edge within one is on a cycle.

    >>> components({"a": "b", "b": "ac", "c": ""})
    {'a': 'a', 'b': 'a', 'c': 'c'}
    """
    predecessors: dict[Vertex, list[Vertex]] = {vertex: [] for vertex in graph}
    for vertex, successors in graph.items():
        for successor in successors:
            predecessors[successor].append(vertex)
    component: dict[Vertex, Vertex] = {}
    for root in reversed(_postorder(graph)):
        stack = [root]
        while stack:
            if (vertex := stack.pop()) not in component:
                component[vertex] = root
                stack += predecessors[vertex]
    return component


def _postorder(graph: Mapping[Vertex, Iterable[Vertex]]) -> list[Vertex]:
    order, marked = [], set()
    stack = [(vertex, False) for vertex in reversed(list(graph))]
    while stack:
        vertex, is_finished = stack.pop()
        if is_finished:
            order.append(vertex)
        elif vertex not in marked:
            marked.add(vertex)
            stack.append((vertex, True))
            stack += ((successor, False) for successor in graph[vertex])
    return order
