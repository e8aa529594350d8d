"""Whatever-first search: the one traversal behind breadth-first, depth-first and the rest."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from typing import Protocol, TypeVar

Node = TypeVar("Node", bound=Hashable)


class Bag(Protocol[Node]):
    """Holds what is waiting. Which item `take` gives back is the bag's own business."""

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
