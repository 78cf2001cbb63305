"""The options that many commands share."""

from typing import Annotated

import typer

from ledger.core.secrets import RESERVED_NAMES
from ledger.limits import ENTRY_NUMBER


def viewers() -> list[str]:
    """Return the viewers to complete. The players are left out: only the database knows them."""
    return list(RESERVED_NAMES)


Campaign = Annotated[
    str | None,
    typer.Option("--campaign", metavar="NAME", help="The campaign, if not the current one."),
]
VIEWER = typer.Option(
    "--as",
    metavar="VIEWER",
    help="Show what gm, public, all or a player may see.",
    autocompletion=viewers,
)
Viewer = Annotated[str, VIEWER]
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
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The file's encoding, such as cp1250.")
]
File = Annotated[str, typer.Argument(metavar="FILE", help="A path, or - for standard input.")]
