"""Joining, signing in and signing out."""

from fastapi import APIRouter, Request, Response

from puzzle.protocol.errors import RefusedError
from puzzle.site.responses import Form, go_to, refill, wants_json
from puzzle.site.visitors import Visitor, VisitorDep

router = APIRouter(include_in_schema=False)


@router.get("/join")
def account(visitor: VisitorDep) -> Response:
    return _account_page(visitor)


@router.post("/join")
def join(request: Request, visitor: VisitorDep, form: Form) -> Response:
    name, ticket = form.get("name", ""), form.get("ticket", "")
    try:
        visitor.join(name, ticket)
    except RefusedError as refusal:
        if wants_json(request):
            raise
        return _account_page(visitor, refusal=refusal, **refill(name=name))
    return visitor.remembered_by(go_to(request, "/join", name=visitor.name))


@router.post("/sign-in")
def sign_in(request: Request, visitor: VisitorDep, form: Form) -> Response:
    visitor.require_this_site()
    try:
        kept_token = visitor.other_names().get(form.get("kept", ""))
        visitor.sign_in(kept_token or form.get("link", "").rpartition("token=")[2])
    except RefusedError:
        refusal = RefusedError(401, "unauthorized", "this server does not know that sign-in link")
        if wants_json(request):
            raise refusal from None
        return _account_page(visitor, refusal=refusal)
    return visitor.remembered_by(go_to(request, "/join", name=visitor.name))


@router.post("/sign-out")
def sign_out(request: Request, visitor: VisitorDep, form: Form) -> Response:
    visitor.require_this_site()
    visitor.require_name_of(form)
    return visitor.forgotten_by(go_to(request, "/join", name=""))


def _account_page(visitor: Visitor, **values: object) -> Response:
    response = visitor.page("join", token=visitor.token, other_names=list(visitor.other_names()), **values)
    response.headers["Cache-Control"] = "no-store"  # it holds the token
    return response
