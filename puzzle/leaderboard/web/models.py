"""What the API takes and gives."""

from pydantic import BaseModel, Field

from puzzle.leaderboard.outcome import Outcome


class Problem(BaseModel):
    detail: str
    code: str
    move: int | None = Field(None, description="The number of the faulty move, from 1")


class NewPlayer(BaseModel):
    name: str


class Account(BaseModel):
    name: str
    token: str = Field(description="Shown only this once")


class Submission(BaseModel):
    solution: str = Field(description="The solution string, its pushes only, or LURD")


class Outcomes(BaseModel):
    moves: Outcome
    pushes: Outcome


class Receipt(BaseModel):
    moves: int
    pushes: int
    outcome: Outcomes
    solution_id: int


class NewLevel(Submission):
    title: str
    board: list[str]


class Published(BaseModel):
    id: str


class RankingEntry(BaseModel):
    rank: int
    player: str
    moves: int
    pushes: int
    solution_id: int
    submitted_at: str


class Ranking(BaseModel):
    total: int
    entries: list[RankingEntry]
    player_entry: RankingEntry | None = Field(description="The row of the player named in the query")
    hides_solutions: bool


class StandingsEntry(BaseModel):
    rank: int
    player: str
    solved: int
    moves: int


class Standings(BaseModel):
    total: int
    entries: list[StandingsEntry]


class PackSummary(BaseModel):
    name: str
    title: str
    author: str
    levels: int


class LevelSummary(BaseModel):
    number: int
    title: str
    id: str
    solvers: int
    fewest_moves: int | None


class PackDetail(BaseModel):
    name: str
    title: str
    author: str
    total: int
    levels: list[LevelSummary]


class LevelDetail(BaseModel):
    id: str
    title: str
    pack: str
    number: int
    board: list[str]
    publisher: str | None


class Solution(BaseModel):
    solution_id: int
    level_id: str
    player: str
    moves: int
    pushes: int
    submitted_at: str
    solution: str
