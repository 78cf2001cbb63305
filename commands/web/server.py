"""The web application, and running it until Ctrl-C."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

import uvicorn
from fastapi import FastAPI

from commands import terminal
from commands.backups.background import BackgroundBackups
from commands.web.access import ServerState
from commands.web.guards import SafeHeaders
from commands.web.hub import Hub
from commands.web.ledgers import Ledgers
from commands.web.notifier import Notifier
from commands.web.refusals import install_error_handlers
from commands.web.routes import router
from commands.web.routes.answers import SCHEMAS
from commands.web.static_files import serve_static_files
from ledger.seats.tokens import StartToken
from projections.narration.lines import Json

_GRACE_SECONDS = 1  # for requests under way to finish
_LAST_SECONDS = 5


def event_loop(platform: str) -> str:
    """Return uvicorn's loop. Windows's usual one stops listening after one failed accept."""
    return "asyncio:SelectorEventLoop" if platform == "win32" else "auto"


class _App(FastAPI):
    def openapi(self) -> Json:
        """Return the description, with the schemas that its routes refer to."""
        description = super().openapi()
        description["components"]["schemas"] = SCHEMAS
        return description


def new_app() -> FastAPI:
    app = _App(
        title="Campaign Ledger",
        summary="One campaign's live table, as the seat that a token opens may see it.",
        version="1",
        # The stock documentation pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.include_router(router)
    install_error_handlers(app)
    serve_static_files(app)
    return app


class _Server(uvicorn.Server):
    def __init__(
        self,
        shared_url: str | None,
        start: StartToken,
        backups: BackgroundBackups,
        ready: Callable[[], None],
    ) -> None:
        self._ledgers, self._ready = Ledgers(), ready
        self._hub, self._notifier = Hub(self._ledgers), Notifier(self._ledgers)
        app, shared = new_app(), ServerState(self._ledgers, start, backups)
        app.state.shared, app.state.hub, app.state.shared_url = shared, self._hub, shared_url
        app.state.notifier = self._notifier
        super().__init__(
            uvicorn.Config(
                SafeHeaders(app),
                loop=event_loop(sys.platform),
                lifespan="off",
                ws="none",
                access_log=False,
                log_level="error",
                server_header=False,
                timeout_keep_alive=60,
                timeout_graceful_shutdown=_LAST_SECONDS,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._hub.open()
        self._notifier.open()
        gc.freeze()  # or each full collection walks every imported module, in mid-play
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hub.close()
        self._notifier.close()
        asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._ledgers.close)
        await super().shutdown(sockets)
        self._ledgers.close()


def run(
    listening: socket.socket,
    shared_url: str | None,
    start: StartToken,
    campaign: UUID | None,
    ready: Callable[[], None],
) -> None:
    """Serve until Ctrl-C, with backups of `campaign` and of any other that is opened.

    `shared_url` is where other devices reach the server, if that is known.
    """
    backups = BackgroundBackups(terminal.complain, terminal.progress)
    if campaign:
        backups.watch(campaign)
    backups.start()
    try:
        with suppress(KeyboardInterrupt):  # the usual way to stop, and no fault
            _Server(shared_url, start, backups, ready).run([listening])
    finally:
        backups.stop()
