"""How much input is accepted. Each limit sits above the largest that people are known to bring."""

from typing import NamedTuple

MAX_SIDE = 255
MAX_MOVES = 2_000_000
MAX_SEARCHED_CELLS = 5_000_000
MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_BACKUP_BYTES = 1024 * 1024 * 1024
MAX_NESTING = 32
MAX_SUBMITTED_MOVES = 250_000
MAX_SUBMITTED_BYTES = 4 * 1024 * 1024
MAX_PUBLISHED_LEVELS = 200
MAX_PUBLISHED_CELLS = 500_000
MAX_PACKS_BY_PUBLISHER = 100
MAX_PUBLISHED_COPIES = 500
MAX_CARRIED_SOLUTIONS = 10_000
MAX_CARRIED_MOVES = 2_000_000
MAX_BEATEN_SOLUTIONS = 20
MAX_BEATEN_MOVES = 50_000
DEFAULT_DATABASE_MIB = 4096


class ReplayLimits(NamedTuple):
    """The most work that one replay may take."""

    moves: int = MAX_MOVES
    searched_cells: int = MAX_SEARCHED_CELLS
