"""A level played through in Firefox and in WebKit, by their own WebDriver protocols."""

import itertools
import json
import os
import shutil
import subprocess
from contextlib import contextmanager

import httpx
import pytest
from websockets.sync.client import connect

from tests.boards import TWO_BOXES, TWO_BOXES_SOLVED
from tests.processes import eventually, free_port, is_listening, running
from tests.ui.desktop import virtual_display

pytestmark = pytest.mark.browser
LEFT, RIGHT, DOWN, ENTER = "\ue012", "\ue014", "\ue015", "\ue007"


@contextmanager
def listening(command, port, folder, **environment):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with running(command, env=os.environ | {"HOME": str(folder)} | environment, **quiet):
        eventually(lambda: is_listening(port), 120)
        yield


@contextmanager
def firefox(folder):
    """Yields functions that open an address, evaluate an expression, and perform input, over BiDi."""
    port, ids = free_port(), itertools.count()
    # Offline, it still reaches loopback, and calls no host of its own.
    command = ["firefox-esr", "--headless", "--offline", "--profile", folder, "--remote-debugging-port", port]
    with listening(command, port, folder), connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:

        def call(method, **params):
            socket.send(json.dumps({"id": next(ids), "method": method, "params": params}))
            answer = json.loads(socket.recv(120))
            assert answer["type"] == "success", answer
            return answer["result"]

        def evaluate(code):
            answer = call("script.evaluate", expression=code, target={"context": tab}, awaitPromise=False)
            return answer["result"].get("value")

        call("session.new", capabilities={})
        tab = call("browsingContext.create", type="tab")["context"]
        yield (
            lambda url: call("browsingContext.navigate", context=tab, url=url, wait="complete"),
            evaluate,
            lambda source: call("input.performActions", context=tab, actions=[source]),
        )


@contextmanager
def webkit(folder):
    """Yields the same for WebKitGTK's MiniBrowser, over classic WebDriver."""
    port = free_port()
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    with (
        virtual_display() as display,
        listening(["WebKitWebDriver", f"--port={port}"], port, folder, DISPLAY=display),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as http,
    ):

        def call(path, **body):
            answer = http.post(path, json=body)
            assert answer.is_success, answer.text
            return answer.json()["value"]

        session = "/session/" + call("/session", capabilities={})["sessionId"]
        try:
            yield (
                lambda url: call(f"{session}/url", url=url),
                lambda code: call(f"{session}/execute/sync", script=f"return {code}", args=[]),
                lambda source: call(f"{session}/actions", actions=[source]),
            )
        finally:
            http.delete(session)


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_level_is_drawn_played_kept_won_and_ranked(puzzle, serve, tmp_path, engine):
    site = serve()
    (tmp_path / "profile").mkdir()
    with engine(tmp_path / "profile") as (go_to, evaluate, perform):

        def press(keys):
            actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
            perform({"type": "key", "id": "keys", "actions": actions})

        def click(selector):
            box = f"document.querySelector('{selector}').getBoundingClientRect()"
            evaluate(f"document.querySelector('{selector}').scrollIntoView({{ block: 'nearest' }})")
            x, y = (int(evaluate(f"{box}.{side}")) + 15 for side in ("left", "top"))
            buttons = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            perform(
                {
                    "type": "pointer",
                    "id": "mouse",
                    "actions": [{"type": "pointerMove", "x": x, "y": y}, *buttons],
                }
            )

        def shows(selector, text):
            part = f"document.querySelector('{selector}')"
            eventually(lambda: text in evaluate(f"{part}.value ?? {part}.textContent"))

        go_to(address := f"{site.url}/levels/{TWO_BOXES.id}")
        middle_pixel = "board.getContext('2d').getImageData(board.width / 2, board.height / 2, 1, 1).data"
        eventually(lambda: evaluate(f"{middle_pixel}[3]") == 255)
        press(RIGHT * 2 + LEFT * 2)
        shows("#position", "4 / 4")
        click("#undo")
        shows("#position", "3 / 4")
        go_to(site.url)
        go_to(address)
        shows("#position", "3 / 4")
        press("y" + DOWN + RIGHT * 2)
        shows("#solution", TWO_BOXES_SOLVED)
        click("#name-form [name=name]")
        press("ann" + ENTER)
        shows("#rank", "You are rank 1 of 1")
        shows("#account", "ann")
        puzzle("convert", "tutorial", tmp_path / "game.html")
        go_to((tmp_path / "game.html").as_uri())
        eventually(lambda: evaluate(f"{middle_pixel}[3]") == 255)
        press(RIGHT)
        shows("#position", "1 / 1")
    assert site.ranking(TWO_BOXES) == [("ann", 7, 4)]
