"""A sheet for a page, which draws the pools and sets the descriptions in its own way."""

from msgspec.structs import replace

from ledger.core.actor import Actor
from projections.queries.status import sheet_lines
from projections.visibility import TableView


def sheet_facts(table_view: TableView, actor: Actor) -> list[tuple[str, str]]:
    """The rest of what `sheet` says, as labels and texts. A label may be empty."""
    _, *lines = sheet_lines(table_view, replace(actor, descriptions=()))
    told = (line for line in lines if line.text and line.style != "pools")
    return [(line.lead.strip(" :"), line.text) for line in told]


def role_of(actor: Actor) -> str:
    role = f"Played by {actor.player}" if actor.player else "Run by the GM"
    if not actor.known:
        role += ", and unknown to the players"
    return f"{role}. Out of action." if actor.out else f"{role}."
