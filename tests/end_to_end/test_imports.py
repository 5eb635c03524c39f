import subprocess
import sys

import pytest

from tests.processes import in_a_new_process


def test_verify_never_imports_arcade():
    code = "import sys, atexit; atexit.register(lambda: print({'arcade', 'pyglet'} & set(sys.modules)))\n"
    done = in_a_new_process(code + "from puzzle.cli.main import main; main(['verify'])")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "set()")


@pytest.mark.slow
def test_the_engine_needs_only_the_standard_library():
    graph = pytest.importorskip("grimp").build_graph("puzzle", include_external_packages=True, cache_dir=None)
    modules = graph.find_descendants("puzzle.engine")
    imported = {name.split(".")[0] for m in modules for name in graph.find_modules_directly_imported_by(m)}
    assert imported - sys.stdlib_module_names == {"puzzle"}


@pytest.mark.slow
def test_the_server_never_imports_arcade():
    code = "import sys, puzzle.cli.main, puzzle.server.app\n"
    code += "print({'arcade', 'pyglet'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
