"""What every route needs in order to answer, and to describe the body that it takes."""

import msgspec
from fastapi import Response

from commands.web.shapes import Sent
from projections.narration.lines import Json

JSON = "application/json"
TAKING_A_FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


def answer(data: object) -> Response:
    """A `Line`, or any other msgspec value, may stand anywhere in the data."""
    return Response(msgspec.json.encode(data), media_type=JSON)


def taking(shape: type[Sent]) -> Json:
    """Bodies are read by `body_of`, so the framework has to be told of them."""
    content = {JSON: {"schema": shape.model_json_schema()}}
    return {"requestBody": {"required": True, "content": content}}
