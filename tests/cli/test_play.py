import sys

import pytest

from tests.processes import in_a_new_process


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can be without a display")
def test_without_a_display_one_sentence_says_what_works():
    done = in_a_new_process("from puzzle.cli.main import main; main([])")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "no display" in done.stderr or "library is missing" in done.stderr
    assert "--text" in done.stderr
