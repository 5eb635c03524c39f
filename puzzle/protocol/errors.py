"""Why the leaderboard says no."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from puzzle.engine.errors import UserError


class RefusedError(UserError):
    """A request was refused. `status` is the HTTP status, and `code` names the cause for programs."""

    def __init__(
        self, status: int, code: str, message: str, *, move: int | None = None, retry_after: int | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.move = move
        self.retry_after = retry_after

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets a worker process raise it."""
        return type(self), (self.status, self.code, str(self)), self.__dict__

    @property
    def is_temporary(self) -> bool:
        return self.status in (408, 429) or self.status >= 500


class MovedError(RefusedError):
    """A level was asked for by the id that it had before its publisher edited it."""

    def __init__(self, old_id: str, new_id: str) -> None:
        super().__init__(404, "moved", f"this level has been edited, and is now at /levels/{new_id}")
        self.old_id, self.new_id = old_id, new_id


@contextmanager
def suppress_status(status: int) -> Iterator[None]:
    """Leaves the block quietly on a refusal with this status."""
    try:
        yield
    except RefusedError as refusal:
        if refusal.status != status:
            raise


def not_found(what: str) -> RefusedError:
    return RefusedError(404, "not_found", f"this leaderboard has no such {what}")


def banned(reason: str) -> RefusedError:
    return RefusedError(403, "banned", f"the operator has banned this name{f' ({reason})' if reason else ''}")


def unknown_token() -> RefusedError:
    return RefusedError(401, "unauthorized", "the token is missing or unknown")
