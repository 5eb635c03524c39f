"""Pages, and refusals as JSON or as a page."""

from typing import Any

from fastapi import Response
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, PackageLoader

from puzzle.engine.wording import counted, printable
from puzzle.leaderboard.errors import RefusedError

_templates = Environment(
    loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
_templates.filters["counted"] = counted


def html(template: str, /, **values: Any) -> Response:
    """Renders a page. One that shows a `refusal` also takes its status."""
    refusal: RefusedError | None = values.get("refusal")
    page = _templates.get_template(f"{template}.html").render(values).encode(errors="replace")
    return HTMLResponse(page, refusal.status, _headers(refusal)) if refusal else HTMLResponse(page)


def refusal_response(path: str, refusal: RefusedError, *, is_unknown_path: bool = False) -> Response:
    if not path.startswith(("/api/", "/healthz")):
        return html("refusal", refusal=refusal, is_unknown_path=is_unknown_path)
    body = {"detail": printable(str(refusal)), "code": refusal.code, "move": refusal.move}
    return JSONResponse(body, refusal.status, _headers(refusal))


def _headers(refusal: RefusedError) -> dict[str, str]:
    if refusal.retry_after:
        return {"Retry-After": str(refusal.retry_after)}
    return {"WWW-Authenticate": "Bearer"} if refusal.status == 401 else {}
