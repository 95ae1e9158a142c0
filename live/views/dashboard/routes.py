"""The dashboard's addresses."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Iterable
from pathlib import Path
from typing import Annotated

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from .history import History
from .hub import Hub
from .summary import summary

STATIC = Path(__file__).with_name("static")
MEDIA = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
MAX_BODY = 1024
TURN = 0.001
"""Seconds of work on a download, after which the recognizer and the viewers get a turn."""


class Reach(msgspec.Struct, forbid_unknown_fields=True):
    """A viewer's wish for frames of a log that have not been recognised yet."""

    match: str
    frames: Annotated[int, msgspec.Meta(ge=0)]


def application(hub: Hub) -> Starlette:
    paths = [path for path in STATIC.rglob("*") if path.suffix in MEDIA]
    files = {path.relative_to(STATIC).as_posix(): (path.read_bytes(), MEDIA[path.suffix]) for path in paths}

    async def static(request: Request) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in files:
            raise HTTPException(404)
        return Response(files[name][0], media_type=files[name][1])

    async def stream(request: Request) -> Response:
        return StreamingResponse(hub.stream(request.query_params.get("match", "")), media_type="application/x-ndjson")

    async def reach(request: Request) -> Response:
        if not hub.playback:
            raise HTTPException(409, "Only a log can be skipped through.")
        wish = await _read_wish(request)
        if history := hub.find(wish.match):
            hub.playback.seek(history.offset + wish.frames)
        return Response(status_code=204)

    def chosen(request: Request) -> History:
        history = hub.find(request.query_params.get("match", hub.matches[-1].key))
        if not history or not history.story.frames:
            raise HTTPException(404, "That match has not begun, or is no longer kept.")
        return history

    async def report(request: Request) -> Response:
        history = chosen(request)
        pieces = (piece.encode() for piece in summary(hub.game, history.story))
        return _download(history, "html", "text/html", pieces)

    async def recording(request: Request) -> Response:
        history = chosen(request)
        return _download(history, "recording", "application/octet-stream", history.recording(hub.game))

    return Starlette(
        routes=[
            Route("/", static),
            Route("/stream", stream),
            Route("/reach", reach, methods=["POST"]),
            Route("/report", report),
            Route("/recording", recording),
            Route("/{name:path}", static),
        ]
    )


async def _read_wish(request: Request) -> Reach:
    if request.headers.get("content-type") != "application/json":
        raise HTTPException(415, "Send application/json.")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY:
            raise HTTPException(413, f"Send at most {MAX_BODY} bytes.")
    try:
        return msgspec.json.decode(body, type=Reach)
    except msgspec.DecodeError as error:
        raise HTTPException(400, str(error)) from error


def _download(history: History, suffix: str, media: str, pieces: Iterable[bytes]) -> Response:
    name = "-vs-".join(re.sub(r"[^A-Za-z0-9_]+", "-", team).strip("-")[:40] or "team" for team in history.story.teams)
    disposition = f'attachment; filename="{name}-{history.story.time}.{suffix}"'
    return StreamingResponse(_in_turns(pieces), media_type=media, headers={"Content-Disposition": disposition})


async def _in_turns(pieces: Iterable[bytes]) -> AsyncIterator[bytes]:
    began = time.perf_counter()
    for piece in pieces:
        yield piece
        if time.perf_counter() - began > TURN:
            await asyncio.sleep(TURN)
            began = time.perf_counter()
