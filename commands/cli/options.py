"""The options that many commands share."""

from typing import Annotated

import typer

from ledger.core.secrets import RESERVED_NAMES
from ledger.limits import ENTRY_NUMBER

CAMPAIGN_SETTING = "LEDGER_CAMPAIGN"


def viewers() -> list[str]:
    """Not the players, whom only the database knows."""
    return list(RESERVED_NAMES)


Campaign = Annotated[
    str | None,
    typer.Option(
        "--campaign",
        metavar="NAME",
        envvar=CAMPAIGN_SETTING,
        help="The campaign, if not the current one.",
    ),
]
Viewer = Annotated[
    str,
    typer.Option(
        "--as",
        metavar="VIEWER",
        help="Show what gm, public, all or a player may see.",
        autocompletion=viewers,
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Answer in JSON.")]
Key = Annotated[
    str | None,
    typer.Option("--key", metavar="K", help="Sent again with the same key, it records nothing."),
]
At = Annotated[
    int | None,
    typer.Option(
        "--at", metavar="ENTRY", min=0, max=ENTRY_NUMBER, help="As it was just after this entry."
    ),
]
Session = Annotated[int | None, typer.Option(metavar="N", min=1, help="One session.")]
File = Annotated[str, typer.Argument(metavar="FILE", help="A path, or - for standard input.")]
