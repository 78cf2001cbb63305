"""An Actor's sheet as a block, for the vault and the handouts."""

from msgspec.structs import replace

from ledger.core.actor import Actor
from projections.narration.document import SheetCard
from projections.queries.status import sheet_lines
from projections.visibility import TableView


def sheet_card(table_view: TableView, actor: Actor) -> SheetCard:
    """Return all that the command `sheet` says of the Actor."""
    _, *lines = sheet_lines(table_view, replace(actor, descriptions=()))
    told = (line for line in lines if line.text and line.style != "pools")
    facts = tuple((line.lead.strip(" :"), (line.text,)) for line in told)
    return SheetCard(actor.name, _role_of(actor), actor.descriptions, actor.pools(), facts)


def _role_of(actor: Actor) -> str:
    role = f"Played by {actor.player}" if actor.player else "Run by the GM"
    if not actor.known:
        role += ", and unknown to the players"
    return f"{role}. Out of action." if actor.out else f"{role}."
