"""What the API takes and gives. The server, its storage and the client all use these, and no others.

The docstrings are published in /openapi.json. A field's metadata is for pydantic, which checks requests.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from puzzle.engine.limits import MAX_HELPED_MOVES
from puzzle.engine.solutions.score import Metric
from puzzle.protocol.names import LONGEST_SOURCE

# Stopping at the first fault keeps a list of thousands of them cheap.
_FAILS_FAST = {"fail_fast": True}


@dataclass
class Problem:
    """Why a request was refused. `detail` is for people, `code` for programs, and `move` counts from 1."""

    detail: str
    code: str
    move: int | None = None


@dataclass
class NewPlayer:
    """The name to register. A client may offer a random token, so that a lost answer loses no name."""

    name: str
    token: str | None = field(default=None, metadata={"pattern": "^[A-Za-z0-9]{32,128}$"})


@dataclass
class Account:
    """A registered name, and the token that acts as it. The token is shown only this once."""

    name: str
    token: str


@dataclass
class Name:
    """The name that the server knows a published pack by."""

    name: str


@dataclass
class Identity:
    """A player's name, and those that they had before the operator renamed them."""

    name: str
    former_names: list[str] = field(default_factory=list)


@dataclass
class Submission:
    """A solution to be replayed and ranked: the solution string, its pushes only, or LURD."""

    solution: str


@dataclass
class Moves:
    """The moves made from a level's start, a letter each."""

    moves: str = field(metadata={"max_length": MAX_HELPED_MOVES, "pattern": "^[lurdLURD]*$"})


@dataclass
class Hint:
    """`status` is `solved`, `unsolvable` or `gave up`. `push` is the next push, if one is known."""

    status: str
    push: list[int] | None


@dataclass
class Safety:
    """The most moves after which a win is proved possible, and the fewest after which it is proved not."""

    last_winnable: int | None
    first_lost: int | None


class Outcome(StrEnum):
    """What a submission achieved in one ranking, best first."""

    RECORD = "record"
    PERSONAL_BEST = "personal best"
    NO_BETTER = "no better"


@dataclass
class Receipt:
    """The counts that the server's replay found, and what they achieved in each of the two rankings.

    `contest` names the level's contest, for which the solution counts unless it `is_late`.
    """

    solution_id: int
    moves: int
    pushes: int
    outcome: dict[Metric, Outcome]
    contest: str | None = None
    is_late: bool = False

    @property
    def contest_news(self) -> str:
        if not self.contest:
            return ""
        return f"too late for {self.contest}" if self.is_late else f"in time for {self.contest}"

    @property
    def best_metric(self) -> Metric:
        return min(Metric, key=lambda metric: list(Outcome).index(self.outcome[metric]))


@dataclass
class NewLevel:
    """A level to publish alone, with a solution that proves it."""

    title: str
    board: list[str]
    solution: str


@dataclass
class PublishedLevel:
    """The id of the level that was published."""

    id: str


@dataclass
class NewPackLevel:
    """One level of a pack to publish. Its solution sets its par, and a refusal calls it by any `number`."""

    board: list[str] = field(metadata=_FAILS_FAST)
    solution: str
    title: str = ""
    author: str = ""
    tip: str = ""
    number: int | None = None


@dataclass
class NewPack:
    """A pack to publish. `name` is the publisher's own key for it, and the same one again updates the pack.

    `source` tells their files apart, so that one takes the place of another only with `replace`. An update
    that some solutions will not carry over to needs `leave_behind`.
    """

    name: str
    levels: list[NewPackLevel] = field(metadata=_FAILS_FAST)
    title: str = ""
    author: str = ""
    description: str = ""
    source: str | None = field(
        default=None, metadata={"max_length": LONGEST_SOURCE, "pattern": r"^[^\x00]*$"}
    )
    replace: bool = False
    leave_behind: bool = False


@dataclass
class Publication:
    """The pack's name on the server, its levels' ids in order, and the titles that came, went or changed.

    `carried` and `left_behind` count the solutions to the boards that it no longer has.
    """

    name: str
    ids: list[str]
    is_new: bool
    added: list[str]
    removed: list[str]
    edited: list[str] = field(default_factory=list)
    carried: int = 0
    left_behind: int = 0


@dataclass(frozen=True, order=True)
class Ranked:
    """One player's best solution to a level."""

    rank: int
    player: str
    moves: int
    pushes: int
    solution_id: int
    submitted_at: str


@dataclass
class Ranking:
    """One page of a level's ranking. `player_entry` is the row of the player named in the query."""

    total: int
    entries: list[Ranked]
    player_entry: Ranked | None
    hides_solutions: bool


