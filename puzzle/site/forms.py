"""Reading a form so that none costs much more than a valid one. `LimitsMiddleware` has bounded the bytes."""

import re
from urllib.parse import unquote_to_bytes

from fastapi import Request
from python_multipart.multipart import parse_options_header
from starlette.concurrency import run_in_threadpool

from puzzle.engine.limits import MAX_SUBMITTED_BYTES
from puzzle.protocol.errors import RefusedError

_MOST_FIELDS = 16
_WHOLE_ESCAPES = re.compile(rb".{1,4096}[^%]*", re.DOTALL)


async def read_form(request: Request) -> dict[str, str]:
    """Returns a form's fields. FastAPI's own `Form` takes a thousand of them, but none over 1 MiB."""
    if parse_options_header(request.headers.get("content-type"))[0] == b"application/x-www-form-urlencoded":
        return await run_in_threadpool(_url_encoded_fields, await request.body())
    async with request.form(
        max_files=_MOST_FIELDS, max_fields=_MOST_FIELDS, max_part_size=MAX_SUBMITTED_BYTES
    ) as form:
        fields = {name: value for name, value in form.items() if isinstance(value, str)}
        if len(fields) < len(form):
            raise RefusedError(422, "invalid_request", "the form takes text, not files")
        return fields


def _url_encoded_fields(body: bytes) -> dict[str, str]:
    if body.count(b"&") >= _MOST_FIELDS:
        raise RefusedError(400, "limit", f"the form has more fields than the limit of {_MOST_FIELDS}")
    if body.count(b"%") > MAX_SUBMITTED_BYTES // len("%2C"):
        raise RefusedError(400, "invalid_request", "the form is not URL-encoded")
    fields = (field.partition(b"=") for field in body.split(b"&"))
    return {_unquote(name): _unquote(value) for name, _, value in fields}


def _unquote(text: bytes) -> str:
    # In pieces, since Python 3.11 holds some 250 bytes for each escape until it has read them all.
    pieces = _WHOLE_ESCAPES.findall(text.replace(b"+", b" "))
    return b"".join(map(unquote_to_bytes, pieces)).decode(errors="replace")
