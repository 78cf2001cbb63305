"""Answering with typed values, and deriving the OpenAPI description from their types."""

import msgspec
from fastapi import Response

from projections.narration.lines import Json

JSON = "application/json"
FILE_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}
SCHEMAS: Json = {}  # OpenAPI's components, which `schema_of` gathers as the routes are declared


def answer(data: object) -> Response:
    """Return the data as JSON. A msgspec value may stand anywhere in it."""
    return Response(msgspec.json.encode(data), media_type=JSON)


def schema_of(*types: object) -> Json:
    """Return the JSON Schema of a value that has one of these types."""
    schemas, components = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    SCHEMAS.update(components)
    return schemas[0] if len(schemas) == 1 else {"anyOf": list(schemas)}


def json_content(schema: Json) -> Json:
    return {"content": {JSON: {"schema": schema}}}


def takes(body: type) -> Json:
    """Return a route's `openapi_extra`. FastAPI does not see the body, as `body_of` reads it."""
    return {"requestBody": {"required": True, **json_content(schema_of(body))}}


def gives(*types: object) -> dict[int | str, Json]:
    """Return the `responses` of a route whose answer has one of these types."""
    return {200: json_content(schema_of(*types))}
