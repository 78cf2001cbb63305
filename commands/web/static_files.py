"""The pages' files, served under a hash of them all so that a browser may keep them for good."""

import hashlib
from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, HTTPException, Query, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

_FOLDER = Path(__file__).parent / "static"
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
# With no `start_url`, Safari's icon opens the address that it was made from.
_MANIFEST = {
    "name": "Campaign Ledger",
    "short_name": "Ledger",
    "display": "standalone",
    "scope": "../../",
    "background_color": "#f3efe6",
    "icons": [
        {"src": "icon.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}
    ],
}


class _CurrentPagesOnly:
    """Middleware that turns away a page of another version, which then reloads itself."""

    def __init__(self, app: ASGIApp, version: str) -> None:
        self._app, self._version = app, version

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if Headers(scope=scope).get("Page-Version", self._version) == self._version:
            await self._app(scope, receive, send)
        else:
            refusal = JSONResponse({"error": "The program has changed. Reload the page."}, 412)
            await refusal(scope, receive, send)


def serve_static_files(app: FastAPI) -> None:
    """Add the page and its files, read now so that an upgrade cannot alter what a hash names."""
    files = {
        path.relative_to(_FOLDER).as_posix(): path.read_bytes()
        for path in _FOLDER.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }
    version = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:16]
    index = files.pop("index.html").decode().replace('"static/', f'"static/{version}/')
    app.add_middleware(_CurrentPagesOnly, version=version)

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return HTMLResponse(index)

    @app.get(f"/static/{version}/manifest.json", include_in_schema=False)
    async def manifest(home: Annotated[str, Query(pattern=r"^\d{0,40}$")] = "") -> Response:
        """`home` is no secret: only the browser that made it up knows which seat it stands for."""
        start = {"start_url": f"../../?home={home}"} if home else {}
        return JSONResponse(_MANIFEST | start, media_type="application/manifest+json")

    @app.get(f"/static/{version}/{{name:path}}", include_in_schema=False)
    async def file(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        return Response(files[name], media_type=_MEDIA_TYPES[Path(name).suffix])
