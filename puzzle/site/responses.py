"""Pages, and refusals as JSON or as a page."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse

from puzzle.engine.wording import printable
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.shapes import Problem
from puzzle.site.forms import read_form
from puzzle.site.rendering import rendered

Form = Annotated[dict[str, str], Depends(read_form)]
_OWN_FILES_ONLY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'"
POLICY = (
    f"{_OWN_FILES_ONLY}; connect-src 'self'; manifest-src 'self'; form-action 'self'; frame-ancestors 'none'"
)
EMBEDDED_POLICY = f"{_OWN_FILES_ONLY}; form-action 'none'"
_LONGEST_REFILL = 200_000


def html(template: str, /, **values: Any) -> Response:
    """Renders a page. One that shows a `refusal` also takes its status."""
    refusal: RefusedError | None = values.get("refusal")
    page = rendered(template, **values).encode(errors="replace")
    return HTMLResponse(page, refusal.status, refusal_headers(refusal)) if refusal else HTMLResponse(page)


def wants_json(request: Request) -> bool:
    """Whether the site's script sent the request."""
    return request.headers.get("accept") == "application/json"


def go_to(request: Request, location: str, **answer: object) -> Response:
    """Answers a form by sending the browser on, so that reloading the next page sends nothing again."""
    return (
        JSONResponse({"location": location, **answer})
        if wants_json(request)
        else RedirectResponse(location, 303)
    )


def refill(**fields: str) -> dict[str, Any]:
    """Returns the fields that are short enough to send back. Escaping can make one five times as long."""
    return {name: text for name, text in fields.items() if len(text) <= _LONGEST_REFILL}


def refusal_response(request: Request, refusal: RefusedError, *, is_unknown_path: bool = False) -> Response:
    if not (request.scope["path"].startswith(("/api/", "/healthz")) or wants_json(request)):
        return html("refusal", refusal=refusal, is_unknown_path=is_unknown_path)
    body = asdict(Problem(printable(str(refusal)), refusal.code, refusal.move))
    return JSONResponse(body, refusal.status, refusal_headers(refusal))


def refusal_headers(refusal: RefusedError) -> dict[str, str]:
    if refusal.retry_after:
        return {"Retry-After": str(refusal.retry_after)}
    return {"WWW-Authenticate": "Bearer"} if refusal.status == 401 else {}
