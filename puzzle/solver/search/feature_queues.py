"""The queues of a feature-space search, and whose turn it is."""

import math
from collections import Counter
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from typing import Any, Generic, TypeVar

Features = tuple[int, ...]
Item = TypeVar("Item")


class FeatureQueues(Generic[Item]):
    """What waits to be tried, in one queue for the positions that have the same features.

    The queue with the lowest `rank` gets the most turns. Each doubling of its turns adds `patience` to its
    rank, so one that leads nowhere gives way to the others, and no queue waits for ever.
    """

    def __init__(self, rank: Callable[[Features], float], patience: float) -> None:
        self._rank, self._patience = rank, patience
        self._queues: dict[Features, list[tuple[Any, int, Item]]] = {}
        self._turns: Counter[Features] = Counter()
        self._waiting: list[tuple[float, Features]] = []
        self._order = count()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, features: Features, priority: Any, item: Item) -> None:
        if not (queue := self._queues.setdefault(features, [])):
            self._wait(features)
        heappush(queue, (priority, next(self._order), item))

    def take(self) -> tuple[Features, Any, Item]:
        """Removes the first item of the queue whose turn it is. Returns its features, priority and itself."""
        _, features = heappop(self._waiting)
        priority, _, item = heappop(self._queues[features])
        self._turns[features] += 1
        if self._queues[features]:
            self._wait(features)
        return features, priority, item

    def _wait(self, features: Features) -> None:
        tiredness = self._patience * math.log2(1 + self._turns[features])
        heappush(self._waiting, (self._rank(features) + tiredness, features))
