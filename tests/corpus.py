"""The community's levels and solutions, which keep their own terms and so live outside the project."""

import csv
import json
from functools import cache
from pathlib import Path

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"


@cache
def solved_boards():
    return [json.loads(line) for line in (CORPUS / "solutions.jsonl").read_text("utf-8").splitlines()]


def indexed_files():
    with (CORPUS / "index.tsv").open(encoding="utf-8") as index:
        return list(csv.DictReader(index, delimiter="\t", quoting=csv.QUOTE_NONE))
