"""What a user can ask a screen to do. Keys, buttons, the help and rebinding all come from its one table."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

Owner = TypeVar("Owner", contravariant=True)


def _always(_: object) -> bool:
    return True


@dataclass(eq=False)
class Action(Generic[Owner]):
    """One row of a table. `run` and `enabled` are given the screen.

    A key is named as a chord, such as "Ctrl+Z". The first is the one that the action's button shows.
    """

    group: str
    """Its heading in the help. With none, the help leaves it out."""
    label: str
    keys: Sequence[str]
    run: Callable[[Owner], object]
    enabled: Callable[[Owner], object] = _always
    _: KW_ONLY
    keys_in_mode: Mapping[Hashable, Sequence[str]] = field(default_factory=dict)
    """Keys that it has in only one of the screen's modes. They come before `keys`."""
    repeats: bool = False
    run_while_held: Callable[[Owner], object] | None = None
    """What each repeat does, if that differs from a fresh press."""
    why_disabled: Callable[[Owner], str] | str = ""
    """What to say when it is asked for while it is disabled."""
    family: str = ""
    """The label of one row of the help that it shares with its neighbours, such as "Walk"."""
    is_rebindable: bool = True
    works_while_typing: bool = False
    name: str = ""
    """What a key chosen for it is stored under. By default, its name in the table."""


class ActionTable:
    """A screen's actions, as class attributes. Players' files hold their names, so never rename one."""

    name_prefix: ClassVar[str] = ""
    modes: ClassVar[Sequence[Hashable]] = (None,)
    on_azerty: ClassVar[Mapping[str, Sequence[str]]] = {}
    """What takes the place of each usual key on that keyboard."""
    all: ClassVar[list[Action[Any]]]

    def __init_subclass__(cls) -> None:
        cls.all = []
        for name, action in vars(cls).items():
            if isinstance(action, Action):
                action.name = action.name or cls.name_prefix + name
                cls.all.append(action)

    @classmethod
    def help_rows(cls) -> list[list[Action[Any]]]:
        """Returns the actions that the help shows, with those of one family together."""
        rows: dict[object, list[Action[Any]]] = {}
        for action in cls.all:
            if action.group:
                rows.setdefault(action.family or action, []).append(action)
        return list(rows.values())
