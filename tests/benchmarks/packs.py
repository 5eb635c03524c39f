"""Listing large packs beside sokoenginepy, and refusing bombs, on Linux: python -m tests.benchmarks.packs"""

import gzip
import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from unittest.mock import patch

from puzzle import read_pack
from puzzle.library.packs import find_pack
from tests.benchmarks.measure import best_seconds, report
from tests.corpus import solved_boards

PEER = "import sys; from sokoenginepy.io import Collection; Collection().load(sys.argv[1])"
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
BOMBS = {
    "one run-length board": b"999(999(999(999#)))|#@$.#|5#",
    "many run-length boards": b"254(255#|)#@$.#\n\n" * 100_000,
    "gzip": gzip.compress(bytes(1 << 24)) * 256,
    "XML entities": f'<!DOCTYPE SokobanLevels [<!ENTITY e0 "#">{ENTITIES}]><L>&e10;</L>'.encode(),
}


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


def write_pack(folder, levels):
    boards = cycle("\n".join(entry["board"]) for entry in solved_boards() if len(entry["board"]) < 20)
    path = folder / f"{levels}.sok"
    path.write_text("".join(f"Level {n}\n\n{board}\n\n" for n, board in enumerate(islice(boards, levels))))
    return path


def listing(folder):
    small, large = write_pack(folder, 2_000), write_pack(folder, 20_000)
    commands = [("-m", "puzzle", "levels", small), ("-m", "puzzle", "levels", large), ("-c", PEER, large)]
    small, large, peer = best_seconds(*(partial(python, *each, check=True) for each in commands), rounds=3)
    print(f"2,000 levels {small:.2f} s, 20,000 levels {large:.2f} s, sokoenginepy {peer:.2f} s")
    report("  20,000 over 2,000", large / small, at_most=11)
    report("  times sokoenginepy's speed", peer / large, at_least=1)


def library(folder):
    """Commands and the level browser, with and without a large pack in the library."""
    homes = [{**os.environ, "PUZZLE_HOME": str(folder / name)} for name in ("empty", "large")]
    python("-m", "puzzle", "import", write_pack(folder, 20_000), env=homes[1], check=True)
    for arguments in ("levels",), ("import", write_pack(folder, 1)):
        works = [partial(python, "-m", "puzzle", *arguments, env=home, check=True) for home in homes]
        empty, large = best_seconds(*works)
        report(
            f"{arguments[0]} beside 20,000 levels, {large:.2f} s, over without", large / empty, at_most=1.5
        )
    with patch.dict(os.environ, homes[1]):
        source = find_pack("20000")
        parsed, cached = best_seconds(partial(read_pack, source.path), source.read, rounds=2)
    print(
        f"opening them, as the browser does: {cached:.2f} s, {parsed / cached:.0f} times faster than parsing"
    )


def bombs(folder):
    cap_memory = partial(resource.setrlimit, resource.RLIMIT_AS, (1 << 30, 1 << 30))
    for name, data in BOMBS.items():
        (folder / "bomb").write_bytes(data)
        start = time.perf_counter()
        done = python("-m", "puzzle", "check", folder / "bomb", preexec_fn=cap_memory)
        assert done.returncode in (1, 2), done.stderr
        assert "limit" in done.stdout + done.stderr, done.stderr
        report(f"seconds to refuse {name}", time.perf_counter() - start, at_most=2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        listing(Path(scratch))
        library(Path(scratch))
        bombs(Path(scratch))
