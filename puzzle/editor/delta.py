"""The difference between two documents, as plain data that can be written as JSON.

A delta is a list of changes, each `[path, value]` to set a field or `[path, start, count, items]` to splice
a tuple or a text. A path is a list of field names and indexes. Nothing here knows what the fields mean.
"""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache
from itertools import groupby
from operator import ne
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

Change = list[Any]
Delta = list[Change]
Node = TypeVar("Node")

_hints = cache(get_type_hints)


def between(old: Node, new: Node) -> Delta:
    return list(_changes([], old, new))


def applied(tree: Node, delta: Delta) -> Node:
    for path, *change in delta:
        tree = _changed(tree, type(tree), path, change)
    return tree


def to_plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: to_plain(getattr(value, field.name)) for field in fields(value)}
    return list(map(to_plain, value)) if isinstance(value, tuple) else value


def from_plain(kind: Any, plain: Any) -> Any:
    if isinstance(plain, dict):
        return kind(**{name: from_plain(_hints(kind)[name], value) for name, value in plain.items()})
    return (
        tuple(from_plain(get_args(kind)[0], item) for item in plain) if get_origin(kind) is tuple else plain
    )


def _changes(path: list[str | int], old: Any, new: Any) -> Iterator[Change]:
    if old == new:
        return
    if is_dataclass(old):
        for field in fields(old):
            yield from _changes([*path, field.name], getattr(old, field.name), getattr(new, field.name))
    elif not (isinstance(old, tuple | str) and isinstance(new, tuple | str)):
        yield [path, to_plain(new)]
    elif isinstance(old, tuple) and len(old) == len(new):
        for index, is_changed in enumerate(map(ne, old, new)):
            if is_changed:
                yield from _changes([*path, index], old[index], new[index])
    else:
        yield from _splices(path, old, new)


def _splices(path: list[str | int], old: Any, new: Any) -> Iterator[Change]:
    start = _common_length(old, new)
    tail = _common_length(old[start:][::-1], new[start:][::-1])
    dropped, added = old[start : len(old) - tail], new[start : len(new) - tail]
    if len(dropped) != len(added):
        yield [path, start, len(dropped), to_plain(added)]
        return
    for is_changed, run in groupby(map(ne, dropped, added)):
        count = len(list(run))
        if is_changed:
            yield [path, start, count, new[start : start + count]]
        start += count


def _common_length(first: Any, second: Any) -> int:
    """Returns the length of the shared start. It bisects, since slices compare far faster than items."""
    low, high = 0, min(len(first), len(second))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if first[low:middle] == second[low:middle] else (low, middle - 1)
    return low


def _changed(node: Any, kind: Any, path: list[str | int], change: list[Any]) -> Any:
    if not path:
        if len(change) == 1:
            return from_plain(kind, change[0])
        start, count, items = change
        return node[:start] + from_plain(kind, items) + node[start + count :]
    key, rest = path[0], path[1:]
    if isinstance(key, str):
        return replace(node, **{key: _changed(getattr(node, key), _hints(kind)[key], rest, change)})
    return (*node[:key], _changed(node[key], get_args(kind)[0], rest, change), *node[key + 1 :])
