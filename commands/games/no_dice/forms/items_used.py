"""The field for the item that a card is used with. It begins as the one that would count (P5)."""

from commands.entry.forms.belongings import item_labels
from commands.entry.forms.builder import clause, quoted
from commands.games.no_dice.forms.sheets import NoDiceFormBuilder
from ledger.core.draft import LATEST_RULES
from ledger.games.no_dice.actor import NoDiceActor
from ledger.games.no_dice.rules.bids import item_by_default
from ledger.games.no_dice.values import Play

_NOTHING, _THEIR_OWN = " nothing", " their own"  # no item's name begins with a space


def item_used(
    form: NoDiceFormBuilder,
    field: str,
    actors: list[NoDiceActor],
    card: str,
    real: Play | None = None,
) -> str:
    """Ask for the item, and return the line's words for it. A what-if begins as `real`."""
    labels, known = item_labels(actors), form.table.cards.get(card)
    best = {known and item_by_default(actor, known, LATEST_RULES) for actor in actors}
    default = _THEIR_OWN if len(best) > 1 else next(iter(best), None) or _NOTHING
    if real:
        default = real.item or _NOTHING
        labels = labels or ({real.item: real.item} if real.item else {})  # the sheet is secret
    options = labels | {_NOTHING: "Nothing"} if labels else {}
    if len(best) > 1:
        options[_THEIR_OWN] = "Each their own Active item"
    chosen = form.one(field, "Item", options, default, optional=not options)
    if chosen == _NOTHING:
        return "with nothing" if any(best) else ""
    return "" if chosen == _THEIR_OWN else clause("with", quoted(chosen))
