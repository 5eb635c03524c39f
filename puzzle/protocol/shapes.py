"""What the API takes and gives. The docstrings are published in /openapi.json."""

from pydantic import BaseModel, Field, field_validator

from puzzle.leaderboard.publication import check_level_count
from puzzle.protocol.names import LONGEST_SOURCE
from puzzle.protocol.outcome import Outcome


class Problem(BaseModel):
    """Why a request was refused: `detail` is for people, and `code` for programs."""

    detail: str
    code: str
    move: int | None = Field(None, description="The number of the faulty move, from 1")


class NewPlayer(BaseModel):
    """The name to register."""

    name: str
    token: str | None = Field(
        None, pattern="^[A-Za-z0-9]{32,128}$", description="A random one, so that a lost answer loses no name"
    )


class Account(BaseModel):
    """A registered name, and the token that submits under it."""

    name: str
    token: str = Field(description="Shown only this once")


class Identity(BaseModel):
    """The name that a token belongs to."""

    name: str


class Submission(BaseModel):
    """A solution to be replayed and ranked."""

    solution: str = Field(description="The solution string, its pushes only, or LURD")


class Outcomes(BaseModel):
    """What a submission achieved in each of the two rankings."""

    moves: Outcome
    pushes: Outcome


class Receipt(BaseModel):
    """The counts that the server's replay found, and what they achieved."""

    moves: int
    pushes: int
    outcome: Outcomes
    solution_id: int


class NewLevel(Submission):
    """A level to publish, with a solution that proves it."""

    title: str
    board: list[str]


class Published(BaseModel):
    """The id of the level that was published."""

    id: str


class NewPackLevel(Submission):
    """One level of a pack to publish, with a solution that proves it and sets its par."""

    title: str = ""
    author: str = ""
    tip: str = ""
    # Stopping at the first fault keeps a list of thousands of them cheap.
    board: list[str] = Field(fail_fast=True)


class NewPack(BaseModel):
    """A pack to publish."""

    name: str = Field(
        description="The publisher's own key for it. Sending the same one again updates the pack"
    )
    title: str = ""
    author: str = ""
    description: str = ""
    levels: list[NewPackLevel] = Field(fail_fast=True)
    source: str | None = Field(
        None,
        max_length=LONGEST_SOURCE,
        pattern=r"^[^\x00]*$",
        description="Tells the publisher's files apart, so that one does not replace another of its name",
    )
    replace: bool = Field(False, description="Update the pack of this name, whatever its source")

    @field_validator("levels", mode="before")
    @classmethod
    def _count_before_reading(cls, levels: object) -> object:
        if isinstance(levels, list):
            check_level_count(len(levels))
        return levels


class PackName(BaseModel):
    """The name that the server knows a published pack by."""

    name: str


class PublishedPack(PackName):
    """The pack's name on the server, and its levels' ids in order, and the titles that came and went."""

    ids: list[str]
    is_new: bool
    added: list[str]
    removed: list[str]


class RankingEntry(BaseModel):
    """One player's best solution to a level."""

    rank: int
    player: str
    moves: int
    pushes: int
    solution_id: int
    submitted_at: str


class Ranking(BaseModel):
    """One page of a level's ranking. `total` counts all its players."""

    total: int
    entries: list[RankingEntry]
    player_entry: RankingEntry | None = Field(description="The row of the player named in the query")
    hides_solutions: bool


class StandingsEntry(BaseModel):
    """How many of a pack's levels one player has solved, and in how many moves in all."""

    rank: int
    player: str
    solved: int
    moves: int


class Standings(BaseModel):
    """One page of a pack's standings. `total` counts all its players."""

    total: int
    entries: list[StandingsEntry]


class PackSummary(BaseModel):
    """A pack, with the number of its levels."""

    name: str
    title: str
    author: str
    description: str
    publisher: str | None
    levels: int


class LoneLevel(BaseModel):
    """A level that was published alone."""

    id: str
    title: str
    publisher: str | None


class PublishedPacks(BaseModel):
    """One page of the published packs that match, and of the levels published alone. The totals count all."""

    total: int
    packs: list[PackSummary]
    total_levels: int
    levels: list[LoneLevel]


class LevelSummary(BaseModel):
    """A level as its pack lists it, without its board."""

    number: int
    title: str
    id: str
    solvers: int
    fewest_moves: int | None
    par: int | None


class PackDetail(BaseModel):
    """A pack with one page of its levels. `total` counts them all."""

    name: str
    title: str
    author: str
    description: str
    publisher: str | None
    total: int
    levels: list[LevelSummary]


class LevelDetail(BaseModel):
    """A level with its board, as rows of XSB."""

    id: str
    title: str
    pack: str
    number: int
    board: list[str]
    publisher: str | None
    author: str
    tip: str
    par: int | None = Field(description="In moves")


class Solution(BaseModel):
    """One stored submission, with its complete string."""

    solution_id: int
    level_id: str
    player: str
    moves: int
    pushes: int
    submitted_at: str
    solution: str
