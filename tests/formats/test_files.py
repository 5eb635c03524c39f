import os
import subprocess
import sys

import pytest

from puzzle import PuzzleError
from puzzle.formats.files import write_atomically

KILLED_WRITE = """
import os, sys, pathlib
from puzzle.formats.files import write_atomically
os.fsync = lambda _: os._exit(9)
write_atomically(pathlib.Path(sys.argv[1]), b"half")
"""


def test_what_killed_writes_left_is_removed_unless_it_may_be_in_use(tmp_path):
    def killed_write(name):
        before = set(tmp_path.iterdir())
        subprocess.run([sys.executable, "-c", KILLED_WRITE, tmp_path / name])
        (part,) = set(tmp_path.iterdir()) - before
        return part

    killed_write("mine.sok")
    recent, old = killed_write("recent.sok"), killed_write("old.sok")
    (download := tmp_path / "film.part").touch()
    for path in (old, download):
        os.utime(path, (0, 0))
    write_atomically(tmp_path / "mine.sok", b"whole")
    assert set(tmp_path.iterdir()) == {tmp_path / "mine.sok", recent, download}


@pytest.mark.parametrize("name", ["con.sok", "AUX .sok.gz", "lpt1"])
def test_windows_refuses_the_name_of_a_device(tmp_path, monkeypatch, name):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(PuzzleError, match="for a device"):
        write_atomically(tmp_path / name, b"")
    write_atomically(tmp_path / "console.sok", b"")
