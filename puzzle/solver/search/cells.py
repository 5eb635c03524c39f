"""The cells of a feature-space search, and whose turn it is."""

import math
from collections import Counter
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from typing import Any, Generic, TypeVar

Features = tuple[int, ...]
Move = TypeVar("Move")


class Cells(Generic[Move]):
    """Waiting moves, sorted into cells by the features of their positions.

    The cell with the lowest `rank` gets the most turns. Each doubling of its turns adds `patience` to its
    rank, so one that leads nowhere gives way to the others, and no cell waits for ever.
    """

    def __init__(self, rank: Callable[[Features], float], patience: float) -> None:
        self._rank, self._patience = rank, patience
        self._moves: dict[Features, list[tuple[Any, int, Move]]] = {}
        self._turns: Counter[Features] = Counter()
        self._waiting: list[tuple[float, Features]] = []
        self._order = count()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, features: Features, priority: Any, move: Move) -> None:
        if not (moves := self._moves.setdefault(features, [])):
            self._wait(features)
        heappush(moves, (priority, next(self._order), move))

    def take(self) -> tuple[Features, Any, Move]:
        """Removes the first move of the cell whose turn it is, and returns it after its cell and priority."""
        _, features = heappop(self._waiting)
        priority, _, move = heappop(self._moves[features])
        self._turns[features] += 1
        if self._moves[features]:
            self._wait(features)
        return features, priority, move

    def _wait(self, features: Features) -> None:
        tiredness = self._patience * math.log2(1 + self._turns[features])
        heappush(self._waiting, (self._rank(features) + tiredness, features))
