"""The benchmarks and the fuzzer are run by hand, so a renaming could break them unnoticed."""

import importlib
import pkgutil

import pytest

from tests import benchmarks
from tests.formats.harness import SAMPLES
from tests.processes import in_a_new_process

FUZZ_THE_SAMPLES = f"""
import pathlib, sys, unittest.mock
sys.path.insert(0, {str(SAMPLES.parents[2])!r})
sys.modules["atheris"] = unittest.mock.MagicMock()
from tests import fuzz
for path in pathlib.Path({str(SAMPLES)!r}).iterdir():
    fuzz.pack(path.read_bytes())
    fuzz.solution(path.read_bytes())
fuzz.pack("\\n\\n".join(["7#|#@$-.-#|7#", "RR", "R*R", "2,1,1,0"]).encode())
fuzz.solution(b"RRlldRR")
"""


@pytest.mark.slow
@pytest.mark.parametrize("name", [module.name for module in pkgutil.iter_modules(benchmarks.__path__)])
def test_a_benchmark_can_be_imported_and_says_what_it_measures(name):
    for library in ("psycopg", "sokobanpy"):
        pytest.importorskip(library)
    assert importlib.import_module(f"tests.benchmarks.{name}").__doc__


@pytest.mark.slow
def test_the_fuzzers_targets_accept_the_sample_files():
    done = in_a_new_process(FUZZ_THE_SAMPLES)
    assert (done.returncode, done.stderr) == (0, "")
