"""A session in about a page."""

from typing import Annotated

import typer

from commands.cli import options
from commands.support import terminal
from commands.support.wiring import viewing
from projections.exports.recap.parts import recap_page
from projections.exports.recap.session import recap_of


def recap(
    session: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="This session, if not the latest.")
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Leave nothing out to save room.")] = False,
    campaign: options.Campaign = None,
    viewer: options.Viewer = "public",
    as_json: options.AsJson = False,
) -> None:
    """Tell a session in about a page, for the players.

    It is for sending to the players, so it holds no secret unless --as names a viewer.

    Example: ledger recap --session 2 --as Ana
    """
    with viewing(campaign, viewer) as view:
        told = recap_of(view, session, whole=full)
    terminal.show_page(recap_page(told), as_json=as_json)
    if told.left_out and not as_json:
        terminal.remark("With --full, nothing is left out.")
