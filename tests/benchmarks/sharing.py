"""Editing together on loopback: python -m tests.benchmarks.sharing [postgres]"""

import http.client
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from functools import partial
from statistics import median, quantiles

import msgspec

from puzzle.app.editor.mouse import EditorMouse
from puzzle.editor.delta import Numbered
from puzzle.editor.document import LevelDraft, PackDraft
from puzzle.editor.undo import EditHistory
from puzzle.together.messages import Snapshot
from tests.benchmarks.measure import report
from tests.processes import real_postgres, real_server
from tests.together.server.harness import Shared, stroke

AUTHORS = 10


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def nth_stroke(number):
    return stroke(0, number % 9, ("#" if number % 2 else "-") * 11)


def delivery(url):
    """Strokes and requests take turns. The time is until the last of the nine others has the stroke."""
    with Shared(url) as shared, closing(http.client.HTTPConnection(url.removeprefix("http://"))) as web:
        editors = [shared.join(f"Author {number}") for number in range(AUTHORS)]

        def ask_health():
            web.request("GET", "/healthz")
            answer = web.getresponse()
            assert answer.status == 200
            answer.read()

        def deliver(sender, proposal):
            sender.send(proposal)
            assert all(each.next(Numbered).key == proposal.key for each in editors if each is not sender)

        trips, strokes = [], []
        for number in range(500):
            sender = editors[number % AUTHORS]
            trips.append(seconds(ask_health))
            strokes.append(seconds(partial(deliver, sender, nth_stroke(number))))
            sender.next(Numbered)
    middle, slow = median(strokes) * 1000, quantiles(strokes, n=20)[-1] * 1000
    print(f"a stroke: median {middle:.1f} ms, 95% within {slow:.1f} ms")
    print(f"/healthz: median {median(trips) * 1000:.1f} ms")
    report("  stroke over /healthz", median(strokes) / median(trips), at_most=10)


def bytes_on_the_wire(url, side, levels):
    """Of a stroke made with the editor's own pen, as sent and as received."""
    board = LevelDraft(rows=("-" * side,) * side)
    document = PackDraft(levels=(board, *(LevelDraft() for _ in range(levels - 1))))
    history, pen = EditHistory(document), EditorMouse()
    history.ledger.is_shared = True
    pen.press(board, (3, 3))
    pen.move((14, 8))
    history.execute(pen.release(0, board))
    proposal = history.ledger.waiting[0].proposal
    with Shared(url, document) as shared:
        ann, bob = shared.join(), shared.join("Bob")
        ann.send(proposal)
        return len(msgspec.json.encode(proposal)), len(bob.socket.recv(timeout=20))


def edit(shared, count):
    editors = [shared.join() for _ in range(AUTHORS)]
    for first in range(0, count, 100):
        for number in range(first, first + 100):
            editors[number % AUTHORS].send(nth_stroke(number))
        for editor in editors:
            while editor.next(Numbered).number < first + 100:
                pass
    shared.close()


def join(shared):
    """With a bare HTTP client, since making the editor's would take longer than all the rest."""
    with closing(http.client.HTTPConnection(shared.link.server.removeprefix("http://"))) as web:
        web.request("GET", "/api/v1/shared", headers={"Authorization": f"Bearer {shared.link.secret}"})
        shared.join(seen=msgspec.json.decode(web.getresponse().read(), type=Snapshot).number)


def joining(url):
    """An edit follows each join, so that the mean covers every distance from the last snapshot."""
    packs, times = [Shared(url), Shared(url)], [[], []]
    for shared, count in zip(packs, (100, 100_000), strict=True):
        print(f"{count:,} edits were made in {seconds(partial(edit, shared, count)):.1f} s")
    for number in range(60):
        for shared, taken in zip(packs, times, strict=True):
            taken.append(seconds(partial(join, shared)))
            shared.join(seen=shared.fetch().number).make(nth_stroke(number))
            shared.close()
    few, many = (sum(taken) / len(taken) for taken in times)
    print(f"joining: {few * 1000:.1f} ms after 100 edits, {many * 1000:.1f} ms after 100,000")
    report("  many over few", many / few, at_most=2)


def main(stack):
    database = stack.enter_context(tempfile.TemporaryDirectory()) + "/bench.sqlite3"
    if "postgres" in sys.argv:
        database = stack.enter_context(real_postgres()) + "postgres"
    url = stack.enter_context(real_server("--database", database, "--no-rate-limit")).url
    delivery(url)
    small, large = bytes_on_the_wire(url, 20, 1), bytes_on_the_wire(url, 200, 2000)
    print(f"a stroke's bytes, sent and received: {small} on 20 by 20, {large} on 200 by 200 in 2,000 levels")
    report("  large over small", sum(large) / sum(small), at_most=1)
    joining(url)


if __name__ == "__main__":
    with ExitStack() as resources:
        main(resources)
