"""The routes under /api, a module to a subject. A route's docstring is its OpenAPI description."""

from fastapi import APIRouter

from commands.web.refusals import STATUSES, Refusal
from commands.web.routes import (
    codex,
    completions,
    disputes,
    export,
    forms,
    history,
    lines,
    log,
    notify,
    pulse,
    requests,
    roster,
    seats,
    start,
    table,
)
from commands.web.routes.answers import json_content, schema_of

_REFUSAL = json_content(schema_of(Refusal))

router = APIRouter(
    prefix="/api",
    generate_unique_id_function=lambda route: route.name,
    responses={
        **{code: _REFUSAL | {"description": why} for code, why in STATUSES.values()},
        "default": _REFUSAL | {"description": "Any other failure."},
    },
)
for each in (
    table,
    log,
    pulse,
    lines,
    requests,
    completions,
    roster,
    seats,
    disputes,
    history,
    codex,
    export,
    start,
    notify,
    forms,
):
    router.include_router(each.router)
