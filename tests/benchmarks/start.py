"""How long the command takes to start, beside importing typer: python -m tests.benchmarks.start"""

import subprocess
import sys
from functools import partial

from tests.benchmarks.measure import best_seconds, report


def run(code, *arguments):
    subprocess.run([sys.executable, "-c", code, *arguments], check=True, stdout=subprocess.DEVNULL)


def main():
    version, typer = best_seconds(
        partial(run, "from puzzle.cli.main import main; main()", "--version"),
        partial(run, "import typer"),
        rounds=20,
    )
    print(f"puzzle --version: {version * 1000:.0f} ms; import typer: {typer * 1000:.0f} ms")
    report("puzzle --version / import typer", version / typer, at_most=1.5)


if __name__ == "__main__":
    main()
