from puzzle import Level
from puzzle.formats.reading import parse_pack
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES

# Here the fewest moves and the fewest pushes can belong to different solutions.
OPEN = Level.from_text("7#|#5-#|#@$-.-#|#5-#|7#")
PACK_TEXT = f"Collection: Samples\n\nFirst\n\n{CORRIDOR}\n\nSecond\n\n{TWO_BOXES}\n\nThird\n\n{OPEN}\n"
PACKS = {"samples": parse_pack(PACK_TEXT.encode())}
NEW_LEVEL = {"title": "Mine", "board": list(PLAYER_ON_GOAL.rows), "solution": "urrdL"}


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
