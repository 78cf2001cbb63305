"""H16: the armor and weapons that count for nothing, as nobody has made them Active."""

from collections.abc import Iterable

from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.rules.active import idle_gear
from ledger.games.no_dice.table import NoDiceTable
from ledger.text import join_words
from projections.narration.brief import briefly
from projections.narration.lines import Line, Page, names


@briefly()
def inactive_gear(table: NoDiceTable, actors: Iterable[NoDiceActor]) -> Page:
    """The table is the viewer's own, on which a hidden card is no card at all."""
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
