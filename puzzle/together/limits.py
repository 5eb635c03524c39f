"""The limits of a shared pack."""

from puzzle.engine.limits import MAX_SIDE, MAX_SUBMITTED_BYTES

PACK_BYTES = MAX_SUBMITTED_BYTES
"""As JSON. Removed levels count, here and in `LEVELS`, since an undo may bring them back."""
LEVELS = 5_000
ATTACHMENTS_OF_A_LEVEL = 500
JSON_VALUES = 500_000
HISTORY_BYTES = 128 << 20

MESSAGE_BYTES = 1 << 20
CHANGES_AT_ONCE = 2_000
BOARDS_PAINTED_AT_ONCE = 200
CELLS_PAINTED_AT_ONCE = 4 * MAX_SIDE**2
UNSEEN_BYTES = 256 << 10
"""How much of others' work may come between an undo and its arrival."""
UNSEEN_BYTES_AFTER_A_LOSS = 3 * PACK_BYTES
"""The same, between the restoring of a backup and an author's return."""

SLOWEST_MESSAGE_SECONDS = 300
MESSAGES_A_SECOND = 200
BYTES_A_SECOND = 1 << 20
AUTHORS = 48
CONNECTIONS_BY_ADDRESS = 100
OPEN_PACKS = 200
IDLE_DAYS = 30
