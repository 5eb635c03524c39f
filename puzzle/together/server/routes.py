"""The routes for editing together. Their bodies are msgspec's, so /openapi.json leaves them out."""

from contextlib import suppress

import msgspec
from fastapi import APIRouter, BackgroundTasks, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.security.utils import get_authorization_scheme_param
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection

from puzzle.editor.delta import check_document
from puzzle.editor.document import PackDraft
from puzzle.engine.errors import PuzzleError
from puzzle.engine.wording import excerpt
from puzzle.leaderboard.features import Feature
from puzzle.leaderboard.rate_limits import Rate
from puzzle.leaderboard.service import Leaderboard, LeaderboardDep, leaderboard_of
from puzzle.leaderboard.storage import closed_features
from puzzle.leaderboard.storage.database import UNAVAILABLE, Database, unavailable
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.json_values import require_few_values
from puzzle.together import limits
from puzzle.together.messages import Opened
from puzzle.together.ordering import require_shareable
from puzzle.together.server import conversation, shared_edits, shared_packs

router = APIRouter(include_in_schema=False)


@router.post("/api/v1/shared")
async def share(request: Request, leaderboard: LeaderboardDep) -> Response:
    opened = await run_in_threadpool(_share, leaderboard, await request.body())
    return _json(opened, 201)


@router.get("/api/v1/shared")
def read(request: Request, leaderboard: LeaderboardDep) -> Response:
    with leaderboard.database.reading(snapshot=True) as connection:
        return _json(shared_edits.snapshot(connection, shared_packs.by_secret(connection, _secret(request))))


@router.post("/api/v1/shared/end")
async def end(request: Request, leaderboard: LeaderboardDep, afterwards: BackgroundTasks) -> Response:
    pack = await run_in_threadpool(shared_packs.end, leaderboard.database, _secret(request))
    request.app.state.rooms.note_change(pack)
    afterwards.add_task(_delete_contents, leaderboard.database, pack)
    return _json({})


@router.websocket(conversation.PATH)
async def live(socket: WebSocket) -> None:
    leaderboard = await leaderboard_of(socket)
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            pack = await run_in_threadpool(_pack_id, leaderboard.database, _secret(socket))
            await conversation.Conversation(socket, leaderboard).hold(socket.app.state.rooms, pack)
        except RefusedError as refusal:
            await conversation.say_goodbye(socket, refusal)
        except UNAVAILABLE as error:
            await conversation.say_goodbye(socket, unavailable(error))


def _share(leaderboard: Leaderboard, body: bytes) -> Opened:
    with leaderboard.database.reading() as connection:
        closed_features.require_open(connection, Feature.SHARING)
    leaderboard.rate_limiter.spend(Rate.SHARES_BY_ADDRESS, leaderboard.address)
    document = _checked_document(body)
    with leaderboard.storing() as connection:
        return shared_packs.create(connection, document)


def _checked_document(body: bytes) -> PackDraft:
    require_few_values(body, limits.JSON_VALUES)
    try:
        document = msgspec.json.decode(body, type=PackDraft)
        require_shareable(document)
        check_document(document)
    except PuzzleError as error:
        raise RefusedError(422, "limit", str(error)) from None
    except (ValueError, RecursionError) as error:
        raise RefusedError(422, "invalid_request", f"that is no pack ({excerpt(str(error), 200)})") from None
    return document


def _pack_id(database: Database, secret: str) -> str:
    with database.reading() as connection:
        return shared_packs.by_secret(connection, secret).id


def _delete_contents(database: Database, pack: str) -> None:
    with suppress(*UNAVAILABLE):  # the next sweep finishes it
        shared_packs.delete_contents(database, pack)


def _secret(request: HTTPConnection) -> str:
    scheme, secret = get_authorization_scheme_param(request.headers.get("authorization"))
    return secret if scheme.lower() == "bearer" else ""


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, {"Cache-Control": "no-store"}, "application/json")