@dataclass(frozen=True, order=True)
class Standing:
    """How many of a pack's levels one player has solved, and in how many moves in all."""

    rank: int
    player: str
    solved: int
    moves: int


@dataclass
class Standings:
    """One page of a pack's standings. `total` counts all its players."""

    total: int
    entries: list[Standing]


@dataclass
class PackHeading:
    """What is said of a pack. The operator's own have no publisher."""

    name: str
    title: str
    author: str
    description: str
    publisher: str | None


@dataclass
class PackSummary(PackHeading):
    """A pack, with the number of its levels, and of the players in its standings."""

    levels: int
    solvers: int = 0


@dataclass
class LoneLevel:
    """A level that was published alone."""

    id: str
    title: str
    publisher: str | None


@dataclass
class Published:
    """One page of the published packs that match, and of the levels published alone. The totals count all."""

    total: int = 0
    packs: list[PackSummary] = field(default_factory=list)
    total_levels: int = 0
    levels: list[LoneLevel] = field(default_factory=list)


@dataclass
class LevelSummary:
    """A level as its pack lists it, without its board. `par` is in moves."""

    number: int
    title: str
    id: str
    solvers: int
    fewest_moves: int | None
    par: int | None


@dataclass
class LevelFeedback(LevelSummary):
    """A level as its publisher sees it. `started` is never less than `solvers`."""

    started: int
    is_par_beaten: bool

    @property
    def summary(self) -> str:
        counts = f"{self.started:,} started, {self.solvers:,} solved"
        if not (self.par and self.solvers):
            return counts
        verdict = f"beaten with {self.fewest_moves:,}" if self.is_par_beaten else "not beaten"
        return f"{counts}, par {self.par:,} {verdict}"


@dataclass
class PackFeedback(Name):
    """A published pack's name on the server, and how each of its levels is doing."""

    levels: list[LevelFeedback] = field(default_factory=list)


@dataclass
class PackDetail(PackHeading):
    """A pack with one page of its levels. `total` counts them all."""

    total: int
    levels: list[LevelSummary]


@dataclass
class LevelDetail:
    """A level as one pack lists it, with its board as rows of XSB. `par` is in moves."""

    id: str
    pack: str
    number: int
    title: str
    board: tuple[str, ...]
    publisher: str | None
    author: str
    tip: str
    par: int | None


@dataclass
class Solution:
    """One stored submission, with its complete string."""

    solution_id: int
    level_id: str
    player: str
    moves: int
    pushes: int
    submitted_at: str
    solution: str


class ContestState(StrEnum):
    """Where the server's clock stands against a contest's two times."""

    COMING = "coming"
    OPEN = "open"
    CLOSED = "closed"


@dataclass
class Contest:
    """A pack that opens and closes, at times in UTC. `day` is set if it is a daily level."""

    name: str
    title: str
    opens: str
    closes: str
    by: Metric
    season: str | None
    state: ContestState
    description: str
    players: int
    day: str | None


@dataclass
class Contests:
    """One page of the contests. `total` counts them all."""

    total: int
    contests: list[Contest]


@dataclass(frozen=True, order=True)
class ContestStanding(Standing):
    """What one player solved while a contest was open."""

    pushes: int


@dataclass
class ContestStandings:
    """One page of a contest's standings. `total` counts all its players."""

    total: int
    entries: list[ContestStanding]


@dataclass
class ContestEntry:
    """The solution that counts for one player on one level of a contest."""

    level_id: str
    solution_id: int
    moves: int
    pushes: int


@dataclass
class Bar:
    """The players whose best falls in one range of moves."""

    label: str
    players: int
    is_own: bool
    start: int


@dataclass
class Day:
    """A daily level. `players` solved it on its day. The last two are the token's, and `moves` its best."""

    date: str
    id: str
    pack: str
    title: str
    par: int
    closes: str
    players: int
    moves: int | None
    is_solved_on_its_day: bool


@dataclass
class Daily(Day):
    """Today's level. `streak` is the token's days in a row, up to today or else yesterday."""

    streak: int | None
    seconds_left: int
    histogram: list[Bar]


@dataclass
class Days:
    """One page of the daily levels. `total` counts all that have opened."""

    total: int
    days: list[Day]


@dataclass
class SeasonStanding:
    """One player's points in a season."""

    rank: int
    player: str
    points: int


@dataclass
class SeasonStandings:
    """One page of a season's standings. `total` counts all its players."""

    total: int
    entries: list[SeasonStanding]
