from puzzle import Level
from puzzle.formats.reading import parse_pack
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES

# Here the fewest moves and the fewest pushes can belong to different solutions.
OPEN = Level.from_text("7#|#5-#|#@$-.-#|#5-#|7#")
PACK_TEXT = f"Collection: Samples\n\nFirst\n\n{CORRIDOR}\n\nSecond\n\n{TWO_BOXES}\n\nThird\n\n{OPEN}\n"
PACKS = {"samples": parse_pack(PACK_TEXT.encode())}
NEW_LEVEL = {"title": "Mine", "board": list(PLAYER_ON_GOAL.rows), "solution": "urrdL"}


def hall(length):
    """A level that takes `length` pushes to the right."""
    return Level(["#" * (length + 4), f"#@${' ' * (length - 1)}.#", "#" * (length + 4)])


def sent_hall(length, **changes):
    """That level as a part of a pack to publish."""
    return {"title": f"Hall {length}", "board": list(hall(length).rows), "solution": "R" * length} | changes


class Site:
    """Short words for the API, over any httpx client."""

    def __init__(self, http):
        self.http = http
        self.tokens = {}

    def headers(self, name):
        if name not in self.tokens:
            self.tokens[name] = self.http.post("/api/v1/players", json={"name": name}).json()["token"]
        return {"Authorization": f"Bearer {self.tokens[name]}"}

    def submit(self, name, level, solution):
        path = f"/api/v1/levels/{level.id}/solutions"
        return self.http.post(path, json={"solution": solution}, headers=self.headers(name))

    def publish(self, name, **changes):
        return self.http.post("/api/v1/levels", json=NEW_LEVEL | changes, headers=self.headers(name))

    def publish_pack(self, publisher, *levels, **changes):
        """Each level is what `sent_hall` returns, or its length."""
        sent = [sent_hall(each) if isinstance(each, int) else each for each in levels]
        pack = {"name": "halls", "title": "Halls", "levels": sent} | changes
        return self.http.post("/api/v1/packs", json=pack, headers=self.headers(publisher))

    def withdraw(self, publisher, pack="halls"):
        return self.http.post(f"/api/v1/packs/{pack}/withdraw", headers=self.headers(publisher))

    def titles(self, pack):
        return [level["title"] for level in self.get(f"/packs/{pack}").json()["levels"]]

    def shown(self, level, **query):
        """A level's pack, title and publisher, or None if it has no page."""
        found = self.get(f"/levels/{level.id}", **query).json()
        return (found["pack"], found["title"], found["publisher"]) if "pack" in found else None

    def get(self, path, **query):
        return self.http.get(f"/api/v1{path}", params=query)

    def ranking(self, level, **query):
        page = self.get(f"/levels/{level.id}/ranking", **query).json()
        assert query.keys() & {"limit", "offset"} or page["total"] == len(page["entries"])
        return [(entry["player"], entry["moves"], entry["pushes"]) for entry in page["entries"]]

    def standings(self, pack="samples"):
        page = self.get(f"/packs/{pack}/standings").json()
        assert page["total"] == len(page["entries"])
        return [(entry["player"], entry["solved"], entry["moves"]) for entry in page["entries"]]


def register(site, name):
    return site.http.post("/api/v1/players", json={"name": name})


def outcomes(response):
    return tuple(response.json()["outcome"].values())
