"""Whatever-first search (Jeff Erickson, Algorithms, chapter 5): O(nodes + edges) time.

Put the start in a bag. Take any node out; if it is unmarked, mark it and put its neighbours in.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from typing import Protocol, TypeVar

Node = TypeVar("Node", bound=Hashable)


class Bag(Protocol[Node]):
    """Holds the nodes that are waiting. `take` may give back any one of them."""

    def put(self, item: Node) -> None: ...
    def take(self) -> Node: ...
    def __len__(self) -> int: ...


class Stack(deque[Node]):
    """Newest out first, which makes the search depth-first."""

    def put(self, item: Node) -> None:
        self.append(item)

    def take(self) -> Node:
        return self.pop()


class Queue(deque[Node]):
    """Oldest out first, which makes the search breadth-first."""

    def put(self, item: Node) -> None:
        self.append(item)

    def take(self) -> Node:
        return self.popleft()


def whatever_first_search(
    start: Node, neighbours: Callable[[Node], Iterable[Node]], bag: Bag[Node]
) -> set[Node]:
    """Return all that can be reached from `start`. The bag decides the order, never the result."""
    marked = set()
    bag.put(start)
    while bag:
        node = bag.take()
        if node not in marked:
            marked.add(node)
            for neighbour in neighbours(node):
                bag.put(neighbour)
    return marked
