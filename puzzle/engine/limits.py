"""How much input is accepted. Each limit sits above the largest that people are known to bring."""

MAX_SIDE = 255
MAX_MOVES = 2_000_000
MAX_SEARCHED_CELLS = 5_000_000
MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_NESTING = 32
