"""Reminders about Active Cards: gear that is not Active yet, and cards kept up against an Actor."""

from collections.abc import Iterable

from ledger.core.values import collected, ids_of
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.rules.active import idle_gear
from ledger.games.no_dice.table import NoDiceTable
from ledger.text import join_words
from projections.narration.lines import Line, Page, names


def inactive_gear(table: NoDiceTable, actors: Iterable[NoDiceActor]) -> Page:
    """List the Actors' armor and weapons that do not count yet, as they are not Active (H16)."""
    data, alike = [], dict[str, list[NoDiceActor]]()
    way_out = "activate WHO gear"
    for actor in actors:
        if items := idle_gear(table, actor):
            data.append({"actor": actor.name, "items": [item.name for item in items]})
            listed = join_words(f"{i.name} (secret)" if i.secret else i.name for i in items)
            alike.setdefault(listed, []).append(actor)
            if any(item.secret for item in items):
                way_out = "activate WHO gear, or for a secret item: activate WHO ITEM"
    if not alike:
        return Page([], [])
    text = "; ".join(f"{names(who)}'s {listed}" for listed, who in alike.items())
    lines = [f"Not Active (H16): {text}.", f"To make them count: {way_out}"]
    return Page(data, [Line(line, "notice") for line in lines])


def aimed_at(actor: NoDiceActor, table: NoDiceTable) -> dict[str, list[NoDiceActor]]:
    """Return the cards that are kept up against the Actor, each with those who keep it up."""
    return collected(
        (card.name, owner)
        for owner in table.actors.values()
        for card in owner.active
        if card.maintained and owner.id != actor.id and actor.id in ids_of(card.targets)
    )
