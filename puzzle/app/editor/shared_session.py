"""Being one of a shared pack's authors: the connection, and what to say about it."""

from typing import NamedTuple

from puzzle.app.notices import Notices
from puzzle.editor.document import PackDraft
from puzzle.editor.recovery import Membership
from puzzle.editor.undo import EditHistory
from puzzle.engine.move import Cell
from puzzle.engine.wording import counted, excerpt
from puzzle.protocol.links import SharedLink
from puzzle.render.palette import AUTHOR_COLOURS, Colour
from puzzle.together.client.participant import Connected, Dropped, Participant
from puzzle.together.messages import FromServer

_EVENTS_A_TICK = 500


class Author(NamedTuple):
    """Someone else who has the pack open. `level` is a key, or None at the pack's properties."""

    name: str
    colour: Colour
    level: str | None
    cell: Cell | None

    def place_in(self, document: PackDraft) -> str:
        index = document.indexes.get(self.level or "")
        return "pack" if index is None else f"level {index + 1:,}"


class SharedSession:
    """Carries a history's proposals to the server, and others' edits and pointers back."""

    def __init__(self, notices: Notices, history: EditHistory, membership: Membership) -> None:
        from puzzle.together.client.live_connection import LiveConnection  # slow to load

        self._notices, self._ledger, self.membership = notices, history.ledger, membership
        self._ledger.is_shared = True
        self.link = SharedLink(membership.server, membership.secret)
        self.participant = Participant(history, membership.author, membership.name)
        self.offline_cause = ""
        """Why the server cannot be reached. It is empty while online, and until the first try has failed."""
        self._connection = LiveConnection(self.link)
        self._connected: Connected | None = None

    @property
    def final_cause(self) -> str:
        """Why the sharing is over, if it is."""
        goodbye = self.participant.goodbye
        return excerpt(goodbye.cause, 200) if goodbye and goodbye.is_final else ""

    @property
    def status(self) -> str:
        if self.participant.is_online:
            return "Shared"
        waiting = self._ledger.waiting_count
        status = "Offline" if self.offline_cause else "Connecting"
        return f"{status}, {counted(waiting, 'edit')} to send" if waiting else status

    @property
    def own_colour(self) -> Colour:
        return AUTHOR_COLOURS[self.participant.colour_numbers(len(AUTHOR_COLOURS))[self.participant.author]]

    @property
    def others(self) -> list[Author]:
        numbers = self.participant.colour_numbers(len(AUTHOR_COLOURS))
        return [
            Author(each.name, AUTHOR_COLOURS[numbers[key]], each.level, each.cell)
            for key, each in self.participant.others.items()
        ]

    def tick(self, seconds: float, level: str | None, cell: Cell | None) -> bool:
        """Takes what has arrived and sends what is due. Returns whether there is news."""
        participant, others = self.participant, dict(self.participant.others)
        displaced = self._ledger.authorship.displaced
        known = len(displaced)
        events = list(self._connection.events(_EVENTS_A_TICK))
        messages: list[FromServer] = []
        for event in events:
            if not isinstance(event, Connected | Dropped):
                messages.append(event)
                continue
            participant.take(messages)
            messages = []
            if self.final_cause:
                return True
            self._change_connection(event)
        participant.take(messages)
        if participant.is_online and self.offline_cause:
            self.offline_cause = ""
            self._notices.say("Back online. Your edits and the others' are merged.")
        for message in participant.to_send(seconds, level, cell):
            if self._connected:
                self._connected.outbox.put(message)
        if displaced[known:]:
            self._notices.warn(f"{displaced[-1].cause}. History can bring it back.")
        while participant.problems:
            self._notices.warn(participant.problems.pop(0))
        return bool(events) or others != participant.others

    def close(self) -> None:
        self._connection.close()
        self._ledger.go_on_alone()

    def _change_connection(self, event: Connected | Dropped) -> None:
        participant = self.participant
        if isinstance(event, Connected):
            self._connected = event
            event.outbox.put(participant.connected())
            return
        if not self.offline_cause:
            self._notices.warn("You are offline. Go on working: your edits are sent on your return.")
        self.offline_cause = excerpt(participant.goodbye.cause if participant.goodbye else event.cause, 120)
        participant.dropped()
