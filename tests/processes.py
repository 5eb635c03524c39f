"""Starting the programs that tests talk to, all on loopback."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def running(command, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def eventually(condition, seconds=30):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def real_server(*arguments, port=0, makes_daily_levels=False, stdout=subprocess.DEVNULL):
    """`puzzle serve` in its own process, which gets the attribute `url`."""
    command = [sys.executable, "-m", "puzzle", "serve", "--port", port, *arguments]
    command += [] if makes_daily_levels else ["--no-generator"]
    with (
        tempfile.NamedTemporaryFile("r") as log,
        open(log.name, "w") as output,
        running(command, stderr=output, stdout=stdout) as server,
    ):

        def address():
            text = Path(log.name).read_text()
            assert server.poll() is None, text
            return re.search(r"Serving on (\S+)\n", text)

        server.url = eventually(address)[1]
        yield server
        assert "Traceback" not in log.read()


def postgres_folder():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    return found[-1] and Path(found[-1]).parent


@contextmanager
def real_postgres(*settings):
    """A throw-away server. Yields its URL, less the database's name."""
    owner = {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}  # it refuses root
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, **owner)
        options = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **owner}
        tools, port = postgres_folder(), free_port()
        initdb = [
            tools / "initdb",
            "-D",
            "data",
            "-U",
            "tester",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run(initdb, check=True, **options)
        flags = f"-h 127.0.0.1 -p {port} -k {folder} " + " ".join(f"-c {setting}" for setting in settings)
        subprocess.run([tools / "pg_ctl", "-D", "data", "-o", flags, "start"], check=True, **options)
        try:
            yield f"postgresql://tester@127.0.0.1:{port}/"
        finally:
            subprocess.run([tools / "pg_ctl", "-D", "data", "-m", "immediate", "stop"], check=True, **options)


def in_a_new_process(code):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    return subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
